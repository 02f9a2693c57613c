"""A roster's page, and the forms that add to it (10.1)."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.models import BattleRoster
from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.attack import Stage
from campaign.models import Attack
from campaign.web.access import Viewer, for_members, for_readers, page

from . import heroes
from .access import check_may_change, check_rosters, owner_at
from .enlisting import enlist, reinforce
from .forms import NewUnitForm
from .muster import Muster
from .owners import Key, Owner, owners_in
from .records import Record, records_of

_FROM_A_BUILDER = {
    "name": "name",
    "role": "role",
    "models": "full_strength",
    "points": "points",
    "species": "species",
    "equipment": "equipment",
    "recipe": "recipe",
}


@require_safe
@for_readers
def roster(request: HttpRequest, viewer: Viewer, key: Key | None = None) -> HttpResponse:
    """Shows a roster. With no key, shows the viewer's own or else the first army's."""
    check_rosters(viewer)
    armies = list(viewer.campaign.armies.all())
    context = {"armies": armies}
    if key is None and not armies:
        return page(request, viewer, "rosters/roster.html", context)
    owner = owner_at(viewer, key or Key((viewer.army or armies[0]).number))
    records = records_of(owner.units)
    serving = [record for record in records if not record.unit.removed]
    acting = owner.may_change(viewer)
    shown = {
        "owner": owner,
        "army": owner.army,
        "team": owners_in(owner.army),
        "acting": acting,
        "records": serving,
        "removed": [r for r in records if r.unit.removed and (r.fieldings or r.purchases)],
        "declined": heroes.declined(owner),
        "points": sum(record.cost for record in serving),
        "full_points": sum(record.unit.points for record in serving),
        "missing": sum(record.missing for record in serving),
        "unfinished": _unfinished(records) if acting else [],
        "unpicked": _unpicked(viewer, owner) if acting and serving else [],
    }
    return page(request, viewer, "rosters/roster.html", context | shown)


def _unfinished(records: list[Record]) -> list[tuple[Attack, Key]]:
    """The battles that are over, and whose losses have yet to be entered."""
    keys = set().union(*(record.without_losses for record in records))
    rosters = BattleRoster.objects.filter(pk__in=keys).select_related("attack", "army", "member")
    return [
        (each.attack, Key(each.army.number, each.member.number if each.member else None))
        for each in rosters.order_by("attack__number")
    ]


def _unpicked(viewer: Viewer, owner: Owner) -> list[Attack]:
    """The battles that are yet to be played, and have no battle roster from this owner."""
    people = {player.number for player in owner.players}
    return [
        row
        for row in viewer.campaign.attacks.filter(stage=Stage.DECLARED, undone=False)
        if owner.army.number in (row.attacker, row.defender) or people & set(row.defenders)
        if any(place.owner == owner and not place.roster for place in Muster(viewer, row).places)
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def add(request: HttpRequest, viewer: Viewer, key: Key) -> HttpResponse:
    owner = owner_at(viewer, key)
    check_may_change(viewer, owner)
    built = {
        field: request.GET[name] for name, field in _FROM_A_BUILDER.items() if name in request.GET
    }
    data = request.POST if request.method == "POST" else None
    form = NewUnitForm(owner.army, data, initial={"species": owner.army.faction.species} | built)
    if form.is_valid():
        try:
            enlist(owner, [form.instance])
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, f"{form.instance} joined the roster.")
            route = "roster-add" if "another" in request.POST else "roster"
            return redirect(route, viewer.campaign.slug, owner.key)
    context = {"owner": owner, "form": form}
    return page(request, viewer, "rosters/unit_form.html", context, 422 if form.errors else 200)


@require_POST
@for_members
def reinforce_all(request: HttpRequest, viewer: Viewer, key: Key) -> HttpResponse:
    owner = owner_at(viewer, key)
    check_may_change(viewer, owner)
    with transaction.atomic():
        journal.lock(viewer.campaign)
        messages.success(request, reinforce(records_of(owner.units.filter(removed=False))))
    return redirect(owner)
