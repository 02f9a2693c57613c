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
from campaign.engine.state.board import Board
from campaign.engine.words import listed
from campaign.journal import store
from campaign.maps.drawing.svg import DrawnArmy, draw
from campaign.maps.files import MapFile, read_map, write_map
from campaign.maps.files.preview import Preview
from campaign.maps.files.rows import MAX_HEXES, MAX_WORLDS
from campaign.maps.pictures.following import keep_looks
from campaign.maps.relocation import guess_moves
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page
from campaign.web.files.raw import MAX_BYTES, BadFile

from .armies import ArmyPlan
from .owners import armies_of, known_owners, owner_names
from .replacement import replace_map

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
    context = {"form": form, "problems": problems, **LIMITS}
    return page(request, viewer, "maps/import.html", context, 422 if posted else 200)


def _upload(request: HttpRequest, viewer: Viewer, file: Any, keep: bool) -> HttpResponse:
    campaign = viewer.campaign
    found = read_map(
        file.read(MAX_BYTES + 1), file.name, known_owners(campaign), store.load_tiles(campaign)
    )
    initial = {"csv": write_map(found.board, found.owners), "keep": keep}
    form = ConfirmForm(campaign, initial=initial | {"first_turn": campaign.settings.first_turn})
    return _preview(request, viewer, _added(campaign, found) if keep else found, form)


def _preview(
    request: HttpRequest, viewer: Viewer, found: MapFile, form: ConfirmForm
) -> HttpResponse:
    campaign = viewer.campaign
    moves = guess_moves(store.load_board(campaign), found.board)
    keep_looks(moves)
    plan = ArmyPlan(campaign, found.owners, moves)
    factions = store.load_factions(campaign)
    moved = {slug: moves.faction(faction) for slug, faction in factions.items()}
    preview = Preview(found, moved, campaign.settings)
    holdings = [(held, plan.by_owner[held.owner]) for held in preview.holdings]
    changes = [*plan.changes(), *moves.losses(factions.values())]
    if not holdings and campaign.settings.first_turn != 1:
        changes.append(
            f"Play will start at turn 1, and not at turn {campaign.settings.first_turn}."
        )
    for army, name in plan.renamed.items():
        army.name = name  # for the preview, and not saved
    armies = [DrawnArmy(held.army.number, army.name, army.colour) for held, army in holdings]
    context = {
        "form": form,
        "preview": preview,
        "holdings": holdings,
        "changes": changes,
        "misfits": preview.misfits,
        "drawing": draw(found.board, armies, confirmed_at=campaign.settings.confirmed_at),
    }
    return page(request, viewer, "maps/preview.html", context, 422 if form.errors else 200)


@transaction.atomic
def _confirm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    journal.lock(campaign)
    if campaign.started:
        raise Refused(
            "already-started", "The campaign has started, so its map can no longer be replaced."
        )
    form = ConfirmForm(campaign, request.POST)
    found = read_map(
        request.POST["csv"].encode(), "map.csv", known_owners(campaign), store.load_tiles(campaign)
    )
    valid = form.is_valid()
    if form.cleaned_data["keep"]:
        found = _added(campaign, found)
    if not valid:
        return _preview(request, viewer, found, form)
    moves = guess_moves(store.load_board(campaign), found.board)
    numbers = ArmyPlan(campaign, found.owners, moves).carry_out(viewer.actor)
    for hex in found.board.hexes.values():
        hex.owner = numbers.get(found.owners.get(hex.id, ""))
    with journal.editing(campaign, viewer.actor, "The map was imported from a file."):
        replace_map(campaign, moves)
        campaign.change_settings(first_turn=form.cleaned_data["first_turn"])
    messages.success(request, "The map is imported. Start the campaign when everyone has a seat.")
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
    replaced = [w.name for code, w in now.board.worlds.items() if code in found.board.worlds]
    notes = [f"The file has the same code as {listed(replaced)}, which it replaces."]
    kept = {id: o for id, o in now.owners.items() if id.split("-")[0] not in found.board.worlds}
    return MapFile(board, kept | found.owners, found.notes + (notes if replaced else []))
