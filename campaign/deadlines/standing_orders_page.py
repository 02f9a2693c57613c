"""An army's standing orders, and going away (3.7)."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.html import escape
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.engine import Refused
from campaign.engine.away import SetAway
from campaign.engine.state.terms import Terms
from campaign.engine.state.uses import Uses
from campaign.engine.words import listed
from campaign.journal import store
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
    automatic_takeovers = forms.BooleanField(required=False)
    no_moves = forms.BooleanField(required=False)
    autopilot = forms.BooleanField(
        label="The autopilot takes all my other map decisions",
        required=False,
        help_text="It declares attacks too, which you then have to play.",
    )

    def __init__(self, data: QueryDict | None, army: Army, uses: Uses, terms: Terms) -> None:
        super().__init__(data, initial={name: getattr(army, name) for name in self.base_fields})
        picks = {
            "your takeovers": uses.takeovers,
            "your fortifications": uses.fortifications,
            f"your {terms.storm.plural}": uses.storms,
            "a hex to start again from": True,
        }
        free, moves = self.fields["automatic_takeovers"], self.fields["no_moves"]
        free.label = f"Take my {'takeovers' if uses.takeovers else 'free hexes'} for me"
        picked = listed(pick for pick, used in picks.items() if used)
        free.help_text = escape(f"The autopilot picks {picked}. That never starts a battle.")
        moves.label = f"No {terms.move.plural}"
        if uses.webway:
            moves.help_text = escape(terms.reword("Webway moves are declined too."))
        if army.campaign.by_nights_now:
            self.fields["autopilot"].help_text = "You still play your games and report them."
        if not uses.moves:
            del self.fields["no_moves"]
        if army.campaign.turn and not uses.new_order:
            del self.fields["wished_position"]


@for_members
def orders(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign, army = viewer.campaign, their_army(viewer, number)
    data = request.POST if request.method == "POST" else None
    form = OrdersForm(data, army, store.load_uses(campaign), campaign.terms)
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
