"""Taking the starting hexes (2.3), at the start or on joining late (9.4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.autopilot.hex_values import Prospects, Worths
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground import artifacts
from campaign.engine.ground.territory import (
    check_claim,
    check_unoccupied,
    claimable,
    take,
    unoccupied,
)
from campaign.engine.nights import games, record
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, PaceName, Phase
from campaign.engine.words import plural

from .scoring import mark
from .step import Step


def check_room(game: Game, armies: list[Army]) -> None:
    """Before the start. The last army may get fewer hexes than the others (2.3), but not none."""
    landless = sum(not game.hexes_of(army.number) for army in armies)
    each, free = game.settings.starting_hexes, len(unoccupied(game))
    singly = game.settings.deploy_one_at_a_time or game.wanted_pace != PaceName.TURNS
    least = landless if singly else (landless - 1) * each + 1
    if landless and free < least:
        raise Refused(
            "map-too-small",
            f"The map is too small. At {plural(each, 'hex')} for each army, deployment takes "
            f"{plural(landless * each, 'unoccupied hex')}, and the map has {free}. "
            "The last army would get none. Lower the starting hexes, or add hexes to the map.",
            "2.3",
        )


def joiners(game: Game) -> list[Army]:
    return [army for army in game.armies.values() if army.status is Status.JOINING]


def joiner_fits(game: Game) -> bool:
    """Whether someone is waiting to join, and there is room for them."""
    return bool(joiners(game) and unoccupied(game))


def in_time_for_tonight(game: Game) -> bool:
    """By club nights, a late joiner deploys at once until the night is paired."""
    return games.night_is_open(game) and not record.is_paired(game)


def obstacle(game: Game) -> str:
    """Why a late joiner cannot expect to deploy, if they cannot."""
    if game.is_last_turn and not in_time_for_tonight(game):
        why = "The last turn has begun, so there is no later turn to deploy for."
    elif not unoccupied(game):
        why = "Every hex is occupied, so there is no room to deploy."
    else:
        return ""
    return f"{why} A new army enters play as soon as the GM gives it a hex."


def outlook(game: Game) -> str:
    """When a late joiner enters play, or why they cannot."""
    if why := obstacle(game):
        return why
    if in_time_for_tonight(game):
        return "A new army is given its first hexes at once, and can play on the next club night."
    if games.night_is_open(game):
        return (
            "The tables for this turn are already set, so a new army gets its first hexes and its "
            "first game in the next turn."
        )
    return "A new army deploys before the next turn."


def admit(game: Game, army: Army) -> None:
    """A late joiner enters play, last in the order."""
    if army.status is Status.JOINING:
        others = game.order
        army.position = max([len(others), *(other.position or 0 for other in others)]) + 1
        army.status = Status.PLAYING


def most(game: Game, army: Army) -> int:
    by_sheets = game.sheets_now and game.phase == Phase.DEPLOYMENT  # rule 13.3
    singly = by_sheets or game.settings.deploy_one_at_a_time
    return min(army.to_deploy, 1) if singly else army.to_deploy


def _landed(game: Game, army: Army, picked: Sequence[Hex], world: str) -> bool:
    return any(hex.world == world for hex in picked) or bool(game.hexes_of(army.number, world))


def deployable(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    hexes = []
    for world in game.board.worlds.values():
        if _landed(game, army, picked, world.code):
            hexes += claimable(game, army.number, world.code, picked)
        else:
            hexes += [hex for hex in world.hexes if hex.vacant]
    return hexes


class DeployDecision(MapDecision):
    kind = "deploy"
    label = "deploy"
    rule = "2.3"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        army = game.armies[self.army]
        return deployable(game, army, picked) if len(picked) < most(game, army) else []

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        army = game.armies[self.army]
        if len(picked) >= most(game, army):
            raise Refused(
                "too-many-hexes", f"You may pick only {plural(most(game, army), 'hex')} now.", "2.3"
            )
        check_unoccupied(game, hex, "2.3")
        if _landed(game, army, picked, hex.world):
            check_claim(game, army.number, picked, hex, "2.3")

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return Deploy(self.army, ids)

    def worths(self, game: Game) -> Worths:
        return Prospects(super().worths(game))

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        army = game.armies[self.army]
        count = len(picked)
        if not legal:
            question = f"Deploy on {'this hex' if count == 1 else f'these {count} hexes'}?"
            return Prompt(question, "To change your mind, pick a hex again.", "Deploy", ready=True)
        return Prompt(
            f"Pick {plural(most(game, army) - count, 'more hex' if count else 'hex')} to deploy on",
            "Put your first hex anywhere on a world, and the others next to it.",
            "Deploy",
        )


def queue(game: Game, phase: str, armies: list[Army]) -> None:
    for army in armies:
        army.to_deploy = game.settings.starting_hexes
    game.start_step(phase, armies)


class DeploymentStep(Step):
    phase = Phase.DEPLOYMENT
    decisions = (DeployDecision,)

    def begin(self, game: Game, dice: Dice) -> None:
        # A campaign begun on paper has hexes owned already.
        queue(game, self.phase, [army for army in game.order if not game.hexes_of(army.number)])

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        if not DeployDecision(army.number).legal(game, []):
            army.to_deploy = 0
            if army.status is Status.JOINING:
                game.emit({"kind": "no-room", "player": army.number})
            return False
        admit(game, army)
        return True

    def end(self, game: Game, dice: Dice) -> bool:
        artifacts.place(game, game.settings.starting_artifacts, dice)
        return True


class LateDeploymentStep(DeploymentStep):
    phase = Phase.LATE_DEPLOYMENT

    def begin(self, game: Game, dice: Dice) -> None:
        queue(game, self.phase, joiners(game))

    def may_end(self, game: Game) -> bool:
        return True

    def end(self, game: Game, dice: Dice) -> bool:
        if joiner_fits(game):
            self.begin(game, dice)
            return False
        mark(game, dice)
        return True


@dataclass
class Deploy(Answer):
    answers = DeployDecision

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        decision = DeployDecision(self.army)
        picked = decision.checked(game, self.hexes)
        if decision.legal(game, picked):
            short = most(game, army) - len(picked)
            raise Refused("too-few-hexes", f"Pick {plural(short, 'more hex')} to deploy.", "2.3")
        game.emit({"kind": "deployed", "player": self.army, "hexes": list(self.hexes)})
        take(game, self.army, picked, dice)
        army.to_deploy -= len(picked)
        game.leave_queue(self.army)
        if army.to_deploy:
            game.queue.append(self.army)
