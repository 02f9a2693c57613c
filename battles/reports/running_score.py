"""The score that both sides keep during a game, on any number of phones."""

from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from battles.models import RunningScore
from campaign import journal, models
from campaign.engine import Game
from campaign.engine.battle.missions import DAWN_ASSAULT
from campaign.engine.battle.reports import graded
from campaign.engine.battle.stakes import effect_of
from campaign.engine.state.attack import Stage
from campaign.engine.state.result import Result
from campaign.journal import store
from campaign.web.access import Viewer, for_readers, page
from rulesets.chapter_approved import dawn_assault

from .forms import SIDES, count_field, highest_score
from .outcome import Outcome, Summary, armies_of

# Where a total slaughter needs this margin, games are scored in tens, and points come in fives.
LARGE_MARGIN = 20


class ScoreForm(forms.Form):
    """A side that is left out keeps its number, so two phones can each change one at once."""

    prefix = "score"

    def __init__(self, mission: str, data: QueryDict) -> None:
        super().__init__(data)
        for side in SIDES:
            self.fields[side] = count_field(side, highest_score(mission))


@dataclass(frozen=True)
class Counter:
    side: str
    name: str
    army: models.Army
    number: int


class Scoreboard:
    def __init__(self, summary: Summary, game: Game) -> None:
        self.summary, self.game, row = summary, game, summary.row
        self.by_quarters, self.highest = row.mission == DAWN_ASSAULT, highest_score(row.mission)
        self.in_fives = game.settings.slaughter_margin >= LARGE_MARGIN and not self.by_quarters
        # Read first, so that a change between the two readings brings a refresh.
        self.seen = changes_in(row.campaign)
        score = RunningScore.objects.filter(attack=row).first()
        self.changes = score.changes if score else 0
        kept = score and score.kept_for == _kept_for(row)
        self.numbers = {side: getattr(score, side) for side in SIDES} if kept else {}

    @property
    def counters(self) -> list[Counter]:
        sides = zip(SIDES, self.summary.names, self.summary.sides, strict=True)
        return [Counter(side, name, army, self.numbers.get(side, 0)) for side, name, army in sides]

    @cached_property
    def outcome(self) -> Outcome:
        """The result, if the game ended now."""
        attacker, defender = (counter.number for counter in self.counters)
        each = dawn_assault.POINTS_A_QUARTER if self.by_quarters else 1
        result = graded(self.game, Result(score=(attacker * each, defender * each)))
        return self.summary.outcome_of(result)

    @property
    def effect(self) -> str:
        return effect_of(self.game, store.attack_of(self.summary.row), self.outcome.result.grade)


def changes_in(campaign: models.Campaign) -> int:
    scores = RunningScore.objects.filter(attack__campaign=campaign)
    return int(scores.aggregate(all=Sum("changes", default=0))["all"])


def _kept_for(row: models.Attack) -> str:
    return f"{row.attacker} {row.mission}"


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def running_score(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    row = get_object_or_404(viewer.campaign.attacks, number=number)
    if request.method == "POST":
        return _share(request, viewer, row)
    if "HX-Request" not in request.headers:
        return redirect(f"{row.get_absolute_url()}#during")
    changes = RunningScore.objects.filter(attack=row).values_list("changes", flat=True).first()
    if request.GET.get("changes") == str(changes or 0):
        return HttpResponse(status=204)
    armies = armies_of(viewer.campaign)
    board = Scoreboard(Summary(row, armies, viewer), store.load(viewer.campaign, armies.values()))
    return page(request, viewer, "reports/score.html#lead", {"battle": row, "scoreboard": board})


def _share(request: HttpRequest, viewer: Viewer, row: models.Attack) -> HttpResponse:
    if not any(viewer.plays_for(row, army) for army in (row.attacker, row.defender)):
        raise PermissionDenied("Only those who play this battle, or a GM, keep its score.")
    try:
        answer: dict[str, object] = {"changes": _save(viewer.campaign, row, request.POST)}
    except forms.ValidationError as error:
        answer = {"refusal": error.message}
    if "X-Sent-By-Script" in request.headers:
        return JsonResponse(answer, status=422 if "refusal" in answer else 200)
    if "refusal" in answer:
        messages.error(request, str(answer["refusal"]))
    return redirect(f"{row.get_absolute_url()}#during")


@transaction.atomic
def _save(campaign: models.Campaign, row: models.Attack, data: QueryDict) -> int:
    """The form gives numbers and not additions, so sending it again does no harm."""
    journal.lock(campaign)
    row.refresh_from_db()
    if row.undone or row.stage != Stage.DECLARED:
        raise forms.ValidationError("This battle is no longer being played, so it keeps no score.")
    form = ScoreForm(row.mission, data)
    if not form.is_valid():
        highest = highest_score(row.mission)
        raise forms.ValidationError(f"A side’s score is a whole number from 0 to {highest:,}.")
    score = RunningScore.objects.filter(attack=row).first() or RunningScore(attack=row)
    before = score.attacker, score.defender, score.kept_for
    if score.kept_for != _kept_for(row):
        score.attacker, score.defender, score.kept_for = 0, 0, _kept_for(row)
    for side, number in form.cleaned_data.items():
        if number is not None:
            setattr(score, side, number)
    if (score.attacker, score.defender, score.kept_for) != before:
        score.changes += 1
        score.save()
    return score.changes
