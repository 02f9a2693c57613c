"""The checks and look-ups that every roster view starts with."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Army
from campaign.web.access import Viewer


def check_rosters(viewer: Viewer) -> None:
    if not viewer.campaign.rosters:
        raise Http404("This campaign keeps no rosters.")


def army_of(viewer: Viewer, number: int) -> Army:
    check_rosters(viewer)
    return get_object_or_404(viewer.campaign.armies.select_related("faction"), number=number)


def check_acts_for(viewer: Viewer, army: Army) -> None:
    if not viewer.acts_for(army.number):
        raise PermissionDenied("Only its player and a GM may change an army.")
