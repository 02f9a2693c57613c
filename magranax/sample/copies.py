"""Taking one's own copy of a sample, to play on as its GM."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import journal
from campaign.engine.steps.turns import AttackDecision
from campaign.engine.words import unused_name
from campaign.lobby import enrolment
from campaign.models import By, Campaign, Member
from campaign.web.access import Viewer, for_readers, page
from magranax.export import copy_campaign
from magranax.models import User

# For those who may not start campaigns, so that an open site cannot be filled with copies.
MOST_COPIES = 3


@for_readers
def copy_sample(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sample, user = viewer.campaign, request.user
    if not sample.is_sample:
        raise Http404
    if not isinstance(user, User):
        return page(request, viewer, "sample/copy.html")
    armies = {str(army.number): army for army in sample.armies.all() if not army.out}
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        theirs = list(user.sample_copies.order_by("pk"))
        full = len(theirs) >= MOST_COPIES and not user.may_start_campaigns
        if not full and (army := armies.get(request.POST.get("seat", ""))):
            copy = _take_copy(sample, user, army.number)
            messages.success(request, f"This copy is yours. You play {army.name}, and are its GM.")
            return redirect(copy)
    to_move = (
        sample.waiting.filter(kind=AttackDecision.kind)
        .values_list("army_number", flat=True)
        .first()
    )
    context = {"armies": armies.values(), "to_move": to_move, "theirs": theirs, "full": full}
    return page(request, viewer, "sample/copy.html", context)


def _take_copy(sample: Campaign, user: User, army: int) -> Campaign:
    taken = user.sample_copies.values_list("name", flat=True)
    name = f"{user.username}’s {'season' if sample.settings.by_nights else 'war'}"
    copy = copy_campaign(sample, user, unused_name(name, taken, longest=80))
    user.sample_copies.add(copy)
    gm = copy.members.get(user=user)
    if sample.in_teams:
        gm = _take_a_place(copy, gm, army)
    else:
        enrolment.hand_over(copy, gm, copy.armies.get(number=army), gm)
    with journal.editing(copy, gm, "The autopilot takes the other armies’ map decisions."):
        copy.armies.exclude(number=army).update(autopilot=True)
    return copy


def _take_a_place(copy: Campaign, gm: Member, army: int) -> Member:
    """The GM becomes the team's captain, and so has that player's record and table."""
    captain = copy.members.get(army__number=army, is_captain=True)
    with journal.editing(copy, By.GM, f"{gm.name} takes the place of {captain.name}."):
        captain.user, captain.name, captain.is_gm = gm.user, gm.name, True
        gm.delete()
        captain.save()
    return captain
