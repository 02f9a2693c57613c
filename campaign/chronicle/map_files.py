"""The map as a file, for printing and posting."""

from hashlib import sha256
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from campaign.journal import store
from campaign.maps.drawing.cache import kept_picture
from campaign.maps.drawing.pictures import FONT_FILES, as_png, as_svg, framed
from campaign.models import Campaign
from campaign.web.access import Viewer, for_readers

from .chapters import chapter_name
from .maps import draw_now, draw_then
from .timelapse import entry_with_a_map

_drawing_a_png = Lock()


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
        entry = entry_with_a_map(campaign, number)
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
