"""Entries sorted into the turns and appraisals of the story."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from campaign.engine.attack import STANDING
from campaign.engine.events import Event, Happening
from campaign.models import Attack, News
from campaign.sentences import Told

_GREAT = {
    Happening.STARTED,
    Happening.DECIDED,
    Happening.OBJECTIVE_COMPLETED,
    Happening.OBJECTIVE_FAILED,
    Happening.ELIMINATED,
    Happening.ENDED,
    Happening.REWOUND,
}


@dataclass
class Passage:
    """As much of an entry as falls in one chapter."""

    told: Told
    turn: int
    appraisal: int
    events: list[Event] = field(default_factory=list)
    battle: Attack | None = None
    news: News | None = None

    @property
    def great(self) -> bool:
        return any(event["kind"] in _GREAT for event in self.events)

    @property
    def tells_the_battle(self) -> bool:
        """A battle's write-ups go with its result, or while none stands with its declaration."""
        if self.battle is None:
            return False
        if self.battle.stage in STANDING and not self.battle.undone:
            decided = any(event["kind"] == Happening.DECIDED for event in self.events)
            return decided and not self.told.entry.undone
        return any(event["kind"] == Happening.ATTACK_DECLARED for event in self.events)


@dataclass(frozen=True)
class Chapter:
    name: str
    passages: list[Passage]


def chapter_name(turn: int, appraisal: int) -> str:
    if appraisal:
        return f"Appraisal {appraisal}, after turn {turn}"
    return f"Turn {turn}" if turn else "The muster"


def passages(told: Told, wanted: Callable[[Event], bool]) -> Iterator[Passage]:
    """One move can end a turn and run on into the next. The headings tell where that was."""
    turn, appraisal = told.entry.turn, told.entry.appraisal
    lines = []
    for index, (event, sentence) in enumerate(zip(told.entry.events, told.sentences, strict=False)):
        if event["kind"] == Happening.TURN_BEGAN:
            turn, appraisal = event["turn"], 0
        elif event["kind"] == Happening.APPRAISAL_BEGAN:
            appraisal = event["appraisal"]
        elif wanted(event) or event["kind"] == Happening.REWOUND:
            lines.append((turn, appraisal, index, event, sentence))
    if not told.entry.events:
        yield Passage(told, turn, appraisal)
    for (turn, appraisal), group in groupby(lines, key=lambda line: line[:2]):
        kept = list(group)
        part = replace(told, sentences=[line[4] for line in kept])
        if kept[0][2] > 0:  # the move itself is not here, so neither is whoever made it
            part = replace(part, credit="", army=None)
        yield Passage(part, turn, appraisal, [line[3] for line in kept])


def chapters(story: list[Passage]) -> list[Chapter]:
    return [
        Chapter(chapter_name(*when), list(group))
        for when, group in groupby(story, key=lambda passage: (passage.turn, passage.appraisal))
    ]
