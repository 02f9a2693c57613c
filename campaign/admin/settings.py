"""A campaign's name and settings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import rulesets
from campaign.engine import Phase
from campaign.engine.state.settings import SETTINGS, Group
from campaign.journal import store
from campaign.maps.feasibility import misfits
from campaign.models import Campaign

from .forms import SetupForm
from .panel import panel
from .scope import viewer_of
from .section import Section


def _fixed(campaign: Campaign) -> dict[str, str]:
    """The settings that cannot change now, each with the reason."""
    if not campaign.started:
        return {}
    fixed = {"first_turn": "The campaign has started, so its first turn is fixed."}
    if campaign.phase == Phase.DEPLOYMENT:
        fair = "Deployment is under way, and must be the same for every army."
        fixed |= {"starting_hexes": fair, "deploy_one_at_a_time": fair}
    elif campaign.settings.use_artifacts and (campaign.phase != Phase.ORDER or campaign.appraisal):
        fixed["starting_artifacts"] = "The artifacts have been placed. To add one, correct a hex."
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
        for name, setting in SETTINGS.items():
            if name in self.fields:
                self.fields[name].label = self.campaign.terms.reword(setting.label)
                in_rulebook = not setting.is_switch or getattr(self.instance, name)
                self.explain(name, setting.help, setting.rule if in_rulebook else "")
        if self.campaign.started:
            self.explain("starting_hexes", "An army that joins late picks this many hexes.", "9.4")
        for name, reason in _fixed(self.campaign).items():
            self.fields[name].help_text = reason
            self.fields[name].widget.attrs["readonly"] = not self.is_bound

    def check(self, data: dict[str, Any]) -> None:
        refusals = self._teams_too_big(data) | _fixed(self.campaign)
        for name, reason in (self._too_early(data) | self._too_many(data) | refusals).items():
            if name in self.changed_data:
                self.add_error(name, reason)

    def _too_early(self, data: dict[str, Any]) -> dict[str, str]:
        turn = self.campaign.turn + (self.campaign.phase == Phase.LATE_DEPLOYMENT)
        if data["last_turn"] is None or data["last_turn"] >= turn:
            return {}
        return {"last_turn": f"The campaign has reached turn {turn}, so it cannot end earlier."}

    def _teams_too_big(self, data: dict[str, Any]) -> dict[str, str]:
        for army in self.campaign.armies.prefetch_related("members"):
            if (size := len(army.members.all())) > data["team_size"]:
                return {"team_size": f"{army} has {size} players. Move or remove some first."}
        return {}

    def _too_many(self, data: dict[str, Any]) -> dict[str, str]:
        armies = 1 if self.campaign.started else self.campaign.armies.count()
        need, hexes = data["starting_hexes"] * armies, self.campaign.hexes.count()
        if need <= hexes:
            return {}
        return {"starting_hexes": f"Deploying would take {need} hexes, and the map has {hexes}."}


def _misfits(campaign: Campaign) -> list[str]:
    campaign = Campaign.objects.get(pk=campaign.pk)  # as stored, whatever a form has set on it
    factions = store.load_factions(campaign).values()
    return list(map(str, misfits(store.load_board(campaign), factions, campaign.settings)))


def _fieldset(group: Group) -> tuple[str, Any]:
    names = [name for name, setting in SETTINGS.items() if setting.group is group]
    return group.title, {"fields": names, "description": group.note}


@admin.register(Campaign, site=panel)
class Settings(Section):
    label, icon, place = "Settings", "settings", 1
    blurb = "The campaign's name, who may read it, and every rule that a club may change."
    keys = ("slug",)
    form = SettingsForm
    readonly_fields = ("phase", "turn", "appraisal")
    fieldsets = [
        ("Campaign", {"fields": ["name", "ruleset", "public", "rosters"]}),
        *(_fieldset(group) for group in Group),
        ("State of play", {"fields": readonly_fields}),
    ]

    def unused_fields(self, campaign: Campaign) -> list[str]:
        settings = campaign.settings
        return [name for name, setting in SETTINGS.items() if not setting.applies(settings)]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        campaign = viewer_of(request).campaign
        before = _misfits(campaign)
        super().save_related(request, form, formsets, change)
        for misfit in _misfits(campaign):
            if misfit not in before:
                messages.warning(request, f"{misfit} Change it under Objectives.")

    def list_url(self, campaign: Campaign) -> str:
        return self.row_url(campaign)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "campaign" not in request.GET:
            return redirect("admin:index")
        return redirect(self.row_url(viewer_of(request).campaign))

    def subject(self, row: Campaign) -> str:
        return "the settings"
