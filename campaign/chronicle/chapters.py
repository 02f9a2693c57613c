"""Entries sorted into the turns and appraisals of the log."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

from campaign.engine.events import Event, army_in
from campaign.models import Army, Attack, Entry, News

from .sentences import Told

_GREAT = {
    "started",
    "decided",
    "objective-completed",
    "objective-failed",
    "eliminated",
    "ended",
    "champion-changed",
    "rewound",
}
# Each of these kinds starts a new passage, as it is no part of the move that it follows.
_APART = _GREAT | {"order-rolled", "takeovers-rolled", "wipeout-rolled"}


@dataclass
class Passage:
    """A move, or something that followed it in the same entry."""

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
    def amended(self) -> bool:
        """Whether it tells a result that the GM has since changed or voided."""
        if self.battle is None or (then := self.events[0])["kind"] != "decided":
            return False
        now = self.battle.result or {}
        return (then["grade"], then["score"]) != (now.get("grade"), now.get("score"))


@dataclass(frozen=True)
class Chapter:
    name: str
    passages: list[Passage]

    @property
    def appraisal(self) -> int:
        """The number of the appraisal that it tells, or 0 if there is none or it was rewound."""
        standing = (passage for passage in self.passages if not passage.told.entry.undone)
        return next((passage.appraisal for passage in standing), 0)


def chapter_name(turn: int, appraisal: int) -> str:
    if appraisal:
        return f"Appraisal {appraisal}, after turn {turn}"
    return f"Turn {turn}" if turn else "Before turn 1"


def passages(
    told: Told, wanted: Callable[[Entry, Event], bool], armies: dict[int, Army]
) -> list[Passage]:
    """Split an entry into passages, as one move can end a turn and run on into the next."""
    turn, appraisal = told.entry.turn, told.entry.appraisal
    if not told.entry.events:
        return [Passage(told, turn, appraisal)]
    found: list[Passage] = []
    for event, sentence in zip(told.entry.events, told.sentences, strict=True):
        if event["kind"] == "turn-began":
            turn, appraisal = event["turn"], 0
        elif event["kind"] == "appraisal-began":
            appraisal = event["appraisal"]
        elif wanted(told.entry, event) or event["kind"] == "rewound":
            if not found or not _goes_on(found[-1], event, turn, appraisal):
                part = replace(told, sentences=[])
                if event is not told.entry.events[0]:  # whoever made the move did not do this
                    part = replace(part, credit="", army=armies.get(army_in(event) or 0))
                found.append(Passage(part, turn, appraisal))
            found[-1].events.append(event)
            found[-1].told.sentences.append(sentence)
    return found


def _goes_on(passage: Passage, event: Event, turn: int, appraisal: int) -> bool:
    last = passage.events[-1]
    more_dice = event["kind"] == last["kind"] == "takeovers-rolled"
    return (passage.turn, passage.appraisal) == (turn, appraisal) and (
        army_in(event) == army_in(last) if more_dice else event["kind"] not in _APART
    )


def chapters(story: list[Passage], ending: int | None) -> list[Chapter]:
    """Group passages under headings. `ending` is the entry that ended the campaign, if any."""

    def name(passage: Passage) -> str:
        if ending and passage.told.entry.number > ending:
            return "After the war"
        return chapter_name(passage.turn, passage.appraisal)

    return [Chapter(heading, list(group)) for heading, group in groupby(story, key=name)]
