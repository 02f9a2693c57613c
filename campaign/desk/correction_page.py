"""The page for one correction."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse

from campaign import journal
from campaign.engine import Refused
from campaign.journal import store
from campaign.models import Entry
from campaign.web.access import Viewer, for_gms

from .correction_forms import CORRECTIONS, Correction
from .rulings import ask, done, refusal_on, seen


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
                return done(request, viewer, _perform(viewer, form, seen(request)))
    return ask(request, viewer, form, **form.page(campaign))


def _perform(viewer: Viewer, form: Correction, last_seen: int) -> Entry:
    campaign, reason = viewer.campaign, form.cleaned_data["reason"]
    since = campaign.entries.filter(number__gt=last_seen, undone=False)
    if since.filter(member=viewer.member, note=reason).exists():
        raise Refused("repeated", "You have just done that. Send it again to do it twice.")
    command = form.command(form.cleaned_data)
    return journal.perform(campaign, viewer.actor, command, seen=last_seen, reason=reason)
