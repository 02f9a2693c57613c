"""A person's own notices and preferences, across their campaigns."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from campaign.models import Preferences, Topic

from . import devices, inbox, push


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = [*Topic.values, "discord_id"]
        widgets = {"discord_id": forms.TextInput({"inputmode": "numeric"})}
        help_texts = {
            "discord_id": "In Discord, switch on Settings → Advanced → Developer Mode. Then open "
            "your own profile and choose Copy User ID. Leave this empty for no pings."
        }
        error_messages = {
            "discord_id": {"invalid": "Enter your Discord user ID, which has 17 to 20 digits."}
        }


@require_safe
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    user = request.user.pk or 0
    waits, offers = inbox.contents(user)
    heroes = inbox.hero_requests(user).select_related("unit__army", "unit__campaign")
    context = {"waits": waits, "offers": offers, "heroes": heroes}
    return render(request, "notices/notices.html", context)


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = request.user.pk or 0
    row = Preferences.objects.filter(user=user).first() or Preferences(user_id=user)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=row)
    if not settings.MAIL_CONFIGURED:
        for topic in Topic:
            del form.fields[topic]
    if form.is_valid():
        form.save()
        messages.success(request, "Your preferences are saved.")
        return redirect("notice-preferences")
    context = {
        "form": form,
        "mail": settings.MAIL_CONFIGURED,
        "devices": devices.own(request),
        "this_device": devices.here(request).first(),
        "push_key": push.key_for_browsers(),
    }
    return render(request, "notices/preferences.html", context, status=422 if form.errors else 200)


@csrf_exempt  # A mail program's one-click POST has only the token.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    row = get_object_or_404(Preferences, token=token)
    if request.method == "POST":
        for topic in Topic:
            setattr(row, topic, False)
        row.save(update_fields=Topic.values)
    subscribed = any(getattr(row, topic) for topic in Topic)
    return render(request, "notices/unsubscribe.html", {"subscribed": subscribed})
