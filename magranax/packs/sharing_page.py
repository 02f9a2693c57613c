"""The GM's page that says what a pack holds, and the file itself."""

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import WorldPicture
from campaign.web.access import Viewer, for_gms, page
from magranax.export.views import zip_download

from .files import write_pack


@for_gms
@require_safe
def about(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pictures = WorldPicture.objects.filter(world__campaign=viewer.campaign).count()
    return page(request, viewer, "packs/share.html", {"pictures": pictures})


@for_gms
@require_safe
def download(request: HttpRequest, viewer: Viewer) -> FileResponse:
    return zip_download(viewer.campaign, write_pack, "pack")
