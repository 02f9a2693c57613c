"""The map as it is and as it was: the time-lapse, and the files for printing and posting."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from hashlib import sha256
from threading import Lock
from typing import cast

from django.core.cache.backends.locmem import LocMemCache
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.safestring import SafeString

from campaign.engine.state.attack import OPEN
from campaign.engine.state.board import Board
from campaign.engine.words import plural
from campaign.journal import store
from campaign.maps.drawing.cache import kept_picture
from campaign.maps.drawing.changes import draw_changes
from campaign.maps.drawing.pictures import FONT_FILES, as_png, as_svg, framed
from campaign.maps.drawing.svg import draw
from campaign.models import Army, Campaign, Entry
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .chapters import chapter_name
from .timeline import timeline

_drawing_a_png = Lock()
_small_maps = LocMemCache("small maps", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 60}})


def draw_now(campaign: Campaign, board: Board, armies: list[Army]) -> SafeString:
    attacks = campaign.attacks.filter(stage__in=OPEN, undone=False)
    return draw(
        board,
        armies,
        title=f"The map of {campaign.name}",
        confirmed_at=campaign.settings.confirmed_at,
        contested=set(attacks.values_list("hex", flat=True)),
    )


def draw_then(
    campaign: Campaign,
    armies: list[Army],
    entry: int,
    ringed: Collection[str] = (),
    lit: Collection[str] = (),
) -> SafeString:
    past, board = timeline(campaign), store.load_board(campaign)
    past.restore(board, entry)
    return draw(
        board,
        armies,
        title=f"The map of {campaign.name} after entry {entry}",
        confirmed_at=campaign.settings.confirmed_at,
        contested=past.contested(entry),
        picked=ringed,
        lit=lit or None,
    )


def draw_change(campaign: Campaign, armies: list[Army], after: int, last: int) -> SafeString:
    """The map as entry `last` left it, showing what changed hands since the entry `after`."""
    past = timeline(campaign)
    changed = past.changed(last, since=after)
    title = f"The map, with the {plural(len(changed), 'hex')} that changed hands highlighted"
    return _highlighted(campaign, armies, past.owners(last), changed, title, None)


def draw_hex(campaign: Campaign, armies: list[Army], hex: str) -> SafeString:
    """The hex's world as it is now, showing where the hex is."""
    owners = timeline(campaign).owners(campaign.last_entry)
    world = hex.rpartition("-")[0]
    return _highlighted(campaign, armies, owners, [hex], f"Where {hex} is on the map", world)


def _highlighted(
    campaign: Campaign,
    armies: list[Army],
    owners: dict[str, int | None],
    hexes: list[str],
    title: str,
    world: str | None,
) -> SafeString:
    """Drawn once for all readers, and again only when something in the picture changes."""
    colours = [(army.number, army.colour) for army in armies]
    made_from = repr((campaign.pk, campaign.edition, colours, owners, hexes, title, world))

    def drawn() -> SafeString:
        board = store.load_board(campaign)
        for id, hex in board.hexes.items():
            hex.owner = owners.get(id)
        return draw_changes(board, armies, hexes, title=title, world=world)

    return cast(SafeString, _small_maps.get_or_set(sha256(made_from.encode()).hexdigest(), drawn))


def _moment(campaign: Campaign, number: int) -> Entry:
    if not campaign.started or not timeline(campaign).first <= number <= campaign.last_entry:
        raise Http404
    return campaign.entries.defer("created", "changes").get(number=number)


@for_readers
def timelapse(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.started and number is None:
        return page(request, viewer, "chronicle/timelapse.html")
    entry = _moment(campaign, campaign.last_entry if number is None else number)
    past, armies = timeline(campaign), list(campaign.armies.all())
    held, moments = past.held(entry.number), past.moments(campaign)
    before, after = bisect_left(moments, entry.number), bisect_right(moments, entry.number)
    changed = past.changed(entry.number, since=entry.number - 1)
    context = {
        "drawing": draw_then(campaign, armies, entry.number, ringed=changed),
        "told": sentences.tell(campaign, [entry], armies=armies)[0],
        "chapter": chapter_name(entry.turn, entry.appraisal),
        "armies": [(army, held[army.number]) for army in armies],
        "moments": moments,
        "position": after - 1,
        "earlier": moments[before - 1] if before else None,
        "later": moments[after] if after < len(moments) else None,
    }
    part = "#frame" if "frame" in request.GET else ""
    return page(request, viewer, f"chronicle/timelapse.html{part}", context)


def _heading(campaign: Campaign) -> str:
    if campaign.ended:
        return f"{campaign.name} · the final map"
    return f"{campaign.name} · turn {campaign.turn}" if campaign.turn else campaign.name


@for_readers
def map_svg(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    campaign = viewer.campaign
    armies = list(campaign.armies.all())
    if number is None:
        drawing, heading = (
            draw_now(campaign, store.load_board(campaign), armies),
            _heading(campaign),
        )
    else:
        entry = _moment(campaign, number)
        drawing = draw_then(campaign, armies, entry.number)
        heading = f"{campaign.name} · {chapter_name(entry.turn, entry.appraisal)}"
    return _file(campaign, as_svg(drawing, armies, heading), "svg", "image/svg+xml; charset=utf-8")


@for_readers
def map_png(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The map as a PNG. It is drawn again only when the picture changes, whatever is requested."""
    campaign = viewer.campaign
    armies = list(campaign.armies.all())
    picture = draw_now(campaign, store.load_board(campaign), armies), armies, _heading(campaign)
    made_from = f"{framed(*picture)}{FONT_FILES}"
    etag = f'"{sha256(made_from.encode()).hexdigest()[:32]}"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    png = kept_picture(str(campaign.pk), etag, _drawing_a_png, lambda: as_png(*picture))
    response = _file(campaign, png, "png", "image/png")
    response["ETag"] = etag
    return response


def _file(campaign: Campaign, content: str | bytes, ending: str, kind: str) -> HttpResponse:
    headers = {
        "Content-Disposition": f'inline; filename="{campaign.slug}-map.{ending}"',
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(content, content_type=kind, headers=headers)
