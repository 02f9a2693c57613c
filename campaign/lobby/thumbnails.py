"""A small picture of the map for the home page and the invite, drawn once for each entry."""

from hashlib import sha256
from io import BytesIO
from threading import Lock

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe
from PIL import Image, ImageChops, ImageOps

from campaign.chronicle.maps import draw_now
from campaign.journal import store
from campaign.maps.drawing.cache import kept_picture, thumbnail_key
from campaign.maps.drawing.pictures import as_png
from campaign.maps.drawing.pieces import SPACE
from campaign.models import Campaign
from campaign.web.access import Viewer, for_readers

from .invites import campaign_of

SIZE, MARGIN = (1000, 625), 12

_drawing = Lock()


@require_safe
@for_readers
def for_a_reader(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _thumbnail(request, viewer.campaign)


@require_safe
def for_the_invited(request: HttpRequest, token: str) -> HttpResponse:
    if campaign := campaign_of(token):
        return _thumbnail(request, campaign)
    raise Http404


def _thumbnail(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    etag = _etag(campaign)
    response = get_conditional_response(request, etag) or HttpResponse(
        _kept(campaign, etag), content_type="image/webp"
    )
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response


def _etag(campaign: Campaign) -> str:
    """The time is in it because a restored backup gives out the same entry numbers again."""
    when = campaign.entries.filter(number=campaign.last_entry).values_list("at").first()
    moment = campaign.edition, campaign.last_entry, when
    return f'"{sha256(repr(moment).encode()).hexdigest()[:32]}"'


def _kept(campaign: Campaign, etag: str) -> bytes:
    return kept_picture(thumbnail_key(campaign.pk), etag, _drawing, lambda: _drawn(campaign))


def _drawn(campaign: Campaign) -> bytes:
    drawing = draw_now(campaign, store.load_board(campaign), list(campaign.armies.all()))
    picture = Image.open(BytesIO(as_png(drawing, width=SIZE[0]))).convert("RGB")
    _fitted(picture).save(out := BytesIO(), "WEBP", quality=80)
    return out.getvalue()


def _fitted(picture: Image.Image) -> Image.Image:
    """Every thumbnail has one shape, which the map's own sea or space fills out."""
    empty = Image.new("RGB", picture.size, SPACE)
    picture = picture.crop(ImageChops.difference(picture, empty).getbbox())
    picture = ImageOps.crop(picture, 1)  # its edge is blended with the frame
    # At the top, a club's own picture has its grey border. Its name is below, on open ground.
    ground = picture.getpixel((0, picture.height - 1))
    assert isinstance(ground, tuple)
    inner = ImageOps.pad(picture, (SIZE[0] - 2 * MARGIN, SIZE[1] - 2 * MARGIN), color=ground)
    return ImageOps.expand(inner, MARGIN, ground)
