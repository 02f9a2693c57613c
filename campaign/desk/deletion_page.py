"""The page on which a GM deletes the campaign."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.engine.words import comparable
from campaign.web.access import Viewer, for_gms

from .deletion import delete_campaign
from .rulings import ask


class DeleteForm(forms.Form):
    name = forms.CharField(label="Type the campaign's name to confirm")


@for_gms
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if comparable(form.cleaned_data["name"]) == comparable(campaign.name):
            delete_campaign(campaign)
            messages.success(request, f"{campaign.name} was deleted.")
            return redirect("home")
        form.add_error("name", f"Nothing was deleted. To delete it, type “{campaign.name}”.")
    return ask(request, viewer, form, "desk/delete.html")
