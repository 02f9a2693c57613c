"""Who attacks when two armies meet, and what they may play for (rule 12.4)."""

from collections import Counter
from dataclasses import dataclass

from campaign.engine.autopilot.hex_values import best_hex, worths
from campaign.engine.ground.attackable import check_unconfirmed, exposed, is_banned, with_a_line
from campaign.engine.ground.territory import check_passable, check_unlocked, unoccupied
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from . import record


@dataclass(frozen=True)
class Targets:
    """An attack on any of `hexes`, a raid on any of them, or, with none, a skirmish."""

    attacker: int
    defender: int
    kind: AttackKind
    hexes: list[Hex]

    def suggested(self, game: Game) -> Hex:
        """The best target. For a battle with no hex at stake, a fitting place to set it."""
        passable = (hex for hex in game.board.hexes.values() if not hex.tile.impassable)
        hexes = self.hexes or unoccupied(game) or list(passable)
        return best_hex(hexes, worths(game, game.armies[self.attacker]), None)

    def picked(self, game: Game, id: str) -> Hex:
        """The hex named, checked. "" picks the suggestion."""
        if not id:
            return self.suggested(game)
        hex = game.hex(id)
        check_passable(hex)
        if hex not in self.hexes and (self.hexes or hex.owner is not None):
            raise self._refusal(game, hex)
        return hex

    def _refusal(self, game: Game, hex: Hex) -> Refused:
        army, defender = game.armies[self.attacker], game.armies[self.defender].name
        if hex.owner != self.defender:
            return Refused("hex-not-theirs", f"{hex.id} is not held by {defender}.", "12.4")
        check_unlocked(game, hex)
        check_unconfirmed(game, hex)
        if is_banned(game, army, self.defender, hex.world):
            world = game.board.worlds[hex.world].name
            why = (
                f"{army.name} lost to {defender} by a total slaughter, "
                f"and so may not attack them on {world} this turn."
            )
            return Refused("attack-banned", why, "5.3")
        why = f"{army.name} cannot reach {hex.id}. Pick a hex of {defender} that is in reach."
        return Refused("line-blocked", why, "3.2")


def targets(game: Game, attacker: int, defender: int, changing: Attack | None = None) -> Targets:
    """`changing` is a battle whose target is being changed, so its own hex is not locked."""
    army = game.armies[attacker]
    hexes = exposed(game, army, defender, changing.hex if changing and changing.for_hex else "")
    if reached := with_a_line(game, army, hexes):
        return Targets(attacker, defender, AttackKind.TURN, reached)
    return Targets(attacker, defender, AttackKind.RAID if hexes else AttackKind.SKIRMISH, hexes)


def attack_order(game: Game) -> list[int]:
    """Of any two armies, the earlier in this list attacks. Turn order breaks a full tie."""
    attacks = record.attacks_by_army(game)
    numbers = [army.number for army in game.order]
    hexes = Counter([hex.owner for hex in game.board.hexes.values()])
    return sorted(numbers, key=lambda army: (attacks[army], hexes[army]))


def who_attacks(game: Game, one: int, other: int) -> int:
    return min(one, other, key=attack_order(game).index)
