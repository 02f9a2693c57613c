"""Each side's break point, from its count of models. Nothing is stored."""

from collections.abc import Mapping
from typing import Any

from django import forms

from battles.reports.forms import SIDES, count_field
from rulesets.chapter_approved.break_point import break_point, losses_to_break

from .sheet import SideSheet

MAX_MODELS = 10_000
RULESETS_WITH_A_BREAK_POINT = ("magranax", "chapter-approved")


class BreakPointForm(forms.Form):
    prefix = "models"

    def __init__(self, sides: list[SideSheet], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.sides = dict(zip(SIDES, sides, strict=True))
        for field, side in self.sides.items():
            self.fields[field] = count_field(side.name, MAX_MODELS, least=1)

    def answers(self) -> list[tuple[SideSheet, int, int]]:
        """Each side that gave a count, with the models left and lost when it breaks."""
        return [
            (side, break_point(models), losses_to_break(models))
            for field, side in self.sides.items()
            if field not in self.errors and (models := self.cleaned_data[field])
        ]
