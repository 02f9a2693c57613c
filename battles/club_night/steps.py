"""The steps of a club night that a GM may take by hand. Each returns what to tell the GM."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaign import journal
from campaign.engine import Game, Refused
from campaign.engine.battle.reports import Postpone
from campaign.engine.nights.pairing import SwapPlayers, at_tables, table_of
from campaign.engine.words import listed, plural
from campaign.models import Member
from campaign.nights import attendance, running
from campaign.nights.schedule import Schedule
from campaign.web import posted
from campaign.web.access import Viewer

from .closing import Closing
from .fixtures import Club
from .plan import Plan


@dataclass(frozen=True)
class Seat:
    """Where a player is now. A swap names both seats, so that a second one cannot swap back."""

    player: Member
    battle: int
    table: int

    @property
    def key(self) -> str:
        return f"{self.player.number}-{self.battle}"


def seats(plan: Plan) -> list[Seat]:
    """Those who can be swapped: whoever is at an unplayed table, or is coming and has no table."""
    game, roll, found = plan.club.game, plan.roll, []
    seated = at_tables(game)
    for player in roll.everyone:
        if table := table_of(game, player.number):
            found.append(Seat(player, table.number, table.table))
        elif player in roll.coming and player.number not in seated:
            found.append(Seat(player, 0, 0))
    return found


def ticks(plan: Plan) -> list[tuple[Member, bool]]:
    """Every player, and whether they are expected. A rewind can seat one who has said no."""
    roll, game = plan.roll, plan.club.game
    return [(m, m in roll.coming or bool(table_of(game, m.number))) for m in roll.everyone]


@transaction.atomic
def take(request: HttpRequest, viewer: Viewer) -> str:
    """Raises Refused, with nothing changed, if the form is from another night or has gone stale."""
    campaign, turn = viewer.campaign, posted.required(request, "turn")
    if (step := _STEPS.get(request.POST.get("do", ""))) is None:
        raise BadRequest("The form was not one of this page's.")
    journal.lock(campaign)
    attendance.night_at_hand(Schedule(campaign), turn)
    return step(request, viewer, turn)


def _tick(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    """Only the ticks that the GM changed count, as players may have answered meanwhile."""
    were, are = (set(map(posted.parsed, request.POST.getlist(key))) for key in ("was", "coming"))
    changed = viewer.campaign.members.filter(number__in=were ^ are).select_related("army")
    answers = {member: member.number in are for member in changed}
    if not answers:
        raise Refused("no-change", "No tick was changed, so nothing was done.")
    attendance.record(viewer.campaign, viewer.actor, turn, answers)
    said = []
    for coming, words in (True, "coming"), (False, "not coming"):
        if names := [member.name for member in answers if answers[member] is coming]:
            said.append(f"{listed(names)} {'is' if len(names) == 1 else 'are'} {words}.")
    return " ".join(said)


def _no_show(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    member = get_object_or_404(viewer.campaign.members, number=posted.required(request, "person"))
    attendance.say(viewer.campaign, viewer.actor, member, turn, coming=False)
    return f"{member.name} is not coming. Anyone left without a game was paired again."


def _pair(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    running.pair_now(viewer.campaign, viewer.actor, turn)
    plan = Plan(Club(viewer))
    if not plan.paired:
        return "The order sheets have been carried out, and no club night follows."
    if not plan.tables:
        return "There are no tables yet. From now on, players are paired as they come."
    return f"The pairing is done, with {plural(len(plan.tables), 'table')}."


def _swap(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    game = Club(viewer).game
    one, other = (_still_seated(game, request.POST.get(key, "")) for key in ("one", "other"))
    if one == other:
        raise Refused("nothing-to-swap", "Pick two different players to swap.")
    journal.perform(
        viewer.campaign, viewer.actor, SwapPlayers(one, other), seen=posted.seen(request)
    )
    return f"{game.people[one].name} and {game.people[other].name} have changed places."


def _still_seated(game: Game, key: str) -> int:
    if not key:
        raise Refused("nothing-to-swap", "Pick two different players to swap.")
    number, _, battle = key.partition("-")
    person = game.person(posted.parsed(number))
    table = table_of(game, person.number)
    if (table.number if table else 0) != posted.parsed(battle):
        raise Refused(
            "moved",
            f"{person.name} has moved or played since this page was opened, so nobody was swapped.",
        )
    return person.number


def _carry_over(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    battle = posted.required(request, "battle")
    journal.perform(viewer.campaign, viewer.actor, Postpone(battle), seen=posted.seen(request))
    return f"Battle {battle} is carried over to turn {turn + 1}."


def _hold(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    running.hold(viewer.campaign, viewer.actor, turn, held=True)
    return f"Turn {turn} stays open until you close it."


def _release(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    running.hold(viewer.campaign, viewer.actor, turn, held=False)
    return f"Turn {turn} is no longer held open."


def _close(request: HttpRequest, viewer: Viewer, turn: int) -> str:
    if Closing(Plan(Club(viewer))).fingerprint != posted.required(request, "told"):
        raise Refused(
            "moved",
            "A battle has changed since this page was opened, so the turn was not closed. "
            "Check what closing will do now.",
        )
    running.close_now(viewer.campaign, viewer.actor, turn)
    return f"Turn {turn} is closed."


_STEPS: dict[str, Callable[[HttpRequest, Viewer, int], str]] = {
    "tick": _tick,
    "no-show": _no_show,
    "pair": _pair,
    "swap": _swap,
    "carry-over": _carry_over,
    "hold": _hold,
    "release": _release,
    "close": _close,
}
