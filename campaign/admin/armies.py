"""The armies' names, colours and factions. Who holds an army is changed in GM tools."""

from typing import Any

from django import forms
from django.contrib import admin

from campaign.engine import Refused
from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.state.factions import God
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.models import Army, Campaign, Faction

from .fields import Words
from .forms import SetupForm
from .panel import panel
from .section import Section

_FACTION_STAYS = "The campaign has started, so an army keeps its faction. Add a late army instead."


class ArmyForm(SetupForm):
    faction = forms.ModelChoiceField(Faction.objects.none(), label="Faction", empty_label=None)
    words = {
        "name": Words("Army name", "The map, the standings and the chronicle use this name."),
        "colour": Words("Colour", "The army's hexes have this colour. No two armies share one."),
        "faction": Words("Faction", "It gives the army its abilities and objectives.", "8"),
        "god": Words(
            "Mark of Chaos",
            "For a faction with blessings, the mark decides which units they apply to.",
            "8.2",
        ),
        "autopilot": Words(
            "Autopilot",
            "The site makes this army's decisions on the map, attacks included. People still fight "
            "its battles.",
        ),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        faction: Any = self.fields["faction"]
        faction.queryset = self.campaign.factions.all()
        if self.campaign.started:
            self.explain("faction", _FACTION_STAYS)

    def check(self, data: dict[str, Any]) -> None:
        if self.campaign.started and "faction" in self.changed_data:
            return self.add_error("faction", _FACTION_STAYS)
        data.setdefault("god", self.instance.god)
        if Blessings.among(data["faction"].abilities):
            data["god"] = data["god"] or God.UNDIVIDED.value
        elif data["god"] and "god" in self.changed_data:
            return self.add_error("god", f"{data['faction']} has no blessings, so bears no mark.")
        else:
            data["god"] = ""
        unnoted = "god" in self.fields and "god" not in self.changed_data
        if unnoted and data["god"] != self.instance.god:
            self.changed_data.append("god")
        # A player who is out may have left their colour to another.
        colour = "" if self.instance.out else data["colour"]
        try:
            enrolment.check_free(self.campaign, data["name"], colour, self.instance)
        except Refused as refusal:
            self.add_error(None, str(refusal))


@admin.register(Army, site=panel)
class Armies(Section):
    label, icon, place = "Armies", "users", 6
    blurb = "Change an army’s name, colour or faction. Add and hand over armies in GM tools."
    form = ArmyForm
    list_select_related = ["campaign", "faction"]
    list_display = ["link", "faction", "played_by", "status"]
    readonly_fields = ("played_by", "status", "hexes")
    fieldsets = [
        ("Army", {"fields": ["name", "colour", "faction", "god", "autopilot"]}),
        ("State of play", {"fields": readonly_fields}),
    ]

    def unused_fields(self, campaign: Campaign) -> list[str]:
        return [] if Blessings.key in store.load_uses(campaign).abilities else ["god"]

    def played_by(self, army: Army) -> str:
        return army.played_by or "The GM"

    def hexes(self, army: Army) -> int:
        return army.campaign.hexes.filter(owner=army.number).count()
