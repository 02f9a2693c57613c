"""The condition that counts sacrificed artifacts, and the command that sacrifices one (1.4)."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.dice import Dice
from campaign.engine.ground.artifacts import check_holds
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, World
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.settings import Settings
from campaign.engine.steps.scoring import score_tallies
from campaign.engine.words import plural

from .base import Goal
from .tallies import Tally


class MakeSacrifices(Tally):
    kind = "sacrifices"
    label = "Sacrifice a number of artifacts"
    name, noun, verb = "artifacts sacrificed", "sacrifice", "made"

    @classmethod
    def obstacle(cls, settings: Settings) -> str:
        return "" if settings.use_artifacts else "artifacts are switched off"

    @staticmethod
    def total(army: Army) -> int:
        return army.sacrifices

    @staticmethod
    def correct(army: Army, total: int, lord: str) -> None:
        army.sacrifices = total

    def describe(self, board: Board, world: World | None = None) -> str:
        return f"Sacrifice {plural(self.amount, 'artifact')}"

    def lack(self, board: Board, goal: Goal) -> str:
        plain = any(hex.tile.is_plain for hex in board.hexes.values())
        return "" if plain else "the map has no plain hex for an artifact to lie on"

    def autopilot_command(self, army: Army) -> Command | None:
        return SacrificeArtifact(army.number, army.artifacts[0]) if army.artifacts else None


@dataclass
class SacrificeArtifact(ArmyCommand):
    artifact: int

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.playing(self.army)
        if game.phase == Phase.ENDED:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if not army.faction.counts(MakeSacrifices):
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
