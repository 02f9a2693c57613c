"""A list of whole numbers that a GM types in one box, such as "750, 1,000, 1,250"."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

MAX_NUMBERS = 50
# A comma between one or two digits and exactly three more marks thousands. Any other separates.
_WORD = re.compile(r"\d{1,2},\d{3}(?!\d)|[^\s,;]+", re.ASCII)


def read_numbers(value: Any) -> tuple[int, ...]:
    words = _WORD.findall(value if isinstance(value, str) else _written(value))
    for word in words:
        if not re.fullmatch(r"[0-9,]{1,9}", word):
            raise ValidationError(
                f"“{word:.20}” is not a whole number. "
                "Type the numbers with commas between them, such as 750, 1000, 1250."
            )
    if len(words) > MAX_NUMBERS:
        raise ValidationError(f"The list can have at most {MAX_NUMBERS} numbers.")
    return tuple(int(word.replace(",", "")) for word in words)


def _written(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


class NumbersInput(forms.Field):
    def prepare_value(self, value: Any) -> str:
        return _written(value or "")

    def to_python(self, value: Any) -> tuple[int, ...]:
        return read_numbers(value or "")


class NumbersField(models.Field[Any, Any]):
    """A tuple of numbers, each within `bounds`. It is stored and exported as text."""

    def __init__(self, *args: Any, bounds: tuple[int, int], **options: Any) -> None:
        self.bounds = bounds
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        return name, path, args, options | {"bounds": self.bounds}

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str, *_: Any) -> tuple[int, ...]:
        return read_numbers(value)

    def to_python(self, value: Any) -> tuple[int, ...]:
        return read_numbers(value)

    def get_prep_value(self, value: Any) -> str:
        return _written(value)

    def value_to_string(self, obj: models.Model) -> str:
        return _written(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(value, model_instance)
        low, high = self.bounds
        for number in value:
            if not low <= number <= high:
                raise ValidationError(
                    f"Each number must be from {low:,} to {high:,}, and {number:,} is not."
                )

    def formfield(self, *args: Any, **options: Any) -> Any:
        return super().formfield(*args, **{"form_class": NumbersInput, **options})
