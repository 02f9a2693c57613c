"""Taking the starting hexes (2.3), at the start or on joining late (9.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from .board import Hex
from .commands import PlayerCommand
from .decisions import Owed, owing
from .dice import Dice
from .events import Happening
from .game import Game, Phase, Player, Status
from .refused import Refused
from .territory import check_claim, check_unoccupied, checked, claimable, take
from .words import plural


def begin(game: Game) -> None:
    # A campaign begun on paper has hexes owned already.
    landless = [player for player in game.order if not game.hexes_of(player.number)]
    _queue(game, Phase.DEPLOYMENT, landless)


def begin_late(game: Game) -> None:
    joining = [player for player in game.players.values() if player.status is Status.JOINING]
    _queue(game, Phase.LATE_DEPLOYMENT, joining)


def joiner_fits(game: Game) -> bool:
    """Whether someone is waiting to join, and there is room for them."""
    joining = any(player.status is Status.JOINING for player in game.players.values())
    return joining and any(hex.owner is None for hex in game.board.hexes.values())


def _queue(game: Game, phase: Phase, players: list[Player]) -> None:
    for player in players:
        player.to_deploy = game.settings.starting_hexes
    game.start_step(phase, players)


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if not legal(game, player, []):
        player.to_deploy = 0
        return False
    if player.status is Status.JOINING:
        player.position = max(other.position or 0 for other in game.order) + 1
        player.status = Status.PLAYING
    return True


def most(game: Game, player: Player) -> int:
    return min(player.to_deploy, 1) if game.settings.deploy_one_at_a_time else player.to_deploy


def legal(game: Game, player: Player, picked: Sequence[Hex]) -> list[Hex]:
    if len(picked) >= most(game, player):
        return []
    hexes = []
    for world in game.board.worlds.values():
        if _landed(game, player, picked, world.code):
            hexes += claimable(game, player.number, world.code, picked)
        else:
            hexes += [hex for hex in world.hexes if hex.owner is None]
    return hexes


def check(game: Game, player: Player, picked: Sequence[Hex], hex: Hex) -> None:
    if len(picked) >= most(game, player):
        raise Refused("2.3", f"You deploy only {plural(most(game, player), 'hex')} now.")
    check_unoccupied(game, hex, "2.3")
    if _landed(game, player, picked, hex.world):
        check_claim(game, player.number, picked, hex, "2.3")


def _landed(game: Game, player: Player, picked: Sequence[Hex], world: str) -> bool:
    return any(hex.world == world for hex in picked) or bool(game.hexes_of(player.number, world))


@dataclass
class Deploy(PlayerCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.DEPLOY)
        picked = checked(game, self.hexes, partial(check, game, player))
        if legal(game, player, picked):
            short = most(game, player) - len(picked)
            raise Refused("2.3", f"Pick {plural(short, 'more hex')} to deploy.")
        game.emit(Happening.DEPLOYED, player=self.player, hexes=list(self.hexes))
        take(game, self.player, picked, dice)
        player.to_deploy -= len(picked)
        game.next_player()
        if player.to_deploy:
            game.queue.append(self.player)
