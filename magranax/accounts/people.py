"""The site admin's page: who may do what, password-reset links, and whether mail works."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.mail import send_mail
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from magranax.models import Site, User

from .reset_tokens import tokens

ROLES = {
    "player": "Player",
    "gm": "May start campaigns",
    "admin": "Site admin",
    "barred": "May not sign in",
}


def admins_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the site's admin can manage its people.")
        return view(request, **kwargs)

    return never_cache(login_required(checked))


def role_of(user: User) -> str:
    if not user.is_active:
        return "barred"
    if user.is_superuser:
        return "admin"
    return "gm" if user.can_start_campaigns else "player"


def _name(request: HttpRequest) -> str:
    name = request.POST.get("name", "")
    if "\0" in name:  # PostgreSQL cannot even look for it
        raise BadRequest
    return name


@admins_only
def people(request: HttpRequest) -> HttpResponse:
    context = {
        "people": [(user, role_of(user)) for user in User.objects.order_by(Lower("username"))],
        "roles": ROLES,
        "site": Site.load(),
        "mail_host": settings.EMAIL_HOST,
    }
    return render(request, "accounts/people.html", context)


@admins_only
@require_POST
def set_role(request: HttpRequest) -> HttpResponse:
    user = get_object_or_404(User, username=_name(request))
    role = request.POST.get("role")
    if role not in ROLES:
        raise BadRequest
    if user == request.user:
        raise PermissionDenied("Another admin must change your role, so the site always has one.")
    user.is_active = role != "barred"
    user.is_superuser = user.is_staff = role == "admin"
    user.can_start_campaigns = role == "gm"
    user.save(update_fields=["is_active", "is_superuser", "is_staff", "can_start_campaigns"])
    messages.success(request, f"{user.username}: {ROLES[role].lower()}.")
    return redirect("people")


@admins_only
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    invited_only = request.POST.get("who") == "invited"
    Site.change(invited_only=invited_only)
    who = "Only those with an invite" if invited_only else "Anyone"
    messages.success(request, f"{who} can now make an account.")
    return redirect("people")


@admins_only
@require_POST
def give_reset_link(request: HttpRequest) -> HttpResponse:
    user = get_object_or_404(User, username=_name(request), is_active=True)
    parts = [urlsafe_base64_encode(str(user.pk).encode()), tokens.make_token(user)]
    link = request.build_absolute_uri(reverse("reset_password", args=parts))
    return render(request, "accounts/reset_link.html", {"person": user, "link": link})


@admins_only
@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    address = cast(User, request.user).email
    if not settings.MAIL_CONFIGURED:
        messages.error(request, "No mail server is set. Set EMAIL_HOST and restart the site.")
    elif not address:
        messages.error(request, "Add an email address to your account first.")
    else:
        try:
            send_mail("Magranax can send mail", f"Sent by {settings.SITE_URL}", None, [address])
        except OSError:
            messages.error(request, "The mail was not sent. The reason is below, under Mail.")
        else:
            messages.success(request, f"The mail server accepted a message for {address}.")
    return redirect("people")
