"""What a question may hold. The same fields check JSON and lay out the pages' forms."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from rulesets.core.dice import Dice, tidy
from rulesets.core.errors import BadInput, quoted

Values = dict[str, Any]
REQUIRED: Any = object()
NO_ROLL = 7

_WHOLE = re.compile(
    r"""([+-]? ?\d{1,3}(?:,\d{3})+|[+-]? ?\d{1,12})(?:\.0+)? ?(?:\+{1,2}|"|”|“|''|′′)?"""
)
_RELATIVE = re.compile(r"(?:user|s)? ?([x+-]) ?(\d{1,2})")
_NOTHING = ("-", "none", "no")


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    kind: Literal["number", "stat", "words", "choice", "flags"]
    read: Callable[[Any], Any]
    default: Any = REQUIRED
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    optional: bool = False  # its default means "none", and is best shown as an empty box


class Strength(NamedTuple):
    """A weapon's strength: a number, or its wielder's multiplied and added to."""

    times: int
    plus: int

    def of(self, wielder: int | None, place: str) -> int:
        if self.times and wielder is None:
            cause = "is needed, because the weapon's strength depends on its wielder's"
            raise BadInput(f"{place}.user_strength", cause)
        return max(self.times * (wielder or 0) + self.plus, 1)

    def __str__(self) -> str:
        if not self.times:
            return str(self.plus)
        return f"×{self.times}" if self.times > 1 else f"{self.plus:+}" if self.plus else "user"


def _whole(value: object, low: int, high: int, nothing: int | None = None) -> int:
    if type(value) is int:
        whole = value
    elif isinstance(value, str | float) and (match := _WHOLE.fullmatch(tidy(str(value)))):
        whole = int(match[1].replace(" ", "").replace(",", ""))
    elif nothing is not None and isinstance(value, str) and tidy(value) in _NOTHING:
        return nothing
    else:
        raise ValueError(f"{quoted(value)} is not a whole number from {low:,} to {high:,}")
    if not low <= whole <= high:
        raise ValueError(f"must be from {low:,} to {high:,}, not {quoted(value)}")
    return whole


def number(
    key: str, label: str, low: int, high: int, default: int | None = REQUIRED, hint: str = ""
) -> Field:
    """A whole number, which may be typed as a stat: `3+`, `6"`, `–1`, or `-` for 0."""
    nothing = 0 if low <= 0 <= high else None
    # A phone's number pad has no minus sign.
    kind: Literal["number", "stat"] = "number" if low >= 0 else "stat"
    return Field(key, label, kind, lambda value: _whole(value, low, high, nothing), default, hint)


def save(key: str, label: str, best: int = 2, hint: str = "none") -> Field:
    """A save such as `3+`. A model without the save has 7, `-` or a blank."""

    def read(value: object) -> int:
        return _whole(value, best, NO_ROLL, NO_ROLL)

    return Field(key, label, "number", read, NO_ROLL, hint, optional=True)


def dice(key: str, label: str, most: int, default: int = 1, hint: str = "") -> Field:
    def read(value: object) -> Dice:
        if isinstance(value, str):
            return Dice.parse(value, most)
        return Dice(_whole(value, 0, most))

    return Field(key, label, "stat", read, Dice(default), hint)


def strength(key: str, label: str, default: Strength | None = REQUIRED, hint: str = "") -> Field:
    def read(value: object) -> Strength:
        if isinstance(value, str):
            if tidy(value) in ("user", "as user"):
                return Strength(1, 0)
            if (match := _RELATIVE.fullmatch(tidy(value))) and int(match[2]):
                sign, amount = match.groups()
                return Strength(int(amount), 0) if sign == "x" else Strength(1, int(sign + amount))
        try:
            return Strength(0, _whole(value, 1, 40))
        except ValueError:
            raise ValueError(
                f"{quoted(value)} is not a number from 1 to 40, or user, +1 or ×2"
            ) from None

    return Field(key, label, "stat", read, default, hint or "4 or ×2")


def text(key: str, label: str, default: str = "", longest: int = 80, hint: str = "") -> Field:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{quoted(value)} is not text")
        if len(value) > longest:
            raise ValueError(f"is longer than the limit of {longest} characters")
        return value.strip()

    return Field(key, label, "words", read, default, hint)


def _unknown(value: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(value)[:40], list(known), n=1)
    advice = f"did you mean “{close[0]}”?" if close else f"choose from {', '.join(known)}"
    return f"{quoted(value)} is not known here; {advice}"


def _one_of(value: object, choices: Mapping[str, str]) -> str:
    if isinstance(value, str):
        slug = value if value in choices else re.sub("[ _]", "-", tidy(value))
        if slug in choices:
            return slug
    raise ValueError(_unknown(value, choices))


def choice(
    key: str, label: str, choices: Mapping[str, str], default: str | None = REQUIRED
) -> Field:
    return Field(key, label, "choice", lambda value: _one_of(value, choices), default, "", choices)


def flags(key: str, label: str, choices: Mapping[str, str]) -> Field:
    def read(value: object) -> frozenset[str]:
        if isinstance(value, str):
            value = [each for each in value.split(",") if each.strip()]
        if not isinstance(value, list | tuple | set | frozenset):
            raise ValueError(f"{quoted(value)} is not a list")
        return frozenset([_one_of(each, choices) for each in value])

    return Field(key, label, "flags", read, frozenset(), "", choices)


def at(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def read_field(field: Field, value: object, place: str = "") -> Any:
    if is_blank(value):
        if field.default is REQUIRED:
            options = f"; choose from {', '.join(field.choices)}" if field.choices else ""
            raise BadInput(at(place, field.key), f"is missing{options}")
        return field.default
    try:
        return field.read(value)
    except ValueError as error:
        raise BadInput(at(place, field.key), str(error)) from None


def as_table(data: object, place: str) -> Mapping[str, Any]:
    if not isinstance(data, (dict, Mapping)):
        cause = "is missing" if data is None else f"must be an object, not {quoted(data)}"
        raise BadInput(place, cause)
    return data


def as_list(data: object, place: str, fewest: int, most: int) -> Sequence[Any]:
    if not isinstance(data, list | tuple):
        cause = "is missing" if data is None else f"must be a list, not {quoted(data)}"
        raise BadInput(place, cause)
    if not fewest <= len(data) <= most:
        wanted = most if fewest == most else f"from {fewest} to {most}"
        raise BadInput(place, f"must have {wanted} entries, not {len(data):,}")
    return data


def read(
    fields: Sequence[Field], data: object, place: str = "", also: Sequence[str] = ()
) -> Values:
    """Every field's value. Keys in `also` are allowed, and left for the caller to read."""
    table = as_table(data, place or "question")
    values = {field.key: field.default for field in fields}
    for key in table:
        if key not in values and key not in also:
            raise BadInput(at(place, str(key)[:40]), _unknown(key, [*values, *also]))
    for each in fields:
        if each.key in table or each.default is REQUIRED:
            values[each.key] = read_field(each, table.get(each.key), place)
    return values
