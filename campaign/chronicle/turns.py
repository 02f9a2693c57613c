"""A turn in summary: who gained and lost what, its battles and its turning points.

A turn has the entries from the end of the turn before to its own end. So a stretch of play that was
rewound, with the news and edits made during it, belongs to the turn in which play went on.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from campaign.engine.events import army_in
from campaign.engine.state.attack import STANDING, UNDECIDED, Stage
from campaign.models import Appraisal, Army, Attack, By, Campaign, Entry

from .battle_accounts import Account, accounts
from .chapters import chapter_name
from .gains import Gain, gains, summary
from .sentences import Teller, Told, sentence
from .timeline import timeline

MOST_CHANGES = 12  # the log has the rest

_GREAT = {"started", "objective-completed", "objective-failed", "eliminated", "ended"}
_TURNING_POINTS = _GREAT | {
    "joined",
    "marked",
    "withdrew",
    "reconsolidated",
    "artifact-found",
    "artifact-sacrificed",
    "stage-completed",
    "objective-reopened",
    "bye-claimed",
    "pace-changed",
    "last-turn-called",
    "champion-changed",
}
# What a GM does to the state of play is told in full, with their reason.
_RULINGS = {
    "rewound",
    "result-amended",
    "hex-corrected",
    "tally-corrected",
    "objective-corrected",
    "artifact-corrected",
}


class TurningPoint(NamedTuple):
    army: Army | None
    text: str
    great: bool


@dataclass
class Turn:
    number: int
    after: int  # the last entry of the turn before
    last: int
    under_way: bool
    gains: list[Gain]
    entries: list[Entry]
    appraisal: Appraisal | None
    battles: list[Account] = field(default_factory=list)
    turning_points: list[TurningPoint] = field(default_factory=list)
    rulings: list[Told] = field(default_factory=list)
    changes: list[Told] = field(default_factory=list)  # to the set-up and the people

    @property
    def name(self) -> str:
        return chapter_name(self.number, 0)

    @property
    def changed(self) -> bool:
        return any(gain.gained or gain.lost for gain in self.gains)

    @property
    def news(self) -> list[Entry]:
        return [entry for entry in self.entries if hasattr(entry, "news")]

    @property
    def edits(self) -> list[Entry]:
        return [e for e in self.entries if not e.events and not hasattr(e, "news")]

    @property
    def decided(self) -> list[Account]:
        return [each for each in self.battles if each.battle.stage not in UNDECIDED]

    @property
    def undecided(self) -> list[Account]:
        return [each for each in self.battles if each.battle.stage in UNDECIDED]

    @property
    def summary(self) -> str:
        rows = [account.battle for account in self.battles]
        fought = sum(row.stage in STANDING and not row.undone for row in rows)
        return summary(self.gains, fought, deploying=not self.number, under_way=self.under_way)


def turns(campaign: Campaign, numbers: range, armies: list[Army]) -> list[Turn]:
    """These turns in summary. The cost is theirs alone, however long the campaign has run."""
    past = timeline(campaign)
    ends = {n: past.turn_end(campaign, n) for n in range(numbers.start - 1, numbers.stop)}
    entries = list(
        campaign.entries.filter(
            number__gt=ends[numbers.start - 1], number__lte=ends[numbers[-1]], undone=False
        )
        .select_related("news")
        .defer("created", "changes")
    )
    appraisals = {row.turn: row for row in campaign.appraisals.filter(turn__in=numbers)}
    found = {
        n: Turn(
            n,
            after=ends[n - 1],
            last=ends[n],
            under_way=n == campaign.turn and not campaign.ended,
            gains=gains(past.owners(ends[n - 1]), past.owners(ends[n]), armies),
            entries=[entry for entry in entries if ends[n - 1] < entry.number <= ends[n]],
            appraisal=appraisals.get(n),
        )
        for n in numbers
    }
    placed = _battles(campaign, found)
    rows = [row for _, row in placed]
    teller = Teller(campaign, None, armies, rows)
    told = accounts(campaign, rows, teller)
    for number, row in placed:
        found[number].battles.append(told[row.number])
    for turn in found.values():
        _tell_the_rest(turn, teller)
    return list(found.values())


def _battles(campaign: Campaign, found: dict[int, Turn]) -> list[tuple[int, Attack]]:
    """Each battle with its turn: the one in which it was decided, or else the one under way."""
    closed_in = {
        event["attack"]: turn.number
        for turn in found.values()
        for entry in turn.entries
        for event in entry.events
        if event["kind"] == "decided" or event["kind"] == "voided"
    }
    placed = [
        (turn, row)
        for row in campaign.attacks.filter(number__in=closed_in, undone=False)
        # A result that was voided later stays in the turn in which it was decided.
        if (turn := row.decided_turn or closed_in[row.number]) in found
        # A table that was cleared on its own night, as for a no-show, is no part of the story.
        if not (row.stage == Stage.VOID and row.table and not row.decided_turn)
    ]
    if campaign.turn in found:
        waiting = campaign.attacks.filter(stage__in=UNDECIDED, undone=False)
        placed += [(campaign.turn, row) for row in waiting]
    if campaign.last_rewind:  # a rewind loses nothing that the players wrote
        has_story = Q(write_ups__isnull=False) | Q(photos__isnull=False)
        rewound = campaign.attacks.filter(has_story, undone=True).distinct()
        placed += [
            (turn, row) for row in rewound if (turn := min(row.turn, campaign.turn)) in found
        ]
    return placed


def _tell_the_rest(turn: Turn, teller: Teller) -> None:
    for entry in turn.entries:
        if _is_ruling(entry):
            turn.rulings.append(teller.tell(entry))
            continue
        turn.turning_points += [
            TurningPoint(
                teller.armies.get(army_in(event) or 0),
                sentence(event, teller.names),
                event["kind"] in _GREAT,
            )
            for event in entry.events
            if event["kind"] in _TURNING_POINTS
        ]
    turn.changes = [teller.tell(entry) for entry in turn.edits[-MOST_CHANGES:]]


def _is_ruling(entry: Entry) -> bool:
    kind = entry.first_event["kind"] if entry.first_event else ""
    return kind in _RULINGS or (kind == "voided" and entry.by == By.GM)
