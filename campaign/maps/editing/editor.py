"""The visual editor. The browser sends the whole map back, and it is checked as a file is."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.tiles import PLAIN_SLUG
from campaign.engine.words import plural
from campaign.journal import store
from campaign.maps import world_kinds
from campaign.maps.drawing.placing import box_of
from campaign.maps.feasibility import misfits
from campaign.maps.files.rows import MAX_CODE, MAX_NAME
from campaign.maps.relocation import Moves, guess_moves, known_moves
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page
from campaign.web.files.raw import BadFile

from . import drafts
from .brushes import Brush
from .replacement import replace_map

MOST_TOLD = 20  # the most changes of one save that the chronicle lists


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def map_editor(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if request.method == "POST":
        return _save(request, viewer)
    board = store.load_board(campaign)
    context = {
        "worlds": drafts.of_board(board),
        "looks": {code: _look(campaign, world) for code, world in board.worlds.items()},
        "seen": _fingerprint(board),
        "fixed": campaign.started,
        "misfits": misfits(board, store.load_factions(campaign).values(), campaign.settings),
        "kinds": {kind.value: world_kinds.name(kind, campaign.settings) for kind in WorldKind},
        "main_kind": world_kinds.main(board).value,
        "usual_points": board.tiles[PLAIN_SLUG].points,
        "max_name": MAX_NAME,
        "max_code": MAX_CODE,
        "brushes": [Brush(kind) for kind in board.tiles.values()],
    }
    return page(request, viewer, "maps/editor.html", context)


def _look(campaign: Campaign, world: World) -> dict[str, object]:
    """What the editor shows of a world but does not change."""
    picture, flat = world.picture, world.flat_topped
    return {
        "flat": flat,
        "picture": picture and {"address": picture.address, "box": box_of(picture, flat)},
        "page": f"{reverse('map-picture', args=[campaign.slug])}?world={world.code}",
    }


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def _fingerprint(board: Board) -> str:
    return _digest(drafts.of_board(board))


def _save(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Saves the edited map, once the GM has seen any warnings.

    `seen` holds the fingerprint of the map as it was opened, then a digest of the warnings shown.
    """
    campaign = viewer.campaign
    opened, _, warned = request.POST.get("seen", "").partition(":")
    try:
        with transaction.atomic():
            journal.lock(campaign)
            old = store.load_board(campaign)
            new, ids = drafts.to_board(request.POST.get("worlds", ""), old.tiles)
            new.terms, stored = old.terms, _fingerprint(old)
            if _fingerprint(new) != stored:
                moves = _moves(old, new, ids, stale=opened != stored)
                warnings = _warnings(campaign, moves, stale=opened != stored)
                if warnings and warned != (digest := _digest([stored, warnings])):
                    answer = {"problems": warnings, "seen": f"{opened}:{digest}"}
                    return JsonResponse(answer, status=422)
                _store(viewer, moves)
    except BadFile as error:
        return JsonResponse({"problems": error.problems}, status=422)
    messages.success(request, "The map is saved.")
    return JsonResponse({})


def _moves(old: Board, new: Board, ids: dict[str, str], *, stale: bool) -> Moves:
    if stale:  # the editor's ids are of a map that has since been replaced
        return guess_moves(old, new)
    return known_moves(old, new, {was: now for was, now in ids.items() if was in old.hexes})


def _warnings(campaign: Campaign, moves: Moves, *, stale: bool) -> list[str]:
    """What the save would lose, which the GM must see first."""
    warnings = []
    if stale:
        warnings.append(
            "Someone has changed the map since you opened it. Your map will replace theirs."
        )
    if not campaign.started:
        warnings += moves.losses(store.load_factions(campaign).values())
        blocked = [was for was, now in moves.pairs() if now.tile.impassable]
        for deed, hexes in (("removed", moves.gone()), ("made impassable", blocked)):
            lost = Counter(hex.owner for hex in hexes)
            warnings += [
                f"{army} will lose {plural(lost[army.number], 'hex')} that you {deed}."
                for army in campaign.armies.all()
                if lost[army.number]
            ]
    return [*warnings, "Press “Save the map” again to go ahead."] if warnings else []


def _store(viewer: Viewer, moves: Moves) -> None:
    campaign = viewer.campaign
    with journal.editing(campaign, viewer.actor, "The map was edited.") as entry:
        if campaign.started:
            _check_in_play(campaign, moves.old, moves.new)
            changes = list(_repaint(campaign, moves.old, moves.new))
            if len(changes) > MOST_TOLD + 1:
                changes[MOST_TOLD:] = [f"and {len(changes) - MOST_TOLD:,} more changes"]
            entry.note = f"The map was edited: {'; '.join(changes)}."
        else:
            for was, now in moves.pairs():
                if not now.tile.impassable:
                    now.owner, now.held = was.owner, was.held
            replace_map(campaign, moves)


def _check_in_play(campaign: Campaign, old: Board, new: Board) -> None:
    kinds = [{code: world.kind for code, world in board.worlds.items()} for board in (old, new)]
    if old.hexes.keys() != new.hexes.keys() or kinds[0] != kinds[1]:
        raise BadFile("Play has begun, so worlds and hexes can no longer be added or removed.")
    if changed := [
        id for id, hex in new.hexes.items() if hex.tile.impassable != old.hexes[id].tile.impassable
    ]:
        raise BadFile(
            f"Play has begun, so {changed[0]} can no longer be made passable or impassable."
        )
    factions = {army.faction.slug: army.faction for army in store.load(campaign).order}
    already = {(misfit.faction.slug, misfit.aim) for misfit in misfits(old, factions.values())}
    now = misfits(new, factions.values())
    if spoilt := [str(each) for each in now if (each.faction.slug, each.aim) not in already]:
        raise BadFile(*spoilt)


def _repaint(campaign: Campaign, old: Board, new: Board) -> Iterator[str]:
    """Changes a map that is in play, and yields a sentence for each change."""
    for code, world in new.worlds.items():
        if world.name != old.worlds[code].name:
            campaign.worlds.filter(code=code).update(name=world.name)
            yield f"{old.worlds[code].name} is now {world.name}"
    for id, hex in new.hexes.items():
        if _about(hex) != _about(old.hexes[id]):
            campaign.hexes.filter(code=id).update(
                tile=hex.tile.slug, points=hex.points, name=hex.name
            )
            yield f"{id} was {_about(old.hexes[id])} and is now {_about(hex)}"


def _about(hex: Hex) -> str:
    return f"{f'{hex.name}, ' if hex.name else ''}{hex.tile.with_article} of {hex.points} points"
