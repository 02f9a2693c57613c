"""Spaceport and webway moves (7.4, 8.5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.battle import lifecycle
from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import check_own, check_unlocked, set_owner, take
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex, Tile
from campaign.engine.state.game import Game, Phase, Player


def begin(game: Game) -> None:
    game.start_step(Phase.MOVES, game.order)
    count_for_next(game)


def count_for_next(game: Game) -> None:
    """Once, as the player's place comes: a spaceport that they then move to gives no move."""
    if game.queue:
        player = game.players[game.queue[0]]
        player.moves, player.webway_moves = spaceports(game, player), player.abilities.webway


def spaceports(game: Game, player: Player) -> int:
    held = game.hexes_of(player.number)
    return sum(hex.tile is Tile.SPACEPORT and not hex.storm for hex in held)


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if (player.moves or player.webway_moves) and origins(game, player) and targets(game, player):
        return True
    player.moves = player.webway_moves = 0
    return False


def origins(game: Game, player: Player) -> list[Hex]:
    locked = game.locked
    return [hex for hex in game.hexes_of(player.number) if hex.id not in locked]


def targets(game: Game, player: Player) -> list[Hex]:
    hexes = game.board.hexes.values()
    if not player.moves:
        return [hex for hex in hexes if hex.owner is None]
    barred = game.locked | {
        id for id in player.confirmed_attacked if game.confirmed(game.board.hexes[id])
    }
    return [
        hex
        for hex in hexes
        if hex.owner is None or (hex.owner != player.number and hex.id not in barred)
    ]


def legal(game: Game, player: Player, picked: Sequence[Hex]) -> list[Hex]:
    """First the origin, then the target."""
    if not picked:
        return origins(game, player)
    return targets(game, player) if len(picked) == 1 else []


def check(game: Game, player: Player, picked: Sequence[Hex], hex: Hex) -> None:
    if len(picked) > 1:
        raise Refused("7.4", "A move names one origin and one target.")
    if not picked:
        check_own(game, player.number, hex, "7.4")
    elif hex.owner == player.number:
        raise Refused("7.4", f"{hex.id} is your own. Move to a hex that is not.")
    elif hex.owner is not None and not player.moves:
        raise Refused("8.5", "A webway move is never an attack. Pick an unoccupied hex.")
    elif game.confirmed(hex) and hex.id in player.confirmed_attacked:
        raise Refused("6.2", f"{hex.id} is confirmed, and you have attacked it in this appraisal.")
    if hex.owner is not None:
        check_unlocked(game, hex)


@dataclass
class Move(PlayerCommand):
    """A peaceful move goes by the webway while it can, which keeps the spaceports for attacks."""

    origin: str
    target: str

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.MOVE)
        origin, target = game.hex(self.origin), game.hex(self.target)
        check(game, player, [], origin)
        check(game, player, [origin], target)
        webway = target.owner is None and player.webway_moves > 0
        if target.owner is None:
            facts = {"origin": origin.id, "hex": target.id, "webway": webway}
            game.emit(Happening.MOVED, player=self.player, **facts)
            set_owner(origin, None)
            take(game, self.player, [target], dice)
        else:
            if game.confirmed(target):
                player.confirmed_attacked.append(target.id)
            lifecycle.declare(game, lifecycle.draft(game, self.player, target, origin))
        if webway:
            player.webway_moves -= 1
        else:
            player.moves -= 1


@dataclass
class DeclineMoves(PlayerCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.MOVE)
        left = player.moves + player.webway_moves
        game.emit(Happening.MOVES_DECLINED, player=self.player, moves=left)
        player.moves = player.webway_moves = 0
