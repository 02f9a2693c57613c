import tempfile
from collections.abc import Callable
from typing import IO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign.lobby.new_campaign import check_may_start
from campaign.models import Campaign
from campaign.web.access import Viewer, for_gms, page
from campaign.web.files.raw import BadFile

from . import export_campaign, import_campaign, reuse_setup


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The campaign's export", help_text="A .zip from the campaign's GM tools."
    )


class ReuseForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name"]
        labels = {"name": "The new campaign's name"}


@for_gms
@require_safe
def campaign_export(request: HttpRequest, viewer: Viewer) -> FileResponse:
    return zip_download(viewer.campaign, export_campaign, str(timezone.localdate()))


def zip_download(
    campaign: Campaign, write: Callable[[Campaign, IO[bytes]], None], suffix: str
) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(campaign, file)
    file.seek(0)
    name = f"{campaign.slug}-{suffix}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@login_required
def campaign_import(request: HttpRequest) -> HttpResponse:
    check_may_start(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            campaign = import_campaign(form.cleaned_data["file"], request.user)
        except BadFile as error:
            form.add_error("file", f"{error} Nothing was imported.")
        else:
            messages.success(
                request, "The campaign is here. Send each player the invite to their army."
            )
            return redirect("armies", campaign.slug)
    return render(request, "export/import.html", {"form": form}, status=422 if form.errors else 200)


@for_gms
def campaign_reuse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    check_may_start(request)
    form = ReuseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        campaign = reuse_setup(viewer.campaign, request.user, form.cleaned_data["name"])
        messages.success(request, "The new campaign is set up. Invite its players.")
        return redirect("setup", campaign.slug)
    return page(request, viewer, "export/reuse.html", {"form": form}, 422 if form.errors else 200)
