"""The checks and look-ups that every roster view starts with."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.web.access import Viewer

from .owners import Key, Owner, owners_in


def check_rosters(viewer: Viewer) -> None:
    if not viewer.campaign.rosters:
        raise Http404("This campaign keeps no rosters.")


def owner_at(viewer: Viewer, key: Key) -> Owner:
    """A team's number alone means the viewer's own roster in it, or else its first."""
    check_rosters(viewer)
    campaign = viewer.campaign
    armies = campaign.armies.select_related("faction")
    if key.player is None:
        owners = owners_in(get_object_or_404(armies, number=key.army))
        return next((owner for owner in owners if owner.is_own(viewer)), owners[0])
    member = get_object_or_404(campaign.members, number=key.player)
    if member.army_id is None:
        return Owner(get_object_or_404(armies.filter(units__member=member).distinct()), member)
    # The address goes on working after its player has moved to another team.
    return Owner(armies.get(pk=member.army_id), member if campaign.in_teams else None)


def check_may_change(viewer: Viewer, owner: Owner) -> None:
    if not owner.may_change(viewer):
        raise PermissionDenied("Only its player and a GM may change a roster.")
