"""What the club's chat channel is told, in Discord's markup."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from datetime import datetime

from django.conf import settings
from django.urls import reverse

from campaign import sentences
from campaign.engine.events import Happening
from campaign.models import Campaign, Entry, Member, News, Notice, Player, Preferences, Webhook

from .discord import LONGEST_POST, escape, length
from .waits import Wait, waits

MOST_LINES = 40  # of news at a time
LONGEST_LINE = 900  # escaping may double it

_AT_THE_TABLE = {
    Happening.CAP_SET,
    Happening.BOOSTED,
    Happening.MISSION_SET,
    Happening.MISSION_ROLLED,
    Happening.OBJECTIVE_PLAY_ROLLED,
    Happening.INITIATIVE_ROLLED,
    Happening.FIRST_CHOSEN,
    Happening.SEIZE_ROLLED,
}


def catch_up(campaign: Campaign) -> None:
    """Queue what has happened since the last post, and who is up. Needs the campaign's lock."""
    hook = Webhook.objects.filter(campaign=campaign, last_entry__lt=campaign.last_entry).first()
    if hook is None:
        return
    new = campaign.entries.filter(number__gt=hook.last_entry, undone=False)
    entries = [entry for entry in new.defer("created", "changes") if _is_news(entry)]
    lines = [line for told in sentences.tell(campaign, entries) for line in plain(told.text)]
    if len(lines) > MOST_LINES:
        chronicle = link(reverse("chronicle", args=[campaign.slug]))
        lines = [f"The chronicle has what came before: {chronicle}", *lines[-MOST_LINES:]]
    lines += _gm_news(campaign, entries)
    lines += _offers(campaign, entries)
    for wait in waits(campaign, campaign.waiting.filter(number__gt=hook.last_waiting)):
        lines.append(call("Waiting on", wait))
    pictures = [(entry.number, words) for entry in entries if (words := _picture_after(entry))]
    queue(campaign, lines, *pictures[-1:])
    hook.last_entry, hook.last_waiting = campaign.last_entry, campaign.last_waiting
    hook.save(update_fields=["last_entry", "last_waiting"])


def _is_news(entry: Entry) -> bool:
    if not entry.events:
        return bool(entry.note)
    return any(event["kind"] not in _AT_THE_TABLE for event in entry.events)


def _picture_after(entry: Entry) -> str:
    """Its heading, if the entry ended a turn, an appraisal or the deployment."""
    kinds = {event["kind"] for event in entry.events}
    if Happening.ENDED in kinds:
        return "the final map"
    if not kinds & {Happening.TURN_BEGAN, Happening.APPRAISAL_BEGAN}:
        return ""
    if entry.appraisal:
        return f"after appraisal {entry.appraisal}"
    return f"after turn {entry.turn}" if entry.turn else "as the war begins"


def _gm_news(campaign: Campaign, entries: list[Entry]) -> list[str]:
    """An entry has only the headline."""
    if not News.objects.filter(entry__in=[entry for entry in entries if entry.note]).exists():
        return []
    return [f"Read the news: {link(reverse('news', args=[campaign.slug]))}"]


def _offers(campaign: Campaign, entries: list[Entry]) -> Iterator[str]:
    for event in (event for entry in entries for event in entry.events):
        if event["kind"] == Happening.LOAN_OFFERED:
            borrower = named([campaign.players.get(number=event["borrower"])])
            allies = link(reverse("allies", args=[campaign.slug]))
            yield f"{borrower} may accept or decline a loan: {allies}"


def call(opening: str, wait: Wait, then: str = "") -> str:
    """Such as "Waiting on Orks @Ann to attack or pass, by Friday"."""
    who = named(wait.players) or gms(wait.campaign)
    by = f", by {moment(wait.row.deadline)}" if wait.row.deadline else ""
    return f"{opening} {who} to {escape(wait.brief_task)}{by}{then}: {link(wait.path)}"


def named(players: Iterable[Player]) -> str:
    return " and ".join(
        f"**{escape(player.name)}**{_pings([player.member] if player.member else [])}"
        for player in players
        if not player.out
    )


def gms(campaign: Campaign) -> str:
    return f"the GM{_pings(campaign.members.filter(is_gm=True)[:10])}"


def _pings(people: Iterable[Member]) -> str:
    given = Preferences.objects.filter(user__in=[person.user_id for person in people])
    return "".join(f" <@{id}>" for id in given.values_list("discord_id", flat=True) if id)


def plain(text: str) -> list[str]:
    return [escape(line) for line in textwrap.wrap(text, LONGEST_LINE)]


def moment(time: datetime) -> str:
    """Discord shows it in each reader's zone."""
    return f"<t:{int(time.timestamp())}:f>"


def link(path: str) -> str:
    return f"<{settings.SITE_URL}{path}>"


def is_connected(campaign: Campaign) -> bool:
    return Webhook.objects.filter(campaign=campaign, stopped="").exists()


def queue(campaign: Campaign, lines: list[str], picture: tuple[int, str] | None = None) -> None:
    """As few posts as hold the lines. The picture goes with the last."""
    posts: list[Notice] = []
    for line in lines:
        if posts and length(f"{posts[-1].text}\n{line}") <= LONGEST_POST:
            posts[-1].text += f"\n{line}"
        else:
            posts.append(Notice(campaign=campaign, text=line))
    for post in posts:
        # Only `_pings` writes these: `escape` breaks up any that a person typed.
        post.pings = sorted(set(re.findall(r"<@(\d+)>", post.text)))
    if posts and picture:
        posts[-1].picture, posts[-1].heading = picture[0], f"{campaign.name} · {picture[1]}"
    Notice.objects.bulk_create(posts)
