"""The page on which a GM passes for an army that is holding up play."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import journal
from campaign.engine import Game, MapDecision, pending
from campaign.engine.commands import Command
from campaign.engine.steps.turn_order import PositionDecision
from campaign.engine.words import listed
from campaign.journal import store
from campaign.maps.drawing.svg import draw
from campaign.web.access import Viewer, for_gms

from .rulings import ReasonForm, ask, done, refusal_on


def _pass(game: Game, decision: MapDecision) -> tuple[Command, list[str], str]:
    """The command that passes this decision, the hexes that it picks, and a sentence about both."""
    if decision.declinable:
        return (
            decision.command([]),
            [],
            "If you pass for them, they give up this chance and play goes on.",
        )
    command = decision.suggest(game, peaceful=True)
    if isinstance(decision, PositionDecision):
        return command, [], "That cannot be skipped, so they take the earliest free position."
    ids = [hex.id for hex in decision.suggest_hexes(game, peaceful=True)]
    return command, ids, f"That cannot be skipped, so the autopilot picks {listed(ids)} for them."


@for_gms
def pass_for(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    game = store.load(campaign)
    row = campaign.waiting.filter(number=number).first()
    if (
        row is None
        or not isinstance(row.decision, MapDecision)
        or row.decision not in pending(game)
    ):
        messages.info(request, "That decision has already been made, so you did not pass.")
        return redirect("desk", campaign.slug)
    command, picked, outcome = _pass(game, row.decision)
    form = ReasonForm(request)
    if form.is_valid():
        with refusal_on(form):
            reason = form.cleaned_data["reason"]
            entry = journal.perform(campaign, viewer.actor, command, waiting=number, reason=reason)
            return done(request, viewer, entry)
    drawing = picked and draw(game.board, list(campaign.armies.all()), picked=picked)
    lead = (
        f"Play is waiting for {row.army} to {campaign.terms.reword(row.decision.label)}. {outcome}"
    )
    title = f"Pass for {row.army}"
    return ask(
        request, viewer, form, title=title, lead=lead, button="Pass for them", drawing=drawing
    )
