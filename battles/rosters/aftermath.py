"""After a battle: each unit's models left, and the events that only its player knows (10.2)."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from battles.models import BattleRoster, Fielding
from campaign import journal
from campaign.web.access import Viewer, for_members, page

from .access import check_may_change
from .battle_roster_pages import muster_at, not_playing, place_at
from .experience import Event, tickable
from .muster import Muster
from .owners import Key


class UnitAfterForm(forms.Form):
    fled = forms.BooleanField(required=False)

    def __init__(self, fielding: Fielding, data: QueryDict | None) -> None:
        initial = {
            "left": fielding.fielded - fielding.lost,
            "fled": fielding.fled,
            "ticked": fielding.ticked.split(),
        }
        super().__init__(data, initial=initial, prefix=str(fielding.unit.number))
        self.fielding = fielding
        self.fields["left"] = forms.IntegerField(
            min_value=0,
            max_value=fielding.fielded,
            widget=forms.NumberInput({"inputmode": "numeric"}),
            error_messages={"max_value": "This unit started the game with only %(limit_value)s."},
        )
        self.fields["ticked"] = forms.MultipleChoiceField(
            required=False, choices=[(e.slug, e.name) for e in tickable(fielding.full_strength)]
        )

    def events(self) -> list[tuple[Event, bool]]:
        ticked = self["ticked"].value() or []
        return [(event, event.slug in ticked) for event in tickable(self.fielding.full_strength)]


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def aftermath(request: HttpRequest, viewer: Viewer, number: int, key: Key) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    with transaction.atomic():
        if data is not None:
            journal.lock(viewer.campaign)
        muster = muster_at(viewer, number)
        if not (place := place_at(muster, key)):
            return not_playing(request, muster, key)
        check_may_change(viewer, place.owner)
        if not place.roster:
            messages.info(request, "Hand in the battle roster first.")
            return redirect(muster.row)
        units = [UnitAfterForm(each, data) for each in place.fieldings]
        if data is not None and all(form.is_valid() for form in units):
            _save(place.roster, units)
            messages.success(request, f"Losses and XP are saved. {_when_they_count(muster)}")
            return redirect(muster.row)
    context = {"place": place, "battle": muster.row, "units": units, "failed": data is not None}
    return page(request, viewer, "rosters/aftermath.html", context, 200 if data is None else 422)


def _when_they_count(muster: Muster) -> str:
    if muster.void:
        return "They do not count, because this battle was voided or undone."
    return "" if muster.stands else "They count once the result is accepted."


def _save(roster: BattleRoster, units: list[UnitAfterForm]) -> None:
    for form in units:
        each, given = form.fielding, form.cleaned_data
        each.left, each.fled = given["left"], given["fled"]
        each.ticked = " ".join(event.slug for event, ticked in form.events() if ticked)
    Fielding.objects.bulk_update([form.fielding for form in units], ["left", "fled", "ticked"])
    roster.losses_at = roster.losses_at or timezone.now()
    roster.save(update_fields=["losses_at"])
