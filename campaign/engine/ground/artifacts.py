"""Placing and sacrificing artifacts (1.4)."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice, draw
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Tile
from campaign.engine.state.factions import ConditionKind
from campaign.engine.state.game import Game, Phase
from campaign.engine.steps.scoring import score_tallies


def place(game: Game, count: int, dice: Dice) -> None:
    room = [hex for hex in game.board.hexes.values() if hex.tile is Tile.PLAIN and not hex.artifact]
    if game.artifacts and (
        hexes := draw(dice, f"appraisal {game.appraisal}, artifacts", room, count)
    ):
        for hex in hexes:
            hex.artifact = True
        game.emit({"kind": "artifacts-placed", "hexes": [hex.id for hex in hexes]})


def check_holds(army: Army, artifact: int) -> None:
    if artifact not in army.artifacts:
        raise Refused("artifact-not-held", f"{army.name} does not hold that artifact.", "1.4")


@dataclass
class SacrificeArtifact(ArmyCommand):
    artifact: int

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.playing(self.army)
        if game.phase is Phase.ENDED:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if not army.faction.counts(ConditionKind.SACRIFICES):
            raise Refused(
                "no-sacrifice-objective", f"No objective of {army.name} asks for sacrifices.", "1.4"
            )
        check_holds(army, self.artifact)
        army.artifacts.remove(self.artifact)
        army.sacrifices += 1
        game.emit(
            {
                "kind": "artifact-sacrificed",
                "player": self.army,
                "artifact": self.artifact,
                "total": army.sacrifices,
            }
        )
        score_tallies(game, army)
