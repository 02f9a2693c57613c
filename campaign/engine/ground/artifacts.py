"""Placing artifacts on the map (1.4)."""

from campaign.engine.dice import Dice, draw
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.game import Game


def place(game: Game, count: int, dice: Dice) -> None:
    if not game.settings.use_artifacts:
        return
    room = [hex for hex in game.board.hexes.values() if hex.tile.is_plain and not hex.artifact]
    if game.artifacts and (
        hexes := draw(dice, f"appraisal {game.appraisal}, artifacts", room, count)
    ):
        for hex in hexes:
            hex.artifact = True
        game.emit({"kind": "artifacts-placed", "hexes": [hex.id for hex in hexes]})


def check_holds(army: Army, artifact: int) -> None:
    if artifact not in army.artifacts:
        raise Refused("artifact-not-held", f"{army.name} does not hold that artifact.", "1.4")
