"""An army's standing orders, and going away (3.7)."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.engine import Refused
from campaign.engine.away import SetAway
from campaign.lobby.army_page import their_army
from campaign.models import Army
from campaign.web.access import Viewer, for_members, page
from campaign.web.posted import seen


class OrdersForm(forms.Form):
    wished_position = forms.ChoiceField(
        label="My place in the turn order",
        required=False,
        choices=[
            ("", "Ask me"),
            (Army.Wish.EARLIEST, "Earliest position"),
            (Army.Wish.LATEST, "Latest position"),
        ],
        widget=forms.RadioSelect({"class": "choices"}),
    )
    automatic_takeovers = forms.BooleanField(
        label="Take my takeovers for me",
        required=False,
        help_text="The autopilot picks them, your fortifications and warp storms, and a hex to "
        "start again from. None of these starts a battle.",
    )
    no_moves = forms.BooleanField(
        label="No spaceport moves", required=False, help_text="Webway moves are declined too."
    )
    autopilot = forms.BooleanField(
        label="The autopilot takes all my other map decisions",
        required=False,
        help_text="It declares attacks too, which you then have to play.",
    )


@for_members
def orders(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign, army = viewer.campaign, their_army(viewer, number)
    given = {name: getattr(army, name) for name in OrdersForm.base_fields}
    form = OrdersForm(request.POST if request.method == "POST" else None, initial=given)
    if form.is_valid():
        if form.has_changed():
            note = f"{army.name} has new standing orders."
            with journal.editing(campaign, viewer.actor, note, open_to=army, about=[number]):
                campaign.armies.filter(pk=army.pk).update(**form.cleaned_data)
        messages.success(request, "The standing orders are saved, and hold from now.")
        return redirect("orders", campaign.slug, number)
    context = {"army": army, "form": form}
    return page(
        request, viewer, "deadlines/standing_orders.html", context, 422 if form.errors else 200
    )


@require_POST
@for_members
def set_away(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army, away = their_army(viewer, number), request.POST.get("to") == "away"
    try:
        journal.perform(viewer.campaign, viewer.actor, SetAway(number, away), seen=seen(request))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, f"{army.name} is {'away' if away else 'back'}.")
    return redirect("orders", viewer.campaign.slug, number)
