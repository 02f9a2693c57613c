"""Switching push notices on and off, one browser at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.models import Device
from campaign.web import posted

from . import push
from .failures import Failure

MOST_DEVICES = 10
IN_SESSION = "push_device"
# The first that the User-Agent has. Most browsers also claim to be those after them.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
NOT_A_SUBSCRIPTION = "The browser did not give what notices need. Reload the page, and try again."


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            raise forms.ValidationError(NOT_A_SUBSCRIPTION)
        if not push.is_allowed(self.cleaned_data["endpoint"]):
            raise forms.ValidationError(
                "This site does not know your browser’s push service. Try Chrome, Edge, Firefox "
                "or Safari, or ask whoever runs the site to allow the service."
            )
        try:
            push.sealed(Device(**self.cleaned_data), _test())
        except ValueError:
            raise forms.ValidationError(NOT_A_SUBSCRIPTION) from None
        return self.cleaned_data


def _test() -> push.Push:
    path = reverse("notice-preferences")
    return push.Push("A test from Magranax", "Notices reach you on this device.", path, "test")


def own(request: HttpRequest) -> QuerySet[Device]:
    return Device.objects.filter(user=request.user.pk or 0)


def here(request: HttpRequest) -> QuerySet[Device]:
    """The device that this request came from, if its notices are on."""
    return own(request).filter(pk=request.session.get(IN_SESSION, 0))


def _name(agent: str) -> str:
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "A browser")
    system = next((name for name in SYSTEMS if name in agent), "")
    return f"{browser} on {system}" if system else browser


@require_POST
@login_required
def add(request: HttpRequest) -> HttpResponse:
    form = DeviceForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.non_field_errors()[0]))
        return redirect("notice-preferences")
    with transaction.atomic():
        # Whoever used this browser before must not be heard in it any more.
        (here(request) | Device.objects.filter(endpoint=form.cleaned_data["endpoint"])).delete()
        if own(request).count() >= MOST_DEVICES:
            full = f"You have notices on {MOST_DEVICES} devices already. Turn one off first."
            messages.error(request, full)
        else:
            name = _name(request.headers.get("User-Agent", ""))
            device = Device.objects.create(user_id=request.user.pk, name=name, **form.cleaned_data)
            request.session[IN_SESSION] = device.pk
            messages.success(request, "Notices are on for this device. Send a test to be sure.")
    return redirect("notice-preferences")


@require_POST
@login_required
def change(request: HttpRequest) -> HttpResponse:
    device = own(request).filter(pk=posted.number(request.POST, "device") or 0).first()
    if device is None:
        messages.warning(request, "Notices were already off for that device.")
    elif "test" in request.POST:
        _send_test(request, device)
    else:
        device.delete()
        messages.success(request, f"Notices are off for {device.name}.")
    return redirect("notice-preferences")


def _send_test(request: HttpRequest, device: Device) -> None:
    try:
        push.send(device, _test())
    except Failure as failure:
        if failure.gone:
            device.delete()
        messages.error(request, f"The test failed. {failure.why}")
    else:
        messages.success(request, f"A test is on its way to {device.name}.")
