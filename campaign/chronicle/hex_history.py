"""One hex's history: who has held it, the battles for it, and all else that happened there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaign.engine import Game
from campaign.engine.events import Event, army_in
from campaign.engine.state.attack import UNDECIDED
from campaign.journal import store
from campaign.models import Army, Campaign, Entry
from campaign.web.access import Viewer, for_readers, page

from .battle_accounts import Account, accounts
from .chapters import chapter_name
from .maps import draw_hex
from .sentences import Teller, sentence
from .timeline import Handover, timeline

ENTRIES_ON_A_PAGE = 40
MOST_OWNERS = 12


@dataclass(frozen=True)
class Happening:
    """A battle for the hex, or one sentence about something else."""

    turn: int
    text: str = ""
    army: Army | None = None
    credit: str = ""
    account: Account | None = None

    @property
    def when(self) -> str:
        return chapter_name(self.turn, 0)


@dataclass(frozen=True)
class Reign:
    army: Army | None
    first: int  # turn
    last: int | None  # None while it lasts

    @property
    def when(self) -> str:
        first = f"turn {self.first}" if self.first else "the start"
        if self.last is None:
            return f"since {first}"
        if self.last == self.first:
            return f"in {first}" if self.first else "at the start"
        return f"from {first} to turn {self.last}"


@for_readers
def hex_history(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    campaign = viewer.campaign
    board = store.load_board(campaign)
    if (hex := board.hexes.get(code)) is None:
        raise Http404
    armies = {army.number: army for army in campaign.armies.all()}
    handovers = {each.entry: each for each in timeline(campaign).handovers(code)}
    entries = entries_naming(campaign, code, also=handovers)
    leaf = Paginator(entries, ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    told = happenings(campaign, code, leaf, armies.values(), handovers=handovers)
    reigns = _reigns(list(handovers.values()), armies)
    context = {
        "hex": hex,
        "world": board.worlds[hex.world],
        "owner": armies.get(hex.owner or 0),
        "drawing": draw_hex(campaign, list(armies.values()), code),
        "reigns": reigns[:MOST_OWNERS],
        "earlier_reigns": len(reigns[MOST_OWNERS:]),
        "happenings": told,
        "battles": [each.account.battle for each in told if each.account],
        "leaf": leaf,
    }
    return page(request, viewer, "chronicle/hex.html", context)


def entries_naming(campaign: Campaign, hex: str, also: Iterable[int] = ()) -> QuerySet[Entry]:
    """Newest first, without those that were rewound."""
    named = Q(hexes__contains=f" {hex} ") | Q(number__in=list(also))
    return campaign.entries.filter(named, undone=False).defer("created", "changes").reverse()


def happenings(
    campaign: Campaign,
    hex: str,
    entries: Iterable[Entry],
    armies: Iterable[Army],
    game: Game | None = None,
    handovers: Mapping[int, Handover] | None = None,
) -> list[Happening]:
    """What these entries, newest first, say of the hex."""
    entries = list(entries)
    if not entries:
        return []
    numbers = {event.get("attack") for entry in entries for event in entry.events} - {None}
    rows = campaign.attacks.filter(number__in=numbers, hex=hex, undone=False)
    fought = [row for row in rows if store.attack_of(row).for_hex]
    teller = Teller(campaign, game, armies, fought)
    told = accounts(campaign, fought, teller)
    found: list[Happening] = []
    for entry in entries:
        in_entry = list(_in_entry(entry, hex, told, teller))
        handover = (handovers or {}).get(entry.number)
        # No event names the hexes of an army that leaves.
        if handover and handover.before and handover.before in _leaving(entry):
            left = f"{teller.names.army(handover.before)} left the war, and gave up {hex}."
            in_entry.append(Happening(entry.turn, left, teller.armies.get(handover.before)))
        found += reversed(in_entry)
    return found


def _in_entry(
    entry: Entry, hex: str, told: dict[int, Account], teller: Teller
) -> Iterator[Happening]:
    turn = entry.turn
    for event in entry.events:
        if event["kind"] == "turn-began":
            turn = event["turn"]
        elif (account := told.get(cast(int, event.get("attack")))) and _dates(event, account):
            del told[account.battle.number]  # a target can be changed, and changed back
            yield Happening(turn, account=account)
        elif narrowed := _about(event, hex):
            credit = teller.tell(entry).credit if event["kind"] == "hex-corrected" else ""
            army = teller.armies.get(army_in(event) or cast(int, event.get("attacker")))
            yield Happening(turn, sentence(narrowed, teller.names), army, credit)


def _leaving(entry: Entry) -> list[int | None]:
    return [army_in(event) for event in entry.events if event["kind"] in ("withdrew", "eliminated")]


def _dates(event: Event, account: Account) -> bool:
    """Whether the battle is told at this event: its result, or else its declaration."""
    battle = account.battle
    if battle.stage not in UNDECIDED:
        return event["kind"] == ("decided" if battle.decided_turn else "voided")
    declared = event["kind"] in ("attack-declared", "battle-arranged", "target-changed")
    return declared and event.get("hex") == battle.hex


def _about(event: Event, hex: str) -> Event | None:
    """The event as far as it concerns this hex, unless it is only a step of a battle."""
    facts: dict[str, Any] = dict(event)
    if event["kind"] == "bye-picked":  # it is told when the hex is claimed
        return None
    if hex in facts.get("hexes", ()):
        return cast(Event, facts | {"hexes": [hex]})
    if "attack" in facts:
        left = facts["origin"] if event["kind"] == "captured" else facts.get("given_up")
        return event if left == hex else None
    return event if hex in (facts.get("hex"), facts.get("origin")) else None


def _reigns(handovers: list[Handover], armies: dict[int, Army]) -> list[Reign]:
    """Who held the hex and when, the latest first."""
    ends = [*(each.turn for each in handovers[1:]), None]
    return [
        Reign(armies.get(each.after or 0), each.turn, last)
        for each, last in zip(handovers, ends, strict=False)
    ][::-1]
