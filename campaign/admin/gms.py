"""The site admin's way to give a GM to a campaign that has lost its own."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.lobby import membership
from campaign.models import Campaign
from campaign.models.campaign import SAMPLE_SLUGS


class CampaignChoice(forms.ModelChoiceField[Campaign]):
    def label_from_instance(self, obj: Campaign) -> str:
        return f"{obj.name} (/c/{obj.slug}/)"


class NameGmForm(forms.Form):
    campaign = CampaignChoice(
        Campaign.objects.filter(arriving=None).exclude(slug__in=SAMPLE_SLUGS).order_by("name"),
        to_field_name="slug",
        empty_label="Pick one",
    )
    user: forms.ModelChoiceField[Any] = forms.ModelChoiceField(
        get_user_model().objects.filter(is_active=True).order_by(Lower("username")),
        to_field_name="username",
        label="New GM",
        empty_label="Pick one",
        help_text="They join the campaign if they are not in it. Its chronicle says so.",
    )


def name_gm(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's admin can name a GM here.")
    form = NameGmForm(request.POST or None, initial={"campaign": request.GET.get("campaign")})
    if form.is_valid():
        member = membership.appoint_gm(**form.cleaned_data)
        messages.success(request, f"{member} is now a GM of {member.campaign}.")
        return redirect("admin:name-gm")
    context = {"title": "Name a GM", "form": form, "without": membership.campaigns_without_gm()}
    return render(request, "admin/name_gm.html", context)
