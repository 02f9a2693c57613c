"""Factions: their stories, force lists and abilities."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import slugify

from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.conditions.hexes import HoldShare
from campaign.engine.state.factions import Aim, God, Role
from campaign.engine.words import comparable, listed
from campaign.journal import store
from campaign.models import Campaign, Faction

from .forms import SetupForm
from .objectives import in_words
from .panel import panel
from .section import Section

_NUMBERS = [ability.key for ability in ABILITIES if ability.bounds]
_FLAGS = [ability.key for ability in ABILITIES if not ability.bounds]
_FORCES = "The units that each kind of choice allows, in your own words. Briefings print them."
_ABILITIES = (
    "0 is off. A change to any ability acts at once, also in the briefings of battles that are "
    "already declared or fought. No result changes."
)

# A faction can be picked as soon as it exists, so it starts with objectives that fit any map.
_FIRST_SHARES = {Aim.PRIMARY: 25, Aim.SECONDARY: 15}


class FactionForm(SetupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for ability in ABILITIES:
            self.fields[ability.key].label = ability.name
            self.explain(ability.key, ability.help, ability.rule)
        if self.instance.pk and (armies := self.instance.armies.exclude(god="")):
            marks = listed(f"{army} ({army.get_god_display()})" for army in armies)
            warning = f"Unticking this removes the mark of {marks}."
            self.explain(Blessings.key, f"{Blessings.help} {warning}", Blessings.rule)

    def check(self, data: dict[str, Any]) -> None:
        for other in self.campaign.factions.exclude(pk=self.instance.pk):
            if comparable(other.name) == comparable(data["name"]):
                self.add_error("name", f"There is already a faction called {other.name}.")
                return


@admin.register(Faction, site=panel)
class Factions(Section):
    label, icon, place = "Factions", "flag", 2
    blurb = "Backstories, force lists and abilities. Add a faction of the club's own."
    keys = ("campaign__slug", "slug")
    can_add = True
    goes_with_it = "The faction's objectives, backstory and force list are deleted with it."
    form = FactionForm
    list_display = ["link", "abilities", "played_by"]
    readonly_fields = ["objectives_in_words"]

    def get_fieldsets(self, request: HttpRequest, obj: Faction | None = None) -> Any:
        objectives = {"fields": self.readonly_fields}
        later = {"fields": [], "description": "Save the faction, then edit its two objectives."}
        return [
            ("Faction", {"fields": ["name", "rating", "species", "backstory"]}),
            ("Objectives", objectives if obj else later),
            ("Force list", {"fields": [role.value for role in Role], "description": _FORCES}),
            ("Abilities with a number", {"fields": _NUMBERS, "description": _ABILITIES}),
            ("Other abilities", {"fields": _FLAGS}),
        ]

    def abilities(self, faction: Faction) -> str:
        names = (ability.name.partition(":")[0] for ability in faction.abilities)
        return ", ".join(dict.fromkeys(names))

    def played_by(self, faction: Faction) -> str:
        return listed(faction.armies.all())

    @admin.display(description="")
    def objectives_in_words(self, faction: Faction) -> str:
        board, route = store.load_board(faction.campaign), "admin:campaign_objective_change"
        return format_html_join(
            "",
            '<p><a href="{}">Edit the {} objective</a><br>{}</p>',
            (
                (
                    reverse(route, args=[f"{faction.campaign.slug}/{faction.slug}/{each.aim}"]),
                    each.aim,
                    in_words(board, each),
                )
                for each in faction.objectives.all()
            ),
        )

    def add_row(self, campaign: Campaign, row: Faction) -> None:
        taken = set(campaign.factions.values_list("slug", flat=True))
        base = slugify(row.name)[:50] or "faction"
        slugs = (f"{base}-{n}" if n > 1 else base for n in range(1, len(taken) + 2))
        row.slug = next(slug for slug in slugs if slug not in taken)
        super().add_row(campaign, row)
        for aim, share in _FIRST_SHARES.items():
            objective = row.objectives.create(aim=aim)
            objective.conditions.create(kind=HoldShare.kind, amount=share)

    def change_row(self, form: SetupForm, formsets: list[Any]) -> str:
        if Blessings.key in form.changed_data:
            form.instance.armies.update(
                god=God.UNDIVIDED if Blessings.among(form.instance.abilities) else ""
            )
        return super().change_row(form, formsets)

    def response_add(
        self, request: HttpRequest, obj: Faction, post_url_continue: str | None = None
    ) -> HttpResponse:
        return redirect(self.row_url(obj))

    def why_it_stays(self, campaign: Campaign, row: Faction) -> str:
        if armies := self.played_by(row):
            return f"It is the faction of {armies}, so it has to stay."
        return "" if campaign.factions.count() > 1 else "Players need at least one faction to pick."
