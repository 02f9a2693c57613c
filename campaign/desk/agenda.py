"""What play waits for, split into the GM's tasks and the players', and grouped to keep it brief."""

from collections import defaultdict
from dataclasses import dataclass, replace

from campaign.engine.battle.reports import ConfirmDecision, ReportDecision, SettleDecision
from campaign.engine.nights.challenges import ChallengeDecision
from campaign.engine.sheets.step import SheetDecision
from campaign.journal import asked
from campaign.journal.waits import Wait, waits
from campaign.models import Army, Campaign, Member

MOST_UNFOLDED = 2  # of one kind
_OVERDUE, _ON_MAP = "overdue", "map"
# Each follows a count. The most pressing kinds come first.
_HEADINGS = {
    SettleDecision.kind: "disputes to settle",
    _OVERDUE: "overdue battles",
    _ON_MAP: "decisions to make on the map",
    SheetDecision.kind: "order sheets to hand in",
    ConfirmDecision.kind: "results to accept",
    ChallengeDecision.kind: "challenges to answer",
    ReportDecision.kind: "battles to play",
}


@dataclass(frozen=True)
class Task:
    wait: Wait
    is_own: bool  # the GM who is reading owes it as a player

    @property
    def attacker(self) -> Army | None:
        return self.wait.by_number[self.wait.battle.attacker] if self.wait.battle else None

    @property
    def defender(self) -> Army | None:
        return self.wait.by_number[self.wait.battle.defender] if self.wait.battle else None


@dataclass(frozen=True)
class Group:
    kind: str
    tasks: list[Task]

    @property
    def heading(self) -> str:
        return _HEADINGS[self.kind]

    @property
    def is_folded(self) -> bool:
        return len(self.tasks) > MOST_UNFOLDED


@dataclass(frozen=True)
class Agenda:
    for_gm: list[Group]
    for_players: list[Group]


def agenda(campaign: Campaign, gm: Member) -> Agenda:
    """A task is the GM's if it is a ruling, their own move, or no player of it has an account."""
    for_gm: list[Task] = []
    for_players: list[Task] = []
    for wait in _waits(campaign):
        players = [player for side in wait.players.values() for player in side]
        task = Task(wait, is_own=gm in players)
        needs_gm = task.is_own or wait.row.overdue or not asked.with_accounts(players)
        (for_gm if needs_gm and not wait.row.postponed else for_players).append(task)
    return Agenda(_grouped(for_gm), _grouped(for_players))


def _waits(campaign: Campaign) -> list[Wait]:
    """The order sheets share one wait, but each army's is a task by itself."""
    found = []
    for wait in waits(campaign, campaign.waiting.all()):
        are_sheets = isinstance(wait.decision, SheetDecision)
        found += [replace(wait, rows=[row]) for row in wait.rows] if are_sheets else [wait]
    return found


def _grouped(tasks: list[Task]) -> list[Group]:
    by_kind = defaultdict(list)
    for task in tasks:
        row = task.wait.row
        kind = _OVERDUE if row.overdue else _ON_MAP if row.decision.on_map else row.kind
        by_kind[kind].append(task)
    return [Group(kind, by_kind[kind]) for kind in _HEADINGS if kind in by_kind]
