"""The abilities that always apply in a battle, in its briefing or at the table."""

from collections.abc import Iterable

from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, BoostKind, Tiles
from campaign.engine.state.board import Board, Bonus
from campaign.engine.state.factions import God
from campaign.engine.state.tiles import TileKind
from campaign.engine.words import listed

from .base import PERCENT, Ability, Description


class Barrages(Ability):
    key, name, rule = "barrages", "Barrages", "8.1"
    is_lore = True
    help = (
        "A command group with a comm-link calls one barrage for each full set of tiles that you "
        "hold on the world."
    )
    at_table = True

    def describe_on(self, board: Board, god: God | None = None) -> Description:
        tiles = listed(kind.name for kind in board.tiles.values() if kind.barrage)
        text = self.help.replace("full set of tiles", f"set of {tiles}") if tiles else self.help
        return Description(self.name, text, self.rule)

    def barrages(self, kinds: Iterable[TileKind], tiles: Tiles) -> int:
        return min((tiles.counts.get(kind.slug, 0) for kind in kinds if kind.barrage), default=0)


class MercenaryTactics(Ability):
    key, name, rule, bounds = "mercenary_tactics", "Mercenary tactics", "8.6", PERCENT
    needs = "allows_loans"
    help = "Extra points, in percent, for a battle in which the army uses an ally's choice."

    @property
    def text(self) -> str:
        return f"+{self.number}% in a battle where you use a borrowed choice."

    def bonus(self, attack: Attack, army: Army, tiles: Tiles) -> tuple[str, Bonus] | None:
        if any(b.player == army.number and b.kind is BoostKind.LOAN for b in attack.boosts):
            return self.name, Bonus(percent=self.number)
        return None


class Seize(Ability):
    key, name, rule, bounds = "seize", "Piratical raiders: seize", "8.7", (0, 5)
    unit = "on the roll"
    needs = "use_pregame_rolls"
    help = "Added to the army's roll to seize the first turn."

    @property
    def text(self) -> str:
        return f"+{self.number} to seize the first turn."

    def bonus(self, attack: Attack, army: Army, tiles: Tiles) -> tuple[str, Bonus] | None:
        return "Piratical raiders", Bonus(seize=self.number)


class AlwaysAttacker(Ability):
    key, name, rule = "always_attacker", "Piratical raiders", "8.7"
    help = "In a scenario with an attacker and a defender, you are the attacker."
    at_table = True


class FleetOfFoot(Ability):
    key, name, rule = "fleet_of_foot", "Fleet of foot", "8.7"
    help = "Models that do not shoot may run D6 inches."
    at_table = True
