"""The closing page of a finished campaign."""

from django.http import HttpRequest, HttpResponse

from campaign.engine.events import Event
from campaign.engine.state.army import Status
from campaign.engine.state.attack import STANDING
from campaign.engine.state.factions import Aim
from campaign.engine.steps.ending import Standing, standings
from campaign.engine.words import plural
from campaign.journal import store
from campaign.models import Attack, Campaign, Entry
from campaign.standings import points
from campaign.standings.records import Records
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .battle_accounts import result_of
from .decisive_battles import Completed, deciders
from .maps import draw_now
from .records import territory


@for_readers
def closing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.ended:
        return page(request, viewer, "chronicle/closing.html")
    by_number = {row.number: row for row in campaign.armies.prefetch_related("members")}
    armies = list(by_number.values())
    game = store.load(campaign, armies)
    ranks, records = standings(game), Records(campaign)
    fought = records.of_armies
    battles = _battles(campaign)
    chosen = deciders(game, ranks[0].army.number, battles, _completed(campaign))
    results = [Entry(events=[result_of(decider.battle)]) for decider in chosen]
    context = {
        "champion": by_number[ranks[0].army.number],
        "champion_rank": ranks[0],
        "why": _why_champion(ranks[0], ranks[1]),
        "ranks": [(by_number[r.army.number], r, fought[r.army.number]) for r in ranks],
        "ranked": points.table(ranks, by_number),
        "battle_count": len(battles),
        "drawing": draw_now(campaign, game.board, armies),
        "territory": territory(campaign, armies),
        "deciders": list(zip(chosen, sentences.tell(campaign, results, game, armies), strict=True)),
        "battles": [decider.battle for decider in chosen],
        **records.table(armies, viewer.member),
    }
    return page(request, viewer, "chronicle/closing.html", context)


def _why_champion(first: Standing, second: Standing) -> str:
    """A sentence on the tie-break that put the champion ahead of the runner-up (9.3, 9.5)."""
    rival = second.army.name
    if second.army.status is not Status.PLAYING:
        return "The last army left in the war."
    if first.points and second.points:
        won_with = f"Won with {plural(first.points.total, 'campaign point')}"
        if lead := first.points.total - second.points.total:
            return f"{won_with}, {lead} more than {rival}."
        if first.points.wins.count != second.points.wins.count:
            return f"{won_with}: level with {rival}, and with more wins."
        if first.hexes != second.hexes:
            return f"{won_with}: level in points and wins with {rival}, and holding more hexes."
    elif first.rank != second.rank:
        aims = [aim for aim in Aim if aim in first.army.completed]
        what = "both objectives" if len(aims) > 1 else f"their {aims[0]} objective"
        return f"Ahead of {rival} by completing {what}."
    elif first.progress != second.progress:
        return f"Level in rank with {rival}, and further on with their objectives."
    elif first.hexes != second.hexes:
        return f"Level in rank and progress with {rival}, and holding more hexes."
    return f"Level in everything with {rival}, and earlier in the turn order."


def _battles(campaign: Campaign) -> list[tuple[Attack, list[Event]]]:
    entries = campaign.entries.filter(undone=False, events__icontains="decided")
    events = dict(entries.values_list("attack", "events"))
    rows = campaign.attacks.filter(stage__in=STANDING, undone=False).order_by("number")
    return [(row, events.get(row.number, [])) for row in rows]


def _completed(campaign: Campaign) -> Completed:
    entries = campaign.entries.filter(undone=False, events__icontains="objective-completed")
    return {
        (event["player"], event["aim"]): turn
        for turn, events in entries.values_list("turn", "events")
        for event in events
        if event["kind"] == "objective-completed"
    }
