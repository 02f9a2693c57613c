"""Spaceport and webway moves (7.4, 8.5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_own, check_unlocked, set_owner, take
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex, Tile
from campaign.engine.state.game import Game, Phase


def begin(game: Game) -> None:
    game.start_step(Phase.MOVES, game.order)
    count_for_next(game)


def count_for_next(game: Game) -> None:
    """Once, as the army's place comes: a spaceport that they then move to gives no move."""
    if game.queue:
        army = game.armies[game.queue[0]]
        army.moves, army.webway_moves = spaceports(game, army), army.abilities.webway


def spaceports(game: Game, army: Army) -> int:
    held = game.hexes_of(army.number)
    return sum(hex.tile is Tile.SPACEPORT and not hex.storm for hex in held)


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    if (army.moves or army.webway_moves) and origins(game, army) and targets(game, army):
        return True
    army.moves = army.webway_moves = 0
    return False


def origins(game: Game, army: Army) -> list[Hex]:
    locked = game.locked
    return [hex for hex in game.hexes_of(army.number) if hex.id not in locked]


def targets(game: Game, army: Army) -> list[Hex]:
    hexes = game.board.hexes.values()
    if not army.moves:
        return [hex for hex in hexes if hex.owner is None]
    barred = game.locked | {
        id for id in army.confirmed_attacked if game.confirmed(game.board.hexes[id])
    }
    return [
        hex
        for hex in hexes
        if hex.owner is None or (hex.owner != army.number and hex.id not in barred)
    ]


def legal(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    """First the origin, then the target."""
    if not picked:
        return origins(game, army)
    return targets(game, army) if len(picked) == 1 else []


def check(game: Game, army: Army, picked: Sequence[Hex], hex: Hex) -> None:
    if len(picked) > 1:
        raise Refused("origin-and-target-needed", "A move names one origin and one target.", "7.4")
    if not picked:
        check_own(game, army.number, hex, "7.4")
    elif hex.owner == army.number:
        raise Refused("hex-is-yours", f"{hex.id} is your own. Move to a hex that is not.", "7.4")
    elif hex.owner is not None and not army.moves:
        raise Refused(
            "webway-attack", "A webway move is never an attack. Pick an unoccupied hex.", "8.5"
        )
    elif game.confirmed(hex) and hex.id in army.confirmed_attacked:
        raise Refused(
            "hex-already-attacked",
            f"{hex.id} is confirmed, and you have attacked it in this appraisal.",
            "6.2",
        )
    if hex.owner is not None:
        check_unlocked(game, hex)


@dataclass
class Move(ArmyCommand):
    """A peaceful move goes by the webway while it can, which keeps the spaceports for attacks."""

    origin: str
    target: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.MOVE)
        origin, target = game.hex(self.origin), game.hex(self.target)
        check(game, army, [], origin)
        check(game, army, [origin], target)
        webway = target.owner is None and army.webway_moves > 0
        if target.owner is None:
            game.emit(
                {
                    "kind": "moved",
                    "player": self.army,
                    "origin": origin.id,
                    "hex": target.id,
                    "webway": webway,
                }
            )
            set_owner(origin, None)
            take(game, self.army, [target], dice)
        else:
            if game.confirmed(target):
                army.confirmed_attacked.append(target.id)
            lifecycle.declare(game, lifecycle.draft(game, self.army, target, origin))
        if webway:
            army.webway_moves -= 1
        else:
            army.moves -= 1


@dataclass
class DeclineMoves(ArmyCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.MOVE)
        left = army.moves + army.webway_moves
        game.emit({"kind": "moves-declined", "player": self.army, "moves": left})
        army.moves = army.webway_moves = 0
