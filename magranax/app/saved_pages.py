"""Which pages a person's phone should save, to be read with no connection."""

from typing import TypedDict

from django.db.models import Q
from django.urls import reverse

from campaign.engine.state.attack import UNDECIDED
from campaign.journal import asked
from campaign.models import Campaign, Member

MOST_BATTLES = 8  # in one campaign


class Page(TypedDict):
    path: str
    entry: int  # the campaign's last. A copy that was saved at another entry is out of date


def wanted(user: int, last_map: str) -> list[Page]:
    """`last_map` is the slug of the campaign whose map was last opened on the phone."""
    entries: dict[str, int] = {}
    playing = Member.objects.filter(user=user).exclude(army=None).select_related("campaign")
    for member in playing:
        campaign = member.campaign
        if not campaign.ended:
            entries |= dict.fromkeys(_at_the_table(member), campaign.last_entry)
    readable = Campaign.objects.filter(Q(public=True) | Q(members__user=user))
    if seen := readable.filter(slug=last_map).first():
        entries[seen.get_absolute_url()] = seen.last_entry
    return [{"path": path, "entry": entry} for path, entry in entries.items()]


def _at_the_table(member: Member) -> list[str]:
    campaign = member.campaign
    paths = [
        battle.get_absolute_url()
        for battle in campaign.attacks.filter(stage__in=UNDECIDED, undone=False).order_by("-number")
        if member in asked.at_table(campaign.people, battle, [battle.attacker, battle.defender])
    ][:MOST_BATTLES]
    if campaign.by_nights_now:
        paths.append(reverse("played", args=[campaign.slug]))
    return [*paths, campaign.get_absolute_url()] if paths else []
