"""Importing an army list: the pasted text or the file, then a preview to correct."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine import Refused
from campaign.engine.words import plural
from campaign.models import Player
from campaign.web.access import Viewer, for_members, page

from .access import check_acts_for, seat_of
from .enlisting import enlist
from .files import ArmyList, Listed
from .import_forms import ListForm, PreviewForm

_SALT = "roster-import"


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def import_list(request: HttpRequest, viewer: Viewer, player: int) -> HttpResponse:
    seat = seat_of(viewer, player)
    check_acts_for(viewer, seat)
    if "list" in request.POST:
        return _confirm(request, viewer, seat)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        return _preview(request, viewer, seat, PreviewForm(form.found), form.cleaned_data["text"])
    context = {"seat": seat, "form": form}
    return page(request, viewer, "rosters/import.html", context, 422 if form.errors else 200)


def _preview(
    request: HttpRequest, viewer: Viewer, seat: Player, form: PreviewForm, pasted: str
) -> HttpResponse:
    """The list travels in the page, so nothing of the file is stored."""
    carried = asdict(form.found) | {"ever_had": seat.units.count(), "pasted": pasted}
    context = {
        "seat": seat,
        "form": form,
        "again": ListForm(initial={"text": pasted}) if pasted.strip() else None,
        "list": signing.dumps(carried, salt=_SALT, compress=True),
        "has_units": seat.units.filter(removed=False).exists(),
    }
    return page(request, viewer, "rosters/preview.html", context, 422 if form.errors else 200)


def _confirm(request: HttpRequest, viewer: Viewer, seat: Player) -> HttpResponse:
    try:
        carried: dict[str, Any] = signing.loads(request.POST["list"], salt=_SALT)
    except signing.BadSignature as error:
        raise BadRequest("The form was not one of this page's.") from error
    listed = [Listed(**unit) for unit in carried["units"]]
    form = PreviewForm(ArmyList(listed, carried["other_points"], carried["notes"]), request.POST)
    pasted = carried.get("pasted", "")
    if not form.is_valid():
        return _preview(request, viewer, seat, form, pasted)
    units = form.units(seat)
    try:
        with transaction.atomic():
            journal.lock(viewer.campaign)
            if seat.units.count() != carried["ever_had"]:
                raise Refused(
                    "", "The army has gained units, perhaps these. Check it, then resend."
                )
            if form.cleaned_data["replace"]:
                seat.units.update(removed=True)
            enlist(seat, units)
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return _preview(request, viewer, seat, form, pasted)
    points = sum(unit.points for unit in units)
    messages.success(request, f"Imported {plural(len(units), 'unit')}, worth {points:,} points.")
    return redirect("roster", viewer.campaign.slug, seat.number)
