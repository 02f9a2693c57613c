"""Picking, showing and printing battle rosters."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaign import journal
from campaign.web import posted
from campaign.web.access import Viewer, for_members, for_readers, page

from .access import check_may_change, check_rosters
from .muster import Muster
from .owners import Key
from .places import Place


def muster_at(viewer: Viewer, number: int) -> Muster:
    check_rosters(viewer)
    return Muster(viewer, get_object_or_404(viewer.campaign.attacks, number=number))


def place_at(muster: Muster, key: Key) -> Place | None:
    """An army's number alone means the viewer's own place on its side, or else the first."""
    if key.player is None:
        found = [p for p in muster.places if key.army in (p.side.army.number, p.owner.army.number)]
    else:
        found = [p for p in muster.places if p.key.player == key.player]
    if not found:
        return None
    place = muster.own if muster.own in found else found[0]
    if place and not place.visible:
        raise PermissionDenied("A battle roster is shown to others once every roster is in.")
    return place


def not_playing(request: HttpRequest, muster: Muster, key: Key) -> HttpResponse:
    """For a page that was open while the battle's players were changed."""
    if key.player is None:
        raise Http404("That army is not in this battle.")
    messages.warning(request, "That player is no longer in this battle, so nothing was changed.")
    return redirect(muster.row)


def _to_rosters(muster: Muster) -> HttpResponse:
    return redirect(f"{muster.row.get_absolute_url()}#rosters")


def _ticked(request: HttpRequest) -> set[int]:
    return set(map(posted.parsed, request.POST.getlist("unit")))


@require_POST
@for_members
def check(request: HttpRequest, viewer: Viewer, number: int, key: Key) -> HttpResponse:
    place = place_at(muster_at(viewer, number), key)
    if place is None:
        raise Http404("That player is not in this battle.")
    check_may_change(viewer, place.owner)
    picked = place.picked(_ticked(request))
    context = {"place": place, "check": place.check(picked), "own": sum(f.cost for f in picked)}
    return page(request, viewer, "rosters/tally.html", context)


@require_POST
@for_members
@transaction.atomic
def hand_in(request: HttpRequest, viewer: Viewer, number: int, key: Key) -> HttpResponse:
    journal.lock(viewer.campaign)
    muster = muster_at(viewer, number)
    if not (place := place_at(muster, key)):
        return not_playing(request, muster, key)
    check_may_change(viewer, place.owner)
    if muster.void:
        messages.warning(
            request, "This battle was voided or undone, so no roster can be handed in."
        )
    elif place.side.unnamed:
        messages.warning(request, "No roster was handed in. First choose who plays this battle.")
    elif picked := place.picked(_ticked(request)):
        place.hand_in(picked)
        return _to_rosters(muster)
    else:
        messages.warning(request, "No roster was handed in. Tick at least one unit.")
    return redirect(muster.row)


@require_safe
@for_readers
def more_in(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    """For the page of a player whose roster is in: the rosters again, once another is in too."""
    muster = muster_at(viewer, number)
    if not muster.all_in and muster.handed_in == posted.parsed(request.GET.get("in", "1")):
        return HttpResponse(status=204)
    return page(request, viewer, "rosters/battle.html", {"battle": muster.row, "muster": muster})


@require_safe
@for_readers
def sheet(request: HttpRequest, viewer: Viewer, number: int, key: Key) -> HttpResponse:
    muster = muster_at(viewer, number)
    if not (place := place_at(muster, key)):
        return not_playing(request, muster, key)
    if not place.roster:
        return _to_rosters(muster)
    return page(request, viewer, "rosters/sheet.html", {"place": place, "battle": muster.row})
