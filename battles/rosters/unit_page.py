"""A unit's page, and what its forms post."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.models import HeroRequest
from battles.reports.form_handling import warn
from campaign import journal
from campaign.engine import Refused
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.web import posted
from campaign.web.access import Viewer, for_members, for_readers, page

from . import heroes, regiments, rewards
from .access import check_may_change, check_rosters
from .enlisting import check_room, reinforce
from .exceptions import exceptions_of
from .forms import AnswerForm, AskForm, UnitForm
from .owners import Owner
from .records import Record, records_of, services

PAGE = 20  # of battles, and of losses and reinforcements


def _record(viewer: Viewer, number: int) -> Record:
    check_rosters(viewer)
    for record in records_of(viewer.campaign.units.filter(number=number)):
        return record
    raise Http404("There is no such unit.")


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def unit(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    record = _record(viewer, number)
    if request.method != "POST":
        return _show(request, viewer, record)
    check_may_change(viewer, Owner.of(record.unit))
    verb = request.POST.get("do", "")
    if verb in ("approve", "decline") and not viewer.is_gm:
        raise PermissionDenied("Only a GM answers a request for a hero.")
    kind = AnswerForm if verb in ("approve", "decline") else forms.Form
    form = AskForm(record.unit, request.POST) if verb == "ask" else kind(request.POST)
    if not form.is_valid():
        return _show(request, viewer, record, form)
    try:
        with transaction.atomic():
            journal.lock(viewer.campaign)
            said = _act(request, viewer, _record(viewer, number), verb, form.cleaned_data)
    except Refused as refusal:
        warn(request, refusal, viewer.campaign)
    else:
        messages.success(request, said)
    return redirect(record.unit)


def _act(
    request: HttpRequest, viewer: Viewer, record: Record, verb: str, given: dict[str, Any]
) -> str:
    unit = record.unit
    match verb:
        case "reinforce":
            return reinforce([record], posted.required(request, "models"))
        case "buy":
            reward = rewards.buy(
                record, posted.required(request, "reward"), posted.required(request, "cost")
            )
            return f"{unit} bought {reward} for {reward.cost} XP."
        case "ask":
            heroes.ask(unit, viewer.actor, given["deeds"], given.get("squads", ()))
            return "The GM has been asked."
        case "approve":
            heroes.approve(unit, viewer.actor, given["points"], given["answer"])
            return "The request is approved."
        case "decline":
            heroes.decline(unit, viewer.actor, given["answer"])
            return "The request is declined."
        case "remove" | "return":
            if verb == "return" and unit.removed:
                check_room(Owner.of(unit), 1)
            unit.removed = verb == "remove"
            unit.save(update_fields=["removed"])
            return f"{unit} {'left' if unit.removed else 'rejoined'} the roster."
    raise BadRequest("The form was not one of this page's.")


def _show(
    request: HttpRequest, viewer: Viewer, record: Record, failed: forms.Form | None = None
) -> HttpResponse:
    unit = record.unit
    leader, squads = regiments.leader_and_led(unit)
    battles = Paginator(record.fieldings[::-1], PAGE).get_page(request.GET.get("battles"))
    losses = Paginator(record.changes[::-1], PAGE).get_page(request.GET.get("losses"))
    requests = list(unit.hero_requests.all())
    waiting = [each for each in requests if each.status == HeroRequest.Status.ASKED]
    points = sum(each.points for each in (unit, *squads))
    answer_form = AnswerForm(initial={"points": points})
    exceptions = exceptions_of(unit.army)
    context = {
        "record": record,
        "battles": battles,
        "services": services(list(battles)),
        "losses": losses,
        "unit": unit,
        "army": unit.army,
        "owner": Owner.of(unit),
        "acting": Owner.of(unit).may_change(viewer),
        "exception": unit.exception and exceptions.get(ExceptionKind(unit.exception)),
        "rewards": rewards.open_to(record),
        "next_rank": heroes.next_rank(unit),
        "hero_requests": requests,
        "leader": leader,
        "squads": squads,
        "hero_points": points,
        "asked": waiting[0] if waiting and not unit.removed else None,
        "ask_form": failed if isinstance(failed, AskForm) else AskForm(unit),
        "answer_form": failed if isinstance(failed, AnswerForm) else answer_form,
    }
    return page(request, viewer, "rosters/unit.html", context, 422 if failed else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def edit(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    with transaction.atomic():
        if request.method == "POST":
            journal.lock(viewer.campaign)
        unit = _record(viewer, number).unit
        check_may_change(viewer, Owner.of(unit))
        data = request.POST if request.method == "POST" else None
        context = {"owner": Owner.of(unit), "title": unit.name, "unit": unit}
        form = UnitForm(unit.army, data, instance=unit, is_gm=viewer.is_gm)
        if form.is_valid():
            return redirect(form.save())
    status = 422 if form.errors else 200
    return page(request, viewer, "rosters/unit_form.html", context | {"form": form}, status)
