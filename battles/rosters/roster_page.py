"""An army roster's page, and the forms that add to it (10.1)."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.models import BattleRoster
from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.attack import STANDING, Stage
from campaign.web.access import Viewer, for_members, for_readers, page

from .access import army_of, check_acts_for, check_rosters
from .enlisting import enlist, reinforce
from .forms import UnitForm
from .records import records_of

_FROM_A_BUILDER = {
    "name": "name",
    "role": "role",
    "models": "full_strength",
    "points": "points",
    "species": "species",
    "equipment": "equipment",
}


@require_safe
@for_readers
def roster(request: HttpRequest, viewer: Viewer, army_number: int | None = None) -> HttpResponse:
    """Shows an army's roster. With no number, shows the viewer's own or else the first army's."""
    check_rosters(viewer)
    armies = list(viewer.campaign.armies.all())
    context = {"armies": armies}
    if army_number is None and not armies:
        return page(request, viewer, "rosters/roster.html", context)
    army = army_of(
        viewer, (viewer.army or armies[0]).number if army_number is None else army_number
    )
    records = records_of(army.units.all())
    serving = [record for record in records if not record.unit.removed]
    acting = viewer.acts_for(army.number)
    unfinished = BattleRoster.objects.filter(
        army=army, losses_at=None, attack__stage__in=STANDING, attack__undone=False
    ).exclude(attack__result__forfeit=True)
    unpicked = viewer.campaign.attacks.filter(
        Q(attacker=army.number) | Q(defender=army.number), stage=Stage.DECLARED, undone=False
    ).exclude(rosters__army=army)
    shown = {
        "army": army,
        "acting": acting,
        "records": serving,
        "removed": [r for r in records if r.unit.removed and (r.fieldings or r.purchases)],
        "points": sum(record.cost for record in serving),
        "full_points": sum(record.unit.points for record in serving),
        "missing": sum(record.missing for record in serving),
        "unfinished": unfinished.select_related("attack") if acting else [],
        "unpicked": unpicked if acting and serving else [],
    }
    return page(request, viewer, "rosters/roster.html", context | shown)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def add(request: HttpRequest, viewer: Viewer, army_number: int) -> HttpResponse:
    army = army_of(viewer, army_number)
    check_acts_for(viewer, army)
    built = {
        field: request.GET[key] for key, field in _FROM_A_BUILDER.items() if key in request.GET
    }
    data = request.POST if request.method == "POST" else None
    form = UnitForm(army, data, initial={"species": army.faction.species} | built)
    if form.is_valid():
        try:
            enlist(army, [form.instance])
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, f"{form.instance} joined the army.")
            route = "roster-add" if "another" in request.POST else "roster"
            return redirect(route, viewer.campaign.slug, army_number)
    context = {"army": army, "form": form}
    return page(request, viewer, "rosters/unit_form.html", context, 422 if form.errors else 200)


@require_POST
@for_members
def reinforce_all(request: HttpRequest, viewer: Viewer, army_number: int) -> HttpResponse:
    army = army_of(viewer, army_number)
    check_acts_for(viewer, army)
    with transaction.atomic():
        journal.lock(viewer.campaign)
        messages.success(request, reinforce(records_of(army.units.filter(removed=False))))
    return redirect("roster", viewer.campaign.slug, army_number)
