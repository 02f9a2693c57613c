"""The GM's page that says what a pack holds, and the file itself."""

import tempfile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import WorldPicture
from campaign.web.access import Viewer, for_gms, page

from .files import write_pack


@for_gms
@require_safe
def about(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pictures = WorldPicture.objects.filter(world__campaign=viewer.campaign).count()
    return page(request, viewer, "packs/share.html", {"pictures": pictures})


@for_gms
@require_safe
def download(request: HttpRequest, viewer: Viewer) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_pack(viewer.campaign, file)
    file.seek(0)
    name = f"{viewer.campaign.slug}-pack.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
