"""Starting a campaign from Magranax or from a pack, with the club's answers on top."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from campaign.lobby.campaign_forms import CampaignForm, Start
from campaign.lobby.creating import create_campaign
from campaign.lobby.new_campaign import check_may_start, figures
from campaign.models import Calendar, Campaign
from campaign.nights import dates
from campaign.web.files.raw import BadFile
from magranax.export.copying import open_for

from .files import MAX_PACK_MB, read_pack
from .pack import unpacked
from .shipped import shipped_pack


@login_required
def new(request: HttpRequest) -> HttpResponse:
    check_may_start(request)
    if "HX-Request" in request.headers:
        return render(request, "lobby/new.html#fresh-figures", figures(request.GET) | {"oob": 1})
    initial = {"time_zone": timezone.get_current_timezone_name()}
    if request.method == "POST" and "count" not in request.POST:
        form = CampaignForm(request.POST, request.FILES, initial=initial)
    else:  # Without scripts, a button asks for the figures.
        form = CampaignForm(initial=initial | request.POST.dict())
    if form.is_valid():
        try:
            return redirect("setup", _create(form, request.user).slug)
        except BadFile as error:
            form.add_error("pack", f"{error} No campaign was made.")
    context = figures(request.POST) | {
        "form": form,
        "earlier": Campaign.objects.filter(members__user=request.user.pk, members__is_gm=True),
        "most_megabytes": MAX_PACK_MB,
        "file_is_forgotten": "pack" in request.FILES and not form.has_error("pack"),
    }
    return render(request, "lobby/new.html", context, status=422 if form.errors else 200)


def _create(form: CampaignForm, user: Any) -> Campaign:
    name = " ".join(form.cleaned_data["name"].split())
    if form.begins_with is Start.MAGRANAX:
        with transaction.atomic():
            columns = form.columns(form.chosen.settings)
            campaign = create_campaign(name, form.chosen, user, **columns)
            _add_calendar(campaign, form)
        return campaign
    uploaded = form.begins_with is Start.FILE
    pack = read_pack(form.cleaned_data["pack"]) if uploaded else shipped_pack(form.begins_with)
    with unpacked(pack, name) as campaign:
        campaign.change_settings(**form.columns(campaign.settings))
        open_for(campaign, user)
        _add_calendar(campaign, form)
    return campaign


def _add_calendar(campaign: Campaign, form: CampaignForm) -> None:
    if plan := form.plan():
        dates.make(campaign, campaign.members.get(), plan)
    elif campaign.settings.by_nights:
        every_days = form.cleaned_data["every_days"]
        Calendar.objects.create(campaign=campaign, time_zone=form.zone, every_days=every_days)
