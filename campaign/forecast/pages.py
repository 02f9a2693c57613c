from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaign.engine import Refused
from campaign.engine.autopilot import dice_results
from campaign.models import Campaign, Forecast
from campaign.web.access import Viewer, for_gms, page

from . import background
from .club import USUAL_ATTENDANCE
from .figures import figures
from .positions import setup_digest
from .runs import MOST_TURNS
from .seasons import Turnout

ATTENDANCES = [
    (1.0, "Every night"),
    (0.9, "Nine nights in ten"),
    (0.75, "Three nights in four"),
    (0.5, "Half of the nights"),
]


class ForecastForm(forms.Form):
    begin = forms.ChoiceField(
        label="Play from", choices=[("today", "Today's position"), ("start", "The start")]
    )
    runs = forms.TypedChoiceField(
        label="Campaigns to play",
        coerce=int,
        initial=200,
        choices=[(50, "50: a rough idea"), (200, "200"), (1000, "1,000: a few minutes")],
    )
    attendance = forms.TypedChoiceField(
        label="Each player comes to",
        coerce=float,
        required=False,
        initial=USUAL_ATTENDANCE,
        choices=ATTENDANCES,
    )

    def offer_for(self, campaign: Campaign) -> None:
        if not campaign.settings.by_nights:
            del self.fields["attendance"]
        if not campaign.started or campaign.ended:
            del self.fields["begin"]


@for_gms
def forecast(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    latest = campaign.forecasts.plain().last()
    finished = campaign.forecasts.plain().filter(summary__isnull=False).last()
    again = {}
    if latest:
        again = {"runs": latest.runs, "begin": "start" if latest.from_start else "today"}
        again["attendance"] = (latest.summary or {}).get("attendance", USUAL_ATTENDANCE)
    form = ForecastForm(request.POST if request.method == "POST" else None, initial=again)
    form.offer_for(campaign)
    if form.is_valid():
        from_start = form.cleaned_data.get("begin") != "today"
        turnout = Turnout(form.cleaned_data.get("attendance") or USUAL_ATTENDANCE)
        try:
            background.start(
                campaign, form.cleaned_data["runs"], from_start=from_start, turnout=turnout
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("forecast", campaign.slug)
    context = {
        "form": form,
        "forecast": latest,
        "finished": finished,
        "outdated": _why_outdated(campaign, finished) if finished else "",
        "running": background.is_running(latest),
        "model": {
            "spread": dice_results.SPREAD,
            "shift": dice_results.SHIFT,
            "hq_chance": round(dice_results.HQ_CHANCE * 100),
            "model_points": [
                f"{kind.label} {points}" for kind, points in dice_results.MODEL_POINTS.items()
            ],
            "most_turns": MOST_TURNS,
        },
        **(figures(campaign, finished.summary) if finished and finished.summary else {}),
    }
    return page(request, viewer, "forecast/forecast.html", context, 422 if form.errors else 200)


def _why_outdated(campaign: Campaign, forecast: Forecast) -> str:
    if not forecast.setup:
        return "This forecast was run by an earlier version of the site."
    if forecast.setup != setup_digest(campaign):
        return "The campaign's set-up has changed since this forecast was run."
    moves = campaign.entries.filter(number__gt=forecast.last_entry).exclude(changes={})
    if not forecast.from_start and moves.exists():
        return "Play has moved on since this forecast was run."
    return ""


@for_gms
def progress(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    latest = viewer.campaign.forecasts.last()
    if not background.is_running(latest):
        return HttpResponseClientRefresh()
    return page(request, viewer, "forecast/forecast.html#progress", {"forecast": latest})


@require_POST
@for_gms
def stop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    background.stop(viewer.campaign)
    return redirect("forecast", viewer.campaign.slug)
