"""Sending a challenge, above the list of those that are open (rule 12.2)."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine import Refused
from campaign.engine.battle.briefing import briefing
from campaign.engine.nights.challenges import Challenge
from campaign.play.challenges import open_challenges
from campaign.play.scene import Scene
from campaign.web import posted
from campaign.web.access import Viewer, for_members, page

from .sending import check_agreed, is_sent, why_not
from .sides import SidesForm


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def challenges(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene.load(viewer)
    given = request.POST if request.method == "POST" else request.GET
    sides = SidesForm(viewer, scene.game, given, played=False)
    sent, closed = is_sent(request), why_not(viewer, scene.game)
    refusal = closed or sides.refusal
    if sent and not refusal:
        try:
            check_agreed(sides, given)
            _send(request, sides)
            return redirect(viewer.campaign)
        except Refused as refused:
            refusal = refused
    context = {
        "sides": sides,
        "refusal": refusal,
        "closed": closed,
        "points": sides.battle and briefing(scene.game, sides.battle).base,
        "challenges": open_challenges(scene),
    }
    return page(request, viewer, "games/challenges.html", context, status=422 if sent else 200)


def _send(request: HttpRequest, sides: SidesForm) -> None:
    battle, viewer = sides.battle, sides.viewer
    assert battle
    command = Challenge(
        battle.attacker, battle.attackers, battle.defenders, battle.defender, battle.hex
    )
    journal.perform(viewer.campaign, viewer.actor, command, seen=posted.seen(request))
    messages.success(request, f"The challenge to {sides.their_names} is sent.")
