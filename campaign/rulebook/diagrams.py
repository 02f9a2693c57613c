"""The rulebook's small maps. The engine says which hexes are lit, so they cannot mislead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign.data.presets import AS_WRITTEN
from campaign.data.tiles import TILES
from campaign.engine import Game, Phase
from campaign.engine.ground.lines import best_line
from campaign.engine.ground.territory import claimable
from campaign.engine.state.army import Status
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.tiles import PLAIN_SLUG, TileKind
from campaign.engine.steps import turns
from campaign.maps.drawing.svg import DrawnArmy, draw

ARMIES = {
    "b": DrawnArmy(1, "Blue", "blue"),
    "r": DrawnArmy(2, "Red", "red"),
    "g": DrawnArmy(3, "Green", "green"),
}
EFFECTS = {"H": "takeover_bonus", "M": "supply", "S": "depth"}  # of the tile that a letter shows


@dataclass(frozen=True)
class Diagram:
    """A sketch has a word for each hex: its owner or a dot, then any tile or defences."""

    title: str
    sketch: str
    lit: Callable[[Game], Iterable[Hex]] | None = None
    target: str = ""  # the hex that Blue's line runs to

    def game(self, tiles: Mapping[str, TileKind] = TILES) -> Game:
        hexes = [
            _hex(row, column, word, tiles)
            for row, words in enumerate(self.sketch.split("/"))
            for column, word in enumerate(words.split(), 1)
        ]
        board = Board([World("I", "", WorldKind.PLANET, hexes)], tiles)
        game = AS_WRITTEN.game(board, ["tau"] * len(ARMIES))
        game.phase = Phase.TURN
        for army in game.armies.values():
            army.status = Status.PLAYING
        return game

    def drawing(self, tiles: Mapping[str, TileKind]) -> SafeString:
        game = self.game(tiles)
        return draw(
            game.board,
            ARMIES.values(),
            title=self.title,
            diagram=True,
            lit=[hex.id for hex in self.lit(game)] if self.lit else None,
            line=[hex.id for hex in best_line(1, game.hex(self.target))] if self.target else (),
        )


def _hex(row: int, column: int, word: str, tiles: Mapping[str, TileKind]) -> Hex:
    army, rest = ARMIES.get(word[0]), word[1:]
    kinds = (kind for kind in tiles.values() if rest in EFFECTS and getattr(kind, EFFECTS[rest]))
    tile, held = next(kinds, tiles[PLAIN_SLUG]), int(rest) if rest.isdigit() else 0
    return Hex("I", row, column, tile, owner=army.number if army else None, held=held)


def _blue(game: Game) -> list[Hex]:
    return game.hexes_of(1)


def _targets(game: Game) -> list[Hex]:
    return [*_blue(game), *turns.targets(game, game.armies[1])]


def _claims(game: Game) -> list[Hex]:
    return [*_blue(game), *claimable(game, 1, "I", [])]


DIAGRAMS = {
    "touching": Diagram(
        "The six hexes that touch B2",
        ". . . . / . b . . / . . . .",
        lambda game: [*_blue(game), *game.hex("I-B2").neighbours],
    ),
    "deploying": Diagram(
        "Where Blue may deploy next", ". . . r r / b b . r . / . . . . .", _claims
    ),
    "line": Diagram("Blue's line to B4", ". . g r r / b . . r r / b . g r r", _targets, "I-B4"),
    "depth": Diagram(
        "Blue's line to B5, one hex deeper",
        ". . g r r r / b . . r r r / bS . g r r r",
        _targets,
        "I-B5",
    ),
    "supply": Diagram(
        "One of Blue's two sources of supply has a line",
        "bM g . . r / g . . r r / . bM . . r",
        target="I-B4",
    ),
    "claim": Diagram("Where Blue may claim", ". . . r r / b b b r . / . g . . r", _claims),
    "held": Diagram("Hexes with more and more defences", "r r1 r2 r3 r4"),
    "takeovers": Diagram(
        "Where Blue's takeovers may begin", ". b . . r / b bH . . r / . . . r r", _claims
    ),
}
