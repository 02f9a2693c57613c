from typing import Any

from django import template

from campaign.sheets.status import status
from campaign.web.access import Viewer

register = template.Library()


@register.inclusion_tag("sheets/status.html")
def sheets_status(viewer: Viewer) -> dict[str, Any]:
    """For the map's panel, while order sheets are being collected."""
    return status(viewer) | {"viewer": viewer, "campaign": viewer.campaign}
