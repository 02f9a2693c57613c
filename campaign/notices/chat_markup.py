"""People, times and links in Discord's markup."""

import re
import textwrap
from collections.abc import Iterable
from datetime import datetime

from django.conf import settings

from campaign.models import Army, Campaign, Member, Preferences

from .discord import escape

LONGEST_LINE = 900  # escaping may double it


def named(armies: Iterable[Army], but: Member | None = None) -> str:
    """The armies' names, each with a ping for its player, unless that player is `but`."""
    return " and ".join(
        f"**{escape(army.name)}**{pings(army.members.all(), but)}"
        for army in armies
        if not army.out
    )


def gms(campaign: Campaign, but: Member | None = None) -> str:
    return f"the GM{pings(campaign.members.filter(is_gm=True)[:10], but)}"


def pings(people: Iterable[Member], but: Member | None) -> str:
    given = Preferences.objects.filter(user__in=[each.user_id for each in people if each != but])
    return "".join(f" <@{id}>" for id in given.values_list("discord_id", flat=True) if id)


def pinged_in(text: str) -> list[str]:
    """The Discord IDs pinged in the text. `escape` breaks up any ping that a person typed."""
    return sorted(set(re.findall(r"<@(\d+)>", text)))


def plain(text: str) -> list[str]:
    return [escape(line) for line in textwrap.wrap(text, LONGEST_LINE)]


def moment(time: datetime) -> str:
    """A timestamp that Discord shows in each reader's own time zone."""
    return f"<t:{int(time.timestamp())}:f>"


def link(path: str) -> str:
    return f"<{settings.SITE_URL}{path}>"
