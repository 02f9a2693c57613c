"""Telling the GMs of a request for a hero, and its player of the answer."""

from battles.models import HeroRequest
from campaign.journal import outbox
from campaign.models import Matter, Member, Notice, Topic
from campaign.notices import chat_markup
from campaign.notices.discord import escape
from campaign.notices.message import NOTHING, Letter, Message

from .owners import Owner


def asked(request: HeroRequest, by: Member) -> None:
    """Tells the GMs of a new request. Call it under the campaign's lock."""
    campaign = request.unit.campaign
    outbox.add_letter(campaign, _gms(request), Matter.HERO_REQUEST, request.pk, by)
    outbox.add_post(campaign, Matter.HERO_REQUEST, request.pk, by)


def answered(request: HeroRequest, by: Member) -> None:
    """Tells the player of the GM's answer. Call it under the campaign's lock."""
    campaign = request.unit.campaign
    outbox.add_letter(campaign, _holders(request), Matter.HERO_ANSWER, request.pk, by)
    outbox.add_post(campaign, Matter.HERO_ANSWER, request.pk, by)


def _gms(request: HeroRequest) -> list[Member]:
    return list(request.unit.campaign.members.filter(is_gm=True))


def _holders(request: HeroRequest) -> list[Member]:
    return Owner.of(request.unit).players


def _request(notice: Notice) -> Message:
    request = HeroRequest.objects.filter(pk=notice.number, unit__removed=False).first()
    if request is None or request.status != HeroRequest.Status.ASKED:
        return NOTHING
    unit, path = request.unit, request.get_absolute_url()
    words = f"{Owner.of(unit)} asks that {unit} become {request.title}"
    text = f"{words}.\n\nApprove or decline the request here:"
    gms = chat_markup.gms(unit.campaign, notice.caused_by)
    return Message(
        Letter(_gms(request), Topic.MOVES, words, text, path),
        [f"{escape(words)}. Waiting on {gms}: {chat_markup.link(path)}"],
    )


def _answer(notice: Notice) -> Message:
    request = HeroRequest.objects.filter(pk=notice.number).first()
    if request is None:
        return NOTHING
    unit, path = request.unit, request.get_absolute_url()
    words = f"The GM {request.status} {unit} as {request.title}"
    cost = "" if request.points is None else f" It now costs {request.points:,} points."
    remark = f" The GM: “{request.answer}”" if request.answer else ""
    owner = Owner.of(unit)
    who = f"**{escape(str(owner))}**{chat_markup.pings(owner.players, notice.caused_by)}"
    return Message(
        Letter(_holders(request), Topic.MOVES, words, f"{words}.{cost}{remark}", path),
        [f"{escape(words)}, for {who}: {chat_markup.link(path)}"],
    )


WORDINGS = {Matter.HERO_REQUEST: _request, Matter.HERO_ANSWER: _answer}
