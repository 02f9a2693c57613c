"""The GM's page for a world's picture and grid, and the picture itself."""

from itertools import islice

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal
from campaign.engine.state.board import place_name
from campaign.engine.state.tiles import PLAIN_SLUG
from campaign.engine.words import plural
from campaign.journal import store
from campaign.maps.drawing import placing
from campaign.maps.drawing.svg import draw
from campaign.maps.files.rows import MAX_HEXES
from campaign.models import Campaign, Hex, World, WorldPicture
from campaign.web.access import Viewer, for_gms, for_readers, page
from campaign.web.files import stored
from campaign.web.files.pictures import check_bytes

from . import keeping
from .forms import GridForm, UploadForm


@require_safe
@for_readers
def picture_file(request: HttpRequest, viewer: Viewer, token: str) -> FileResponse:
    row = get_object_or_404(
        WorldPicture, world__campaign=viewer.campaign, image=WorldPicture.file_name(token)
    )
    return stored.served(row.image)


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def picture_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    world = _world(campaign, request.GET.get("world"))
    row = _picture_of(world)
    asked = request.POST.get("do")
    upload = UploadForm(request.POST, request.FILES) if asked == "upload" else UploadForm()
    grid = GridForm(
        request.POST if asked == "grid" else None,
        initial={"shape": "flat" if world.flat_topped else "pointy"}
        | {name: getattr(row, name, None) for name in WorldPicture.PLACING},
        has_picture=row is not None,
        started=campaign.started,
    )
    done = ""
    if asked == "remove":
        done = _remove(viewer, world.code) if row else f"{world.name} has no picture."
    elif upload.is_valid():
        file = upload.cleaned_data["picture"]
        try:
            done = _upload(viewer, world.code, file)
        except ValidationError as error:
            upload.add_error("picture", f"{file.name} was not added. {error.messages[0]}")
    elif grid.is_valid():
        try:
            done = _save_grid(viewer, world.code, grid)
        except ValidationError as error:
            grid.add_error("cover", error)
    if done:
        messages.success(request, done)
        if request.POST.get("then") == "paint":
            return redirect(f"{reverse('map-editor', args=[campaign.slug])}#{world.code}")
        return redirect(f"{reverse('map-picture', args=[campaign.slug])}?world={world.code}")
    board = store.load_board(campaign)
    context = {
        "world": world,
        "worlds": board.worlds.values(),
        "picture": row,
        "places": [(hex.row, hex.column) for hex in board.worlds[world.code].hexes],
        "drawing": None if row else draw(board, title=world.name, world=world.code),
        "upload": upload,
        "grid": grid,
        "most_hexes": MAX_HEXES,
    }
    status = 422 if request.method == "POST" else 200
    return page(request, viewer, "maps/picture.html", context, status)


def _world(campaign: Campaign, code: str | None) -> World:
    """The world with that code, or the first. Ask again under the lock: a save replaces rows."""
    worlds = {world.code: world for world in campaign.worlds.all()}
    if world := worlds.get(code or next(iter(worlds), "")):
        return world
    raise Http404


def _picture_of(world: World) -> WorldPicture | None:
    return getattr(world, "picture", None)


def _upload(viewer: Viewer, code: str, file: UploadedFile) -> str:
    campaign = viewer.campaign
    check_bytes(file.size or 0)
    new = keeping.filed(file.read())  # before the lock, since reading a picture is slow
    try:
        with journal.editing(campaign, viewer.actor) as entry:
            world = _world(campaign, code)
            others = WorldPicture.objects.filter(world__campaign=campaign).exclude(world=world)
            if others.count() >= keeping.MOST_IN_A_CAMPAIGN:
                raise ValidationError(
                    f"A map holds {keeping.MOST_IN_A_CAMPAIGN} pictures. Remove another first."
                )
            old = _picture_of(world)
            new.world = world
            if old and abs(old.picture.aspect / new.picture.aspect - 1) < 0.01:
                keeping.place(new, old.picture)
                advice = "The grid is where it was."
            else:
                drawn = store.load_board(campaign).worlds[code]
                keeping.place(new, placing.fitted(new.picture, drawn))
                advice = "Now drag the grid into place."
            if old:
                stored.remove(old)
            new.save()
            entry.note = f"{world.name} was given a new picture."
    except BaseException:
        stored.discard(new)
        raise
    return f"The picture is added. {advice}"


def _remove(viewer: Viewer, code: str) -> str:
    with journal.editing(viewer.campaign, viewer.actor) as entry:
        world = _world(viewer.campaign, code)
        if row := _picture_of(world):
            stored.remove(row)
        entry.note = f"The picture of {world.name} was removed."
    return "The picture is removed."


def _save_grid(viewer: Viewer, code: str, form: GridForm) -> str:
    campaign, values, added = viewer.campaign, form.cleaned_data, 0
    with journal.editing(campaign, viewer.actor) as entry:
        world = _world(campaign, code)
        world.flat_topped = values["shape"] == "flat"
        world.save(update_fields=["flat_topped"])
        if row := _picture_of(world):
            for field in form.numbers:
                setattr(row, field.name, values[field.name])
            row.save()
            if values.get("cover") and not campaign.started:
                added = _cover(campaign, world, row)
        entry.note = f"The grid of {world.name} was changed."
    return "The grid is saved." + (f" The world has {plural(added, 'hex')} more." if added else "")


def _cover(campaign: Campaign, world: World, picture: WorldPicture) -> int:
    """Adds a plain hex at each empty place on the picture, and says how many."""
    taken = set(world.hexes.values_list("row", "column"))
    room = MAX_HEXES - campaign.hexes.count()
    places = placing.places_on(picture.picture, world.flat_topped)
    empty = list(islice((place for place in places if place not in taken), room + 1))
    if len(empty) > room:
        raise ValidationError(
            f"That would give the map more than {MAX_HEXES:,} hexes. Make the hexes larger."
        )
    points = store.load_tiles(campaign)[PLAIN_SLUG].points
    Hex.objects.bulk_create(
        Hex(
            campaign=campaign,
            world=world,
            code=f"{world.code}-{place_name(row, column)}",
            row=row,
            column=column,
            tile=PLAIN_SLUG,
            points=points,
        )
        for row, column in empty
    )
    return len(empty)
