"""The state of play as plain JSON values: what entries record, rewinds restore and verify sums."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any, get_type_hints

from django.db.models import QuerySet
from pydantic import TypeAdapter
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

from campaign.engine import Game
from campaign.models import Army, Attack, Campaign, Hex, Loan

Values = dict[str, Any]
State = dict[str, dict[str, Values]]  # kind of row, then its key, then field

MODELS: dict[str, Any] = {
    "campaign": Campaign,
    "hex": Hex,
    "player": Army,
    "attack": Attack,
    "loan": Loan,
}


@cache
def _shape(kind: type) -> tuple[list[str], TypeAdapter[Values]]:
    """The names of an engine class's stored fields, and what turns them to and from JSON."""
    stored = MODELS[
        {"Game": "campaign", "Army": "player"}.get(kind.__name__, kind.__name__.lower())
    ].STATE
    hints = {name: hint for name, hint in get_type_hints(kind).items() if name in stored}
    return list(hints), TypeAdapter(TypedDict("Stored", hints))  # type: ignore[operator]


def from_json(kind: type, values: Values) -> Values:
    """A row's state, as arguments for the engine's class."""
    return _shape(kind)[1].validate_python(values)


def to_json(thing: object) -> Values:
    kind: type = type(thing)
    names, adapter = _shape(kind)
    values: Values = adapter.dump_python({n: getattr(thing, n) for n in names}, mode="json")
    return values


def of_game(game: Game) -> State:
    return {
        "campaign": {"": to_json(game)},
        "hex": {
            hex.id: {name: getattr(hex, name) for name in Hex.STATE}
            for hex in game.board.hexes.values()
        },
        "player": {str(number): to_json(army) for number, army in game.armies.items()},
        "attack": _not_undone(game.past_attacks | game.attacks),
        "loan": _not_undone(game.past_loans | game.loans),
    }


def _not_undone(things: Mapping[int, object]) -> dict[str, Values]:
    return {str(number): to_json(thing) | {"undone": False} for number, thing in things.items()}


def of_rows(campaign: Campaign) -> State:
    """All of it, finished battles too."""
    state: State = {"campaign": {"": Campaign.objects.values(*Campaign.STATE).get(pk=campaign.pk)}}
    for kind, model in MODELS.items():
        if kind != "campaign":
            key = _key(kind)
            rows = model.objects.filter(campaign=campaign).values(key, *model.STATE)
            state[kind] = {str(row.pop(key)): row for row in rows}
    return state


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


def write(campaign: Campaign, changes: State) -> None:
    """Set the changed values. The campaign's own are left on it for the journal to save."""
    for name, (_, value) in changes.get("campaign", {}).get("", {}).items():
        setattr(campaign, name, value)
    for kind, rows in changes.items():
        if kind == "campaign":
            continue
        alike: dict[str, tuple[Values, list[str]]] = {}
        for key, changed in rows.items():
            values = {name: after for name, (_, after) in changed.items()}
            alike.setdefault(repr(values), (values, []))[1].append(key)
        mine: QuerySet[Any] = MODELS[kind].objects.filter(campaign=campaign)
        for values, keys in alike.values():
            mine.filter(**{f"{_key(kind)}__in": keys}).update(**values)
