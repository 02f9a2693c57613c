"""What a browser needs to install the site, and to show it with no connection."""

import json
from functools import cache

import resvg_py
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from . import saved_pages, static_files

BACKGROUND = "#080a10"
ICON_SIZES = (180, 192, 512)  # The first is for an iPhone.


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": reverse("app-icon", args=[size]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Magranax",
        "short_name": "Magranax",
        "description": "Your wargaming club’s map campaign",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=24 * 3600)
def icon(request: HttpRequest, size: int) -> HttpResponse:
    if size not in ICON_SIZES:
        raise Http404
    return HttpResponse(_drawn(size), content_type="image/png")


@cache
def _drawn(size: int) -> bytes:
    drawing = (settings.STATIC_DIR / "app-icon.svg").read_text()
    return bytes(
        resvg_py.svg_to_bytes(svg_string=drawing, width=size, height=size, skip_system_fonts=True)
    )


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker must come from the site's root. This text changes with each upgrade."""
    site = {
        "static": settings.STATIC_URL,
        "files": [static(name) for name in static_files.names(settings.STATIC_DIR)],
        "offlinePage": reverse("offline"),
        "tracker": reverse("odds-tracker"),
        "icon": reverse("app-icon", args=[192]),
    }
    parts = [static(f"js/app/worker/{part}.js") for part in ("offline", "push")]
    script = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(parts)});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@never_cache
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the phone keeps this page whoever is signed in."""
    return HttpResponse(render_to_string("app/offline.html"))


@require_safe
@never_cache
def pages_to_save(request: HttpRequest) -> HttpResponse:
    user = request.user.pk
    last_map = request.GET.get("map", "").replace("\0", "")
    return JsonResponse({"user": user, "pages": saved_pages.wanted(user, last_map) if user else []})
