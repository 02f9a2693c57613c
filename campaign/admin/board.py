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

from .fields import Words
from .forms import SetupForm
from .panel import panel
from .scope import viewer_of
from .section import Section

_BONUS = tuple(field.name for field in fields(Bonus))
_WHO_HAS_AN_ARTIFACT = (
    "An army that spends the artifact has this bonus for one battle. A change reaches every army "
    "that holds the artifact, but no battle in which it was already spent."
)
_WHO_HAS_A_TILE = (
    "The hex's owner has this bonus in every battle on that world. Most hexes have none. "
    "Battles that are already declared keep the points and bonuses that they began with."
)
_BONUS_WORDS = {
    "percent": Words(
        "Extra points", "With 10%, the army fields 1,100 points in a game of 1,000.", "4.1", "%"
    ),
    **{
        name: Words(
            f"Extra {role} choices",
            f"Each lets the army field one more {role} unit.",
            "4.2",
            "choices",
        )
        for name, role in [
            ("primary_hq", "Primary HQ"),
            ("elites", "Elites"),
            ("support", "Support"),
        ]
    },
    "seize": Words(
        "Bonus to seize the first turn",
        "The player who is to go second adds this to a D6, and goes first on 6 or more.",
        "4.5",
        "on the roll",
    ),
}


class ArtifactForm(SetupForm):
    words = _BONUS_WORDS | {
        "name": Words("Name", "The chronicle uses this name when an army finds it.", "1.4"),
        "description": Words("Description", "A line of story, or a rule to apply at the table."),
    }


class HexForm(SetupForm):
    words = _BONUS_WORDS | {
        "name": Words("Name", "Leave this empty for a hex that needs no name."),
        "points": Words(
            "Game size",
            "Both sides start from these points in a battle for this hex, unless the settings take "
            "the size from elsewhere.",
            "4.1",
            "points",
        ),
        "description": Words(
            "Description", "A hex with a description or a bonus is a unique tile.", "1.5"
        ),
    }


@admin.display(description="Bonus")
def bonus_in_words(row: Artifact | Hex) -> str:
    return describe_bonus(row.bonus, row.campaign.settings, row.campaign.terms)


@admin.register(Artifact, site=panel)
class Artifacts(Section):
    label, icon, place = "Artifacts", "gem", 4
    blurb = "An army that finds an artifact draws one of these, and spends it in one battle."
    form = ArtifactForm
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
    empty_value_display = ""
    form = HexForm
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
