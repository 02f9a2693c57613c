"""The map at every past moment. The entries are added up once, and any moment is then looked up."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

from campaign.engine.state.attack import OPEN
from campaign.engine.state.board import Board
from campaign.journal import history
from campaign.journal.stored import HEX, Values
from campaign.models import Campaign

_Rows = dict[str, Values]


@dataclass
class _Track:
    """The values that one row has had, and the entries that gave them."""

    entries: list[int] = field(default_factory=list)
    values: list[Values] = field(default_factory=list)

    def add(self, entry: int, changed: Values) -> None:
        self.values.append(self.at(entry) | changed)
        self.entries.append(entry)

    def at(self, entry: int) -> Values:
        index = bisect_right(self.entries, entry)
        return self.values[index - 1] if index else {}


class Timeline:
    """The map's state after each entry of a campaign that has started."""

    def __init__(self, campaign: Campaign) -> None:
        self._hexes: dict[str, _Track] = defaultdict(_Track)
        self._attacks: dict[str, _Track] = defaultdict(_Track)
        self.first = 0  # the entry that started the campaign
        self.moments: list[int] = []  # the entries that changed the map and stand, and the last
        self.turn_ends: dict[int, int] = {}  # the last entry of each turn; deployment is turn 0
        standing = history.standing_at(campaign, campaign.last_entry)
        rows: Any = campaign.entries.filter(number__lte=campaign.last_entry).values_list(
            "number",
            "turn",
            "rewound_to",
            "created__hex",
            "changes__hex",
            "created__attack",
            "changes__attack",
        )
        for number, turn, rewound, hexes, changed, attacks, fought in rows.iterator():
            _add(self._hexes, number, hexes, changed, None)
            _add(self._attacks, number, attacks, fought, ("hex", "stage", "undone"))
            self.first = self.first or (number if hexes else 0)
            if self.first and number in standing and not rewound:
                self.turn_ends[turn] = number
                if hexes or changed:
                    self.moments.append(number)
        if campaign.last_entry not in self.moments:
            self.moments.append(campaign.last_entry)
        self.turn_ends[campaign.turn] = campaign.last_entry

    def restore(self, board: Board, entry: int) -> None:
        """Set the board as that entry left it."""
        for id, hex in board.hexes.items():
            for name, value in HEX.from_json(HEX.defaults | self._hexes[id].at(entry)).items():
                setattr(hex, name, value)

    def changed(self, entry: int, since: int) -> list[str]:
        """The hexes whose owner after `entry` is not their owner after the entry `since`."""
        return [
            id
            for id, track in self._hexes.items()
            if track.at(entry).get("owner") != track.at(since).get("owner")
        ]

    def contested(self, entry: int) -> set[str]:
        attacks = (track.at(entry) for track in self._attacks.values())
        return {a["hex"] for a in attacks if a and a["stage"] in OPEN and not a["undone"]}

    def held(self, entry: int) -> Counter[int | None]:
        """How many hexes each army had after that entry."""
        return Counter(track.at(entry).get("owner") for track in self._hexes.values())


def _add(
    tracks: dict[str, _Track],
    entry: int,
    created: _Rows | None,
    changes: _Rows | None,
    only: tuple[str, ...] | None,
) -> None:
    afters = [(key, {n: v[1] for n, v in row.items()}) for key, row in (changes or {}).items()]
    for key, values in [*(created or {}).items(), *afters]:
        if kept := {name: v for name, v in values.items() if only is None or name in only}:
            tracks[key].add(entry, kept)


def timeline(campaign: Campaign) -> Timeline:
    return _timeline(campaign, campaign.created, campaign.last_entry)


@lru_cache(maxsize=8)
def _timeline(campaign: Campaign, created: datetime, last_entry: int) -> Timeline:
    """A cached timeline. Entries are only ever added, so the last one's number is the key."""
    return Timeline(campaign)
