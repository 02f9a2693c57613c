"""The GM's pages that list, add, change and delete kinds of tile."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import journal
from campaign.engine.state.tiles import MAX_TILE_KINDS, PLAIN_SLUG
from campaign.engine.tile_effects import describe_effects
from campaign.journal import store
from campaign.maps.editing.brushes import Brush
from campaign.models import Campaign, TileKind
from campaign.web.access import Viewer, for_gms, page
from campaign.web.files.text import quoted

from .forms import SUGGESTED_COLOURS, TileForm
from .usage import Usage, usage_by_slug


@for_gms
@require_safe
def tile_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    usage = usage_by_slug(campaign)
    rows = [
        (Brush(kind), describe_effects(kind, campaign.settings, campaign.terms), usage[slug])
        for slug, kind in store.load_tiles(campaign).items()
    ]
    context = {"rows": rows, "is_full": len(rows) >= MAX_TILE_KINDS}
    return page(request, viewer, "tiles/list.html", context)


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def tile_form(request: HttpRequest, viewer: Viewer, tile: str | None = None) -> HttpResponse:
    if request.method != "POST":
        return _show(request, viewer, _form(request, viewer, tile))
    with transaction.atomic():
        journal.lock(viewer.campaign)
        form = _form(request, viewer, tile)
        if not form.is_valid():
            return _show(request, viewer, form)
        if not tile or form.has_changed():
            what = f"changed: {'; '.join(form.changes())}" if tile else "added"
            note = f"The tile {quoted(form.instance.name)} was {what}."
            with journal.editing(viewer.campaign, viewer.actor, note):
                form.save()
    then = "" if tile else " Paint it on the map in the editor."
    messages.success(request, f"The tile {quoted(form.instance.name)} is saved.{then}")
    return redirect("tiles", viewer.campaign.slug)


def _form(request: HttpRequest, viewer: Viewer, tile: str | None) -> TileForm:
    campaign = viewer.campaign
    posted = request.POST if request.method == "POST" else None
    if tile is None:
        return TileForm(campaign, Usage(), posted, instance=_new_tile(campaign))
    row = get_object_or_404(campaign.tile_kinds, slug=tile)
    return TileForm(campaign, usage_by_slug(campaign)[tile], posted, instance=row)


def _new_tile(campaign: Campaign) -> TileKind:
    """In the colour that the campaign has used least, so that its tiles differ on the map."""
    used = list(campaign.tile_kinds.values_list("colour", flat=True))
    colour = min(SUGGESTED_COLOURS, key=used.count)
    return TileKind(campaign=campaign, icon="castle", colour=colour, points=1000)


def _show(request: HttpRequest, viewer: Viewer, form: TileForm) -> HttpResponse:
    context = {
        "form": form,
        "saved": store.load_tiles(viewer.campaign)[form.instance.slug]
        if form.instance.pk
        else None,
        "colours": SUGGESTED_COLOURS,
    }
    return page(request, viewer, "tiles/form.html", context, 422 if form.errors else 200)


@for_gms
@require_POST
@transaction.atomic
def delete_tile(request: HttpRequest, viewer: Viewer, tile: str) -> HttpResponse:
    campaign = viewer.campaign
    journal.lock(campaign)
    row = get_object_or_404(campaign.tile_kinds, slug=tile)
    name = quoted(row.name)
    if tile == PLAIN_SLUG:
        messages.error(request, f"The tile {name} stays, because every map needs a plain kind.")
        return redirect("tile", campaign.slug, tile)
    if places := usage_by_slug(campaign)[tile].places:
        messages.error(request, f"The tile {name} is in use, so it stays. {'. '.join(places)}.")
        return redirect("tile", campaign.slug, tile)
    with journal.editing(campaign, viewer.actor, f"The tile {name} was deleted."):
        row.delete()
    messages.success(request, f"The tile {name} is deleted.")
    return redirect("tiles", campaign.slug)
