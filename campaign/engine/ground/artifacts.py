"""Placing and sacrificing artifacts (1.4)."""

from dataclasses import dataclass

from campaign.engine.commands import PlayerCommand
from campaign.engine.dice import Dice, draw
from campaign.engine.events import Happening
from campaign.engine.refused import Refused
from campaign.engine.state.board import Tile
from campaign.engine.state.factions import ConditionKind
from campaign.engine.state.game import Game, Phase, Player
from campaign.engine.steps.scoring import score_tallies


def place(game: Game, count: int, dice: Dice) -> None:
    room = [hex for hex in game.board.hexes.values() if hex.tile is Tile.PLAIN and not hex.artifact]
    if game.artifacts and (
        hexes := draw(dice, f"appraisal {game.appraisal}, artifacts", room, count)
    ):
        for hex in hexes:
            hex.artifact = True
        game.emit(Happening.ARTIFACTS_PLACED, hexes=[hex.id for hex in hexes])


def check_holds(player: Player, artifact: int) -> None:
    if artifact not in player.artifacts:
        raise Refused("1.4", f"{player.name} does not hold that artifact.")


@dataclass
class SacrificeArtifact(PlayerCommand):
    artifact: int

    def apply(self, game: Game, dice: Dice) -> None:
        player = game.playing(self.player)
        if game.phase is Phase.ENDED:
            raise Refused("9.2", "The campaign has ended.")
        if not player.faction.counts(ConditionKind.SACRIFICES):
            raise Refused("1.4", f"No objective of {player.name} asks for sacrifices.")
        check_holds(player, self.artifact)
        player.artifacts.remove(self.artifact)
        player.sacrifices += 1
        facts = {"artifact": self.artifact, "total": player.sacrifices}
        game.emit(Happening.ARTIFACT_SACRIFICED, player=self.player, **facts)
        score_tallies(game, player)
