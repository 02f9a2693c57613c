"""Factions: their stories, force lists and abilities."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import slugify

from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.state.factions import God, Role
from campaign.engine.words import listed
from campaign.journal import store
from campaign.lobby.slugs import first_free
from campaign.models import Campaign, Faction

from .faction_form import AIM_FIELDS, FactionForm, abilities_for
from .objectives import in_words
from .panel import panel
from .scope import viewer_of
from .section import Section

_FORCES = "The units that each kind of choice allows, in your own words. Briefings print them."
_ABILITIES = "A faction needs no abilities, and may have any number."
_UNDER_WAY = (
    "A change to any ability acts at once, also in the briefings of battles that are already "
    "declared or fought. No result changes."
)
_OBJECTIVES = {
    False: "This campaign is won by objectives, so a faction without them can hardly win.",
    True: "This campaign is won by campaign points, so a faction needs no objectives.",
}


@admin.register(Faction, site=panel)
class Factions(Section):
    label, icon, place = "Factions", "flag", 2
    blurb = "Edit each faction’s story, abilities and objectives, or add a faction of your own."
    keys = ("campaign__slug", "slug")
    can_add = True
    goes_with_it = "All that is written for the faction is deleted with it, its objectives too."
    form = FactionForm
    change_form_template = "admin/faction.html"
    list_display = ["link", "abilities", "played_by"]
    readonly_fields = ["objectives_in_words"]

    def get_fieldsets(self, request: HttpRequest, obj: Faction | None = None) -> Any:
        campaign = viewer_of(request).campaign
        settings = campaign.settings
        about = [
            "name",
            "rating",
            *(["species"] if settings.use_lore else []),
            "backstory",
            "emblem",
        ]
        aims = [*AIM_FIELDS, *(self.readonly_fields if obj and obj.objectives.exists() else [])]
        abilities = [ability.key for ability in abilities_for(settings, obj)]
        abilities_note = f"{_ABILITIES} {_UNDER_WAY if campaign.started and obj else ''}"
        forces = {"fields": [role.value for role in Role], "description": _FORCES}
        return [
            ("Faction", {"fields": about}),
            ("Abilities", {"fields": [*abilities, "add_ability"], "description": abilities_note}),
            ("Objectives", {"fields": aims, "description": _OBJECTIVES[settings.by_points]}),
            *([("Force list", forces)] if settings.use_choices else []),
        ]

    def abilities(self, faction: Faction) -> str:
        working = (each for each in faction.abilities if each.works(faction.campaign.settings))
        names = (ability.name.partition(":")[0] for ability in working)
        return faction.campaign.terms.reword(", ".join(dict.fromkeys(names)))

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
        row.slug = first_free(slugify(row.name)[:50] or "faction", taken)
        super().add_row(campaign, row)

    def save_new(self, campaign: Campaign, form: Any) -> None:
        super().save_new(campaign, form)
        form.save_objectives()

    def change_row(self, form: Any, formsets: list[Any]) -> str:
        form.instance.save(update_fields=form.changed_columns)
        form.save_objectives()
        if Blessings.key in form.changed_columns:
            form.instance.armies.update(
                god=God.UNDIVIDED if Blessings.among(form.instance.abilities) else ""
            )
        return "; ".join(form.changes())

    def response_add(
        self, request: HttpRequest, obj: Faction, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_addanother" in request.POST:
            return redirect(request.get_full_path())
        return redirect(
            self.row_url(obj) if obj.objectives.exists() else self.list_url(obj.campaign)
        )

    def why_it_stays(self, campaign: Campaign, row: Faction) -> str:
        if armies := self.played_by(row):
            return f"It is the faction of {armies}."
        return "" if campaign.factions.count() > 1 else "Players need at least one faction to pick."
