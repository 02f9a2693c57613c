"""Letting dice decide the battles that nobody will play at the table."""

from random import Random

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.engine.autopilot.dice_results import fight
from campaign.engine.battle.reports import ReportDecision, Settle
from campaign.engine.state.attack import Attack
from campaign.engine.words import plural
from campaign.journal import store
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms


@for_gms
@require_POST
def roll_battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Settle by the forecast's dice the unplayed battles that are between two autopilots."""
    campaign, decided = viewer.campaign, 0
    with transaction.atomic():
        journal.lock(campaign)
        # The form names the battles, so that an old page cannot roll the next turn's.
        named = request.POST.getlist("battle")
        for number in [n for n in store.load(campaign).attacks if str(n) in named]:
            # Loaded afresh, since one result may change or void another battle.
            game = store.load(campaign)
            if (attack := game.attacks.get(number)) and _is_for_dice(campaign, attack):
                settle = Settle(number, fight(game, attack, Random()))
                journal.perform(campaign, viewer.actor, settle, reason="Decided by dice")
                decided += 1
    if decided:
        messages.success(request, f"The dice decided {plural(decided, 'battle')}.")
    return redirect(campaign)


def _is_for_dice(campaign: Campaign, attack: Attack) -> bool:
    unplayed = campaign.waiting.filter(kind=ReportDecision.kind, attack=attack.number).exists()
    return unplayed and not campaign.armies.filter(number__in=attack.sides, autopilot=False)
