"""The artifact table (1.4) and unique tiles (1.5)."""

from dataclasses import fields
from typing import Any

from django.contrib import admin
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from campaign.engine.battle.briefing import describe_bonus, unused_bonuses
from campaign.engine.state.board import Bonus
from campaign.engine.words import comparable
from campaign.models import Artifact, Campaign, Hex

from .panel import panel
from .scope import viewer_of
from .section import Section

_BONUS = tuple(field.name for field in fields(Bonus))
_WHO_HAS_AN_ARTIFACT = (
    "The artifact's holder spends it in one battle (1.4). A change reaches every army that holds "
    "this artifact, but no battle in which it was already spent."
)
_WHO_HAS_A_TILE = (
    "The hex's owner has this bonus on that world (1.5). "
    "Battles that are already declared keep the points and bonuses that they began with."
)


@admin.display(description="Bonus")
def bonus_in_words(row: Artifact | Hex) -> str:
    return describe_bonus(row.bonus, row.campaign.settings, row.campaign.terms)


@admin.register(Artifact, site=panel)
class Artifacts(Section):
    label, icon, place = "Artifacts", "gem", 4
    blurb = "The table that players draw from, and what each adds to one battle."
    can_add = True
    list_select_related = ["campaign"]
    list_display = ["link", bonus_in_words]
    fieldsets = [
        ("Artifact", {"fields": ["name", "description"]}),
        ("Bonus", {"fields": _BONUS, "description": _WHO_HAS_AN_ARTIFACT}),
    ]

    def shown_in(self, campaign: Campaign) -> bool:
        return campaign.settings.use_artifacts

    def unused_fields(self, campaign: Campaign) -> list[str]:
        return unused_bonuses(campaign.settings)

    def add_row(self, campaign: Campaign, row: Artifact) -> None:
        row.number = (campaign.artifacts.aggregate(last=Max("number"))["last"] or 0) + 1
        super().add_row(campaign, row)

    def why_it_stays(self, campaign: Campaign, row: Artifact) -> str:
        if campaign.started:
            return (
                "The campaign has started, so players may hold it and the chronicle may name it. "
                "Rename it or change its bonus instead."
            )
        return ""


class OnWorld(admin.SimpleListFilter):
    title = parameter_name = "world"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(viewer_of(request).campaign.worlds.values_list("code", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Hex]) -> QuerySet[Hex]:
        return queryset.filter(world__code=self.value()) if self.value() else queryset


class Only(admin.SimpleListFilter):
    title = parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        unique, confirmed = ("unique", "Unique tiles"), ("confirmed", "Confirmed control")
        settings = viewer_of(request).campaign.settings
        return [unique, confirmed] if settings.use_confirmed_control else [unique]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "confirmed":
            return queryset.confirmed()
        ordinary = Q(description="", **dict.fromkeys(_BONUS, 0))
        return queryset.exclude(ordinary) if self.value() else queryset


@admin.register(Hex, site=panel)
class Hexes(Section):
    label, icon, place = "Hexes", "star", 5
    blurb = "Make any hex a unique tile with a name and a bonus, and see who holds each hex."
    keys = ("campaign__slug", "code")
    filters = (OnWorld, Only)
    ordering = ["world__number", "row", "column"]
    search_fields = ["code", "name"]
    list_select_related = ["campaign"]
    list_display = ["hex", "name", "tile_kind", "points", bonus_in_words, "held_by", "control"]
    readonly_fields = ("tile_kind", "held_by", "defences", "control")
    fieldsets = [
        ("Hex", {"fields": ["name", "points", "description"]}),
        ("Bonus", {"fields": _BONUS, "description": _WHO_HAS_A_TILE}),
        ("State of play", {"fields": readonly_fields}),
    ]

    def unused_fields(self, campaign: Campaign) -> list[str]:
        control = [] if campaign.settings.use_confirmed_control else ["defences", "control"]
        return unused_bonuses(campaign.settings) + control

    def get_list_display(self, request: HttpRequest) -> Any:
        unused = self.unused_fields(viewer_of(request).campaign)
        return [column for column in self.list_display if column not in unused]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hex]:
        return (
            super()
            .get_queryset(request)
            .prefetch_related("campaign__armies", "campaign__tile_kinds")
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Hex], search_term: str
    ) -> tuple[QuerySet[Hex], bool]:
        """In Python, because SQL tells a curly apostrophe from a straight one."""
        if not (words := comparable(search_term).split()):
            return queryset, False
        found = [
            pk
            for pk, code, name in queryset.values_list("pk", "code", "name")
            if all(word in comparable(f"{code} {name}") for word in words)
        ]
        return queryset.filter(pk__in=found), False

    def hex(self, hex: Hex) -> str:
        return self.link(hex)

    @admin.display(description="Tile", ordering="tile")
    def tile_kind(self, hex: Hex) -> str:
        kinds = hex.campaign.tile_kinds.all()
        return next(capfirst(kind.name) or "" for kind in kinds if kind.slug == hex.tile)

    def held_by(self, hex: Hex) -> str:
        armies = hex.campaign.armies.all()
        return next((str(army) for army in armies if army.number == hex.owner), "Nobody")

    def defences(self, hex: Hex) -> int:
        return hex.held

    def control(self, hex: Hex) -> str:
        if hex.owner is None:
            return "Unoccupied"
        return "Confirmed" if hex.confirmed else "Not confirmed"
