"""The club night page. By nights it is the evening's plan, and by turns the games in rounds."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.reports.form_handling import explained, warn
from battles.reports.forms import ResultForm
from battles.rosters.slain import slain_in
from campaign import journal
from campaign.engine import Refused
from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Slain
from campaign.nights import attendance
from campaign.nights.schedule import Schedule
from campaign.web import posted
from campaign.web.access import Viewer, for_gms, for_members, for_readers, page

from . import steps
from .closing import Closing
from .fixtures import Club, Fixture
from .plan import Plan, is_by_nights
from .rounds import rounds


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def club_night(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _show(request, Club(viewer))
    if not viewer.is_gm:
        raise PermissionDenied("Only a GM enters an agreed result.")
    return _settle(request, Club(viewer))


@require_POST
@for_gms
def take_step(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Leads back to the page that was used, unless that was for closing a turn that has closed."""
    campaign = viewer.campaign
    try:
        messages.success(request, steps.take(request, viewer))
    except Refused as refusal:
        warn(request, refusal, campaign)
    schedule = Schedule(campaign)
    still_open = schedule.is_open and schedule.turn == posted.required(request, "turn")
    closing = "closing" in request.POST and still_open
    return redirect("close-turn" if closing else "club-night", campaign.slug)


@require_safe
@for_gms
def close_turn(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    plan = Plan(Club(viewer))
    if not plan.is_open:
        messages.info(request, "No club night is open now, so there is no turn to close.")
        return redirect("club-night", viewer.campaign.slug)
    return page(request, viewer, "club_night/close.html", {"plan": plan, "closing": Closing(plan)})


@require_POST
@for_members
def missing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    member = get_object_or_404(campaign.members, number=posted.required(request, "person"))
    try:
        attendance.say_missing(campaign, viewer.actor, member, posted.required(request, "turn"))
    except Refused as refusal:
        warn(request, refusal, campaign)
    else:
        messages.success(request, f"{member.name} is marked as not coming.")
    return redirect("club-night", campaign.slug)


def _settle(request: HttpRequest, club: Club) -> HttpResponse:
    campaign, viewer = club.campaign, club.viewer
    row = get_object_or_404(campaign.attacks, number=posted.required(request, "battle"))
    fixture = Fixture(club, row)
    fixture.form = form = _form(fixture, request.POST)
    if form.is_valid():
        given = form.cleaned_data
        command, waiting = Settle(row.number, given["result"]), posted.required(request, "waiting")
        try:
            entry = journal.perform(
                campaign, viewer.actor, command, waiting=waiting, reason=given["comment"]
            )
        except Refused as refusal:
            form.add_error(None, explained(refusal, campaign))
        else:
            outcome = fixture.summary.outcome_of(entry.report.result)
            messages.success(request, f"Battle {row.number}, {row.played_for}: {outcome.words}.")
            return redirect(request.path)
    messages.error(request, f"Battle {row.number} was not settled. Its form below says why.")
    return _show(request, club, fixture)


def _form(
    fixture: Fixture, data: QueryDict | None = None, slain: dict[int, list[Slain]] | None = None
) -> ResultForm:
    attack, prefix = fixture.attack, f"battle-{fixture.row.number}"
    return ResultForm(
        fixture.club.game, attack, data, result=attack.result, slain=slain, prefix=prefix
    )


def _add_forms(club: Club, fixtures: Iterable[Fixture], failed: Fixture | None) -> None:
    slain = slain_in(club.campaign, list(club.game.attacks))
    for each in fixtures:
        if failed and failed.row == each.row:
            each.form = failed.form
        elif each.summary.undecided:
            each.form = _form(each, slain=slain[each.row.number])


def _show(request: HttpRequest, club: Club, failed: Fixture | None = None) -> HttpResponse:
    if is_by_nights(club.campaign):
        template = f"club_night/{'briefings' if 'briefings' in request.GET else 'plan'}.html"
        context = _by_nights(request, club, failed)
    else:
        template, context = "club_night/rounds.html", _by_turns(club, failed)
    return page(request, club.viewer, template, context, 422 if failed else 200)


def _by_turns(club: Club, failed: Fixture | None) -> dict[str, Any]:
    numbers = [*club.game.attacks, *([failed.row.number] if failed else [])]
    rows = club.campaign.attacks.filter(number__in=numbers)
    fixtures = {row.number: Fixture(club, row) for row in rows}
    if club.viewer.is_gm:
        _add_forms(club, fixtures.values(), failed)
    to_play = {n: each.attack.sides for n, each in fixtures.items() if each.unplayed}
    return {
        "rounds": [[fixtures[n] for n in each] for each in rounds(to_play)],
        "played": [each for each in fixtures.values() if not each.unplayed],
    }


def _by_nights(request: HttpRequest, club: Club, failed: Fixture | None) -> dict[str, Any]:
    viewer, plan = club.viewer, Plan(club, posted.number(request.GET, "turn"))
    if plan.turn not in plan.turns:
        raise Http404
    tools = viewer.is_gm and plan.is_latest
    context: dict[str, Any] = {"plan": plan, "tools": tools}
    if tools:
        if failed and all(each.row != failed.row for each in plan.fixtures):
            plan.others.append(failed)
        _add_forms(club, plan.fixtures, failed)
    if tools and plan.is_present:
        context |= {"ticks": steps.ticks(plan), "seats": steps.seats(plan)}
    return context
