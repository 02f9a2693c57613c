"""A campaign's name and settings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import rulesets
from campaign.data.presets import AS_WRITTEN, PRESETS, SEASON
from campaign.engine import Phase
from campaign.engine.state.settings import SETTINGS, Group, Setting, Settings, Value
from campaign.engine.words import plural, plural_noun
from campaign.journal import store
from campaign.maps.feasibility import misfits
from campaign.models import Campaign
from campaign.templatetags.rules import rule_link

from .fields import Words
from .forms import SetupForm
from .panel import panel
from .scope import viewer_of
from .section import Section
from .settings_groups import ABOUT, STATE, folded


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


def _usual(campaign: Campaign) -> Settings:
    """Those of the preset that the campaign began with, or else of the nearest preset."""
    nearest = SEASON if campaign.settings.by_nights else AS_WRITTEN
    return PRESETS.get(campaign.preset, nearest).settings


def _with_unit(setting: Setting, value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    shown = setting.shown(value)
    if value is None or not setting.unit:
        return shown[0].lower() + shown[1:]
    if isinstance(value, tuple):
        return f"{shown} {plural_noun(setting.unit)}"
    return plural(int(value), setting.unit)


class SettingsForm(SetupForm):
    ruleset = forms.ChoiceField(
        required=False,
        choices=[("", "None"), *((slug, each.name) for slug, each in rulesets.RULESETS.items())],
    )
    words = {
        "name": Words("Name", "Players see it at the top of every page."),
        "ruleset": Words(
            "Rule set",
            "The dice rules that your club plays with. The odds and unit profiles follow them.",
        ),
        "public": Words(
            "Public",
            "Anyone with the campaign’s address can follow it without signing in. Only its members "
            "can play.",
        ),
        "rosters": Words(
            "Rosters",
            "Each player keeps a list of their units, which earn experience from battle to battle.",
            "10",
        ),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = _usual(self.campaign)
        for name, setting in SETTINGS.items():
            if name in self.fields:
                self._describe_setting(name, setting, getattr(usual, name))
        if self.campaign.started:
            self.explain("starting_hexes", "An army that joins late picks this many hexes.", "9.4")
        for name, reason in _fixed(self.campaign).items():
            self.explain(name, reason)
            self.explained(name).usual = ""
            self.fields[name].widget.attrs["readonly"] = not self.is_bound

    def _describe_setting(self, name: str, setting: Setting, usual: Value) -> None:
        value = getattr(self.campaign, name)
        if setting.is_switch:  # The rulebook leaves out what is switched off.
            self.describe(name, Words(setting.label, setting.help, setting.rule if value else ""))
            return
        unit = setting.unit and plural_noun(setting.unit)
        words = Words(setting.label, setting.help, setting.rule, unit, _with_unit(setting, usual))
        self.describe(name, words)
        # A pack's own settings are not kept, so what its GM has changed is not known.
        marked = self.campaign.preset in PRESETS and name not in _fixed(self.campaign)
        self.explained(name).is_unusual = marked and value != usual
        if setting.empty:
            self.fields[name].widget.attrs["placeholder"] = setting.empty

    def link_to(self, rule: str) -> str:
        """Until it is won by points, a campaign's own rulebook leaves their rule out."""
        left_out = rule == SETTINGS["victory"].rule and not self.campaign.settings.by_points
        return rule_link(rule, None if left_out else self.campaign)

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
class CampaignSettings(Section):
    label, icon, place = "Settings", "settings", 1
    blurb = "Change the campaign’s name, who may read it, and the rules that a club may vary."
    keys = ("slug",)
    form = SettingsForm
    change_form_template = "admin/settings.html"
    readonly_fields = ("phase", "turn", "appraisal")
    fieldsets = [
        (ABOUT, {"fields": ["name", "ruleset", "public", "rosters"]}),
        *(_fieldset(group) for group in Group),
        (STATE, {"fields": readonly_fields}),
    ]

    def unused_fields(self, campaign: Campaign) -> list[str]:
        settings = campaign.settings
        unused = [name for name, setting in SETTINGS.items() if not setting.applies(settings)]
        has_targets = "marked" in store.load_uses(campaign).conditions
        return unused if has_targets else [*unused, "marked_needed"]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["groups"] = folded(context["adminform"], context["campaign"])
        return super().render_change_form(request, context, *args, **kwargs)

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
