"""The visual editor. The browser sends the whole map back, and it is checked as a file is."""

import hashlib
import json
from collections.abc import Iterator

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods

from campaign import journal, store
from campaign.creating import save_board
from campaign.engine.board import Board, Hex, Tile, WorldKind
from campaign.files.raw import BadFile
from campaign.maps.files.rows import MAX_CODE, MAX_NAME
from campaign.maps.fit import misfits
from campaign.maps.icons import ICONS, TILE_ICONS
from campaign.models import Campaign
from campaign.views.access import Viewer, for_gms, page

from . import drafts

MOST_TOLD = 20  # of one save's changes, in the chronicle

# Each tile's short name, and the points that its brush starts with.
BRUSHES = {
    Tile.PLAIN: ("Plain", 500),
    Tile.HIVE: ("Hive", 1500),
    Tile.CITY: ("City", 1250),
    Tile.BASTION: ("Bastion", 1250),
    Tile.MANUFACTORUM: ("Manuf.", 1250),
    Tile.SENSOR: ("Sensor", 1000),
    Tile.SPACEPORT: ("Port", 1500),
    Tile.X: ("X", 1500),
    Tile.T: ("T", 2000),
    Tile.MASTER: ("Master", 2000),
}


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def map_editor(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if request.method == "POST":
        return _save(request, viewer)
    board = store.load_board(campaign)
    context = {
        "worlds": drafts.of_board(board),
        "seen": _fingerprint(board),
        "fixed": campaign.started,
        "misfits": misfits(board, store.load_factions(campaign).values()),
        "kinds": [kind.value for kind in WorldKind],
        "max_name": MAX_NAME,
        "max_code": MAX_CODE,
        "brushes": [
            {"tile": t, "label": label, "points": points, "icon": mark_safe(ICONS[TILE_ICONS[t]])}
            for t, (label, points) in BRUSHES.items()
        ],
    }
    return page(request, viewer, "mapping/editor.html", context)


def _fingerprint(board: Board) -> str:
    return hashlib.sha256(json.dumps(drafts.of_board(board)).encode()).hexdigest()


def _save(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, seen = viewer.campaign, None
    try:
        with transaction.atomic():
            journal.lock(campaign)
            old = store.load_board(campaign)
            new = drafts.to_board(request.POST.get("worlds", ""), old)
            seen = _fingerprint(old)
            if _fingerprint(new) != seen:
                if request.POST.get("seen") != seen:
                    raise BadFile(
                        "Someone has changed the map since you opened it. "
                        "Save again to replace their changes with yours."
                    )
                _store(viewer, old, new)
    except BadFile as error:
        return JsonResponse({"problems": error.problems, "seen": seen}, status=422)
    messages.success(request, "The map is saved.")
    return JsonResponse({})


def _store(viewer: Viewer, old: Board, new: Board) -> None:
    campaign = viewer.campaign
    with journal.editing(campaign, viewer.actor, "The map was edited.") as entry:
        if campaign.started:
            _check_in_play(campaign, old, new)
            changes = list(_repaint(campaign, old, new))
            if len(changes) > MOST_TOLD + 1:
                changes[MOST_TOLD:] = [f"and {len(changes) - MOST_TOLD:,} more changes"]
            entry.note = f"The map was edited: {'; '.join(changes)}."
        else:
            save_board(campaign, new)


def _check_in_play(campaign: Campaign, old: Board, new: Board) -> None:
    kinds = [{code: world.kind for code, world in board.worlds.items()} for board in (old, new)]
    if old.hexes.keys() != new.hexes.keys() or kinds[0] != kinds[1]:
        raise BadFile("Play has begun, so worlds and hexes can no longer be added or removed.")
    factions = {player.faction.slug: player.faction for player in store.load(campaign).order}
    already = {(misfit.faction.slug, misfit.aim) for misfit in misfits(old, factions.values())}
    now = misfits(new, factions.values())
    if spoilt := [str(each) for each in now if (each.faction.slug, each.aim) not in already]:
        raise BadFile(*spoilt)


def _repaint(campaign: Campaign, old: Board, new: Board) -> Iterator[str]:
    """Change a map that is in play, and say each change."""
    for code, world in new.worlds.items():
        if world.name != old.worlds[code].name:
            campaign.worlds.filter(code=code).update(name=world.name)
            yield f"{old.worlds[code].name} is now {world.name}"
    for id, hex in new.hexes.items():
        if _about(hex) != _about(old.hexes[id]):
            campaign.hexes.filter(code=id).update(tile=hex.tile, points=hex.points, name=hex.name)
            yield f"{id} was {_about(old.hexes[id])} and is now {_about(hex)}"


def _about(hex: Hex) -> str:
    article = "an" if hex.tile is Tile.X else "a"
    return f"{f'{hex.name}, ' if hex.name else ''}{article} {hex.tile.label} of {hex.points} points"
