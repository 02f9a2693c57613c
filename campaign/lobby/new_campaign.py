"""Starting a campaign, with the games that each preset would give the organiser's club."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from campaign.data.presets import PRESETS, Preset
from campaign.engine.state.settings import Settings
from campaign.forecast.club import Club
from campaign.models import Calendar, Campaign
from campaign.nights import dates

from .campaign_forms import CampaignForm, ClubForm
from .creating import create_campaign


@dataclass(frozen=True)
class Offer:
    preset: Preset
    games: int = 0  # in the whole campaign, if it is played by turns
    games_each: int = 0


def offer(preset: Preset, club: Club) -> Offer:
    if preset.settings.by_nights:
        return Offer(preset, games_each=max(1, round(club.games_each)))
    games = rough_games(preset.settings, club.armies)
    return Offer(preset, games, max(1, round(2 * games / club.people)))


def rough_games(settings: Settings, armies: int) -> int:
    """Estimates a campaign's games, to the nearest five.

    Each army attacks once a turn, and once in every other appraisal.
    """
    last = settings.last_turn or settings.earliest_end
    first = min(settings.earliest_end, last)
    # Forecasts show that if appraisals confirm hexes, most campaigns end soon after one can be won.
    turns = first + (last - first) * (0.25 if settings.appraisals_count else 0.85)
    appraisals = ceil(turns / settings.appraisal_every)
    return 5 * round(armies * (turns + appraisals / 2) / 5)


def check_may_start(request: HttpRequest) -> None:
    if not getattr(request.user, "may_start_campaigns", False):
        raise PermissionDenied("The site's admin says who may start campaigns. Ask them.")


@login_required
def new(request: HttpRequest) -> HttpResponse:
    check_may_start(request)
    if "HX-Request" in request.headers:
        return render(request, "lobby/new.html#fresh-figures", _figures(request.GET) | {"oob": 1})
    initial = {"time_zone": timezone.get_current_timezone_name()}
    if request.method == "POST" and "count" not in request.POST:
        form = CampaignForm(request.POST, initial=initial)
    else:  # Without scripts, a button asks for the figures.
        form = CampaignForm(initial=initial | request.POST.dict())
    if form.is_valid():
        return redirect("setup", _create(form, request.user).slug)
    earlier = Campaign.objects.filter(members__user=request.user.pk, members__is_gm=True)
    context = {"form": form, "earlier": earlier} | _figures(request.POST)
    return render(request, "lobby/new.html", context, status=422 if form.errors else 200)


def _figures(answers: Any) -> dict[str, Any]:
    form = ClubForm(answers)
    if not form.is_valid():
        trouble = [(form.fields[name].label, errors[0]) for name, errors in form.errors.items()]
        return {"offers": [Offer(preset) for preset in PRESETS.values()], "trouble": trouble}
    club = form.club
    return {
        "offers": [offer(preset, club) for preset in PRESETS.values()],
        "club": club,
        "in_teams": form.in_teams,
        "smallest_team": club.people // club.armies,
    }


@transaction.atomic
def _create(form: CampaignForm, user: Any) -> Campaign:
    name = " ".join(form.cleaned_data["name"].split())
    campaign = create_campaign(name, form.chosen, user, **form.columns())
    if plan := form.plan():
        dates.make(campaign, campaign.members.get(), plan)
    elif campaign.settings.by_nights:
        every_days = form.cleaned_data["every_days"]
        Calendar.objects.create(campaign=campaign, time_zone=form.zone, every_days=every_days)
    return campaign
