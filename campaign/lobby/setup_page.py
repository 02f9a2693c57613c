"""The set-up page, with the armies, the invite and the GM's steps to the start."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.data.presets import PRESETS
from campaign.engine import Refused
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES
from campaign.engine.steps.start import Start
from campaign.forecast.fitting import Fitting
from campaign.journal import store
from campaign.maps.drawing.svg import draw
from campaign.maps.feasibility import misfits
from campaign.models.campaign import new_invite
from campaign.nights.schedule import Schedule
from campaign.web.access import Viewer, for_gms, for_members, for_readers, page

from . import membership
from .invites import invite_of


@for_readers
def setup(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if "HX-Request" in request.headers and campaign.started:
        return HttpResponse(headers={"HX-Redirect": campaign.get_absolute_url()})
    armies = list(campaign.armies.with_emblems().prefetch_related("members"))
    playing = sum(not army.out for army in armies)
    context = {
        "armies": armies,
        "enough": playing >= MIN_ARMIES,
        "room": playing < MAX_ARMIES and not campaign.ended,
        "preset": PRESETS.get(campaign.preset),
        "invite": invite_of(request, campaign.invite) if viewer.is_gm else None,
    }
    if not campaign.started:
        board = store.load_board(campaign)
        context["drawing"] = draw(board, armies, confirmed_at=campaign.settings.confirmed_at)
        context["board"] = board
        context["misfits"] = misfits(
            board, store.load_factions(campaign).values(), campaign.settings
        )
        context["schedule"] = Schedule(campaign)
        context["fitting"] = fitting = Fitting(campaign)
        context |= _steps(fitting) if viewer.is_gm else {}
    return page(request, viewer, "lobby/setup.html", context)


def _steps(fitting: Fitting) -> dict[str, bool]:
    """How far the GM has got with inviting, fitting and starting."""
    enough = fitting.joined_armies >= MIN_ARMIES
    gathered = enough and fitting.joined_people >= fitting.expected["people"]
    fitted = fitting.state == "accepted" and not fitting.out_of_date
    ready = gathered and (fitted or not fitting.possible)
    return {"gathered": gathered, "fitted": fitted, "ready": ready}


@require_POST
@for_gms
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    try:
        journal.perform(campaign, viewer.actor, Start())
    except Refused as refusal:
        if not campaign.started:
            messages.error(request, refusal.message)
            return redirect("setup", campaign.slug)
    return redirect(campaign)


@require_POST
@for_gms
def set_invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, revoke = viewer.campaign, "revoke" in request.POST
    note = "The invite was revoked." if revoke else "The invite was renewed."
    with journal.editing(campaign, viewer.actor, note):
        campaign.invite = "" if revoke else new_invite()
        campaign.save(update_fields=["invite"])
    messages.success(request, f"{note} No earlier link works now.")
    return redirect("setup", campaign.slug)


@require_POST
@for_members
def leave_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    try:
        membership.leave(campaign, viewer.actor)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("setup", campaign.slug)
    messages.success(request, f"You have left {campaign.name}.")
    return redirect("home")
