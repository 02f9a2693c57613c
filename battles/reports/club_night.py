"""Club night: the games that can run at once, their briefings, and results in one step."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from battles.briefings import rolls
from battles.briefings.sheet import Sheet
from battles.rosters.slain import slain_in
from campaign import journal, models
from campaign.engine import Game, Refused
from campaign.engine.battle.reports import Settle
from campaign.engine.state.attack import UNDECIDED, Stage
from campaign.engine.state.result import Slain
from campaign.journal import store
from campaign.web.access import Viewer, for_readers, page

from .form_handling import explained, posted
from .forms import ResultForm
from .outcome import Armies, Summary, armies_of
from .rounds import rounds


@dataclass(frozen=True)
class Table:
    summary: Summary
    sheet: Sheet
    steps: list[tuple[rolls.Step, None]]
    form: ResultForm | None
    waiting: int


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def club_night(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = armies_of(campaign)
    game = store.load(campaign, armies.values())
    if request.method != "POST":
        return _show(request, viewer, game, armies)
    if not viewer.is_gm:
        raise PermissionDenied("Only a GM enters an agreed result.")
    row = get_object_or_404(campaign.attacks, number=posted(request, "battle"))
    form = _form(game, row, request.POST)
    if form.is_valid():
        given = form.cleaned_data
        command, waiting = Settle(row.number, given["result"]), posted(request, "waiting")
        try:
            entry = journal.perform(
                campaign, viewer.actor, command, waiting=waiting, reason=given["comment"]
            )
        except Refused as refusal:
            form.add_error(None, explained(refusal, campaign))
        else:
            outcome = Summary(row, armies, viewer).outcome_of(entry.report.result)
            messages.success(request, f"Battle {row.number}, for {row.hex}: {outcome.words}.")
            return redirect("club-night", campaign.slug)
    messages.error(request, f"Battle {row.number} was not settled. Its form below says why.")
    return _show(request, viewer, game, armies, form)


def _form(
    game: Game,
    row: models.Attack,
    data: QueryDict | None = None,
    slain: dict[int, list[Slain]] | None = None,
) -> ResultForm:
    attack = store.attack_of(row)
    return ResultForm(
        game, attack, data, result=attack.result, slain=slain, prefix=f"battle-{row.number}"
    )


def _show(
    request: HttpRequest,
    viewer: Viewer,
    game: Game,
    armies: Armies,
    failed: ResultForm | None = None,
) -> HttpResponse:
    campaign = viewer.campaign
    waiting = dict(campaign.waiting.values_list("attack", "number"))
    typed = {failed.attack.number: failed} if failed else {}
    slain = slain_in(campaign, list(game.attacks))
    bonuses = rolls.seize_bonuses(campaign, game.attacks.values())
    tables, to_play = {}, {}
    for row in campaign.attacks.filter(number__in=[*game.attacks, *typed]):
        attack = store.attack_of(row)
        settling = viewer.is_gm and attack.stage in UNDECIDED
        form = _form(game, row, slain=slain[row.number]) if settling else None
        tables[row.number] = Table(
            Summary(row, armies, viewer),
            Sheet(game, attack, armies),
            [(step, None) for step in rolls.steps(game, attack, bonuses)],
            typed.get(row.number, form),
            waiting.get(row.number, 0),
        )
        if attack.stage is Stage.DECLARED and not row.undone:
            to_play[row.number] = attack.sides
    context = {
        "rounds": [[tables[number] for number in each] for each in rounds(to_play)],
        "played": [table for number, table in tables.items() if number not in to_play],
    }
    return page(request, viewer, "reports/club_night.html", context, 422 if failed else 200)
