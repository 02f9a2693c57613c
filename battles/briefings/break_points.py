"""Each side's break point, from its count of models. Nothing is stored."""

from collections.abc import Mapping
from typing import Any

from django import forms

from battles.reports.forms import SIDES, count_field
from campaign.models import Player
from rulesets.chapter_approved.break_point import break_point, losses_to_break

MAX_MODELS = 10_000


class BreakPointForm(forms.Form):
    prefix = "models"

    def __init__(self, players: list[Player], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.players = dict(zip(SIDES, players, strict=True))
        for side, player in self.players.items():
            self.fields[side] = count_field(player.name, MAX_MODELS, least=1)

    def answers(self) -> list[tuple[Player, int, int]]:
        """Each side that gave a count, with the models left and lost when it breaks."""
        return [
            (player, break_point(models), losses_to_break(models))
            for side, player in self.players.items()
            if side not in self.errors and (models := self.cleaned_data[side])
        ]
