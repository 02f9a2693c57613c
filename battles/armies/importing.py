"""Importing an army list: the file, then a preview that asks for the roles it could not map."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.models import Unit
from campaign import journal
from campaign.engine import Refused
from campaign.engine.factions import Role, Species
from campaign.engine.words import plural
from campaign.models import Player
from campaign.models.fields import choices
from campaign.views.access import Viewer, for_members, page

from .access import check_acts_for, seat_of
from .enlisting import enlist
from .files import MAX_BYTES, ArmyList, BadFile, Listed, read_army_list

LEAVE_OUT = "leave-out"
_SALT = "roster-import"
_SPECIES_BY_NAME = {
    Species.NOB: r"nob[zs]?\b",
    Species.KROOT: r"\bkroot",
    Species.HUMAN: r"\bcultist",
}


class FileForm(forms.Form):
    file = forms.FileField(
        label="Your army list",
        help_text="BattleScribe (.ros, .rosz), New Recruit (.json) or a spreadsheet (CSV, .xlsx).",
    )


class PreviewForm(forms.Form):
    replace = forms.BooleanField(
        label="Remove the units that are in the army now",
        help_text="Their XP goes with them: an imported unit starts with none.",
        required=False,
    )

    def __init__(self, found: ArmyList, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.found = found
        roles = [("", "Choose a role"), *choices(Role), (LEAVE_OUT, "Leave it out")]
        for place, unit in enumerate(found.units):
            self.fields[f"role-{place}"] = forms.ChoiceField(
                label=unit.name,
                choices=roles,
                initial=unit.role,
                error_messages={"required": "Choose its role, or leave it out."},
            )

    def rows(self) -> list[tuple[Listed, forms.BoundField]]:
        return [(unit, self[f"role-{place}"]) for place, unit in enumerate(self.found.units)]

    def unmapped(self) -> int:
        return sum(not field.value() for _, field in self.rows())

    def units(self, seat: Player) -> list[Unit]:
        return [
            Unit(
                name=u.name,
                role=role,
                full_strength=u.models,
                points=u.points,
                species=_species(u, seat),
            )
            for u, field in self.rows()
            if (role := self.cleaned_data[field.name]) != LEAVE_OUT
        ]


def _species(unit: Listed, seat: Player) -> str:
    """In a name like “Boyz with Nob”, the first part is most of the unit."""
    name = re.split(r"\bwith\b|\bw/|[+(]", unit.name.lower())[0]
    named = (species for species, words in _SPECIES_BY_NAME.items() if re.search(words, name))
    return unit.species or next(named, seat.faction.species)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def import_list(request: HttpRequest, viewer: Viewer, player: int) -> HttpResponse:
    seat = seat_of(viewer, player)
    check_acts_for(viewer, seat)
    if "list" in request.POST:
        return _confirm(request, viewer, seat)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        try:
            found = read_army_list(form.cleaned_data["file"].read(MAX_BYTES + 1))
        except BadFile as error:
            form.add_error("file", forms.ValidationError(error.problems))
        else:
            return _preview(request, viewer, seat, PreviewForm(found))
    context = {"seat": seat, "form": form}
    return page(request, viewer, "armies/import.html", context, 422 if form.errors else 200)


def _preview(request: HttpRequest, viewer: Viewer, seat: Player, form: PreviewForm) -> HttpResponse:
    """The list travels in the page, so nothing of the file is stored."""
    carried = asdict(form.found) | {"ever_had": seat.units.count()}
    context = {
        "seat": seat,
        "form": form,
        "list": signing.dumps(carried, salt=_SALT, compress=True),
        "has_units": seat.units.filter(removed=False).exists(),
    }
    return page(request, viewer, "armies/preview.html", context, 422 if form.errors else 200)


def _confirm(request: HttpRequest, viewer: Viewer, seat: Player) -> HttpResponse:
    try:
        carried: dict[str, Any] = signing.loads(request.POST["list"], salt=_SALT)
    except signing.BadSignature as error:
        raise BadRequest("The form was not one of this page's.") from error
    listed = [Listed(**unit) for unit in carried["units"]]
    form = PreviewForm(ArmyList(listed, carried["other_points"], carried["notes"]), request.POST)
    if not form.is_valid():
        return _preview(request, viewer, seat, form)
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
        return _preview(request, viewer, seat, form)
    points = sum(unit.points for unit in units)
    messages.success(request, f"Imported {plural(len(units), 'unit')}, worth {points:,} points.")
    return redirect("roster", viewer.campaign.slug, seat.number)
