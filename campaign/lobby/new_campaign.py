"""The one short form that starts a campaign."""

from math import ceil

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

import rulesets
from campaign.data.presets import CLUB, PRESETS
from campaign.engine.state.settings import Settings
from campaign.models import Campaign

from .creating import create_campaign

USUAL_ARMIES = 7


class CampaignForm(forms.Form):
    name = forms.CharField(max_length=80, widget=forms.TextInput({"autofocus": True}))
    preset = forms.ChoiceField(choices=[(p.slug, p.name) for p in PRESETS.values()])
    ruleset = forms.ChoiceField(
        label="Rule set",
        choices=[(slug, each.name) for slug, each in rulesets.RULESETS.items()],
        help_text="What you play at the table. Its odds are offered for each battle.",
    )
    public = forms.BooleanField(
        label="Anyone with the address can read it",
        required=False,
        help_text="Otherwise it is private, and only those you invite can see it.",
    )
    rosters = forms.BooleanField(
        label="Keep army rosters and experience",
        required=False,
        help_text="Units earn experience, and their losses last from game to game.",
    )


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
    data = request.POST if request.method == "POST" else None
    form = CampaignForm(data, initial={"preset": CLUB.slug, "ruleset": rulesets.DEFAULT})
    if form.is_valid():
        given = dict(form.cleaned_data)
        name, preset = " ".join(given.pop("name").split()), PRESETS[given.pop("preset")]
        return redirect("setup", create_campaign(name, preset, request.user, **given).slug)
    presets = [
        (preset, games := rough_games(preset.settings, USUAL_ARMIES), 2 * games // USUAL_ARMIES)
        for preset in PRESETS.values()
    ]
    earlier = Campaign.objects.filter(members__user=request.user.pk, members__is_gm=True)
    context = {"form": form, "presets": presets, "armies": USUAL_ARMIES, "earlier": earlier}
    return render(request, "lobby/new.html", context, status=422 if form.errors else 200)
