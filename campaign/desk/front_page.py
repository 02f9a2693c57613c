"""The front page of the GM's tools."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse

from campaign.engine import DecisionKind
from campaign.engine.state.army import Status
from campaign.engine.state.attack import STANDING
from campaign.lobby.invites import invite_of
from campaign.models import Army, Waiting
from campaign.web.access import Viewer, for_gms, page

from .correction_forms import CORRECTIONS


@dataclass
class Wait:
    """A Waiting row. The two that a battle has until it is reported make one."""

    row: Waiting
    armies: list[Army] = field(default_factory=list)

    @property
    def kind(self) -> DecisionKind:
        return DecisionKind(self.row.kind)


@for_gms
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    waits: dict[tuple[str, int | None], Wait] = {}
    for row in campaign.waiting.select_related("army__member"):
        wait = waits.setdefault((row.kind, row.attack), Wait(row))
        wait.armies += [row.army] if row.army else []
    armies = {army.number: army for army in campaign.armies.all()}
    battles = campaign.attacks.filter(undone=False).order_by("-number")
    disputed = {
        wait.row.attack: wait for wait in waits.values() if wait.kind is DecisionKind.SETTLE
    }
    context = {
        "waits": [wait for wait in waits.values() if wait.kind is not DecisionKind.SETTLE],
        "disputes": [
            (each, armies[each.attacker], armies[each.defender], disputed[each.number].row)
            for each in battles.filter(number__in=disputed)
        ],
        "joiners": [each for each in armies.values() if each.status == Status.JOINING],
        "results": [
            (each, armies[each.attacker], armies[each.defender])
            for each in battles.filter(stage__in=STANDING)[:3]
        ],
        "corrections": [
            (slug, each.icon, each.title)
            for slug, each in CORRECTIONS.items()
            if not each.why_not(campaign)
        ],
        "invite": invite_of(request, campaign.invite),
        "offered": [
            (army, invite_of(request, army.invite)) for army in armies.values() if army.invite
        ],
        "gms": campaign.members.filter(is_gm=True).exclude(user=None),
    }
    return page(request, viewer, "desk/desk.html", context)
