"""How many points a battle is played at (rule 12.9)."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.game import Game
from campaign.engine.state.settings import MAX_POINTS, GameSize

from .lifecycle import undecided


def may_agree(game: Game, attack: Attack) -> bool:
    return game.settings.game_size == GameSize.AGREED or attack.kind is AttackKind.FRIENDLY


@dataclass
class AgreeSize(ArmyCommand):
    """Either side enters the size that both have agreed. A reported game may be given one too."""

    attack: int
    points: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.army)
        if not may_agree(game, attack):
            raise Refused(
                "size-is-fixed", "In this campaign, players do not choose a game's size.", "12.9"
            )
        if not 1 <= self.points <= MAX_POINTS:
            raise Refused(
                "points-out-of-range",
                f"A game's size must be from 1 to {MAX_POINTS:,} points.",
                "12.9",
            )
        if (attack.sized_by, attack.points) == (GameSize.AGREED, self.points):
            raise Refused("no-change", f"The game is already at {self.points:,} points.", "12.9")
        attack.sized_by, attack.points = GameSize.AGREED, self.points
        game.emit(
            {"kind": "size-agreed", **attack.facts, "player": self.army, "points": self.points}
        )
