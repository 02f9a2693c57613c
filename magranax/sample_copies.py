"""Taking one's own copy of the sample, to play on as its GM."""

from random import Random

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from battles.reports.recording import record
from campaign import journal, seats, store
from campaign.engine import Owed
from campaign.engine.attack import Attack
from campaign.engine.autopilot.table import fight
from campaign.engine.reports import Settle
from campaign.engine.words import plural
from campaign.models import Campaign
from campaign.views.access import Viewer, for_gms, for_readers, page
from magranax.export import copy_campaign
from magranax.models import User
from magranax.sample import SLUG

# For those who may not start campaigns, so that an open site cannot be filled with copies.
MOST_COPIES = 3


@for_readers
def copy_sample(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sample, user = viewer.campaign, request.user
    if sample.slug != SLUG:
        raise Http404
    if not isinstance(user, User):
        return page(request, viewer, "lobby/copy_sample.html")
    players = {str(player.number): player for player in sample.players.all() if not player.out}
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        theirs = list(
            Campaign.objects.filter(members__user=user, members__is_gm=True).order_by("pk")
        )
        full = len(theirs) >= MOST_COPIES and not user.may_start_campaigns
        # The form says how many they had, so that sending it twice makes one copy.
        if theirs and request.POST.get("had") == str(len(theirs) - 1):
            return redirect(theirs[-1])
        if not full and (seat := players.get(request.POST.get("seat", ""))):
            copy = _take_copy(sample, user, seat.number)
            messages.success(request, f"This copy is yours. You play {seat.name}, and are its GM.")
            return redirect(copy)
    to_move = sample.waiting.filter(kind=Owed.ATTACK).values_list("seat", flat=True).first()
    context = {"players": players.values(), "to_move": to_move, "theirs": theirs, "full": full}
    return page(request, viewer, "lobby/copy_sample.html", context)


def _take_copy(sample: Campaign, user: User, seat: int) -> Campaign:
    copy = copy_campaign(sample, user, f"{user.username}’s war")
    gm = copy.members.get(user=user)
    seats.hand_over(copy, gm, copy.players.get(number=seat), gm)
    with journal.editing(copy, gm, "The autopilot takes the other seats’ map decisions."):
        copy.players.exclude(number=seat).update(autopilot=True)
    return copy


@require_POST
@for_gms
def roll_battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Settle by the forecast's dice the unplayed battles that are between two autopilots."""
    campaign, decided = viewer.campaign, 0
    with transaction.atomic():
        journal.lock(campaign)
        # The form names the battles, so that sending it twice does not roll the next turn's.
        named = request.POST.getlist("battle")
        for number in [n for n in store.load(campaign).attacks if str(n) in named]:
            # Loaded afresh, since one result may change or void another battle.
            game = store.load(campaign)
            if (attack := game.attacks.get(number)) and _is_for_dice(campaign, attack):
                settle = Settle(number, fight(game, attack, Random()))
                record(campaign, viewer.actor, settle, "Decided by dice")
                decided += 1
    if decided:
        messages.success(request, f"The dice decided {plural(decided, 'battle')}.")
    return redirect(campaign)


def _is_for_dice(campaign: Campaign, attack: Attack) -> bool:
    unplayed = campaign.waiting.filter(kind=Owed.REPORT, attack=attack.number).exists()
    return unplayed and not campaign.players.filter(number__in=attack.sides, autopilot=False)


urlpatterns = [
    path("c/<slug:slug>/copy/", copy_sample, name="copy-sample"),
    path("c/<slug:slug>/desk/roll-battles/", roll_battles, name="roll-battles"),
]
