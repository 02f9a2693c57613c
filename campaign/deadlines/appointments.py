"""When and where a battle will be played. Only members see it, as the place may be a home."""

from datetime import datetime, timedelta

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign import journal
from campaign.engine.state.attack import Stage
from campaign.journal import recipients
from campaign.models import Appointment, Attack
from campaign.web.access import Viewer, for_members, page

from .calendar import as_ics


class AppointmentForm(forms.ModelForm[Appointment]):
    class Meta:
        model = Appointment
        fields = ["at", "place"]
        widgets = {"at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}

    def clean(self) -> None:
        super().clean()
        if self.has_error("at", "ambiguous_timezone"):
            del self.errors["at"]
            self.add_error("at", "The clocks change in that hour. Pick another time.")

    def clean_at(self) -> datetime:
        at: datetime = self.cleaned_data["at"]
        now = timezone.now()
        if not now - timedelta(days=1) < at < now + timedelta(days=366):
            raise forms.ValidationError("Pick a time between today and a year from now.")
        return at


def is_side(viewer: Viewer, battle: Attack) -> bool:
    return viewer.plays_for(battle, battle.attacker) or viewer.plays_for(battle, battle.defender)


def is_unplayed(battle: Attack) -> bool:
    return battle.stage == Stage.DECLARED and not battle.undone


@for_members
def arrange(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    battle = get_object_or_404(viewer.campaign.attacks, number=number)
    if not is_side(viewer, battle):
        raise PermissionDenied("Only the two sides and the GM arrange a battle.")
    if not is_unplayed(battle):
        messages.info(request, "This battle is no longer to be played.")
        return redirect(battle)
    if request.method != "POST":
        form = AppointmentForm(instance=_appointment(battle))
        return page(request, viewer, "deadlines/appointment.html", {"battle": battle, "form": form})
    with transaction.atomic():
        journal.lock(viewer.campaign)  # Both sides may save at once.
        appointment = _appointment(battle)
        if "call-off" in request.POST:
            if appointment.pk:
                recipients.arranged(appointment, viewer.actor)
                appointment.delete()
            return redirect(battle)
        form = AppointmentForm(request.POST, instance=appointment)
        if form.is_valid():
            if form.has_changed():
                appointment.noted = timezone.now()
                recipients.arranged(form.save(), viewer.actor)
            return redirect(battle)
    return page(
        request, viewer, "deadlines/appointment.html", {"battle": battle, "form": form}, 422
    )


def _appointment(battle: Attack) -> Appointment:
    return Appointment.objects.filter(attack=battle).first() or Appointment(attack=battle)


@require_safe
@for_members
def ics(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    appointment = get_object_or_404(Appointment, attack__campaign=campaign, attack__number=number)
    url = request.build_absolute_uri(appointment.attack.get_absolute_url())
    name = f"{campaign.slug}-battle-{number}.ics"
    return HttpResponse(
        as_ics(appointment, url),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
