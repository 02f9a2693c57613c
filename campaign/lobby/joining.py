"""Getting in: by the campaign's invite, by an invite to one army or place, or from the GM."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.army import Status
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE
from campaign.engine.steps.deployment import outlook
from campaign.journal import recipients, store
from campaign.models import Army, Campaign, Member
from campaign.standings.profiles import profiles
from campaign.web.access import Viewer, for_gms, page

from . import enrolment, teams
from .creating import add_member
from .forms import ArmyForm
from .invitation import invitation


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect(f"{reverse('signup')}?{urlencode({'next': request.path})}")
    if not token.isprintable():
        raise Http404
    if campaign := Campaign.objects.filter(invite=token).first():
        return _join(request, campaign, token)
    if army := Army.objects.select_related("campaign", "faction").filter(invite=token).first():
        return _take_over(request, army, token)
    places = Member.objects.filter(user=None).exclude(army=None).select_related("campaign", "army")
    if place := places.filter(invite=token).first():
        return _take_place(request, place)
    return _spent(request, request.POST.get("campaign", ""))


def _spent(request: HttpRequest, slug: str) -> HttpResponse:
    """Answers a used or unknown invite. A player who has just used it is sent to the campaign."""
    if slug.isprintable() and (mine := _own_army(request.user, slug)):
        return _enter(mine.campaign)
    return render(request, "lobby/no_invite.html", status=404)


def _own_army(user: Any, slug: str) -> Army | None:
    """The user's army. One that withdrew is left out, as its player may join again (rule 9.4)."""
    if not user.is_authenticated:
        return None
    theirs = Army.objects.filter(campaign__slug=slug, members__user=user)
    return theirs.exclude(status=Status.WITHDRAWN).first()


def _army_in_play(user: Any, campaign: Campaign) -> Army | None:
    own = _own_army(user, campaign.slug)
    return own if own and not own.out else None


def _enter(campaign: Campaign) -> HttpResponse:
    return redirect("map" if campaign.started else "setup", campaign.slug)


def _join(request: HttpRequest, campaign: Campaign, token: str) -> HttpResponse:
    if own := _own_army(request.user, campaign.slug):
        if own.out and not campaign.ended:
            messages.info(
                request,
                f"{own.name} was eliminated, so this invite cannot give you a new army. "
                "The GM can add another army and give it to you.",
            )
        return _enter(campaign)
    # Armies and people that wait for their players have their own invites, as after an import.
    offered = campaign.armies.exclude(invite="").select_related("faction")
    waiting = [] if campaign.in_teams else [a for a in offered if not a.has_player and not a.out]
    places = enrolment.players_in(campaign).filter(user=None).exclude(invite="")
    if "army" in request.POST:
        return _take_one_of(request, waiting)
    if "place" in request.POST:
        return _take_one_of_places(request, list(places))
    if "team" in request.POST and campaign.in_teams:
        return _join_team(request, campaign, token)
    form = ArmyForm(request.POST if request.method == "POST" else None, campaign)
    if form.is_valid():
        try:
            with transaction.atomic():
                member = _invited(request.user, campaign, token)
                if not _own_army(request.user, campaign.slug):
                    army = enrolment.add_army(campaign, member, member=member, **form.choice())
                    messages.success(request, _welcome(campaign, army))
            return _enter(campaign)
        except Refused as refusal:
            form.add_error(None, refusal.message)
    context = {
        **invitation(campaign, token),
        "waiting": waiting,
        "places": places.exclude(army__in=waiting).select_related("army"),
        "form": form,
        "profiles": profiles(campaign),
        "full": len(form.others) >= MAX_ARMIES,
    }
    template = "lobby/join.html"
    if campaign.in_teams:
        template, context = "lobby/join_team.html", context | _teams_on_offer(campaign)
    return render(request, template, context, status=422 if form.errors else 200)


def _invited(user: Any, campaign: Campaign, token: str) -> Member:
    """Makes the user a member. Call it in a transaction, which a refusal undoes."""
    member = add_member(campaign, user)
    if campaign.invite != token:
        raise Refused("invite-withdrawn", "The GM has withdrawn this invite.")
    return member


def _teams_on_offer(campaign: Campaign) -> dict[str, Any]:
    armies = campaign.armies.select_related("faction").prefetch_related("members")
    return {
        "teams": [army for army in armies if not army.out],
        "with_room": teams.with_room(campaign),
        "crowded": enrolment.players_in(campaign).count() >= MAX_PEOPLE,
        "most_people": MAX_PEOPLE,
    }


def _join_team(request: HttpRequest, campaign: Campaign, token: str) -> HttpResponse:
    by_number = {str(army.number): army for army in campaign.armies.all()}
    picked = request.POST["team"]
    try:
        if picked != "smallest" and picked not in by_number:
            raise Refused("no-such-team", "That team is no longer in the campaign.")
        with transaction.atomic():
            member = _invited(request.user, campaign, token)
            if not _own_army(request.user, campaign.slug):
                army = teams.join(campaign, member, by_number.get(picked))
                messages.success(request, f"You now play for {army.name}.")
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(request.path)
    return _enter(campaign)


def _take_one_of_places(request: HttpRequest, places: list[Member]) -> HttpResponse:
    for place in places:
        if request.POST["place"] == str(place.number):
            return _take_place(request, place)
    messages.error(request, "That place is no longer open. If it is yours, ask the GM.")
    return redirect(request.path)


def _take_place(request: HttpRequest, place: Member) -> HttpResponse:
    campaign = place.campaign
    own = _army_in_play(request.user, campaign)
    if request.method == "POST" and not own:
        try:
            teams.take_place(campaign, request.user, place)
        except Refused as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
        messages.success(request, f"You now play for {place.army}.")
        return _enter(campaign)
    context = invitation(campaign, place.invite) | {"place": place, "own": own}
    return render(request, "lobby/take_place.html", context)


def _take_one_of(request: HttpRequest, waiting: list[Army]) -> HttpResponse:
    for army in waiting:
        if request.POST["army"] == str(army.number):
            return _take_over(request, army, army.invite)
    messages.error(
        request, "That army is no longer waiting for a player. If it is yours, ask the GM."
    )
    return redirect(request.path)


def _welcome(campaign: Campaign, army: Army) -> str:
    if not campaign.started:
        return f"{army.name} has joined."
    game = store.load(campaign)
    if game.hexes_of(army.number):
        return f"{army.name} has joined, and has been given its first hexes on the map."
    return f"{army.name} has joined. {outlook(game)}"


def _recognise(user: Any, army: Army) -> None:
    """After an import, gives a player who returns under the same name their old stories."""
    before, members = army.captain, army.campaign.members
    if before is None or before.name.casefold() != user.get_username().casefold():
        return
    if not members.filter(user=user).exists():
        asked = recipients.who_is_asked(army.campaign)
        members.filter(pk=before.pk, user=None).update(user=user, is_gm=False, invite="")
        recipients.people_changed(army.campaign, asked, None)


def _enter_army(user: Any, campaign: Campaign, army: Army) -> None:
    """Uses up an army's invite: it adds a player to a team, or replaces one who played alone."""
    if campaign.in_teams:
        teams.join(campaign, add_member(campaign, user), army)
        campaign.armies.filter(pk=army.pk).update(invite="")
    else:
        _recognise(user, army)
        member = add_member(campaign, user)
        enrolment.hand_over(campaign, member, army, member)


def _take_over(request: HttpRequest, army: Army, token: str) -> HttpResponse:
    campaign = army.campaign
    if request.method == "POST" and not army.withdrawn:
        try:
            with transaction.atomic():
                journal.lock(campaign)
                if not campaign.armies.filter(invite=token).exists():
                    return _spent(request, campaign.slug)
                if not _army_in_play(request.user, campaign):
                    _enter_army(request.user, campaign, army)
                    messages.success(request, f"You now play {army.name}.")
                    return _enter(campaign)
        except Refused as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
    own = _army_in_play(request.user, campaign)
    profile = next(p for p in profiles(campaign) if p.faction.slug == army.faction.slug)
    context = invitation(campaign, token) | {"army": army, "own": own, "profile": profile}
    return render(request, "lobby/take_over.html", context)


@for_gms
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Adds an army with no player or, with `?mine`, an army that the GM plays as their own."""
    campaign, mine = viewer.campaign, "mine" in request.GET
    if mine and _army_in_play(request.user, campaign):
        return redirect("setup", campaign.slug)
    form = ArmyForm(request.POST if request.method == "POST" else None, campaign)
    if form.is_valid():
        member = viewer.member if mine else None
        try:
            army = enrolment.add_army(campaign, viewer.actor, member=member, **form.choice())
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _welcome(campaign, army))
            if campaign.needs_people and not mine:
                return redirect("team", campaign.slug, army.number)
            return redirect("armies" if campaign.started else "setup", campaign.slug)
    context = {"form": form, "profiles": profiles(campaign), "mine": mine}
    return page(request, viewer, "lobby/add_army.html", context, 422 if form.errors else 200)
