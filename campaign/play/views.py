"""The map page. A tap on the map asks for it again, and gets back only the parts that changed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign import journal
from campaign.engine import Decision, MapDecision, Refused
from campaign.engine.battle.reports import ReportDecision
from campaign.engine.commands import Command
from campaign.engine.nights.challenges import AcceptChallenge, ChallengeDecision, DeclineChallenge
from campaign.engine.steps.turn_order import PickPosition, PositionDecision
from campaign.journal import store
from campaign.web import posted
from campaign.web.access import Viewer, for_members, for_readers, page

from . import overview, shared_map
from .panel import panel
from .panel_request import Asked
from .scene import Scene
from .target import decision_of

_MOVED_ON = "Play had already moved on, so nothing more was done."


@require_safe
@for_readers
def map_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer, Asked.read(request.GET))


@require_POST
@for_members
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked, campaign = Asked.read(request.POST), viewer.campaign
    if asked.tap or asked.suggest:
        return _show(request, viewer, asked)
    row = campaign.waiting.filter(number=asked.waiting or 0).first()
    if row is None:
        messages.warning(request, _MOVED_ON)
        return redirect(campaign)
    decision = row.decision
    if row.kind == ReportDecision.kind:
        decision = decision_of(store.load(campaign), row)
    try:
        journal.perform(campaign, viewer.actor, _command(decision, asked), waiting=row.number)
    except Refused as refusal:
        campaign.refresh_from_db()
        return _show(request, viewer, asked, refusal)
    # A GM who acted for an army stays with it, for as long as it has more to decide.
    return HttpResponseRedirect(f"{campaign.get_absolute_url()}?seat={row.army_number}")


@require_POST
@for_members
def answer_challenge(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, verb = viewer.campaign, request.POST.get("do")
    rows = campaign.waiting.filter(kind=ChallengeDecision.kind)
    row = rows.filter(number=posted.number(request.POST, "waiting") or 0).first()
    challenge = row and campaign.people.challenge(int(row.serial))
    if row and challenge and verb in ("accept", "decline", "withdraw"):
        army = challenge["attacker" if verb == "withdraw" else "asked"]
        reply = AcceptChallenge if verb == "accept" else DeclineChallenge
        try:
            journal.perform(
                campaign, viewer.actor, reply(army, int(row.serial)), waiting=row.number
            )
        except Refused as refusal:
            messages.warning(request, refusal.message)
    else:
        messages.warning(request, _MOVED_ON)
    return redirect(
        "challenges" if request.POST.get("back") == "challenges" else "map", campaign.slug
    )


def _command(decision: Decision, asked: Asked) -> Command:
    if isinstance(decision, PositionDecision):
        return PickPosition(decision.army or 0, asked.position or 0)
    if not isinstance(decision, MapDecision):
        raise Refused("not-a-map-decision", "That decision is not made on the map.", decision.rule)
    if not asked.picked and not asked.decline:
        raise Refused("too-few-hexes", "Pick a hex first.", decision.rule)
    return decision.command([] if asked.decline else asked.picked)


def _show(
    request: HttpRequest, viewer: Viewer, asked: Asked, refusal: Refused | None = None
) -> HttpResponse:
    scene = Scene.load(viewer)
    partial = "HX-Request" in request.headers
    context = panel(scene, asked, refusal)
    context["redraw"] = not partial or asked.seen != viewer.campaign.last_entry
    if context["redraw"]:
        context |= overview.everything(scene) | {"board": scene.game.board}
        drawn = asked.drawn if partial else ""
        context |= shared_map.for_page(viewer.campaign, scene.game, scene.armies.values(), drawn)
    template = "play/update.html" if partial else "play/map.html"
    response = page(request, viewer, template, context, status=422 if refusal else 200)
    # A browser must not show an update, or an old map, when someone goes back to this address.
    response["Cache-Control"] = "no-store"
    return response
