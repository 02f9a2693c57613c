"""The GM's page of armies and members: handing over, withdrawing, the autopilot and co-GMs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.army import Status
from campaign.engine.steps.ending import one_is_left
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.wipeouts import remove
from campaign.engine.words import plural
from campaign.journal import store
from campaign.lobby import enrolment, membership
from campaign.lobby.invites import invite_of
from campaign.models import Army, Member
from campaign.models.campaign import new_invite
from campaign.web import posted
from campaign.web.access import View, Viewer, for_gms, page

from .rulings import ReasonForm, ask, done, refusal_on


@for_gms
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    armies = viewer.campaign.armies.select_related("faction").prefetch_related("members")
    members = list(viewer.campaign.members.exclude(user=None).select_related("army"))
    teams: dict[Army, list[Member]] = {}
    if viewer.campaign.in_teams:  # A hundred members are listed by team, under the GMs.
        teams = {army: [m for m in members if m.army == army and not m.is_gm] for army in armies}
    context = {
        "armies": [(army, invite_of(request, army.invite)) for army in armies],
        "members": [each for each in members if each.is_gm or each.army not in teams],
        "teams": [(army, players) for army, players in teams.items() if players],
        "gms": sum(member.is_gm for member in members),
        "unseated": [each for each in members if each.army is None or each.army.out],
    }
    return page(request, viewer, "desk/armies.html", context)


def _button(act: Callable[..., str]) -> View:
    """Makes the view for a button of this page. `act` returns a message, or raises Refused."""

    @wraps(act)
    def view(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
        try:
            messages.success(request, act(request, viewer, **kwargs))
        except Refused as refusal:
            messages.error(request, str(refusal))
        still_gm = viewer.campaign.members.filter(pk=viewer.actor.pk, is_gm=True).exists()
        return redirect("armies", viewer.campaign.slug) if still_gm else redirect("home")

    return for_gms(require_POST(view))


def _army(viewer: Viewer, number: int) -> Army:
    return get_object_or_404(viewer.campaign.armies, number=number)


def _member(viewer: Viewer, number: int) -> Member:
    member = viewer.campaign.members.exclude(user=None).filter(number=number).first()
    if member is None:
        raise Refused("no-such-member", "That person is no longer in this campaign.")
    return member


def _verb(viewer: Viewer) -> str:
    return "join" if viewer.campaign.in_teams else "take over"


def _on(request: HttpRequest) -> bool:
    return request.POST.get("on") == "yes"


@_button
def hand_over(request: HttpRequest, viewer: Viewer, number: int) -> str:
    army, to = _army(viewer, number), request.POST.get("to", "")
    if viewer.campaign.in_teams:
        raise Refused("in-teams", f"{army} is played by a team. Change its players on its page.")
    member = None if to == "gm" else _member(viewer, posted.parsed(to))
    enrolment.hand_over(viewer.campaign, viewer.actor, army, member)
    return f"{army} is now played by {member or 'the GM'}."


@_button
def invite(request: HttpRequest, viewer: Viewer, number: int) -> str:
    army = _army(viewer, number)
    row = viewer.campaign.armies.filter(number=number)
    note = f"A link to {_verb(viewer)} {army} was {'made' if _on(request) else 'revoked'}."
    with journal.editing(viewer.campaign, viewer.actor, note, about=[number]):
        if not _on(request):
            row.update(invite="")
            return note
        row.filter(invite="").update(invite=new_invite())
    return f"The link to {_verb(viewer)} {army} is on its card below. Send it to the new player."


@_button
def autopilot(request: HttpRequest, viewer: Viewer, number: int) -> str:
    army = _army(viewer, number)
    note = f"{army} is {'now' if _on(request) else 'no longer'} on autopilot."
    with journal.editing(viewer.campaign, viewer.actor, note, about=[number]):
        viewer.campaign.armies.filter(number=number).update(autopilot=_on(request))
    return note


@_button
def set_gm(request: HttpRequest, viewer: Viewer, number: int) -> str:
    member = _member(viewer, number)
    membership.set_gm(viewer.campaign, viewer.actor, member, _on(request))
    return f"{member} is {'now' if _on(request) else 'no longer'} a GM."


@_button
def add_gm(request: HttpRequest, viewer: Viewer) -> str:
    name = request.POST.get("account", "").strip()[:60]
    user = get_user_model().objects.named(name).filter(is_active=True).first()
    if user is None:
        raise Refused(
            "no-such-account", f"Nobody here signs in as “{name}”. They need an account first."
        )
    return f"{membership.appoint_gm(viewer.campaign, user, viewer.actor)} is now a GM."


@_button
def remove_member(request: HttpRequest, viewer: Viewer, number: int) -> str:
    member = _member(viewer, number)
    membership.remove_member(viewer.campaign, viewer.actor, member)
    again = " To keep them out, renew the invite link." if viewer.campaign.invite else ""
    return f"{member} was removed.{again}"


@for_gms
def withdraw(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign, army = viewer.campaign, _army(viewer, number)
    if not campaign.started or (army.out and request.method != "POST"):
        return redirect("armies", campaign.slug)
    form = ReasonForm(request)
    if form.is_valid():
        with refusal_on(form):
            entry = journal.perform(
                campaign,
                viewer.actor,
                Withdraw(number),
                seen=posted.seen(request),
                reason=form.cleaned_data["reason"],
            )
            return done(request, viewer, entry, "armies")
    hexes = plural(campaign.hexes.filter(owner=number).count(), "hex")
    lead = (
        f"{army} leaves the war. Its {hexes} will be unoccupied, its unfinished battles are "
        "cancelled, and play goes on. To keep the army in the war, give it to another player "
        "instead."
    )
    game = store.load(campaign)
    remove(game, game.armies[number], Status.WITHDRAWN)
    if one_is_left(game):
        lead += " That leaves one player, so the campaign ends."
    words = {"title": f"Withdraw {army}", "lead": lead, "button": "Withdraw the army"}
    return ask(request, viewer, form, "desk/ruling.html", see_rule="9.4", is_drastic=True, **words)
