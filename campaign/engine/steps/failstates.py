"""Failstate battles (6.3)."""

from dataclasses import dataclass

from campaign.engine.battle import lifecycle
from campaign.engine.commands import PlayerCommand
from campaign.engine.conditions.objectives import blocking_hexes
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Player


def at_stake(game: Game, player: Player) -> tuple[Aim | None, list[Hex]]:
    """The next blocked objective not fought for in this appraisal, and the hexes to pick from."""
    for aim in Aim:
        if aim not in player.failstates_fought and (hexes := blocking_hexes(game, player, aim)):
            return aim, hexes
    return None, []


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    return at_stake(game, player)[0] is not None


def check(game: Game, player: Player, hex: Hex) -> Aim:
    aim, hexes = at_stake(game, player)
    if aim is None or hex not in hexes:
        raise Refused("6.3", f"{hex.id} is not a confirmed hex that blocks your {aim} objective.")
    return aim


@dataclass
class DeclareFailstate(PlayerCommand):
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.FAILSTATE)
        hex = game.hex(self.hex)
        aim = check(game, player, hex)
        player.failstates_fought.append(aim)
        lifecycle.declare(game, lifecycle.draft(game, self.player, hex, aim=aim))
