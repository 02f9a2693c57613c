"""The GM's page for the club's chat channel, and for notices that could not be sent."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Max, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.journal import outbox
from campaign.models import Campaign, Device, Member, Preferences, Topic, Webhook
from campaign.web.access import Viewer, for_gms, page

from . import chat_sender, discord, mail_sender, refusals
from .failures import Failure


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url"}),
        help_text="In Discord, open Edit Channel → Integrations → Webhooks, make one and choose "
        "Copy Webhook URL. Paste it here. The site keeps it secret, and leaves it out of exports.",
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if not discord.is_allowed(address):
            raise forms.ValidationError(
                "That is not a Discord webhook's address, which starts with "
                "https://discord.com/api/webhooks/. Whoever runs this site can allow others."
            )
        return address


def _hook(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


def _reach(campaign: Campaign, channel: bool) -> list[tuple[Member, list[str]]]:
    """How each player hears that they are waited for."""
    players = campaign.members.exclude(army=None).exclude(user=None).select_related("army", "user")
    chosen = Preferences.objects.filter(user__in=players.values("user"))
    by_user = {preferences.user_id: preferences for preferences in chosen}
    pushed = set(
        Device.objects.filter(user__in=players.values("user")).values_list("user", flat=True)
    )
    reach = []
    for player in players.order_by("army__number", "number"):
        if not (player.army and (user := player.user)) or player.army.out:
            continue
        theirs = by_user.get(user.pk) or Preferences()
        mailed = user.email and any(getattr(theirs, topic) for topic in Topic)
        ways = {
            "Push": user.pk in pushed,
            "Mail": settings.MAIL_CONFIGURED and mailed,
            "Ping": channel and theirs.discord_id,
        }
        reach.append((player, [way for way, works in ways.items() if works]))
    return reach


def _failures(campaign: Campaign) -> QuerySet[Any]:
    """The notices that could not be sent, with those that failed alike grouped in one row."""
    alike = campaign.outbox.exclude(trouble="").values("user__username", "device", "trouble")
    return alike.annotate(count=Count("pk"), since=Min("made"), next=Max("due")).order_by("since")


@for_gms
def webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if "disconnect" in request.POST:
        chat_sender.disconnect(campaign)
        messages.success(request, "Nothing more will be posted.")
        return redirect("webhook", campaign.slug)
    if "again" in request.POST:
        chat_sender.resume(campaign)
        outbox.try_again(campaign.outbox.all())
        messages.success(request, "Any notices that are still true will be sent in a few seconds.")
        return redirect("webhook", campaign.slug)
    if "clear" in request.POST:
        campaign.outbox.filter(due=None).delete()
        return redirect("webhook", campaign.slug)
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        chat_sender.connect(campaign, form.cleaned_data["address"])
        messages.success(request, "The address is saved. Send a test to check that it works.")
        return redirect("webhook", campaign.slug)
    hook = _hook(campaign)
    context = {
        "form": form,
        "channel": hook
        and {
            "host": urlsplit(hook.address).hostname,
            "stopped": hook.stopped,
            "last_sent": hook.last_sent,
        },
        "failures": _failures(campaign),
        "given_up": campaign.outbox.filter(due=None).exists(),
        "queued": campaign.outbox.filter(due__isnull=False).count(),
        "reach": _reach(campaign, bool(hook and not hook.stopped)),
        "mail": settings.MAIL_CONFIGURED,
    }
    return page(request, viewer, "notices/webhook.html", context, 422 if form.errors else 200)


@require_POST
@for_gms
def test_post(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if hook := _hook(viewer.campaign):
        try:
            chat_sender.send_test(hook)
        except Failure as failure:
            messages.error(request, f"The test failed. {failure.why}")
        else:
            messages.success(request, "The test was posted. Look for it in the channel.")
    return redirect("webhook", viewer.campaign.slug)


@require_POST
@for_gms
def test_mail(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    user = viewer.actor.user
    if not (settings.MAIL_CONFIGURED and user and user.email):
        messages.error(request, "A test needs a mail server, and an address on your account.")
        return redirect("webhook", viewer.campaign.slug)
    try:
        mail_sender.send(user, "A test from Magranax", "Notices reach you at this address.")
    except (OSError, ValueError) as error:
        why = mail_sender.BAD_ADDRESS if refusals.blames_address(error) else mail_sender.NOT_TAKEN
        messages.error(request, f"The test failed. {why}")
    else:
        messages.success(request, f"A test is on its way to {user.email}.")
    return redirect("webhook", viewer.campaign.slug)
