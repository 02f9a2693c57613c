"""Telling the GMs of a request for a hero, and its player of the answer."""

from battles.models import HeroRequest
from campaign.models import Member, Topic
from campaign.notices import channel, mail
from campaign.notices.discord import escape


def asked(request: HeroRequest, by: Member) -> None:
    """Call it under the campaign's lock."""
    unit, campaign = request.unit, request.unit.campaign
    words = f"{unit.player} asks that {unit} become {request.title}"
    gms = campaign.members.filter(is_gm=True).exclude(pk=by.pk)
    text = f"{words}. Approve or decline it here:"
    mail.queue(campaign, gms, Topic.MOVES, words, text, request.get_absolute_url())
    if channel.is_connected(campaign):
        channel.catch_up(campaign)
        link = channel.link(request.get_absolute_url())
        channel.queue(campaign, [f"{escape(words)}. Waiting on {channel.gms(campaign)}: {link}"])


def answered(request: HeroRequest, by: Member) -> None:
    """Call it under the campaign's lock."""
    unit, campaign = request.unit, request.unit.campaign
    words = f"The GM {request.status} {unit} as {request.title}"
    cost = "" if request.points is None else f" It now costs {request.points:,} points."
    remark = f" The GM: “{request.answer}”" if request.answer else ""
    people = campaign.members.filter(player=unit.player).exclude(pk=by.pk)
    text = f"{words}.{cost}{remark}"
    mail.queue(campaign, people, Topic.MOVES, words, text, request.get_absolute_url())
    if channel.is_connected(campaign):
        channel.catch_up(campaign)
        who, link = channel.named([unit.player]), channel.link(request.get_absolute_url())
        channel.queue(campaign, [f"{escape(words)}, for {who}: {link}"])
