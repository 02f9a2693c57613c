"""Each side's break point, from its count of models. Nothing is stored."""

from collections.abc import Mapping
from typing import Any

from django import forms

from battles.reports.forms import SIDES, count_field
from campaign.models import Army
from rulesets.chapter_approved.break_point import break_point, losses_to_break

MAX_MODELS = 10_000


class BreakPointForm(forms.Form):
    prefix = "models"

    def __init__(self, armies: list[Army], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.armies = dict(zip(SIDES, armies, strict=True))
        for side, army in self.armies.items():
            self.fields[side] = count_field(army.name, MAX_MODELS, least=1)

    def answers(self) -> list[tuple[Army, int, int]]:
        """Each side that gave a count, with the models left and lost when it breaks."""
        return [
            (army, break_point(models), losses_to_break(models))
            for side, army in self.armies.items()
            if side not in self.errors and (models := self.cleaned_data[side])
        ]
