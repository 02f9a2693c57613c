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
from campaign.web.access import Viewer, for_members, page

from .access import check_may_change, owner_at
from .enlisting import enlist
from .files import ArmyList, Listed
from .import_forms import ListForm, PreviewForm
from .owners import Key, Owner

_SALT = "roster-import"


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def import_list(request: HttpRequest, viewer: Viewer, key: Key) -> HttpResponse:
    owner = owner_at(viewer, key)
    check_may_change(viewer, owner)
    if "list" in request.POST:
        return _confirm(request, viewer, owner)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        preview = PreviewForm(form.found, viewer.campaign)
        return _preview(request, viewer, owner, preview, form.cleaned_data["text"])
    context = {"owner": owner, "form": form}
    return page(request, viewer, "rosters/import.html", context, 422 if form.errors else 200)


def _preview(
    request: HttpRequest, viewer: Viewer, owner: Owner, form: PreviewForm, pasted: str
) -> HttpResponse:
    """Shows the preview. The list is kept in a hidden field, so the file is never stored."""
    carried = asdict(form.found) | {"ever_had": owner.units.count(), "pasted": pasted}
    context = {
        "owner": owner,
        "form": form,
        "again": ListForm(initial={"text": pasted}) if pasted.strip() else None,
        "list": signing.dumps(carried, salt=_SALT, compress=True),
        "has_units": owner.units.filter(removed=False).exists(),
    }
    return page(request, viewer, "rosters/preview.html", context, 422 if form.errors else 200)


def _confirm(request: HttpRequest, viewer: Viewer, owner: Owner) -> HttpResponse:
    try:
        carried: dict[str, Any] = signing.loads(request.POST["list"], salt=_SALT)
    except signing.BadSignature as error:
        raise BadRequest("The form was not one of this page's.") from error
    listed = [Listed(**unit) for unit in carried["units"]]
    found = ArmyList(listed, carried["other_points"], carried["notes"])
    form = PreviewForm(found, viewer.campaign, request.POST)
    pasted = carried.get("pasted", "")
    if not form.is_valid():
        return _preview(request, viewer, owner, form, pasted)
    units = form.units(owner.army)
    try:
        with transaction.atomic():
            journal.lock(viewer.campaign)
            if owner.units.count() != carried["ever_had"]:
                raise Refused(
                    "roster-changed",
                    "Units were just added to this roster, perhaps these same units. "
                    "Check the roster before you import them.",
                )
            if form.cleaned_data["replace"]:
                owner.units.update(removed=True)
            enlist(owner, units)
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return _preview(request, viewer, owner, form, pasted)
    points = sum(unit.points for unit in units)
    messages.success(request, f"Imported {plural(len(units), 'unit')}, worth {points:,} points.")
    return redirect(owner)
