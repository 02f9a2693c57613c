"""A team's page: its players and their records, and the tools to change who is in it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.engine import Refused
from campaign.models import Army, Member
from campaign.standings.records import Records
from campaign.web import posted
from campaign.web.access import Viewer, for_gms, for_members, for_readers, page

from . import membership, teams
from .forms import ForceForm, PlayerForm
from .invites import invite_of


@require_safe
@for_readers
def team(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    return _show(request, viewer, _army(viewer, number))


def _army(viewer: Viewer, number: int) -> Army:
    return get_object_or_404(viewer.campaign.armies, number=number)


def _show(request: HttpRequest, viewer: Viewer, army: Army, **refused: forms.Form) -> HttpResponse:
    campaign, records = viewer.campaign, Records(viewer.campaign)
    players = sorted(campaign.people.team(army.number), key=lambda player: not player.is_captain)
    with_room = [] if campaign.ended else teams.with_room(campaign)
    context: dict[str, Any] = {
        "army": army,
        "record": records.of_armies[army.number],
        "players": [(player, records.of_people[player.number]) for player in players],
        "has_room": army in with_room,
        "mine": viewer.in_team(army.number),
        "may_edit": viewer.acts_for(army.number),
        "is_captain": viewer.member in campaign.people.captains(army.number),
        "force_form": ForceForm(initial={"force": viewer.member and viewer.member.force}),
    }
    if viewer.is_gm:
        members = campaign.members.exclude(user=None).select_related("army")
        context |= {
            "tools": [(player, invite_of(request, player.invite)) for player in players],
            "other_teams": [other for other in with_room if other != army],
            "without_team": [each for each in members if each.army is None or each.army.out],
            "player_form": PlayerForm(),
        }
    return page(request, viewer, "lobby/team.html", context | refused, 422 if refused else 200)


@require_POST
@for_members
def name_force(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    if not viewer.in_team(number):
        raise PermissionDenied("You do not play for that army.")
    form = ForceForm(request.POST)
    if not form.is_valid():
        return _show(request, viewer, _army(viewer, number), force_form=form)
    viewer.campaign.members.filter(pk=viewer.actor.pk).update(force=form.cleaned_data["force"])
    messages.success(request, "Saved.")
    return redirect("team", viewer.campaign.slug, number)


@require_POST
@for_gms
def add_player(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army, form = _army(viewer, number), PlayerForm(request.POST)
    if form.is_valid():
        try:
            added = teams.add_player(viewer.campaign, viewer.actor, form.cleaned_data["name"], army)
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, f"{added} now plays for {army}. You act for them.")
            return redirect("team", viewer.campaign.slug, number)
    return _show(request, viewer, army, player_form=form)


@require_POST
@for_members
def change(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    """The buttons beside a player. `teams` checks who may press each."""
    army = _army(viewer, number)
    try:
        messages.success(request, _press(request, viewer, army))
    except Refused as refusal:
        messages.error(request, refusal.message)
    if viewer.campaign.members.filter(user=request.user.pk).exists():
        return redirect("team", viewer.campaign.slug, number)
    return redirect("home")


def _press(request: HttpRequest, viewer: Viewer, army: Army) -> str:
    campaign, actor = viewer.campaign, viewer.actor
    player: Member = get_object_or_404(campaign.members, number=posted.required(request, "player"))
    match request.POST.get("do"):
        case "move":
            to = _army(viewer, posted.required(request, "to"))
            teams.move(campaign, actor, player, to)
            return f"{player} now plays for {to}."
        case "captain":
            teams.name_captain(campaign, actor, player, army)
            return f"{player} is now the captain."
        case "invite":
            teams.set_invite(campaign, actor, player, True)
            return f"The link is under {player}’s name below. Send it to them."
        case "revoke":
            teams.set_invite(campaign, actor, player, False)
            return f"The link for {player} no longer works."
        case "remove":
            membership.remove_member(campaign, actor, player)
            return f"{player} was removed from the campaign."
    raise BadRequest("A team's page has no such button.")
