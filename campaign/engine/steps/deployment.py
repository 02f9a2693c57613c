"""Taking the starting hexes (2.3), at the start or on joining late (9.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import check_claim, check_unoccupied, checked, claimable, take
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase, Player, Status
from campaign.engine.words import plural


def begin(game: Game) -> None:
    # A campaign begun on paper has hexes owned already.
    landless = [player for player in game.order if not game.hexes_of(player.number)]
    _queue(game, Phase.DEPLOYMENT, landless)


def check_room(game: Game, players: list[Player]) -> None:
    """Before the start. The last army may get fewer hexes than the others (2.3), but not none."""
    armies = sum(not game.hexes_of(player.number) for player in players)
    each, free = game.settings.starting_hexes, _free_hexes(game)
    least = armies if game.settings.deploy_one_at_a_time else (armies - 1) * each + 1
    if armies and free < least:
        raise Refused(
            "2.3",
            f"The map is too small. At {plural(each, 'hex')} for each army, deployment takes "
            f"{plural(armies * each, 'unoccupied hex')}, and the map has {free}. "
            "The last army would get none. Lower the starting hexes, or add hexes to the map.",
        )


def begin_late(game: Game) -> None:
    _queue(game, Phase.LATE_DEPLOYMENT, joiners(game))


def joiners(game: Game) -> list[Player]:
    return [player for player in game.players.values() if player.status is Status.JOINING]


def joiner_fits(game: Game) -> bool:
    """Whether someone is waiting to join, and there is room for them."""
    return bool(joiners(game)) and _free_hexes(game) > 0


def obstacle(game: Game) -> str:
    """Why a late joiner cannot expect to deploy before the next turn, if they cannot."""
    if game.is_last_turn:
        why = "The last turn has begun, so there is no later turn to deploy for."
    elif not _free_hexes(game):
        why = "Every hex is occupied, so there is no room to deploy."
    else:
        return ""
    return f"{why} A new army enters play as soon as the GM gives it a hex."


def _free_hexes(game: Game) -> int:
    return sum(hex.owner is None for hex in game.board.hexes.values())


def _queue(game: Game, phase: Phase, players: list[Player]) -> None:
    for player in players:
        player.to_deploy = game.settings.starting_hexes
    game.start_step(phase, players)


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if not legal(game, player, []):
        player.to_deploy = 0
        if player.status is Status.JOINING:
            game.emit(Happening.NO_ROOM, player=player.number)
        return False
    admit(game, player)
    return True


def admit(game: Game, player: Player) -> None:
    """A late joiner enters play, last in the order."""
    if player.status is Status.JOINING:
        others = game.order
        player.position = max([len(others), *(other.position or 0 for other in others)]) + 1
        player.status = Status.PLAYING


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
