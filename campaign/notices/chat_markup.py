"""People, times and links in Discord's markup."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from datetime import datetime

from django.conf import settings

from campaign.engine.words import listed
from campaign.journal import asked
from campaign.models import Army, Campaign, Member, Preferences

from .discord import escape

LONGEST_LINE = 900  # escaping may double it
MOST_PINGED = 30  # in one line, which must fit in a post


def named(players: Mapping[Army, list[Member]], but: Member | None = None) -> str:
    """The armies' names, each with pings for these players but `but`. Of a crowd, the captains."""
    crowd = sum(map(len, players.values())) > MOST_PINGED
    sides = []
    for army, people in players.items():
        if not army.out:
            names = asked.named(army.campaign, people) if len(players) <= 2 else ""
            aside = f" ({escape(names)})" if names else ""
            called = army.campaign.people.captains(army.number)[:1] if crowd else people
            sides.append(f"**{escape(army.name)}**{aside}{pings(called, but)}")
    return listed(sides)


def called(people: Iterable[Member], but: Member | None = None) -> str:
    return listed(f"**{escape(person.name)}**{pings([person], but)}" for person in people)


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
