"""The GM's page for setting, pausing and extending deadlines."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.engine import Refused
from campaign.journal.waits import waits
from campaign.models import Deadlines
from campaign.web.access import Viewer, for_gms, page

from . import controls
from .durations import DurationField


class DeadlinesForm(forms.Form):
    map_minutes = DurationField(
        label="A map decision",
        required=False,
        help_text="When the time runs out, the autopilot takes the player's free hexes and skips "
        "optional attacks.",
    )
    confirm_minutes = DurationField(
        label="Accepting a result",
        required=False,
        help_text="When the time runs out, the reported result stands.",
    )
    battle_minutes = DurationField(
        label="Playing a battle",
        required=False,
        help_text="The time from declaring an attack to reporting its result.",
    )
    unplayed = forms.ChoiceField(
        label="When a battle is not reported in time",
        choices=Deadlines.Unplayed.choices,
        widget=forms.RadioSelect({"class": "choices"}),
    )


class ExtendForm(forms.Form):
    waiting = forms.IntegerField(
        label="Deadline to extend",
        required=False,
        min_value=1,
        max_value=2**31 - 1,
        widget=forms.Select,
    )
    by = DurationField(label="Extra time", initial=24 * 60)


def _initial(current: Deadlines) -> dict[str, object]:
    return {name: getattr(current, name) for name in DeadlinesForm.base_fields}


def _show(
    request: HttpRequest,
    viewer: Viewer,
    form: DeadlinesForm | None = None,
    extend_form: ExtendForm | None = None,
) -> HttpResponse:
    """Show the page. Pass a form only if it was refused, to show its errors."""
    campaign, status = viewer.campaign, 422 if form or extend_form else 200
    current, pending = Deadlines.of(campaign), waits(campaign, campaign.waiting.all())
    timed = [w for w in pending if w.row.deadline or w.row.time_left is not None]
    extend_form = extend_form or ExtendForm()
    extend_form.fields["waiting"].widget.choices = [
        ("", "Every deadline"),
        *((w.row.number, f"Battle {w.row.attack}" if w.battle else w.who) for w in timed),
    ]
    context = {
        "deadlines": current,
        "form": form or DeadlinesForm(initial=_initial(current)),
        "extend_form": extend_form if timed and not campaign.by_nights_now else None,
        "waits": pending,
    }
    return page(request, viewer, "deadlines/deadlines.html", context, status)


@for_gms
def deadlines(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _show(request, viewer)
    campaign, form = viewer.campaign, DeadlinesForm(request.POST)
    if not form.is_valid():
        return _show(request, viewer, form)
    given = form.cleaned_data
    if given != _initial(Deadlines.of(campaign)):
        controls.change(campaign, viewer.actor, given, given["unplayed"])
    messages.success(request, controls.describe(Deadlines.of(campaign)))
    return redirect("deadlines", campaign.slug)


@require_POST
@for_gms
def pause(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        controls.set_paused(viewer.campaign, viewer.actor, request.POST.get("to") == "pause")
    except Refused as refusal:
        messages.info(request, refusal.message)
    return redirect("deadlines", viewer.campaign.slug)


@require_POST
@for_gms
def extend(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ExtendForm(request.POST)
    if not form.is_valid():
        return _show(request, viewer, extend_form=form)
    try:
        given = form.cleaned_data
        controls.extend(viewer.campaign, viewer.actor, given["by"], given["waiting"])
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, "The extra time has been added.")
    return redirect("deadlines", viewer.campaign.slug)
