"""A battle's page, and what its forms post."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from battles.briefings import boosts, rolls
from battles.briefings.size import SizeForm
from campaign import journal, models
from campaign.engine import Refused
from campaign.engine.battle import reports, sizes
from campaign.engine.battle.players import NamePlayers
from campaign.engine.commands import Command
from campaign.engine.state.attack import BoostKind
from campaign.web import posted
from campaign.web.access import Viewer, for_readers, page

from .battle_page import BattlePage
from .form_handling import explained, pressed, warn
from .forms import ReasonForm
from .progress import picks

_RULINGS = ("settle", "void", "postpone")
# The part of the page that has each form.
_MOMENTS = {"size_form": "before", "result_form": "after", "dispute_form": "after"}


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def battle(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponseBase:
    row = get_object_or_404(viewer.campaign.attacks, number=number)
    after = request.GET.get("after")
    if after is not None and not _has_news(viewer.campaign, row, posted.parsed(after)):
        return HttpResponse(status=204)
    shown = BattlePage(viewer, row)
    if request.method == "POST":
        return _act(request, shown)
    return page(request, viewer, "reports/battle.html", shown.context(request.GET))


def _has_news(campaign: models.Campaign, row: models.Attack, after: int) -> bool:
    """Whether a later entry concerns this battle or its sides, so an open page should refresh."""
    about = Q(attack=row.number) | Q(rewound_to__isnull=False)
    for side in (row.attacker, row.defender):
        about |= Q(armies__contains=f" {side} ")
    return campaign.entries.filter(about, number__gt=after).exists()


def _act(request: HttpRequest, shown: BattlePage) -> HttpResponse:
    viewer = shown.viewer
    verb, army, what = pressed(request, viewer)
    theirs = [side.number for side in shown.acting + shown.committing]
    if not (viewer.is_gm if verb in _RULINGS else army in theirs):
        raise PermissionDenied("Only its two sides and a GM may act in a battle.")
    if verb in ("report", "settle"):
        return _answer(request, shown, verb, army, "result_form", shown.result_form(request.POST))
    if verb == "players":
        form = shown.players_form(army, request.POST)
        return _answer(request, shown, verb, army, "players_form", form)
    if verb == "size":
        return _answer(request, shown, verb, army, "size_form", SizeForm(request.POST))
    if verb in ("dispute", "forfeit", "void", "postpone"):
        name = "dispute" if verb == "dispute" else "ruling"
        reason = ReasonForm(request.POST, prefix=name)
        return _answer(request, shown, verb, army, f"{name}_form", reason)
    try:
        if verb in ("confirm", "concede"):
            _record(request, shown, verb, army)
            return _onward(request, shown)
        command = boosts.command_for(shown.attack, verb, army, request.POST.get("hex", what))
        journal.perform(viewer.campaign, viewer.actor, command, seen=posted.seen(request))
    except Refused as refusal:
        warn(request, refusal, viewer.campaign)
        return _back(request, shown)
    if verb == "mission-roll" and rolls.is_in_game(shown.attack, what):
        return _back(request, shown, "turn-rolls")
    return _back(request, shown, "briefing" if verb in [*BoostKind, "offer", "attack"] else "rolls")


def _onward(request: HttpRequest, shown: BattlePage) -> HttpResponse:
    """Take a winner straight to the hex that they may now pick."""
    owed = picks(shown.viewer, shown.row)
    return redirect(owed[0].url) if owed and owed[0].own else _back(request, shown)


def _back(request: HttpRequest, shown: BattlePage, part: str = "main") -> HttpResponse:
    if request.POST.get("back") == "map":
        return redirect(shown.viewer.campaign)
    return redirect(f"{shown.row.get_absolute_url()}#{part}")


def _answer(
    request: HttpRequest, shown: BattlePage, verb: str, army: int, name: str, form: forms.Form
) -> HttpResponse:
    """Act on a form that has typed fields. If that fails, show the form again as it was typed."""
    viewer = shown.viewer
    if form.is_valid():
        try:
            _record(request, shown, verb, army, form)
            return _onward(request, shown)
        except Refused as refusal:
            form.add_error(None, explained(refusal, viewer.campaign))
    messages.error(request, "Nothing was sent. The form below says why, and has what you typed.")
    shown.row.refresh_from_db()
    context = BattlePage(viewer, shown.row).context(request.GET)
    context[name] = form
    context["moment"] = _MOMENTS.get(name, context["moment"])
    if name == "players_form":
        others = [each for each in context["players_forms"] if each.prefix != form.prefix]
        context["players_forms"] = [form, *others]
    if name == "result_form" and context["answering"] and "result" in form.cleaned_data:
        context["dispute_form"].initial["comment"] = _other_account(shown, form.cleaned_data)
    return page(request, viewer, "reports/battle.html", context, status=422)


def _other_account(shown: BattlePage, given: dict[str, Any]) -> str:
    """Turn a report that arrived after the opponent's into the opening words of a dispute."""
    outcome = shown.summary.outcome_of(given["result"])
    return f"Our result: {outcome.words}. {given['comment']}".strip()


def _record(
    request: HttpRequest, shown: BattlePage, verb: str, army: int, form: forms.Form | None = None
) -> None:
    given, number = form.cleaned_data if form else {}, shown.row.number
    command: Command
    match verb:
        case "report":
            command = reports.Report(army, number, given["result"])
        case "settle":
            command = reports.Settle(number, given["result"])
        case "confirm":
            command = reports.Confirm(army, number)
        case "dispute":
            command = reports.Dispute(army, number)
        case "concede" | "forfeit":
            command = reports.Forfeit(army, number)
        case "size":
            command = sizes.AgreeSize(army, number, given["points"])
        case "players":
            command = NamePlayers(army, number, given["people"])
        case "postpone":
            command = reports.Postpone(number)
        case _:
            command = reports.Void(number)
    # Every report gets a new Waiting row, so nobody accepts a result that they have not seen.
    waiting, viewer = posted.required(request, "waiting"), shown.viewer
    comment = given.get("comment", "")
    with transaction.atomic():
        if "i-played" in request.POST and shown.unnamed_side and verb in ("report", "confirm"):
            naming = NamePlayers(shown.unnamed_side.number, number, [viewer.actor.number])
            journal.perform(viewer.campaign, viewer.actor, naming, waiting=waiting)
        journal.perform(viewer.campaign, viewer.actor, command, waiting=waiting, reason=comment)
