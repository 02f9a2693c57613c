"""One army's own page, for its player and the GM."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.engine import Refused
from campaign.engine.battle.boosts import SetCap
from campaign.engine.state.settings import MIN_ARMIES
from campaign.engine.steps.start import Withdraw
from campaign.models import Army
from campaign.standings.profiles import profiles
from campaign.web.access import Viewer, for_members, page
from campaign.web.posted import seen

from . import enrolment
from .forms import ArmyForm, CapForm, EmblemForm


def their_army(viewer: Viewer, number: int) -> Army:
    if not viewer.acts_for(number):
        mine = viewer.in_team(number)
        raise PermissionDenied(
            "Only your team’s captain can change the army." if mine else "That is not your army."
        )
    return get_object_or_404(viewer.campaign.armies, number=number)


def show(
    request: HttpRequest,
    viewer: Viewer,
    army: Army,
    form: ArmyForm | None = None,
    cap_form: CapForm | None = None,
    emblem_form: EmblemForm | None = None,
) -> HttpResponse:
    """Shows the army's page. A form that is passed in was refused, and shows its errors."""
    campaign = viewer.campaign
    context = {
        "army": army,
        "form": form or ArmyForm(None, campaign, army),
        "cap_form": cap_form or CapForm(initial={"cap": army.cap}),
        "emblem_form": emblem_form or EmblemForm(),
        "profiles": [] if campaign.started else profiles(campaign),
        "may_leave": army == viewer.army
        and (viewer.may(Withdraw(army.number)) if campaign.started else army.members.count() == 1),
        "last_two": sum(not each.out for each in campaign.armies.all()) <= MIN_ARMIES,
    }
    refused = form or cap_form or emblem_form
    return page(request, viewer, "lobby/army.html", context, 422 if refused else 200)


@for_members
def details(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army = their_army(viewer, number)
    if request.method != "POST":
        return show(request, viewer, army)
    form = ArmyForm(request.POST, viewer.campaign, army)
    if form.is_valid():
        try:
            enrolment.change_army(viewer.campaign, viewer.actor, army, **form.choice())
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "The army is saved.")
            return redirect("army", viewer.campaign.slug, number)
    return show(request, viewer, army, form)


@require_POST
@for_members
def set_cap(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army, form = their_army(viewer, number), CapForm(request.POST)
    if form.is_valid():
        cap = form.cleaned_data["cap"]
        try:
            if cap != army.cap:
                journal.perform(
                    viewer.campaign, viewer.actor, SetCap(number, cap), seen=seen(request)
                )
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, "The size of your largest army is saved.")
        return redirect("army", viewer.campaign.slug, number)
    return show(request, viewer, army, cap_form=form)


@require_POST
@for_members
def leave(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    """Removes the army before the start, and withdraws it after.

    The form must ask for a withdrawal, so that a page from before the start cannot cause one. A GM
    withdraws other players' armies in the GM's tools, which ask for a reason.
    """
    campaign = viewer.campaign
    if not campaign.armies.filter(number=number).exists():
        return redirect("setup", campaign.slug)
    army = their_army(viewer, number)
    try:
        if "withdraw" in request.POST and campaign.started and army == viewer.army:
            journal.perform(campaign, viewer.actor, Withdraw(number))
        else:
            enrolment.remove_army(campaign, viewer.actor, army)
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, f"{army.name} has left the campaign.")
    return redirect("setup", campaign.slug)
