"""The appraisals, and each army's part in them. Only play changes these, so they are read-only."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from campaign.journal import store
from campaign.models import Appraisal, AppraisalPart, Campaign

from .panel import panel
from .scope import viewer_of
from .section import Section


def _listed(things: Any) -> str:
    return ", ".join(map(str, things)) or "None"


class Parts(admin.TabularInline[AppraisalPart, Appraisal]):
    model = AppraisalPart
    template = "admin/appraisal_parts.html"
    ordering = ["position", "army__number"]
    fields = readonly_fields = (
        "order_roll",
        "position",
        "counters",
        "takeover_dice",
        "hexes_taken_over",
        "moves_and_attacks",
        "failstate_battles_fought",
        "scored",
    )

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        uses = store.load_uses(viewer_of(request).campaign)
        is_used = {
            "order_roll": uses.new_order,
            "counters": uses.counters,
            "takeover_dice": uses.takeovers,
            "hexes_taken_over": uses.takeovers,
            "moves_and_attacks": uses.moves,
            "failstate_battles_fought": uses.failstates,
        }
        return [name for name in self.fields if is_used.get(name, True)]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def order_roll(self, part: AppraisalPart) -> str:
        dice = part.order_dice
        return _listed(
            [f"{die} + {part.rating}" for die in dice[:1]] + [f"then {d}" for d in dice[1:]]
        )

    def counters(self, part: AppraisalPart) -> str:
        storm = part.appraisal.campaign.terms.storm.heading
        return _listed(
            [f"Fortified {id}" for id in part.fortified]
            + [f"{storm} on {id}" for id in part.storms]
        )

    def takeover_dice(self, part: AppraisalPart) -> str:
        return _listed(
            f"{' '.join(map(str, r['dice']))} on world {r['world']}" for r in part.takeovers
        )

    def hexes_taken_over(self, part: AppraisalPart) -> str:
        return _listed(part.taken_over)

    def moves_and_attacks(self, part: AppraisalPart) -> str:
        return _listed(f"{move['origin']} to {move['hex']}" for move in part.moves_made)

    def failstate_battles_fought(self, part: AppraisalPart) -> str:
        return _listed(f"Battle {number}" for number in part.failstate_battles)

    def scored(self, part: AppraisalPart) -> str:
        return _listed(
            [f"{aim} stage {stage}" for aim, stage in part.stages]
            + [f"{aim} completed" for aim in part.completed]
            + [f"{aim} failed" for aim in part.failed]
        )


@admin.register(Appraisal, site=panel)
class Appraisals(Section):
    label, icon, place = "Appraisals", "dices", 8
    blurb = "What each army rolled, did and scored in each tactical appraisal."
    inlines = [Parts]
    list_select_related = ["campaign"]
    list_display = ["link", "turn", "progress"]
    readonly_fields = ("turn", "progress", "page")
    fieldsets = [("State of play", {"fields": readonly_fields})]

    def shown_in(self, campaign: Campaign) -> bool:
        return campaign.appraisal > 0

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def progress(self, row: Appraisal) -> str:
        if row.under_way:
            return "Under way"
        return "Cut short" if row.step else "Ended"

    def page(self, row: Appraisal) -> str:
        return format_html('<a href="{}">See the maps and dice</a>', row.get_absolute_url())
