"""The home page: a user's campaigns, or the sample's map for a newcomer."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.chronicle.maps import draw_now
from campaign.engine import campaign_points
from campaign.engine.words import listed
from campaign.journal import asked, store
from campaign.journal.waits import Wait
from campaign.models import Army, Campaign, Hex, Member, Waiting
from campaign.models.campaign import SAMPLE_SEASON_SLUG, SAMPLE_SLUG, SAMPLE_SLUGS
from campaign.nights.asking import Question, question_for

from .tasks import Task, outlook

LEADERS = 3


@dataclass(frozen=True)
class Card:
    member: Member
    army: Army | None
    tasks: list[Task]
    waits_on: str
    question: Question | None  # about the next club night
    leaders: list[tuple[Army, int]]  # by hexes or campaign points, with the member's own army

    @property
    def asks(self) -> bool:
        """Whether they have been asked if they are coming, and have yet to say."""
        question = self.question
        return bool(question and question.answer is None and question.night.notice_given)

    @property
    def urgent(self) -> bool:
        return bool(self.tasks) or self.asks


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
    armies: dict[int, dict[int, Army]] = defaultdict(dict)
    theirs = Army.objects.filter(campaign__members__user=user)
    for army in theirs.with_emblems().select_related("campaign"):
        armies[army.campaign_id][army.number] = army
    waits = defaultdict(list)
    rows = Waiting.objects.filter(campaign__members__user=user).select_related("campaign")
    for row, people, battle in asked.look_up(list(rows)):
        key = row.campaign_id
        waits[key].append(Wait(row.campaign, [row], battle, armies[key], people))
    held: dict[int, dict[int, int]] = defaultdict(dict)
    hexes = Hex.objects.filter(campaign__members__user=user, owner__isnull=False)
    for key, owner, count in hexes.values_list("campaign", "owner").annotate(Count("pk")):
        held[key][owner] = count
    members = Member.objects.filter(user=user).select_related("campaign", "army")
    cards = [
        _card(
            member, armies[member.campaign_id], waits[member.campaign_id], held[member.campaign_id]
        )
        for member in members.order_by("-pk")
    ]
    return sorted(cards, key=lambda card: (not card.urgent, card.member.campaign.ended))


def _card(member: Member, armies: dict[int, Army], waits: list[Wait], held: dict[int, int]) -> Card:
    found = outlook(member, waits)
    own = armies.get(member.army.number) if member.army else None
    scores = _scores(member.campaign, held)
    ranked = [(army, scores[number]) for number, army in armies.items() if scores.get(number)]
    ranked.sort(key=lambda each: -each[1])
    return Card(
        member,
        own,
        found.tasks,
        listed(dict.fromkeys(found.waits_on)),
        None if member.campaign.ended else question_for(member),
        [each for place, each in enumerate(ranked) if place < LEADERS or each[0] == own],
    )


def _scores(campaign: Campaign, held: dict[int, int]) -> dict[int, int]:
    """What the card's bars show. After the end, the longest bar would pass for the champion."""
    if not campaign.started or campaign.ended:
        return {}
    if not campaign.settings.by_points:
        return held
    points = campaign_points.of_armies(store.load(campaign))
    return {number: each.total for number, each in points.items()}


def _showing(sample: Campaign) -> dict[str, Any]:
    armies = list(sample.armies.all())
    drawing = draw_now(sample, store.load_board(sample), armies)
    return {"armies": armies, "drawing": drawing}
