"""A length of time in a form: a number and a unit, cleaned to minutes."""

from typing import Any

from django import forms

from campaign.journal.timing import UNITS, in_units, in_words
from campaign.models.deadlines import MOST_MINUTES

_UNITS = [(unit, f"{unit}s") for unit in UNITS]


class DurationWidget(forms.MultiWidget):
    template_name = "deadlines/duration.html"

    def __init__(self) -> None:
        amount = forms.NumberInput({"min": 1, "aria-label": "How many"})
        super().__init__({"": amount, "unit": forms.Select({"aria-label": "Unit"}, _UNITS)})

    def decompress(self, value: int | None) -> list[Any]:
        return list(in_units(value)) if value else [None, "day"]


class DurationField(forms.MultiValueField):
    widget = DurationWidget

    def __init__(self, **options: Any) -> None:
        amount = forms.IntegerField(
            min_value=1,
            required=options.get("required", True),
            error_messages={
                "min_value": "A time must be more than zero.",
                "incomplete": "Say how long.",
            },
        )
        parts = [amount, forms.ChoiceField(choices=_UNITS)]
        super().__init__(parts, require_all_fields=False, **options)

    def compress(self, data_list: list[Any]) -> int | None:
        if not data_list or data_list[0] is None:
            return None
        minutes: int = data_list[0] * UNITS[data_list[1]]
        if minutes > MOST_MINUTES:
            raise forms.ValidationError(f"A time may be at most {in_words(MOST_MINUTES)}.")
        return minutes
