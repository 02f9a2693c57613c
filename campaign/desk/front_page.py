"""The front page of the GM's tools."""

from django.http import HttpRequest, HttpResponse

from campaign.engine.conditions.objectives import is_open
from campaign.engine.state.army import Status
from campaign.engine.state.attack import STANDING
from campaign.engine.state.factions import Aim
from campaign.journal import store
from campaign.lobby.invites import invite_of
from campaign.maps.feasibility import Misfit, misfits
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page

from .agenda import agenda
from .tools import Tools


@for_gms
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = {army.number: army for army in campaign.armies.prefetch_related("members")}
    battles = campaign.attacks.filter(undone=False).order_by("-number")
    context = {
        "agenda": agenda(campaign, viewer.actor),
        "tools": Tools(campaign, store.load_uses(campaign)),
        "joiners": [each for each in armies.values() if each.status == Status.JOINING],
        "results": [
            (each, armies[each.attacker], armies[each.defender])
            for each in battles.filter(stage__in=STANDING)[:3]
        ],
        "misfits": _misfits(campaign) if campaign.started and not campaign.ended else [],
        "invite": invite_of(request, campaign.invite),
        "offered": [
            (army, invite_of(request, army.invite)) for army in armies.values() if army.invite
        ],
        "gms": campaign.members.filter(is_gm=True).exclude(user=None),
    }
    return page(request, viewer, "desk/desk.html", context)


def _misfits(campaign: Campaign) -> list[Misfit]:
    """The open objectives that nobody could meet any more, as after a change of settings."""
    game = store.load(campaign)
    playing = {army.faction.slug: army.faction for army in game.order}
    wanted = {(army.faction.slug, aim) for army in game.order for aim in Aim if is_open(army, aim)}
    found = misfits(game.board, playing.values(), game.settings)
    return [each for each in found if (each.faction.slug, each.aim) in wanted]
