"""A GM's corrections to the state of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaign.engine.battle.tallies import check_lord, lord_named, set_hqs
from campaign.engine.ground.artifacts import check_holds
from campaign.engine.ground.territory import set_owner
from campaign.engine.state.factions import TALLIES, Aim, ConditionKind
from campaign.engine.state.game import Game, Phase, Status
from campaign.engine.steps.deployment import admit
from campaign.engine.steps.scoring import rescore_tallies

from .commands import GmCommand
from .dice import Dice
from .events import Happening
from .refused import Refused

MAX_HELD = 999
MAX_TALLY = 1_000_000


def _check_started(game: Game) -> None:
    if game.phase is Phase.SETUP:
        raise Refused("", "There is nothing to correct before the campaign starts.")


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
        game.hex(self.hex)
        if self.owner is not None and game.player(self.owner).status is not Status.JOINING:
            game.playing(self.owner)
        if not 0 <= self.held <= MAX_HELD:
            raise Refused("6.1", f"Attacks held on {self.hex} are from 0 to {MAX_HELD}.")
        if self.held and self.owner is None:
            raise Refused("6.1", f"{self.hex} cannot have attacks held without an owner.")

    def apply(self, game: Game, dice: Dice) -> None:
        self.check(game)
        hex = game.hex(self.hex)
        if self.owner is not None:
            admit(game, game.players[self.owner])
        if hex.owner != self.owner:
            set_owner(hex, self.owner)
        hex.held = self.held
        if self.artifact is not None:
            hex.artifact = self.artifact
        facts = {"player": hex.owner, "held": hex.held, "counter": self.artifact}
        game.emit(Happening.HEX_CORRECTED, hex=hex.id, **facts)


@dataclass
class CorrectTally(GmCommand):
    player: int
    tally: ConditionKind
    total: int
    lord: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        player = game.player(self.player)
        if self.tally not in TALLIES or not player.faction.counts(self.tally):
            raise Refused("8.9", f"{player.name} keeps no such tally.")
        if not 0 <= self.total <= MAX_TALLY:
            raise Refused("8.9", f"A tally is from 0 to {MAX_TALLY:,}.")
        if self.tally is ConditionKind.SOULS:
            player.souls = self.total
        elif self.tally is ConditionKind.SACRIFICES:
            player.sacrifices = self.total
        else:
            check_lord(self.lord)
            set_hqs(player, lord_named(player, self.lord), self.total)
        game.emit(Happening.TALLY_CORRECTED, player=self.player, tally=self.tally, total=self.total)
        rescore_tallies(game, player)


class ObjectiveState(StrEnum):
    OPEN = "open"
    COMPLETE = "complete"
    FAILED = "failed"


@dataclass
class CorrectObjective(GmCommand):
    """`stages` are those complete, of an objective that is not."""

    player: int
    aim: Aim
    state: ObjectiveState
    stages: Sequence[int] = ()

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        player = game.player(self.player)
        objective = player.faction.objectives.get(self.aim)
        if objective is None or not set(self.stages) <= set(objective.stages):
            raise Refused("7.5", f"{player.name} has no such objective or stage.")
        complete = self.state is ObjectiveState.COMPLETE
        player.stages[self.aim] = sorted(objective.stages if complete else set(self.stages))
        player.completed = [aim for aim in player.completed if aim is not self.aim]
        player.failed = [aim for aim in player.failed if aim is not self.aim]
        if complete:
            player.completed.append(self.aim)
        elif self.state is ObjectiveState.FAILED:
            player.failed.append(self.aim)
        facts: dict[str, object] = {"aim": self.aim, "state": self.state}
        if len(objective.stages) > 1 and not complete:
            facts["stages"] = list(player.stages[self.aim])
        game.emit(Happening.OBJECTIVE_CORRECTED, player=self.player, **facts)


@dataclass
class CorrectMarked(GmCommand):
    """Replace the players drawn at the start (8.5), as for a campaign begun on paper."""

    player: int
    marked: Sequence[int]

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        player = game.player(self.player)
        if not player.faction.counts(ConditionKind.MARKED):
            raise Refused("8.5", f"No objective of {player.name} has marked players.")
        if not self.marked:
            raise Refused("8.5", "Mark at least one army.")
        if self.player in self.marked:
            raise Refused("8.5", f"{player.name} cannot mark itself.")
        player.marked = sorted({game.player(number).number for number in self.marked})
        game.emit(Happening.MARKED, player=self.player, players=list(player.marked))


@dataclass
class CorrectArtifact(GmCommand):
    """Award an artifact, or take one away."""

    player: int
    artifact: int
    award: bool = True

    def apply(self, game: Game, dice: Dice) -> None:
        _check_started(game)
        player = game.player(self.player)
        if self.artifact not in game.artifacts:
            raise Refused("1.4", "There is no such artifact in this campaign's table.")
        if self.award:
            player.artifacts.append(self.artifact)
        else:
            check_holds(player, self.artifact)
            player.artifacts.remove(self.artifact)
        facts = {"artifact": self.artifact, "award": self.award}
        game.emit(Happening.ARTIFACT_CORRECTED, player=self.player, **facts)
