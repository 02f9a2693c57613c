"""A GM's corrections to the state of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaign.engine.conditions.kinds import TALLIES
from campaign.engine.conditions.marked import has_targets
from campaign.engine.ground.artifacts import check_holds
from campaign.engine.ground.territory import check_passable, set_owner
from campaign.engine.state.army import Status
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Phase
from campaign.engine.steps.deployment import admit
from campaign.engine.steps.scoring import rescore_tallies

from .commands import GmCommand
from .dice import Dice
from .events import ObjectiveCorrected
from .refused import Refused, check_switch

MAX_HELD = 999
MAX_TALLY = 1_000_000


def _check_started(game: Game) -> None:
    if game.phase == Phase.SETUP:
        raise Refused("not-started", "There is nothing to correct before the campaign starts.")


@dataclass
class CorrectHex(GmCommand):
    """A new owner voids a battle pending there, and a late joiner enters play by being given one.

    `artifact` is left alone when None.
    """

    hex: str
    owner: int | None
    held: int = 0
    artifact: bool | None = None

    def check(self, game: Game) -> None:
        _check_started(game)
        hex = game.hex(self.hex)
        if self.owner is not None or self.artifact:
            check_passable(hex)
        if self.owner is not None and game.army(self.owner).status is not Status.JOINING:
            game.playing(self.owner)
        check_switch(game.settings.use_artifacts or not self.artifact, "artifacts")
        check_switch(game.settings.use_confirmed_control or not self.held, "confirmed control")
        if not 0 <= self.held <= MAX_HELD:
            raise Refused(
                "defences-out-of-range",
                f"A hex can have from 0 to {MAX_HELD} defences.",
                "6.1",
            )
        if self.held and self.owner is None:
            raise Refused(
                "hex-unoccupied", f"{self.hex} cannot have defences without an owner.", "6.1"
            )

    def apply(self, game: Game, dice: Dice) -> None:
        self.check(game)
        hex = game.hex(self.hex)
        if self.owner is not None:
            admit(game, game.armies[self.owner])
        if hex.owner != self.owner:
            set_owner(hex, self.owner)
        hex.held = self.held
        if self.artifact is not None:
            hex.artifact = self.artifact
        game.emit(
            {
                "kind": "hex-corrected",
                "hex": hex.id,
                "player": hex.owner,
                "held": hex.held,
                "counter": self.artifact,
            }
        )


@dataclass
class CorrectTally(GmCommand):
    army: int
    tally: str  # the kind of condition
    total: int
    lord: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        army = game.army(self.army)
        tally = TALLIES.get(self.tally)
        if tally is None or not army.faction.counts(tally):
            raise Refused("no-such-tally", f"No objective of {army.name} needs that tally.", "8.9")
        if not 0 <= self.total <= MAX_TALLY:
            raise Refused("tally-out-of-range", f"A tally must be from 0 to {MAX_TALLY:,}.", "8.9")
        tally.correct(army, self.total, self.lord)
        game.emit(
            {
                "kind": "tally-corrected",
                "player": self.army,
                "tally": self.tally,
                "total": self.total,
            }
        )
        rescore_tallies(game, army)


class ObjectiveState(StrEnum):
    OPEN = "open"
    COMPLETE = "complete"
    FAILED = "failed"


@dataclass
class CorrectObjective(GmCommand):
    """`stages` are those complete, of an objective that is not."""

    army: int
    aim: Aim
    state: ObjectiveState
    stages: Sequence[int] = ()

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        army = game.army(self.army)
        objective = army.faction.objectives.get(self.aim)
        if objective is None or not set(self.stages) <= set(objective.stages):
            raise Refused(
                "no-such-objective", f"{army.name} has no such objective or stage.", "7.5"
            )
        complete = self.state is ObjectiveState.COMPLETE
        army.stages[self.aim] = sorted(objective.stages if complete else set(self.stages))
        army.completed = [aim for aim in army.completed if aim is not self.aim]
        army.failed = [aim for aim in army.failed if aim is not self.aim]
        if complete:
            army.completed.append(self.aim)
        elif self.state is ObjectiveState.FAILED:
            army.failed.append(self.aim)
        event: ObjectiveCorrected = {
            "kind": "objective-corrected",
            "player": self.army,
            "aim": self.aim,
            "state": self.state,
        }
        if len(objective.stages) > 1 and not complete:
            event["stages"] = list(army.stages[self.aim])
        game.emit(event)


@dataclass
class CorrectMarked(GmCommand):
    """Replace the armies drawn at the start (8.5), as for a campaign begun on paper."""

    army: int
    marked: Sequence[int]

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        army = game.army(self.army)
        if not has_targets(army):
            raise Refused(
                "no-marking-objective", f"No objective of {army.name} has targets.", "8.5"
            )
        if not self.marked:
            raise Refused("nobody-marked", "Tick at least one army as a target.", "8.5")
        if self.army in self.marked:
            raise Refused("marked-self", f"{army.name} cannot be its own target.", "8.5")
        army.marked = sorted({game.army(number).number for number in self.marked})
        game.emit({"kind": "marked", "player": self.army, "players": list(army.marked)})


@dataclass
class CorrectArtifact(GmCommand):
    """Award an artifact, or take one away."""

    army: int
    artifact: int
    award: bool = True

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        army = game.army(self.army)
        check_switch(game.settings.use_artifacts, "artifacts")
        if self.artifact not in game.artifacts:
            raise Refused(
                "no-such-artifact", "There is no such artifact in this campaign's table.", "1.4"
            )
        if self.award:
            army.artifacts.append(self.artifact)
        else:
            check_holds(army, self.artifact)
            army.artifacts.remove(self.artifact)
        game.emit(
            {
                "kind": "artifact-corrected",
                "player": self.army,
                "artifact": self.artifact,
                "award": self.award,
            }
        )
