"""The desk's front page, a pass for someone, and deleting the campaign."""

from dataclasses import dataclass, field

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import journal, store
from campaign.deleting import delete_campaign
from campaign.engine import Decision, Game, Owed, autopilot, pending, picks
from campaign.engine.attack import STANDING
from campaign.engine.commands import Command
from campaign.engine.words import listed
from campaign.maps.svg import draw
from campaign.models import Player, Waiting
from campaign.views.access import Viewer, for_gms, page
from campaign.views.lobby.invites import invite_of

from .corrections import CORRECTIONS
from .rulings import ReasonForm, ask, done, refusal_on


@dataclass
class Wait:
    """A Waiting row. The two that a battle has until it is reported make one."""

    row: Waiting
    players: list[Player] = field(default_factory=list)

    @property
    def kind(self) -> Owed:
        return Owed(self.row.kind)


@for_gms
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    waits: dict[tuple[str, int | None], Wait] = {}
    for row in campaign.waiting.select_related("player__member"):
        wait = waits.setdefault((row.kind, row.attack), Wait(row))
        wait.players += [row.player] if row.player else []
    players = {player.number: player for player in campaign.players.all()}
    battles = campaign.attacks.filter(undone=False).order_by("-number")
    disputed = {wait.row.attack: wait for wait in waits.values() if wait.kind is Owed.SETTLE}
    context = {
        "waits": [wait for wait in waits.values() if wait.kind is not Owed.SETTLE],
        "disputes": [
            (each, players[each.attacker], players[each.defender], disputed[each.number].row)
            for each in battles.filter(number__in=disputed)
        ],
        "results": [
            (each, players[each.attacker], players[each.defender])
            for each in battles.filter(stage__in=STANDING)[:3]
        ],
        "corrections": [
            (slug, each.icon, each.title)
            for slug, each in CORRECTIONS.items()
            if each.offered(campaign)
        ],
        "invite": invite_of(request, campaign.invite),
        "offered": [
            (seat, invite_of(request, seat.invite)) for seat in players.values() if seat.invite
        ],
        "gms": campaign.members.filter(is_gm=True).exclude(user=None),
    }
    return page(request, viewer, "desk/desk.html", context)


def _pass(game: Game, decision: Decision) -> tuple[Command, list[str], str]:
    """What a pass comes to: the command, the hexes that it picks, and both in words."""
    if decision.kind in picks.DECLINABLE:
        return picks.answer(decision, []), [], "They give up this chance, and play goes on."
    command = autopilot.suggest(game, decision, peaceful=True)
    if decision.kind is Owed.POSITION:
        return command, [], "That cannot be skipped, so they take the earliest free position."
    ids = [hex.id for hex in autopilot.suggest_hexes(game, decision, peaceful=True)]
    return command, ids, f"That cannot be skipped, so the autopilot picks {listed(ids)} for them."


@for_gms
def pass_for(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    game = store.load(campaign)
    row = campaign.waiting.filter(number=number).first()
    if row is None or row.decision not in pending(game) or not row.decision.kind.on_map:
        messages.info(request, "That is no longer waiting for a pass, so nothing was done.")
        return redirect("desk", campaign.slug)
    command, picked, outcome = _pass(game, row.decision)
    form = ReasonForm(request)
    if form.is_valid():
        with refusal_on(form):
            reason = form.cleaned_data["reason"]
            entry = journal.perform(campaign, viewer.actor, command, waiting=number, reason=reason)
            return done(request, viewer, entry)
    drawing = picked and draw(game.board, list(campaign.players.all()), picked=picked)
    lead = f"Play waits on {row.player} to {row.decision.kind.label}. {outcome}"
    title = f"Pass for {row.player}"
    return ask(request, viewer, form, title=title, lead=lead, button="Pass", drawing=drawing)


class DeleteForm(forms.Form):
    name = forms.CharField(label="Type the campaign's name to confirm")


@for_gms
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if form.cleaned_data["name"].casefold().split() == campaign.name.casefold().split():
            delete_campaign(campaign)
            messages.success(request, f"{campaign.name} was deleted.")
            return redirect("home")
        form.add_error("name", f"That is not its name, which is {campaign.name}.")
    return ask(request, viewer, form, "desk/delete.html")
