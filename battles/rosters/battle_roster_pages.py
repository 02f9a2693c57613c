"""Picking, showing and printing battle rosters."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from battles.reports.form_handling import whole_number
from campaign import journal
from campaign.web.access import Viewer, for_members, for_readers, page

from .access import check_acts_for, check_rosters
from .muster import Muster, SideRoster


def side_of(viewer: Viewer, number: int, army_number: int) -> SideRoster:
    check_rosters(viewer)
    muster = Muster(viewer, get_object_or_404(viewer.campaign.attacks, number=number))
    for side in muster.sides:
        if side.army.number == army_number:
            if not side.visible:
                raise PermissionDenied("A battle roster is shown to others once both are in.")
            return side
    raise Http404("That army is not in this battle.")


def back_to(side: SideRoster) -> HttpResponse:
    """Redirects to the top of the battle's page, so that the player sees the message there."""
    return redirect(side.muster.row)


def _to_rosters(side: SideRoster) -> HttpResponse:
    return redirect(f"{side.muster.row.get_absolute_url()}#rosters")


def _ticked(request: HttpRequest) -> set[int]:
    return set(map(whole_number, request.POST.getlist("unit")))


@require_POST
@for_members
def check(request: HttpRequest, viewer: Viewer, number: int, army_number: int) -> HttpResponse:
    side = side_of(viewer, number, army_number)
    check_acts_for(viewer, side.army)
    context = {"check": side.check(side.picked(_ticked(request)))}
    return page(request, viewer, "rosters/check.html", context)


@require_POST
@for_members
@transaction.atomic
def hand_in(request: HttpRequest, viewer: Viewer, number: int, army_number: int) -> HttpResponse:
    journal.lock(viewer.campaign)
    side = side_of(viewer, number, army_number)
    check_acts_for(viewer, side.army)
    if side.muster.void:
        messages.warning(request, "This battle was voided or undone, so it takes no roster.")
    elif picked := side.picked(_ticked(request)):
        side.hand_in(picked)
        return _to_rosters(side)
    else:
        messages.warning(request, "No roster was handed in. Tick at least one unit.")
    return back_to(side)


@require_safe
@for_readers
def both_in(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    """For the page of a player whose roster is in: both rosters, once the other is in too."""
    check_rosters(viewer)
    row = get_object_or_404(viewer.campaign.attacks, number=number)
    if row.rosters.count() < 2:
        return HttpResponse(status=204)
    return page(request, viewer, "rosters/battle.html", {"battle": row})


@require_safe
@for_readers
def sheet(request: HttpRequest, viewer: Viewer, number: int, army_number: int) -> HttpResponse:
    side = side_of(viewer, number, army_number)
    if not side.roster:
        return _to_rosters(side)
    return page(request, viewer, "rosters/sheet.html", {"side": side, "battle": side.muster.row})
