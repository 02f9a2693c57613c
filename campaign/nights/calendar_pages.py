"""The GM's calendar: the nights' dates, the club's times, and the campaign's pace."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.engine import Refused
from campaign.engine.state.game import PaceName
from campaign.engine.state.nights import MAX_NIGHTS
from campaign.forecast.club import USUAL_NIGHTS
from campaign.models import Campaign, Night
from campaign.web.access import Viewer, for_gms, page

from . import dates, running, switching
from .attendance import roll
from .calendar_forms import ClubForm, DateForm, PaceForm, PlanForm
from .schedule import Schedule


def _pace_form(campaign: Campaign, data: Any = None) -> PaceForm:
    form = PaceForm(data, initial={"pace": switching.wanted(campaign)})
    if campaign.settings.by_nights:
        del form.fields["usual"]
    return form


def _club_form(viewer: Viewer, schedule: Schedule, data: Any = None) -> ClubForm:
    return ClubForm(
        data,
        instance=schedule.calendar,
        initial={"time_zone": _time_zone(viewer, schedule)},
        auto_id="club_%s",
    )


def _time_zone(viewer: Viewer, schedule: Schedule) -> str:
    """Until the club has one, the GM's own."""
    zone, user = schedule.calendar.time_zone, viewer.actor.user
    return str(user.time_zone) if user and zone == "UTC" and not schedule.nights else zone


def _nights_left(schedule: Schedule) -> int:
    """Up to the last turn, so that adding the dates does not change the season's length."""
    campaign, first = schedule.campaign, schedule.turn + schedule.paired
    last = campaign.settings.ends_after(campaign.final_turn)
    return min(max(last - first + 1, 1), MAX_NIGHTS) if last else USUAL_NIGHTS


def _show(request: HttpRequest, viewer: Viewer, **refused: forms.BaseForm) -> HttpResponse:
    campaign, schedule = viewer.campaign, Schedule(viewer.campaign)
    calendar, ahead = schedule.calendar, schedule.ahead
    last = ahead[-1] if ahead else Night()
    first = next((night for night in ahead if night.turn >= schedule.turn + schedule.paired), last)
    plan = {
        "day": first.day,
        "at": first.at,
        "every_days": calendar.every_days,
        "nights": last.turn - first.turn + 1 if ahead else _nights_left(schedule),
        "time_zone": _time_zone(viewer, schedule),
    }
    added = {"day": last.day and last.day + timedelta(days=calendar.every_days), "at": last.at}
    wanted = switching.wanted(campaign)
    context = {
        "schedule": schedule,
        "roll": roll(schedule),
        "past": [night for night in schedule.nights if night.turn < schedule.turn],
        "first_planned": schedule.turn + schedule.paired,
        "undated_end": ahead and schedule.will_be_played(last.turn + 1),
        "pace_now": switching.PACES[PaceName(campaign.pace)],
        "pace_to_come": switching.PACES[wanted]
        if campaign.started and wanted != campaign.pace
        else "",
        "takes_effect": switching.takes_effect(campaign),
        "plan_form": PlanForm(initial=plan, auto_id="plan_%s"),
        "add_form": DateForm(initial=added, auto_id="add_%s"),
        "club_form": _club_form(viewer, Schedule(campaign)),
        "pace_form": _pace_form(campaign),
    }
    return page(request, viewer, "nights/calendar.html", context | refused, 422 if refused else 200)


def _done(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Back to the calendar, saying what the chronicle was just told."""
    messages.success(request, campaign.entries.get(number=campaign.last_entry).note)
    return redirect("calendar", campaign.slug)


def _accepted(form: forms.BaseForm, change: Callable[[], None]) -> bool:
    """Make the change if the form is valid. A refusal is shown by the form's date."""
    if form.is_valid():
        try:
            change()
        except Refused as refusal:
            form.add_error("day", refusal.message)
    return not form.errors


@require_safe
@for_gms
def calendar(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer)


@require_POST
@for_gms
def make(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, PlanForm(request.POST, auto_id="plan_%s")
    if _accepted(form, lambda: dates.make(campaign, viewer.actor, form.plan)):
        return _done(request, campaign)
    return _show(request, viewer, plan_form=form)


@require_POST
@for_gms
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, form = viewer.campaign, DateForm(request.POST, auto_id="add_%s")
    if _accepted(form, lambda: dates.add(campaign, viewer.actor, **form.cleaned_data)):
        return _done(request, campaign)
    return _show(request, viewer, add_form=form)


@for_gms
def night(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    campaign, schedule = viewer.campaign, Schedule(viewer.campaign)
    if not schedule.will_be_played(turn):
        messages.info(request, f"Turn {turn} has no club night to come.")
        return redirect("calendar", campaign.slug)
    shown = schedule.night(turn)
    data = request.POST if request.method == "POST" else None
    form = DateForm(data, initial={"day": shown.day, "at": shown.at})
    if data is not None and _accepted(
        form, lambda: dates.move(campaign, viewer.actor, turn, **form.cleaned_data)
    ):
        return _done(request, campaign)
    context = {
        "night": shown,
        "form": form,
        "has_tables": schedule.paired and turn == schedule.turn,
        "may_remove": len(schedule.ahead) > 1,
    }
    return page(request, viewer, "nights/night.html", context, 422 if form.errors else 200)


@require_POST
@for_gms
def drop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Skip or remove the night on the day that the pressed button names."""
    how, change = ("skip", dates.skip) if "skip" in request.POST else ("remove", dates.remove)
    try:
        day = date.fromisoformat(request.POST.get(how, ""))
    except ValueError:
        raise Http404 from None
    try:
        change(viewer.campaign, viewer.actor, day)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("calendar", viewer.campaign.slug)
    return _done(request, viewer.campaign)


@require_POST
@for_gms
def club(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = _club_form(viewer, Schedule(campaign), request.POST)
    if not form.is_valid():
        return _show(request, viewer, club_form=form)
    dates.set_club(campaign, form.cleaned_data)
    messages.success(request, "The club’s tables and times are saved.")
    return redirect("calendar", campaign.slug)


@require_POST
@for_gms
def pause(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        running.set_paused(viewer.campaign, viewer.actor, request.POST.get("to") == "pause")
    except Refused as refusal:
        messages.info(request, refusal.message)
        return redirect("calendar", viewer.campaign.slug)
    return _done(request, viewer.campaign)


@require_POST
@for_gms
def pace(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = _pace_form(campaign, request.POST)
    if not form.is_valid():
        return _show(request, viewer, pace_form=form)
    try:
        switching.switch(
            campaign,
            viewer.actor,
            PaceName(form.cleaned_data["pace"]),
            form.cleaned_data.get("usual", False),
        )
    except Refused as refusal:
        messages.info(request, refusal.message)
        return redirect("calendar", campaign.slug)
    return _done(request, campaign)
