"""Failstate battles (6.3)."""

from dataclasses import dataclass

from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.conditions.objectives import blocking_hexes
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game


def at_stake(game: Game, army: Army) -> tuple[Aim | None, list[Hex]]:
    """The next blocked objective not fought for in this appraisal, and the hexes to pick from."""
    for aim in Aim:
        if aim not in army.failstates_fought and (hexes := blocking_hexes(game, army, aim)):
            return aim, hexes
    return None, []


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    return at_stake(game, army)[0] is not None


def check(game: Game, army: Army, hex: Hex) -> Aim:
    aim, hexes = at_stake(game, army)
    if aim is None or hex not in hexes:
        raise Refused(
            "hex-not-blocking",
            f"{hex.id} is not a confirmed hex that blocks your {aim} objective.",
            "6.3",
        )
    return aim


@dataclass
class DeclareFailstate(ArmyCommand):
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.FAILSTATE)
        hex = game.hex(self.hex)
        aim = check(game, army, hex)
        army.failstates_fought.append(aim)
        lifecycle.declare(game, lifecycle.draft(game, self.army, hex, aim=aim))
