"""The state of play as plain JSON values: what entries record, rewinds restore and verify sums."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.db.models import QuerySet

from campaign.engine import Game
from campaign.models import Campaign

from . import appraisals
from .stored import ARMY, ATTACK, CAMPAIGN, HEX, LOAN, PART, Stored, Values

State = dict[str, dict[str, Values]]  # kind of row, then its key, then field

# By their names in entries. A "player" is an army together with its part in the latest appraisal.
KINDS = {"campaign": CAMPAIGN, "hex": HEX, "player": ARMY, "attack": ATTACK, "loan": LOAN}
UNDOABLE = ("attack", "loan")  # a rewind marks later ones as `undone`, and deletes nothing


def of_game(game: Game) -> State:
    return {
        "campaign": {"": CAMPAIGN.to_json(game)},
        "hex": {id: HEX.to_json(hex) for id, hex in game.board.hexes.items()},
        "player": {
            str(n): ARMY.to_json(army) | PART.to_json(army.part) for n, army in game.armies.items()
        },
        "attack": _not_undone(ATTACK, game.past_attacks | game.attacks),
        "loan": _not_undone(LOAN, game.past_loans | game.loans),
    }


def _not_undone(stored: Stored, things: Mapping[int, object]) -> dict[str, Values]:
    return {str(n): stored.to_json(thing) | {"undone": False} for n, thing in things.items()}


def of_rows(campaign: Campaign) -> State:
    """The state that the database holds, with the finished battles and loans."""
    state: State = {"campaign": {"": Campaign.objects.values(*CAMPAIGN.names).get(pk=campaign.pk)}}
    for kind, stored in KINDS.items():
        if kind != "campaign":
            key, undone = _key(kind), ["undone"] if kind in UNDOABLE else []
            rows = stored.model.objects.filter(campaign=campaign)
            state[kind] = {str(r.pop(key)): r for r in rows.values(key, *stored.names, *undone)}
    parts = appraisals.state_of_parts(campaign, state["campaign"][""]["appraisal"])
    for number, values in state["player"].items():
        values.update(parts.get(int(number), PART.defaults))
    return state


def with_defaults(kind: str, rows: dict[str, Values]) -> dict[str, Values]:
    """An entry's new rows, with the default of each field that was added after the entry."""
    defaults = KINDS[kind].defaults | (PART.defaults if kind == "player" else {})
    return {key: defaults | values for key, values in rows.items()}


def same(kind: str, name: str, one: Any, other: Any) -> bool:
    stored = PART if kind == "player" and name in PART.names else KINDS[kind]
    return stored.same(name, one, other)


def _key(kind: str) -> str:
    return "code" if kind == "hex" else "number"


def differences(before: State, after: State) -> tuple[State, State]:
    """The rows that are new, and of the others each changed value as [before, after]."""
    created: State = defaultdict(dict)
    changes: State = defaultdict(dict)
    for kind, rows in after.items():
        for key, values in rows.items():
            old = before.get(kind, {}).get(key)
            if old is None:
                created[kind][key] = values
            elif old != values:
                changes[kind][key] = {n: [old[n], v] for n, v in values.items() if old[n] != v}
    return dict(created), dict(changes)


def combined(earlier: State, later: State) -> State:
    """Two sets of changes, made one after the other, as one."""
    both: State = deepcopy(earlier)
    for kind, rows in later.items():
        for key, changed in rows.items():
            row = both.setdefault(kind, {}).setdefault(key, {})
            for name, (before, after) in changed.items():
                row[name] = [row[name][0] if name in row else before, after]
    return both


def write(campaign: Campaign, changes: State) -> None:
    """Set the changed values, but for the armies' parts, which `appraisals` writes.

    The campaign's own values are left on it for the journal to save.
    """
    for name, (_, value) in changes.get("campaign", {}).get("", {}).items():
        setattr(campaign, name, value)
    for kind, rows in changes.items():
        if kind == "campaign":
            continue
        left_out = PART.names if kind == "player" else ()
        alike: dict[str, tuple[Values, list[str]]] = {}
        for key, changed in rows.items():
            if values := {n: after for n, (_, after) in changed.items() if n not in left_out}:
                alike.setdefault(repr(values), (values, []))[1].append(key)
        mine: QuerySet[Any] = KINDS[kind].model.objects.filter(campaign=campaign)
        for values, keys in alike.values():
            mine.filter(**{f"{_key(kind)}__in": keys}).update(**values)
