"""The part of the account page where tokens are made and revoked."""

import secrets
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.engine import Refused
from campaign.web import posted
from magranax.models import User

from . import tokens


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is the token for?",
        max_length=60,
        help_text="Such as “Club website”. Only you see this name.",
    )
    access = forms.ChoiceField(
        label="What may it do?",
        choices=[("read", "Read my campaigns"), ("play", "Read my campaigns, and play as me")],
        initial="read",
        widget=forms.RadioSelect,
    )


def card(user: User, form: TokenForm | None = None) -> dict[str, Any]:
    """The context of api/tokens.html."""
    return {
        "tokens": tokens.in_use(user),
        "token_form": form or TokenForm(prefix="token"),
        "token_seed": secrets.token_hex(20),
    }


@login_required
@never_cache
def make_token(request: HttpRequest) -> HttpResponse:
    """It does not redirect, because the secret would have to be stored for the next page."""
    user, seed = cast(User, request.user), request.POST.get("seed", "")
    if not seed:
        return redirect(reverse("account") + "#tokens")
    form = TokenForm(request.POST, prefix="token")
    if form.is_valid():
        name, may_play = form.cleaned_data["name"], form.cleaned_data["access"] == "play"
        try:
            secret = tokens.make(user, name, may_play, seed)
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            context = {"secret": secret, "name": name, "may_play": may_play}
            context["address"] = request.build_absolute_uri(reverse("api:my_campaigns"))
            return render(request, "api/new_token.html", context)
    return render(request, "api/token_refused.html", card(user, form), status=422)


@login_required
@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    own = cast(User, request.user).api_tokens
    if token := own.filter(pk=posted.number(request.POST, "token") or 0).first():
        token.revoked = True
        token.save()
        messages.success(request, f"The token “{token.name}” is revoked, and no longer works.")
    return redirect("account")
