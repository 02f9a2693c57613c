"""The factions' objectives."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.engine.state import factions
from campaign.engine.state.board import Board
from campaign.engine.words import listed
from campaign.journal import store
from campaign.models import Campaign, Objective

from .conditions import Conditions
from .fields import Words
from .forms import SetupForm
from .panel import panel
from .scope import viewer_of
from .section import Section


def in_words(board: Board, objective: Objective) -> str:
    conditions = tuple(row.condition for row in objective.conditions.all())
    return factions.Objective(conditions, any_condition=objective.any_condition).describe(board)


def _what_stands(objective: Objective) -> str:
    """What an edit leaves alone, once the objective is being played."""
    armies = objective.faction.armies.all()
    if not armies or not objective.faction.campaign.started:
        return ""
    said = ["Changed conditions count from the next time that objectives are scored."]
    for army in armies:
        if stages := army.stages.get(objective.aim):
            said.append(
                f"{army} has completed stage{'s' * (len(stages) > 1)} {listed(stages)}, and keeps "
                "that whatever you change here. To take it back, use “Correct an objective”."
            )
    return " ".join(said)


class ObjectiveForm(SetupForm):
    words = {
        "stage_order": Words(
            "Order of the stages",
            "A stage is a step towards the objective, and stays complete once it is scored. With "
            "only one stage, the order does not matter.",
            "7.5",
        ),
        "any_condition": Words(
            "One condition is enough",
            "The army completes a stage by meeting any one of its conditions. Switch this off to "
            "require every condition.",
        ),
    }


@admin.register(Objective, site=panel)
class Objectives(Section):
    label, icon, place = "Objectives", "target", 3
    blurb = "Set what each faction must do to win the campaign."
    keys = ("faction__campaign__slug", "faction__slug", "aim")
    form = ObjectiveForm
    inlines = [Conditions]
    ordering = ["faction", "aim"]
    list_display = ["link", "conditions_in_words"]

    def shown_in(self, campaign: Campaign) -> bool:
        return campaign.has_objectives

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = ["stage_order", "any_condition"]
        return [("Stages", {"fields": fields, "description": _what_stands(obj)})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Objective]:
        return super().get_queryset(request).select_related("faction__campaign")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        page = super().get_changelist_instance(request)
        board = store.load_board(viewer_of(request).campaign)
        page.result_list = page.result_list.prefetch_related("conditions")
        for objective in page.result_list:
            objective.words = in_words(board, objective)
        return page

    @admin.display(description="Conditions")
    def conditions_in_words(self, objective: Any) -> Any:
        return objective.words

    def subject(self, row: Objective) -> str:
        return f"the {row.aim} objective of {row.faction}"

    def change_row(self, form: SetupForm, formsets: list[Any]) -> str:
        changes = [super().change_row(form, formsets)]
        if formsets[0].has_changed():
            formsets[0].save()
            changes.append(
                f"it is now “{in_words(store.load_board(form.campaign), form.instance)}”"
            )
        return "; ".join(filter(None, changes))
