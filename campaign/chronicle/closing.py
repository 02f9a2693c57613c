"""The closing page of a finished campaign."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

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

from .battle_accounts import accounts
from .charts_page import territory
from .decisive_battles import WEIGHED, Completed, deciders
from .maps import draw_now
from .sentences import Teller


@dataclass(frozen=True)
class _Ending:
    ranks: list[Standing]
    records: Records
    battle_count: int
    deciders: dict[int, str]  # why each battle mattered, by its number


@lru_cache(maxsize=8)
def _ending(campaign: Campaign, last_entry: int, made_at: datetime) -> _Ending:
    """All that has to be added up from the whole campaign. Only a new entry can change it."""
    game = store.load(campaign)
    ranks, completions = standings(game), _completions(campaign)
    battles = _battles(campaign, completions)
    chosen = deciders(game, ranks[0].army.number, battles, _completed(completions))
    return _Ending(ranks, Records(campaign), len(battles), {d.battle.number: d.why for d in chosen})


@for_readers
def closing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.ended:
        return page(request, viewer, "chronicle/closing.html")
    by_number = {row.number: row for row in campaign.armies.prefetch_related("members")}
    armies = list(by_number.values())
    last = campaign.entries.values_list("number", "at").get(number=campaign.last_entry)
    ending = _ending(campaign, *last)
    ranks, fought = ending.ranks, ending.records.of_armies
    battles = list(campaign.attacks.filter(number__in=ending.deciders))
    told = accounts(campaign, battles, Teller(campaign, None, armies, battles))
    context = {
        "champion": by_number[ranks[0].army.number],
        "champion_rank": ranks[0],
        "why": _why_champion(ranks[0], ranks[1]),
        "ranks": [(by_number[r.army.number], r, fought[r.army.number]) for r in ranks],
        "ranked": points.table(ranks, by_number),
        "battle_count": ending.battle_count,
        "drawing": draw_now(campaign, store.load_board(campaign), armies),
        "territory": territory(campaign, armies),
        "deciders": [(account, ending.deciders[number]) for number, account in told.items()],
        "battles": battles,
        **ending.records.table(armies, viewer.member),
    }
    return page(request, viewer, "chronicle/closing.html", context)


def _why_champion(first: Standing, second: Standing) -> str:
    """A sentence on the tie-break that put the champion ahead of the runner-up (9.3, 9.5)."""
    rival = second.army.name
    if second.army.status is not Status.PLAYING:
        return "They were the last army left in the war."
    if first.points and second.points:
        won_with = f"They won with {plural(first.points.total, 'campaign point')}"
        if lead := first.points.total - second.points.total:
            return f"{won_with}, {lead} more than {rival}."
        if first.points.wins.count != second.points.wins.count:
            return f"{won_with}. {rival} had as many points, but fewer wins."
        if first.hexes != second.hexes:
            return f"{won_with}. {rival} had as many points and wins, but fewer hexes."
    elif first.rank != second.rank:
        aims = [aim for aim in Aim if aim in first.army.completed]
        what = "both objectives" if len(aims) > 1 else f"their {aims[0]} objective"
        return f"They finished ahead of {rival} by completing {what}."
    elif first.progress != second.progress:
        return f"They had the same rank as {rival}, but got further with their objectives."
    elif first.hexes != second.hexes:
        return f"They had the same rank and progress as {rival}, but held more hexes."
    return f"They were level with {rival} in everything, but came earlier in the turn order."


def _completions(campaign: Campaign) -> list[Entry]:
    entries = campaign.entries.filter(undone=False, events__icontains="objective-completed")
    return list(entries.defer("created", "changes"))


def _battles(campaign: Campaign, completions: list[Entry]) -> list[tuple[Attack, list[Event]]]:
    """Each battle, with its result's events if the result completed an objective."""
    events = {
        entry.attack: entry.events
        for entry in completions
        if any(event["kind"] == "decided" for event in entry.events)
    }
    rows = campaign.attacks.filter(stage__in=STANDING, undone=False).only(*WEIGHED)
    return [(row, events.get(row.number, [])) for row in rows]


def _completed(completions: list[Entry]) -> Completed:
    return {
        (event["player"], event["aim"]): entry.turn
        for entry in completions
        for event in entry.events
        if event["kind"] == "objective-completed"
    }
