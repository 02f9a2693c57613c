"""The front page of the GM's tools."""

from django.http import HttpRequest, HttpResponse

from campaign.engine.battle.reports import SettleDecision
from campaign.engine.conditions.objectives import is_open
from campaign.engine.state.army import Status
from campaign.engine.state.attack import STANDING
from campaign.engine.state.factions import Aim
from campaign.journal import asked, store
from campaign.journal.waits import Wait
from campaign.lobby.invites import invite_of
from campaign.maps.feasibility import Misfit, misfits
from campaign.models import Campaign, Waiting
from campaign.web.access import Viewer, for_gms, page

from .correction_forms import CORRECTIONS


@for_gms
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = {army.number: army for army in campaign.armies.prefetch_related("members")}
    owed = list(campaign.waiting.all())
    fought = {row.attack: battle for row, _, battle in asked.look_up(owed)}
    waits = [
        Wait(campaign, rows, fought.get(rows[0].attack), armies, campaign.people)
        for rows in Waiting.grouped(owed)
    ]
    battles = campaign.attacks.filter(undone=False).order_by("-number")
    disputed = {
        wait.row.attack: wait for wait in waits if isinstance(wait.decision, SettleDecision)
    }
    context = {
        "waits": [wait for wait in waits if not isinstance(wait.decision, SettleDecision)],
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
