"""The past, added up from entries alone. None of this needs the rules."""

from collections.abc import Iterator

from campaign.engine import Refused
from campaign.engine.state.board import Board
from campaign.models import Campaign, Entry

from . import snapshots, store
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
        raise Refused(
            "no-such-entry", f"Entry {number} is not a moment of this campaign since it started."
        )
    return found[number]


def board_at(campaign: Campaign, then: State) -> Board:
    board = store.load_board(campaign)
    for id, values in then["hex"].items():
        for name, value in HEX.from_json(values).items():
            setattr(board.hexes[id], name, value)
    return board


def rewound(campaign: Campaign, to: int, now: State) -> State:
    """The state after a rewind. Later battles and loans are undone; later players join again."""
    then = state_at(campaign, to)
    for kind in snapshots.UNDOABLE:
        for key in now[kind].keys() - then[kind].keys():
            then[kind][key] = now[kind][key] | {"undone": True}
    for created in campaign.entries.filter(number__gt=to).values_list("created", flat=True):
        then["player"].update(snapshots.with_defaults("player", created.get("player", {})))
    return then


def standing_at(campaign: Campaign, number: int) -> set[int]:
    """The entries whose effects make up the state at that entry: the rest were rewound."""
    jumps = dict(campaign.entries.exclude(rewound_to=None).values_list("number", "rewound_to"))
    standing = set()
    while number:
        standing.add(number)
        number = jumps.get(number) or number - 1
    return standing


def undone_by(campaign: Campaign, to: int) -> list[Entry]:
    """The moves that a rewind to that entry would undo."""
    standing = standing_at(campaign, to)
    return [
        e for e in campaign.entries.filter(undone=False) if e.number not in standing and _is_move(e)
    ]


def restored_by(campaign: Campaign, to: int) -> list[Entry]:
    """The moves, undone by an earlier rewind, that a rewind to that entry would bring back."""
    standing = standing_at(campaign, to)
    return [e for e in campaign.entries.filter(undone=True) if e.number in standing]


def _is_move(entry: Entry) -> bool:
    """Whether a rewind can undo the entry. Edits, joins and rewinds are never undone."""
    return bool(entry.changes) and not entry.rewound_to


def mark_undone(campaign: Campaign) -> None:
    standing = standing_at(campaign, campaign.last_entry)
    entries = list(campaign.entries.only("number", "changes", "rewound_to", "undone", "campaign"))
    turned = [e for e in entries if e.undone != (e.number not in standing and _is_move(e))]
    for entry in turned:
        entry.undone = not entry.undone
    Entry.objects.bulk_update(turned, ["undone"], batch_size=500)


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
    return found


def _gaps(number: int, summed: State, changes: State) -> list[str]:
    return [
        f"entry {number} changes {name} of {kind} {key} from {before!r}, which it never was"
        for kind, rows in changes.items()
        for key, changed in rows.items()
        for name, (before, _) in changed.items()
        if not snapshots.same(kind, name, summed[kind].get(key, {}).get(name), before)
    ]
