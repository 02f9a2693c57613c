"""The map at every past moment. Each entry is read once, and any moment is then looked up."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from campaign.engine.state.attack import OPEN
from campaign.engine.state.board import Board
from campaign.journal import history
from campaign.journal.stored import HEX, Values
from campaign.models import Campaign

_Rows = dict[str, Values]
_Value = TypeVar("_Value")


@dataclass
class _Track(Generic[_Value]):
    """The values that something has had, and the entries that gave them."""

    at_first: _Value
    entries: list[int] = field(default_factory=list)
    values: list[_Value] = field(default_factory=list)

    def add(self, entry: int, value: _Value) -> None:
        if value != self.at(entry):
            self.values.append(value)
            self.entries.append(entry)

    def at(self, entry: int) -> _Value:
        index = bisect_right(self.entries, entry)
        return self.values[index - 1] if index else self.at_first


class Handover(NamedTuple):
    """A hex changing hands. An owner of None is nobody."""

    entry: int
    turn: int
    before: int | None
    after: int | None


class Timeline:
    """The map's state after each entry. It only grows, so other threads may read it meanwhile."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._clear()

    def _clear(self) -> None:
        self.first = 0  # the entry that started the campaign
        self._last = 0
        self._last_at: datetime | None = None
        self._hexes: dict[str, _Track[Values]] = defaultdict(lambda: _Track(HEX.defaults))
        self._states: dict[tuple[Any, ...], Values] = {}  # few differ, so hexes share them
        self._handovers: dict[str, list[Handover]] = defaultdict(list)
        self._battles: _Rows = defaultdict(dict)
        self._open: dict[str, str] = {}  # each open battle's hex
        self._contested: _Track[tuple[str, ...]] = _Track(())
        self._moments: list[int] = []
        self._turn_ends: dict[int, int] = {}

    def catch_up(self, campaign: Campaign) -> None:
        with self._lock:
            # An entry that was rolled back leaves its number to another.
            last = campaign.entries.filter(number=self._last).values_list("at", flat=True)
            if last.first() != self._last_at:
                self._clear()
            if self._last < campaign.last_entry:
                self._read_on(campaign)

    def _read_on(self, campaign: Campaign) -> None:
        rewind = campaign.last_rewind
        standing = history.standing_at(campaign, rewind) if self._last < rewind else set()
        new = campaign.entries.filter(number__gt=self._last, number__lte=campaign.last_entry)
        rows: Any = new.values_list(
            "number",
            "at",
            "turn",
            "rewound_to",
            "created__hex",
            "changes__hex",
            "created__attack",
            "changes__attack",
        )
        for number, at, turn, rewound, hexes, changed, battles, fought in rows.iterator(200):
            self.first = self.first or (number if hexes else 0)
            stands = not rewound and (number > rewind or number in standing)
            for id, values in _after(hexes, changed):
                track = self._hexes[id]
                before = track.at(number)
                after = before | values
                track.add(number, self._states.setdefault(tuple(after.items()), after))
                if stands and before["owner"] != after["owner"]:
                    handover = Handover(number, turn, before["owner"], after["owner"])
                    self._handovers[id].append(handover)
            self._follow_battles(number, _after(battles, fought))
            if self.first and stands:
                self._turn_ends[turn] = number
                if hexes or changed:
                    self._moments.append(number)
            self._last, self._last_at = number, at

    def _follow_battles(self, entry: int, changed: list[tuple[str, Values]]) -> None:
        for key, values in changed:
            battle = self._battles[key]
            battle.update({n: values[n] for n in ("hex", "stage", "undone") if n in values})
            if battle["stage"] in OPEN and not battle["undone"]:
                self._open[key] = battle["hex"]
            else:
                self._open.pop(key, None)
        self._contested.add(entry, tuple(self._open.values()))

    def moments(self, campaign: Campaign) -> list[int]:
        """The entries that changed the map and were not rewound, and the last entry."""
        earlier = self._moments[: bisect_right(self._moments, campaign.last_entry - 1)]
        return [*earlier, campaign.last_entry]

    def turn_end(self, campaign: Campaign, turn: int) -> int:
        """The last entry of a turn and its appraisal, so far. Deployment is turn 0."""
        if turn >= campaign.turn:
            return campaign.last_entry
        # A turn in which nobody could act has no entry.
        return next((self._turn_ends[t] for t in range(turn, -1, -1) if t in self._turn_ends), 0)

    def restore(self, board: Board, entry: int) -> None:
        """Set the board as that entry left it."""
        for id, hex in board.hexes.items():
            track = self._hexes.get(id)
            for name, value in (track.at(entry) if track else HEX.defaults).items():
                setattr(hex, name, value)

    def owners(self, entry: int) -> dict[str, int | None]:
        return {id: track.at(entry)["owner"] for id, track in self._hexes.copy().items()}

    def changed(self, entry: int, since: int) -> list[str]:
        """The hexes whose owner after `entry` is not their owner after the entry `since`."""
        before = self.owners(since)
        return [id for id, owner in self.owners(entry).items() if owner != before.get(id)]

    def handovers(self, hex: str) -> list[Handover]:
        """Each time that the hex changed hands, leaving out what was rewound."""
        return list(self._handovers.get(hex, ()))

    def contested(self, entry: int) -> set[str]:
        return set(self._contested.at(entry))

    def held(self, entry: int) -> Counter[int | None]:
        """How many hexes each army had after that entry."""
        return Counter(self.owners(entry).values())


def _after(created: _Rows | None, changes: _Rows | None) -> list[tuple[str, Values]]:
    """The values that an entry gave to each row."""
    found = dict(created or {})
    for key, row in (changes or {}).items():
        found[key] = found.get(key, {}) | {name: after for name, (_, after) in row.items()}
    return list(found.items())


def timeline(campaign: Campaign) -> Timeline:
    past = _remembered(campaign.pk, campaign.created, campaign.last_rewind)
    past.catch_up(campaign)
    return past


@lru_cache(maxsize=16)
def _remembered(campaign: int, created: datetime, last_rewind: int) -> Timeline:
    """A rewind changes which entries stand, so the entries are read afresh after each."""
    return Timeline()
