"""The past, added up from entries alone. None of this needs the rules."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.engine import Refused
from campaign.engine.state.board import Board
from campaign.models import Campaign, Entry

from . import appraisals, snapshots, store
from .snapshots import State
from .stored import HEX


def states(campaign: Campaign, until: int | None = None) -> Iterator[tuple[int, State]]:
    """Each entry's number and the state that it left. It is one State, changed in place."""
    now: State = {kind: {} for kind in snapshots.KINDS}
    rows = campaign.entries.filter(number__lte=until) if until is not None else campaign.entries
    for number, created, changes in rows.values_list("number", "created", "changes").iterator():
        _add(now, created, changes)
        if now["campaign"]:
            yield number, now


def _add(now: State, created: State, changes: State) -> None:
    for kind, rows in created.items():
        now[kind].update(snapshots.with_defaults(kind, rows))
    for kind, rows in changes.items():
        for key, changed in rows.items():
            now[kind].setdefault(key, {}).update({n: after for n, (_, after) in changed.items()})


def state_at(campaign: Campaign, number: int) -> State:
    found = dict(states(campaign, number))
    if number not in found:
        raise Refused("no-such-entry", f"This campaign has no entry {number} since its start.")
    return found[number]


def board_at(campaign: Campaign, then: State) -> Board:
    board = store.load_board(campaign)
    for id, values in then["hex"].items():
        for name, value in HEX.from_json(values).items():
            setattr(board.hexes[id], name, value)
    return board


class Moment(NamedTuple):
    """All that an entry left. It takes long to add up and never changes, so it needs no lock."""

    entry: int
    state: State
    appraisals: appraisals.Records


def moment(campaign: Campaign, number: int) -> Moment:
    return Moment(number, state_at(campaign, number), appraisals_of(campaign, number))


def restore(campaign: Campaign, to: Moment, now: State) -> None:
    """Set the rows, which hold `now`, as they were at that moment.

    Later battles and loans are marked as undone, and armies that joined later join again.
    """
    then = to.state
    for kind in snapshots.UNDOABLE:
        for key in now[kind].keys() - then[kind].keys():
            then[kind][key] = now[kind][key] | {"undone": True}
    if now["player"].keys() - then["player"].keys():
        joins = campaign.entries.filter(number__gt=to.entry, created__has_key="player")
        for created in joins.values_list("created", flat=True):
            then["player"].update(snapshots.with_defaults("player", created["player"]))
    snapshots.write(campaign, snapshots.differences(now, then)[1])
    appraisals.write(campaign, appraisals.read(campaign), to.appraisals)


def appraisals_of(campaign: Campaign, until: int) -> appraisals.Records:
    """The appraisals as entry `until` left them."""
    standing = standing_at(campaign, until)
    entries = campaign.entries.filter(number__lte=until)
    records: appraisals.Records = {}
    now: State = {kind: {} for kind in snapshots.KINDS}
    for entry in entries.values("number", "events", "created", "changes"):
        _add(now, entry["created"], entry["changes"])
        if entry["number"] in standing:
            appraisals.follow(records, entry["number"], entry["events"], now)
    return records


def standing_at(campaign: Campaign, number: int) -> set[int]:
    """The entries whose effects make up the state at that entry. The others were rewound."""
    return set().union(*_spans_at(campaign, number))


def _within(spans: list[range]) -> Q:
    return reduce(or_, (Q(number__gte=span.start, number__lt=span.stop) for span in spans))


def _spans_at(campaign: Campaign, number: int) -> list[range]:
    rewinds = campaign.entries.filter(number__lte=number, rewound_to__isnull=False)
    return _spans(number, rewinds.order_by("-number").values_list("number", "rewound_to"))


def _spans(last: int, rewinds_newest_first: Iterable[tuple[int, Any]]) -> list[range]:
    """The runs of entries that stand at entry `last`."""
    spans = []
    for number, rewound_to in rewinds_newest_first:
        if number <= last:
            spans.append(range(number, last + 1))
            last = rewound_to
    return [*spans, range(1, last + 1)]


def undone_by(campaign: Campaign, to: int) -> QuerySet[Entry]:
    """The moves that a rewind to that entry would undo, which no edit, join or rewind is."""
    spans = _spans_at(campaign, to)
    moves = campaign.entries.filter(undone=False, rewound_to=None).exclude(changes={})
    return moves.filter(number__gte=spans[-1].stop).exclude(_within(spans))


def restored_by(campaign: Campaign, to: int) -> QuerySet[Entry]:
    """The moves, undone by an earlier rewind, that a rewind to that entry would bring back."""
    return campaign.entries.filter(_within(_spans_at(campaign, to)), undone=True)


def mark_undone(campaign: Campaign) -> None:
    undone_by(campaign, campaign.last_entry).update(undone=True)
    restored_by(campaign, campaign.last_entry).update(undone=False)


def mismatches(campaign: Campaign) -> list[str]:
    """Each place where the entries do not add up to the rows."""
    found = []
    summed: State = {kind: {} for kind in snapshots.KINDS}
    numbers = []
    for number, created, changes in campaign.entries.values_list("number", "created", "changes"):
        numbers.append(number)
        _add(summed, created, {})
        found += _gaps(number, summed, changes)
        _add(summed, {}, changes)
    if numbers != list(range(1, campaign.last_entry + 1)):
        found.append(f"it should have entries 1 to {campaign.last_entry}, and has {len(numbers)}")
    for kind, rows in snapshots.of_rows(campaign).items() if campaign.started else ():
        for key in sorted(rows.keys() | summed[kind].keys()):
            stored, added = rows.get(key, {}), summed[kind].get(key, {})
            found += [
                f"{kind} {key} has {name} {stored.get(name)!r}, its entries {added.get(name)!r}"
                for name in sorted(stored.keys() | added.keys())
                if not snapshots.same(kind, name, stored.get(name), added.get(name))
            ]
    # The appraisals can be worked out only from entries that add up.
    last = campaign.last_entry
    return found or appraisals.mismatches(campaign, appraisals_of(campaign, last))


def _gaps(number: int, summed: State, changes: State) -> list[str]:
    return [
        f"entry {number} changes {name} of {kind} {key} from {before!r}, which it never was"
        for kind, rows in changes.items()
        for key, changed in rows.items()
        for name, (before, _) in changed.items()
        if not snapshots.same(kind, name, summed[kind].get(key, {}).get(name), before)
    ]
