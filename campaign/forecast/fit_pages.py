"""The page on which a GM fits the objectives, compares them, and accepts or declines."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.engine import Refused
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE, MIN_ARMIES
from campaign.lobby.forms import USUAL_COLOURS
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page

from . import background, fitting
from .club import USUAL_ATTENDANCE, Club
from .fit.report import MET_IN, Champion, Fit, FittedObjective
from .fitting import Fitting
from .pages import ATTENDANCES


@dataclass(frozen=True)
class FittedFaction:
    name: str
    colour: str
    picked: bool
    objectives: list[tuple[FittedObjective, list[tuple[str, bool]]]]  # with its `_new_words`
    champion: Champion


class FitForm(forms.Form):
    people = forms.IntegerField(label="Players", min_value=MIN_ARMIES, max_value=MAX_PEOPLE)
    armies = forms.IntegerField(label="Teams", min_value=MIN_ARMIES, max_value=MAX_ARMIES)
    attendance = forms.TypedChoiceField(
        label="Each player comes to",
        coerce=float,
        required=False,
        choices=ATTENDANCES,
    )

    club: Club

    def __init__(self, data: Any, standing: Fitting) -> None:
        before = (standing.latest and standing.latest.fit_for) or {}
        attendance = before.get("attendance", USUAL_ATTENDANCE)
        super().__init__(data, initial=standing.expected | {"attendance": attendance})
        self.standing = standing
        if not standing.campaign.in_teams:
            del self.fields["armies"]

    def clean(self) -> None:
        if self.errors:
            return
        standing, people = self.standing, self.cleaned_data["people"]
        armies = self.cleaned_data.get("armies", people)
        attendance = self.cleaned_data["attendance"] or USUAL_ATTENDANCE
        if people < standing.joined_people:
            why = f"{standing.joined_people} players have joined already."
            raise forms.ValidationError({"people": why})
        if armies < standing.joined_armies:
            raise forms.ValidationError(f"There are {standing.joined_armies} armies already.")
        try:
            self.club = Club(people, armies, standing.nights or 0, attendance)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


@for_gms
def fit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, standing = viewer.campaign, Fitting(viewer.campaign)
    if not standing.possible:
        return page(request, viewer, "forecast/no_fit.html")
    form = FitForm(request.POST if request.method == "POST" else None, standing)
    if form.is_valid():
        try:
            fitting.start(campaign, form.club)
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect("fit", campaign.slug)
    context = {"form": form, "fitting": standing, "forecast": standing.latest}
    if standing.latest and (result := standing.latest.summary):
        context |= {
            "factions": _by_faction(campaign, result),
            "changes": sum(objective["changed"] for objective in result["objectives"]),
            "met_in": MET_IN,
            "why_out_of_date": fitting.OUT_OF_DATE,
        }
    return page(request, viewer, "forecast/fit.html", context, 422 if form.errors else 200)


def _by_faction(campaign: Campaign, result: Fit) -> list[FittedFaction]:
    picked = dict(campaign.armies.order_by("-number").values_list("faction__slug", "colour"))
    colours = USUAL_COLOURS | picked
    return [
        FittedFaction(
            name=champion["name"],
            colour=colours.get(champion["faction"], "white"),
            picked=champion["faction"] in picked,
            objectives=[
                (o, _new_words(o))
                for o in result["objectives"]
                if o["faction"] == champion["faction"]
            ],
            champion=champion,
        )
        for champion in result["champions"]
    ]


def _new_words(objective: FittedObjective) -> list[tuple[str, bool]]:
    """The objective after the fit, in runs of words, and whether each run is new."""
    old, new = objective["old_words"].split(), objective["new_words"].split()
    return [
        (" ".join(new[start:end]), change != "equal")
        for change, _, _, start, end in SequenceMatcher(None, old, new).get_opcodes()
        if change != "delete"
    ]


@require_POST
@for_gms
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The form names its fit by when it finished, so that it cannot answer for a later one."""
    campaign = viewer.campaign
    row = campaign.forecasts.fits().filter(accepted=False, summary__isnull=False).last()
    if row is None or request.POST.get("finished") != row.updated.isoformat():
        messages.error(request, "That fit has been answered or replaced, so nothing was changed.")
        return redirect("fit", campaign.slug)
    if "accept" not in request.POST:
        campaign.forecasts.filter(pk=row.pk, accepted=False).delete()
        messages.success(request, "The objectives stay as they were.")
        return redirect("setup", campaign.slug)
    try:
        fitting.accept(campaign, viewer.actor, row)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("fit", campaign.slug)
    messages.success(request, "The objectives are fitted to your club.")
    return redirect("setup", campaign.slug)


@require_POST
@for_gms
def stop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    background.stop(viewer.campaign)
    return redirect("fit", viewer.campaign.slug)
