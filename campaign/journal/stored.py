"""Which model stores each of the engine's classes.

Every field of these classes is state of play, unless it is named here as not being so. State is
saved, recorded in entries, rewound and verified, and needs nothing but a column of the same name.
"""

from contextlib import suppress
from dataclasses import MISSING, fields
from typing import Any, get_type_hints

from django.core.exceptions import ImproperlyConfigured
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

from campaign import models
from campaign.engine.state.appraisal import AppraisalPart
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.loan import Loan

Values = dict[str, Any]  # JSON values, by the name of the field


class Stored:
    """The state of one engine class: its fields, their defaults, and the way to and from JSON."""

    def __init__(self, kind: type, model: Any, *, not_state: str = "") -> None:
        state = [field for field in fields(kind) if field.name not in not_state.split()]
        self.model = model
        self.names = tuple(field.name for field in state)
        hints = {name: hint for name, hint in get_type_hints(kind).items() if name in self.names}
        shape = TypedDict("State", hints, total=False)  # type: ignore[misc]
        self._adapter: TypeAdapter[Any] = TypeAdapter(shape)
        self.defaults = self._dump(
            {f.name: f.default for f in state if f.default is not MISSING}
            | {f.name: f.default_factory() for f in state if f.default_factory is not MISSING}
        )
        for name in self.names:
            self._check_column(f"{kind.__name__}.{name}", name)

    def _check_column(self, field: str, name: str) -> None:
        column = next((each for each in self.model._meta.fields if each.name == name), None)
        if column is None:
            raise ImproperlyConfigured(
                f"The engine's {field} would not be saved. Give {self.model._meta.label} a column "
                f"of that name, or name the field as not_state in {__name__}."
            )
        # Old rows get the column's default and old entries the field's, so the two must agree.
        fills_old_rows = column.has_default() or column.null
        if fills_old_rows and column.get_default() != self.defaults.get(name, MISSING):
            raise ImproperlyConfigured(
                f"The engine's {field} needs the same default as its column."
            )

    def from_json(self, values: Values) -> Values:
        """Arguments for the engine's class. Values that are not its state are left out."""
        arguments: Values = self._adapter.validate_python(values)
        return arguments

    def to_json(self, thing: object) -> Values:
        return self._dump({name: getattr(thing, name) for name in self.names})

    def _dump(self, values: Values) -> Values:
        dumped: Values = self._adapter.dump_python(values, mode="json")
        return dumped

    def same(self, name: str, one: Any, other: Any) -> bool:
        """Whether two values of a field are equal, if an older one gets the defaults it lacks."""
        if one != other and name in self.names:
            with suppress(ValidationError):
                return self.from_json({name: one}) == self.from_json({name: other})
        return bool(one == other)


class StoredAttack(Stored):
    """Release 1's battles and entries count each side's tiles under five fixed names."""

    SLUGS = {
        "hives": "hive",
        "cities": "city",
        "bastions": "bastion",
        "manufactorums": "manufactorum",
        "sensors": "sensor",
    }

    def from_json(self, values: Values) -> Values:
        for side in ("attacker_tiles", "defender_tiles"):
            if isinstance(old := values.get(side), dict) and "counts" not in old:
                counts = {slug: old[name] for name, slug in self.SLUGS.items() if old.get(name)}
                values = values | {side: old | {"counts": counts}}
        return super().from_json(values)


CAMPAIGN = Stored(
    Game,
    models.Campaign,
    not_state="""board armies settings artifacts attacks loans past_attacks past_loans
    missions people meetings played last_attack last_loan events""",
)
HEX = Stored(
    Hex, models.Hex, not_state="world row column tile points name description bonus id neighbours"
)
ARMY = Stored(Army, models.Army, not_state="number name faction god part")
PART = Stored(AppraisalPart, models.AppraisalPart)
ATTACK = StoredAttack(Attack, models.Attack, not_state="number")
LOAN = Stored(Loan, models.Loan, not_state="number terms")

# An entry holds an army's values and those of its part in the latest appraisal side by side.
if shared := set(ARMY.names) & set(PART.names):
    raise ImproperlyConfigured(f"Army and AppraisalPart both have a field named {min(shared)}.")
