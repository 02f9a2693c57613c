"""The page "We just played": one form for a game, arranged or not (rule 12.2)."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.reports.forms import ResultForm
from campaign import journal
from campaign.engine import Refused
from campaign.engine.nights import games, record
from campaign.engine.nights.as_played import ReportAsPlayed
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.result import Result
from campaign.journal import store
from campaign.web import posted
from campaign.web.access import Viewer, for_members, page

from .sending import check_agreed, is_sent, why_not
from .sides import SidesForm


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def played(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not is_sent(request):
        return _page(request, viewer)
    with transaction.atomic():
        journal.lock(viewer.campaign)  # Both players may send the same game at the same moment.
        return _page(request, viewer)


def _page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = store.load(viewer.campaign)
    given = request.POST if request.method == "POST" else request.GET
    sides = SidesForm(viewer, game, given, played=True)
    sent, earlier = is_sent(request), _earlier(sides)
    result = _result_form(sides, given, sent)
    refusal = why_not(viewer, game) or sides.refusal
    if sent and not refusal:
        try:
            check_agreed(sides, given)
            if earlier and given.get("another") != str(earlier):
                why = "If this was another game between the same players, tick the box to say so."
                raise Refused("recorded-already", why)
            if result and result.is_valid():
                _record(request, sides, result.cleaned_data)
                return redirect(viewer.campaign)
        except Refused as refused:
            refusal = refused
    context = {
        "sides": sides,
        "result": result,
        "refusal": refusal,
        "closed": why_not(viewer, game),
        "earlier": earlier,
        "another": given.get("another") == str(earlier),
    }
    return page(request, viewer, "games/played.html", context, status=422 if sent else 200)


def _earlier(sides: SidesForm) -> int | None:
    """The last battle between the two in this turn. Each may try to record the same game."""
    if sides.battle is None or sides.arranged:
        return None
    one, other = sides.ours[0].person, sides.theirs[0].person
    numbers = [
        battle.number
        for battle in (*record.of_this_turn(sides.game), *_reported(sides))
        if (one in battle.attackers and other in battle.defenders)
        or (other in battle.attackers and one in battle.defenders)
    ]
    return max(numbers, default=None)


def _reported(sides: SidesForm) -> list[Attack]:
    return [battle for battle in sides.game.attacks.values() if battle.stage is Stage.REPORTED]


def _result_form(sides: SidesForm, given: QueryDict, sent: bool) -> ResultForm | None:
    """Our side always comes first, so that typed scores stay right when the attacker changes."""
    if (battle := sides.battle) is None:
        return None
    if not sides.we_attack:
        battle = replace(battle, attacker=battle.defender, defender=battle.attacker)
    form = ResultForm(sides.game, battle, given if sent else None)
    form.initial.update({name: given[name] for name in form.fields if name in given})
    for side, label in ("attacker", sides.our_names), ("defender", sides.their_names):
        form.fields[side].label = label
        if not sent:  # A score may be half typed when the form is drawn again.
            form.fields[side].widget.attrs["hx-preserve"] = True
    return form


def _record(request: HttpRequest, sides: SidesForm, given: dict[str, Any]) -> None:
    battle, viewer = sides.battle, sides.viewer
    assert battle
    result: Result = given["result"] if sides.we_attack else given["result"].mirrored()
    army = battle.attacker if sides.we_attack else battle.defender
    people = battle.attackers, battle.defenders
    command = (
        ReportAsPlayed(army, battle.number, result, battle.attacker, *people, battle.hex)
        if sides.arranged
        else games.RecordGame(army, *battle.sides, *people, battle.hex, result)
    )
    seen = posted.seen(request)
    journal.perform(viewer.campaign, viewer.actor, command, seen=seen, reason=given["comment"])
    messages.success(request, f"The game against {sides.their_names} is recorded.")
