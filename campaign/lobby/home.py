"""The home page: a user's campaigns, or the sample's map for a newcomer."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.chronicle.maps import draw_now
from campaign.engine.words import listed
from campaign.journal import asked, store
from campaign.models import Campaign, Member, Waiting
from campaign.models.campaign import SAMPLE_SEASON_SLUG, SAMPLE_SLUG, SAMPLE_SLUGS


@dataclass(frozen=True)
class Card:
    member: Member
    to_do: list[str]
    waits_on: str


def home(request: HttpRequest) -> HttpResponse:
    cards = _cards(request.user) if request.user.is_authenticated else []
    public = Campaign.objects.filter(slug__in=SAMPLE_SLUGS, public=True)
    samples = {each.slug: each for each in public if each.is_sample}
    sample = samples.get(SAMPLE_SLUG)
    context = {"cards": cards, "sample": sample, "sample_season": samples.get(SAMPLE_SEASON_SLUG)}
    if cards:
        return render(request, "lobby/home.html", context)
    return render(request, "lobby/welcome.html", context | (_showing(sample) if sample else {}))


def _cards(user: Any) -> list[Card]:
    """A card for each of the user's campaigns: first any that wait on them, and ended ones last."""
    waiting = defaultdict(list)
    rows = Waiting.objects.filter(campaign__members__user=user)
    for row, people, battle in asked.look_up(list(rows.select_related("army", "campaign"))):
        waiting[row.campaign_id].append((row, asked.players(people, row.decision, battle)))
    members = Member.objects.filter(user=user).select_related("campaign", "army")
    cards = [_card(member, waiting[member.campaign_id]) for member in members.order_by("-pk")]
    return sorted(cards, key=lambda card: (not card.to_do, card.member.campaign.ended))


def _card(member: Member, waiting: list[tuple[Waiting, list[Member]]]) -> Card:
    campaign = member.campaign
    own, for_others, others = [], defaultdict(list), []
    for row, players in waiting:
        label = campaign.terms.reword(row.decision.label)
        if member in players or (member.is_gm and row.army is None):
            own.append(label)
        elif row.army is None:
            others.append("the GM")
        elif member.is_gm and not asked.with_accounts(players):
            for_others[label].append(asked.named(campaign, players) or row.army.name)
        else:
            team_mates = asked.named(campaign, players) if row.army == member.army else ""
            others.append(team_mates or row.army.name)
    to_do = list(dict.fromkeys(own))
    to_do += [f"{label}, for {listed(dict.fromkeys(who))}" for label, who in for_others.items()]
    return Card(member, to_do, listed(dict.fromkeys(others)))


def _showing(sample: Campaign) -> dict[str, Any]:
    armies = list(sample.armies.all())
    drawing = draw_now(sample, store.load_board(sample), armies)
    return {"armies": armies, "drawing": drawing}
