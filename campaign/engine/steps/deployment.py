"""Taking the starting hexes (2.3), at the start or on joining late (9.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_claim, check_unoccupied, checked, claimable, take
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase
from campaign.engine.words import plural


def begin(game: Game) -> None:
    # A campaign begun on paper has hexes owned already.
    landless = [army for army in game.order if not game.hexes_of(army.number)]
    _queue(game, Phase.DEPLOYMENT, landless)


def check_room(game: Game, armies: list[Army]) -> None:
    """Before the start. The last army may get fewer hexes than the others (2.3), but not none."""
    landless = sum(not game.hexes_of(army.number) for army in armies)
    each, free = game.settings.starting_hexes, _free_hexes(game)
    least = landless if game.settings.deploy_one_at_a_time else (landless - 1) * each + 1
    if landless and free < least:
        raise Refused(
            "map-too-small",
            f"The map is too small. At {plural(each, 'hex')} for each army, deployment takes "
            f"{plural(landless * each, 'unoccupied hex')}, and the map has {free}. "
            "The last army would get none. Lower the starting hexes, or add hexes to the map.",
            "2.3",
        )


def begin_late(game: Game) -> None:
    _queue(game, Phase.LATE_DEPLOYMENT, joiners(game))


def joiners(game: Game) -> list[Army]:
    return [army for army in game.armies.values() if army.status is Status.JOINING]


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


def _queue(game: Game, phase: Phase, armies: list[Army]) -> None:
    for army in armies:
        army.to_deploy = game.settings.starting_hexes
    game.start_step(phase, armies)


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    if not legal(game, army, []):
        army.to_deploy = 0
        if army.status is Status.JOINING:
            game.emit({"kind": "no-room", "player": army.number})
        return False
    admit(game, army)
    return True


def admit(game: Game, army: Army) -> None:
    """A late joiner enters play, last in the order."""
    if army.status is Status.JOINING:
        others = game.order
        army.position = max([len(others), *(other.position or 0 for other in others)]) + 1
        army.status = Status.PLAYING


def most(game: Game, army: Army) -> int:
    return min(army.to_deploy, 1) if game.settings.deploy_one_at_a_time else army.to_deploy


def legal(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    if len(picked) >= most(game, army):
        return []
    hexes = []
    for world in game.board.worlds.values():
        if _landed(game, army, picked, world.code):
            hexes += claimable(game, army.number, world.code, picked)
        else:
            hexes += [hex for hex in world.hexes if hex.owner is None]
    return hexes


def check(game: Game, army: Army, picked: Sequence[Hex], hex: Hex) -> None:
    if len(picked) >= most(game, army):
        raise Refused(
            "too-many-hexes", f"You deploy only {plural(most(game, army), 'hex')} now.", "2.3"
        )
    check_unoccupied(game, hex, "2.3")
    if _landed(game, army, picked, hex.world):
        check_claim(game, army.number, picked, hex, "2.3")


def _landed(game: Game, army: Army, picked: Sequence[Hex], world: str) -> bool:
    return any(hex.world == world for hex in picked) or bool(game.hexes_of(army.number, world))


@dataclass
class Deploy(ArmyCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.DEPLOY)
        picked = checked(game, self.hexes, partial(check, game, army))
        if legal(game, army, picked):
            short = most(game, army) - len(picked)
            raise Refused("too-few-hexes", f"Pick {plural(short, 'more hex')} to deploy.", "2.3")
        game.emit({"kind": "deployed", "player": self.army, "hexes": list(self.hexes)})
        take(game, self.army, picked, dice)
        army.to_deploy -= len(picked)
        game.next_army()
        if army.to_deploy:
            game.queue.append(self.army)
