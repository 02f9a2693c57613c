"""Importing a map from a file, after a preview, and exporting the map as CSV."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.board import Board, World
from campaign.engine.state.tiles import PLAIN, PLAIN_SLUG
from campaign.engine.words import listed
from campaign.journal import store
from campaign.maps.files import MapFile, read_map, write_map
from campaign.maps.files.rows import MAX_HEXES, MAX_WORLDS, check_room_for_tiles
from campaign.maps.relocation import guess_moves
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page
from campaign.web.files.raw import MAX_BYTES, BadFile
from campaign.web.files.text import fold, quoted

from .matching import MatchingForm
from .new_map import NewMap, check_not_started
from .owners import armies_of, known_owners, owner_names

LIMITS = {"max_hexes": MAX_HEXES, "max_worlds": MAX_WORLDS}


class UploadForm(forms.Form):
    file = forms.FileField(label="Map file", help_text="CSV, .xlsx or HexJSON, up to 5 MB.")
    keep = forms.BooleanField(
        label="Keep the worlds that the map has now",
        required=False,
        help_text="The file's worlds are added to them. Otherwise it replaces the whole map.",
    )


class ConfirmForm(forms.Form):
    """Carries the previewed file as clean CSV, so that nothing is stored until the GM agrees."""

    csv = forms.CharField(widget=forms.HiddenInput)
    keep = forms.BooleanField(widget=forms.HiddenInput, required=False)
    first_turn = forms.IntegerField(label="Play carries on at turn", min_value=1, required=False)

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.last_turn = campaign.settings.last_turn or 999

    def clean_first_turn(self) -> int:
        turn: int = self.cleaned_data["first_turn"] or 1
        if turn > self.last_turn:
            raise forms.ValidationError(f"This campaign's last turn is {self.last_turn}.")
        return turn


@for_gms
@require_safe
def map_csv(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    now = _current(viewer.campaign)
    download = content_disposition_header(True, f"{viewer.campaign.slug}-map.csv")
    return HttpResponse(
        write_map(now.board, now.owners).encode("utf-8-sig"),  # Excel needs the mark to see UTF-8
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": str(download)},
    )


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def map_import(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    posted = request.method == "POST"
    form, problems = UploadForm(), []
    try:
        if posted and request.POST.get("step") == "matching":
            return _match(request, viewer)
        if posted and "csv" in request.POST:
            return _confirm(request, viewer)
        if posted and not viewer.campaign.started:
            form = UploadForm(request.POST, request.FILES)
            if form.is_valid():
                return _upload(request, viewer, **form.cleaned_data)
    except BadFile as error:
        problems = error.problems
    except Refused as refusal:
        problems = [str(refusal)]
    world = viewer.campaign.worlds.first()
    tile = viewer.campaign.tile_kinds.exclude(slug=PLAIN_SLUG).first() or PLAIN
    context = {"form": form, "problems": problems, "world": world, "tile": tile, **LIMITS}
    return page(request, viewer, "maps/import.html", context, 422 if posted else 200)


def _read(campaign: Campaign, data: bytes, filename: str = "map.csv") -> MapFile:
    tiles = store.load_tiles(campaign)
    return read_map(data, filename, known_owners(campaign), tiles, new_tiles=True)


def _as_csv(found: MapFile) -> str:
    return write_map(found.board, found.owners, found.new_tiles)


def _upload(request: HttpRequest, viewer: Viewer, file: Any, keep: bool) -> HttpResponse:
    found = _read(viewer.campaign, file.read(MAX_BYTES + 1), file.name)
    if not found.new_tiles:
        return _first_preview(request, viewer, found, keep)
    form = MatchingForm(found, initial={"csv": _as_csv(found), "keep": keep})
    return page(request, viewer, "maps/matching.html", {"form": form, "notes": found.notes})


def _match(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    check_not_started(campaign)
    form = MatchingForm(_read(campaign, request.POST.get("csv", "").encode()), request.POST)
    if not form.is_valid():
        return page(request, viewer, "maps/matching.html", {"form": form}, 422)
    found = _read(campaign, _as_csv(form.matched()).encode())
    return _first_preview(request, viewer, found, form.cleaned_data["keep"])


def _first_preview(
    request: HttpRequest, viewer: Viewer, found: MapFile, keep: bool
) -> HttpResponse:
    campaign = viewer.campaign
    initial = {"csv": _as_csv(found), "keep": keep, "first_turn": campaign.settings.first_turn}
    form = ConfirmForm(campaign, initial=initial)
    return _preview(request, viewer, _new_map(campaign, found, keep), form)


def _new_map(campaign: Campaign, found: MapFile, keep: bool) -> NewMap:
    check_room_for_tiles(found)
    found = _added(campaign, found) if keep else found
    return NewMap(campaign, found, guess_moves(store.load_board(campaign), found.board))


def _preview(request: HttpRequest, viewer: Viewer, new: NewMap, form: ConfirmForm) -> HttpResponse:
    context = {"form": form, **new.shown()}
    return page(request, viewer, "maps/preview.html", context, 422 if form.errors else 200)


@transaction.atomic
def _confirm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    journal.lock(campaign)
    check_not_started(campaign)
    form = ConfirmForm(campaign, request.POST)
    found = _read(campaign, request.POST["csv"].encode())
    valid = form.is_valid()
    new = _new_map(campaign, found, form.cleaned_data["keep"])
    if not valid:
        return _preview(request, viewer, new, form)
    new.save(viewer.actor, "The map was imported from a file.", form.cleaned_data["first_turn"])
    if found.new_tiles:
        messages.success(request, "The map is imported. Now say what each new tile does.")
        return redirect("tiles", campaign.slug)
    messages.success(request, "The map is imported. Start the campaign when everyone has an army.")
    return redirect("setup", campaign.slug)


def _current(campaign: Campaign) -> MapFile:
    board, names = store.load_board(campaign), owner_names(armies_of(campaign))
    return MapFile(board, {hex.id: names[hex.owner] for hex in board.hexes.values() if hex.owner})


def _added(campaign: Campaign, found: MapFile) -> MapFile:
    """The campaign's map with the file's worlds added. Each replaces any world with its code."""
    now = _current(campaign)
    board = Board((now.board.worlds | found.board.worlds).values(), found.board.tiles)
    if len(board.hexes) > MAX_HEXES or len(board.worlds) > MAX_WORLDS:
        raise BadFile(f"Together that is more than {MAX_HEXES:,} hexes or {MAX_WORLDS} worlds.")
    _check_world_names(board)
    replaced = [w.name for code, w in now.board.worlds.items() if code in found.board.worlds]
    notes = [f"The file has the same code as {listed(replaced)}, which it replaces."]
    kept = {id: o for id, o in now.owners.items() if id.split("-")[0] not in found.board.worlds}
    notes = found.notes + (notes if replaced else [])
    return MapFile(board, kept | found.owners, notes, found.new_tiles)


def _check_world_names(board: Board) -> None:
    """The editor could not save a map with two worlds of one name, nor could its CSV be read."""
    firsts: dict[str, World] = {}
    for world in board.worlds.values():
        if (first := firsts.setdefault(fold(world.name) or world.name, world)) is not world:
            raise BadFile(
                f"{quoted(first.name)} already has the code {first.code}, not {world.code}. Give "
                "the file’s world another name, or the same code to replace that world."
            )
