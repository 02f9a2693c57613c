"""The generator's page. Its address holds the wishes and the seed, so a preview stores nothing."""

import hashlib
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine.state.board import Board
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES
from campaign.engine.words import listed, plural
from campaign.journal import store
from campaign.maps.editing.new_map import NewMap
from campaign.maps.files import MapFile, write_map
from campaign.maps.relocation import Moves
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page

from .form import WishesForm
from .generator import generate
from .wishes import MAX_SEED, CannotGenerate, Wishes

USUAL_ARMIES = 4


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def map_generator(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _answer(request, viewer)
    with transaction.atomic():
        journal.lock(viewer.campaign)
        return _answer(request, viewer)


def _answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, posted = viewer.campaign, request.method == "POST"

    def show(**context: Any) -> HttpResponse:
        return page(request, viewer, "maps/generator.html", context, 422 if posted else 200)

    if campaign.started:
        return show()
    present, factions = store.load_board(campaign), store.load_factions(campaign).values()
    asked = request.GET.dict()
    if "another" in asked:
        asked["seed"] = asked["another"]
    form = WishesForm(present, _armies(campaign), asked)
    if not form.is_valid():
        return show(form=form, seed=1, another=2)
    seed, wishes = form.cleaned_data["seed"], form.wishes(campaign.settings.starting_hexes)
    context = {"form": form, "seed": seed, "another": seed % MAX_SEED + 1}
    try:
        board = generate(present, factions, wishes, seed)
    except CannotGenerate as error:
        return show(**context, problem=str(error))
    named = {each.hex for faction in factions for each in faction.conditions}
    found = MapFile(board, notes=_notes(present, board, wishes))
    new = NewMap(campaign, found, _moves(present, board, named))
    seen = hashlib.sha256(write_map(board).encode()).hexdigest()
    if posted and request.POST.get("seen") == seen:
        new.save(viewer.actor, "A new map was generated.")
        messages.success(request, "The new map is saved. You can change any hex in the map editor.")
        return redirect("setup", campaign.slug)
    return show(**context, **new.shown(), seen=seen, is_stale=posted)


def _armies(campaign: Campaign) -> int:
    expected = max(campaign.armies.count(), campaign.planned_armies or 0)
    return min(expected, MAX_ARMIES) if expected >= MIN_ARMIES else USUAL_ARMIES


def _notes(old: Board, new: Board, wishes: Wishes) -> list[str]:
    notes = []
    if len(new.worlds) > wishes.worlds:
        notes.append(
            f"The objectives need {plural(len(new.worlds), 'world')}, so the map has more than "
            "you asked for."
        )
    if len(new.hexes) > 1.1 * wishes.hexes:
        notes.append(
            f"The map is larger than {wishes.hexes} hexes, to leave room for every world and "
            "every objective."
        )
    if pictured := [w.name for code, w in old.worlds.items() if w.picture and code in new.worlds]:
        notes.append(
            f"Your picture stays under {listed(pictured)}, but the new hexes do not follow it."
        )
    return notes


def _moves(old: Board, new: Board, named: set[str]) -> Moves:
    """Hexes that objectives name stay. A unique tile moves to a hex of its kind on its world."""
    hexes = {id: id for id in named if id in old.hexes and id in new.hexes}
    for was in old.hexes.values():
        if (was.description or was.bonus) and was.id not in hexes and was.world in new.worlds:
            taken = named.union(hexes.values())
            for now in new.worlds[was.world].hexes:
                if now.tile == was.tile and now.id not in taken:
                    hexes[was.id], now.name, now.points = now.id, was.name, was.points
                    break
    return Moves(old, new, {code: code for code in old.worlds if code in new.worlds}, hexes)
