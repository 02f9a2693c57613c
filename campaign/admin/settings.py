"""A campaign's name and settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import rulesets
from campaign.engine import Phase
from campaign.models import Campaign

from .forms import SetupForm
from .panel import panel
from .scope import viewer_of
from .section import Section

_RESULTS = "Results that are already reported keep their grade, unless they are changed or amended."
_CONFIRMED = (
    "Each hex keeps its count of defences. So a new number can give or take away confirmed "
    "control at once, anywhere on the map."
)


def _fixed(campaign: Campaign) -> dict[str, str]:
    """The settings that cannot change now, each with the reason."""
    if not campaign.started:
        return {}
    fixed = {"first_turn": "The campaign has started, so its first turn is fixed."}
    if campaign.phase == Phase.DEPLOYMENT:
        fair = "Deployment is under way, and is the same for everyone (2.3)."
        fixed |= {"starting_hexes": fair, "deploy_one_at_a_time": fair}
    elif campaign.phase != Phase.ORDER or campaign.appraisal:
        fixed["starting_artifacts"] = "They have been placed. Add one by correcting a hex."
    return fixed


class SettingsForm(SetupForm):
    ruleset = forms.ChoiceField(
        label="Rule set",
        required=False,
        choices=[("", "None"), *((slug, each.name) for slug, each in rulesets.RULESETS.items())],
        help_text="The dice rules for odds and unit profiles.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.campaign.started:
            self.fields["starting_hexes"].help_text = "How many a late joiner deploys (9.4)."
        for name, reason in _fixed(self.campaign).items():
            self.fields[name].help_text = reason
            self.fields[name].widget.attrs["readonly"] = not self.is_bound

    def check(self, data: dict[str, Any]) -> None:
        refusals = _fixed(self.campaign)
        for name, reason in (self._too_early(data) | self._too_many(data) | refusals).items():
            if name in self.changed_data:
                self.add_error(name, reason)

    def _too_early(self, data: dict[str, Any]) -> dict[str, str]:
        turn = self.campaign.turn + (self.campaign.phase == Phase.LATE_DEPLOYMENT)
        if data["last_turn"] is None or data["last_turn"] >= turn:
            return {}
        return {"last_turn": f"The campaign has reached turn {turn}, so it cannot end earlier."}

    def _too_many(self, data: dict[str, Any]) -> dict[str, str]:
        armies = 1 if self.campaign.started else self.campaign.armies.count()
        need, hexes = data["starting_hexes"] * armies, self.campaign.hexes.count()
        if need <= hexes:
            return {}
        return {"starting_hexes": f"Deploying would take {need} hexes, and the map has {hexes}."}


@admin.register(Campaign, site=panel)
class Settings(Section):
    label, icon, place = "Settings", "settings", 1
    blurb = "The campaign's name, who may read it, and every rule that a club may change."
    keys = ("slug",)
    form = SettingsForm
    readonly_fields = ("phase", "turn", "appraisal")
    fieldsets = [
        ("Campaign", {"fields": ["name", "ruleset", "public", "rosters"]}),
        (
            "Starting",
            {
                "fields": [
                    "starting_hexes",
                    "starting_artifacts",
                    "first_turn",
                    "deploy_one_at_a_time",
                ]
            },
        ),
        (
            "Turns",
            {"fields": ["appraisal_every", "attacked_limit", "away_limit", "one_battle_at_a_time"]},
        ),
        (
            "Results",
            {
                "fields": ["minor_margin", "major_margin", "slaughter_margin", "defender_claims"],
                "description": _RESULTS,
            },
        ),
        (
            "Confirmed control",
            {"fields": ["confirmed_at", "appraisals_count"], "description": _CONFIRMED},
        ),
        ("Ending", {"fields": ["earliest_end", "last_turn", "marked_needed", "elimination"]}),
        ("State of play", {"fields": readonly_fields}),
    ]

    def list_url(self, campaign: Campaign) -> str:
        return self.row_url(campaign)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "campaign" not in request.GET:
            return redirect("admin:index")
        return redirect(self.row_url(viewer_of(request).campaign))

    def subject(self, row: Campaign) -> str:
        return "the settings"
