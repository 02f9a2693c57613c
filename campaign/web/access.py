"""Who may see a campaign, and who may act in it. Every campaign view wears one of these."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfoNotFoundError

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from campaign.engine.commands import Command
from campaign.journal import permissions, store
from campaign.models import Army, Campaign, Member
from campaign.models.people import Battle

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    member: Member | None

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def army(self) -> Army | None:
        """Their own army."""
        return self.member.army if self.member else None

    @property
    def actor(self) -> Member:
        """Who the journal is told did it."""
        if self.member is None:
            raise PermissionDenied("You are not in this campaign.")
        return self.member

    def in_team(self, army: int | None) -> bool:
        return self.army is not None and self.army.number == army

    def decides_for(self, army: int | None) -> bool:
        """Whether the army's decisions are theirs as one of its players."""
        if not self.in_team(army) or not self.campaign.settings.captains_decide:
            return self.in_team(army)
        return self.member in self.campaign.people.deciders(army)

    @property
    def decides(self) -> bool:
        """Whether they may make their own army's decisions."""
        return self.army is not None and self.acts_for(self.army.number)

    def acts_for(self, army: int | None) -> bool:
        """Whether they may make the army's decisions."""
        return self.is_gm or self.decides_for(army)

    def at_table(self, battle: Battle, army: int | None) -> bool:
        """Whether they play this side of the battle themselves."""
        return self.member is not None and self.member in self.campaign.people.at_table(
            battle, army
        )

    def plays_for(self, battle: Battle, army: int | None) -> bool:
        """Whether they may report, accept and roll for this side of the battle."""
        return self.is_gm or self.at_table(battle, army)

    def commits(self, battle: Battle, army: int | None) -> bool:
        """Whether they may spend, concede or claim for the army in this battle."""
        if self.acts_for(army):
            return True
        return self.member in self.campaign.people.own_players(battle, army)

    def may(self, command: Command) -> bool:
        """Whether the journal would take this command from them. The rules may still refuse it."""
        if self.is_gm or self.member is None:
            return self.is_gm
        return not permissions.objection(self.campaign.people, self.member, command)


def _guard(allowed: Callable[[Viewer], bool], refusal: str) -> Callable[[View], View]:
    """Turns view(request, viewer, …) into one that takes the slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            viewer = viewer_of(request.user.pk, slug)
            if viewer and allowed(viewer):
                return view(request, viewer, **kwargs)
            if not request.user.is_authenticated:
                return _sign_in_first(request)
            if viewer:
                raise PermissionDenied(refusal)
            raise Http404

        return guarded

    return decorate


def viewer_of(user: int | None, slug: str) -> Viewer | None:
    """None for a campaign that is not theirs to see, as for one that does not exist."""
    members = Member.objects.select_related("campaign", "army")
    if user:
        with suppress(Member.DoesNotExist):
            member = members.get(user=user, campaign__slug=slug)
            return Viewer(member.campaign, member)
    campaign = Campaign.objects.filter(slug=slug, public=True).first()
    return Viewer(campaign, None) if campaign else None


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(status=403, headers={"HX-Refresh": "true"})
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


for_readers = _guard(lambda viewer: True, "")
for_members = _guard(lambda viewer: viewer.member is not None, "You are not in this campaign.")
for_gms = _guard(lambda viewer: viewer.is_gm, "Only a GM of this campaign may do that.")


def page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: dict[str, Any] | None = None,
    status: int = 200,
) -> HttpResponse:
    if not request.user.is_authenticated:
        _use_the_clubs_time_zone(viewer.campaign)
    shared = {"campaign": viewer.campaign, "viewer": viewer, **vocabulary(viewer.campaign)}
    return render(request, template, shared | (context or {}), status=status)


def vocabulary(campaign: Campaign) -> dict[str, Any]:
    """What a template needs to speak in the campaign's words, and only of what it uses."""
    return {"terms": campaign.terms, "uses": SimpleLazyObject(lambda: store.load_uses(campaign))}


def _use_the_clubs_time_zone(campaign: Campaign) -> None:
    """A visitor, or the club's screen, has no account to give a zone. The first GM's stands in."""
    gms = campaign.members.filter(is_gm=True, user__isnull=False)
    with suppress(ZoneInfoNotFoundError, ValueError):
        timezone.activate(gms.values_list("user__time_zone", flat=True).first() or "UTC")
