"""A battle's briefing, laid out for the screen and for paper."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign import models
from campaign.engine import Game
from campaign.engine.abilities import Ability, describe_abilities
from campaign.engine.attack import Attack, BoostKind, Tiles
from campaign.engine.board import Hex
from campaign.engine.briefing import Side, briefing, describe_bonus
from campaign.engine.factions import Faction, Role
from campaign.engine.result import Grade
from campaign.engine.stakes import Stake, stakes
from campaign.engine.words import plural
from campaign.maps.svg import draw
from rulesets.chapter_approved import dawn_assault

from .forms import DAWN_ASSAULT
from .outcome import Seats


@dataclass(frozen=True)
class Line:
    text: str
    effect: str
    rule: str


@dataclass(frozen=True)
class SideSheet:
    role: str
    seat: models.Player
    faction: Faction
    numbers: Side
    reasons: list[Line]
    abilities: list[Ability]
    forces: list[tuple[str, str]]


class Sheet:
    def __init__(self, game: Game, attack: Attack, seats: Seats) -> None:
        self.game, self.attack, self.seats = game, attack, seats
        self.hex = game.board.hexes[attack.hex]
        self.world = game.board.worlds[attack.world]
        self.set_up = dawn_assault.SET_UP if attack.mission == DAWN_ASSAULT else ()
        numbers = briefing(game, attack)
        self.base, self.capped_by = numbers.base, seats.get(numbers.capped_by or 0)
        self.sides = [
            self._side("Attacker", numbers.attacker, attack.attacker_tiles),
            self._side("Defender", numbers.defender, attack.defender_tiles),
        ]

    def drawing(self) -> SafeString:
        return draw(
            self.game.board,
            self.seats.values(),
            title=f"{self.world.name}, with the attack on {self.hex.id}",
            confirmed_at=self.game.settings.confirmed_at,
            world=self.world.code,
            picked=[self.hex.id],
            line=self.attack.line,
        )

    def stakes(self) -> list[Stake]:
        return stakes(self.game, self.attack)

    def quarters(self) -> list[int]:
        """The table quarters behind a Dawn Assault's score, the attacker's first."""
        result = self.attack.result
        if self.attack.mission != DAWN_ASSAULT or not result or not result.score:
            return []
        return [points // dawn_assault.POINTS_A_QUARTER for points in result.score]

    def effect(self) -> str:
        """What the reported result would do. Grades that do the same as a draw are told as one."""
        effects = {stake.grade: stake.effect for stake in self.stakes()}
        grade = self.attack.result.grade if self.attack.result else Grade.DRAW
        return effects.get(grade, effects[Grade.DRAW])

    def unique_tiles(self) -> list[Hex]:
        """The battle hex, and those whose bonus is in the briefing, if they are described."""
        counted = self.attack.attacker_tiles.unique + self.attack.defender_tiles.unique
        hexes = map(self.game.hex, dict.fromkeys([self.hex.id, *(id for id, _ in counted)]))
        return [hex for hex in hexes if hex.description]

    def _side(self, role: str, side: Side, tiles: Tiles) -> SideSheet:
        player = self.game.players[side.player]
        abilities = describe_abilities(player.abilities, player.god)
        return SideSheet(
            role,
            self.seats[side.player],
            player.faction,
            side,
            self._reasons(side, tiles),
            [ability for ability in abilities if ability.at_table],
            self._forces(side.player),
        )

    def _reasons(self, side: Side, tiles: Tiles) -> list[Line]:
        lines = []
        for reason in side.reasons:
            effect = describe_bonus(reason.bonus)
            also = " and to reinforcements" if reason.rule == "4.4" else ""
            lines.append(Line(reason.text, effect + also, reason.rule))
        if side.sensors and side.player == self.attack.defender:
            effect = f"+{side.sensors} to force objective play"
            lines.append(Line(plural(side.sensors, "sensor array"), effect, "4.5"))
        if side.barrages:
            text = f"{plural(side.barrages, 'set')} of manufactorum, sensor, bastion and hive"
            lines.append(Line(text, plural(side.barrages, "barrage"), "8.1"))
        if tiles.world != self.attack.world:
            world = self.game.board.worlds[tiles.world].name
            lines.append(Line("Came by spaceport", f"tiles are counted on {world}", "7.4"))
        return lines

    def _forces(self, player: int) -> list[tuple[str, str]]:
        """Their own list, then the lender's for each borrowed choice."""
        forces = [(r.label, text) for r, text in self.game.players[player].faction.forces.items()]
        for boost in self.attack.boosts:
            if boost.player == player and boost.kind is BoostKind.LOAN:
                lender = self.game.players[boost.lender]
                role = Role.ELITES if boost.bonus.elites else Role.SUPPORT
                forces.append((f"{role.label} from {lender.name}", lender.faction.forces[role]))
        return [(role, text) for role, text in dict.fromkeys(forces) if text]
