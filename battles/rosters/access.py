"""What every roster view asks first."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Player
from campaign.web.access import Viewer


def check_rosters(viewer: Viewer) -> None:
    if not viewer.campaign.rosters:
        raise Http404("This campaign keeps no rosters.")


def seat_of(viewer: Viewer, number: int) -> Player:
    check_rosters(viewer)
    return get_object_or_404(viewer.campaign.players.select_related("faction"), number=number)


def check_acts_for(viewer: Viewer, seat: Player) -> None:
    if not viewer.acts_for(seat.number):
        raise PermissionDenied("Only its player and a GM may change an army.")
