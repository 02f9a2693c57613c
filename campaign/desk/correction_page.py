"""The page for one correction."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse

from campaign import journal
from campaign.journal import store
from campaign.web.access import Viewer, for_gms
from campaign.web.posted import seen

from .correction_forms import CORRECTIONS
from .rulings import ask, done, refusal_on


@for_gms
def correct(request: HttpRequest, viewer: Viewer, what: str) -> HttpResponse:
    if what not in CORRECTIONS:
        raise Http404
    campaign = viewer.campaign
    with transaction.atomic():
        if request.method == "POST":
            journal.lock(campaign)  # "Leave as it is" must mean as it is now.
        form = CORRECTIONS[what](request, store.load(campaign))
        if form.is_valid():
            with refusal_on(form):
                command, reason = form.command(form.cleaned_data), form.cleaned_data["reason"]
                entry = journal.perform(
                    campaign, viewer.actor, command, seen=seen(request), reason=reason
                )
                return done(request, viewer, entry)
    return ask(request, viewer, form, **form.page(campaign))
