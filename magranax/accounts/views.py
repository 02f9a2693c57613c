"""Getting in, and one's own account."""

from typing import Any, cast

from axes.utils import reset as forget_failures
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from campaign.journal import outbox
from campaign.models import Notice
from campaign.notices import devices
from magranax.api import token_pages
from magranax.api.tokens import in_use
from magranax.models import User
from magranax.web import errors

from . import first_admin, forms, invited, throttle
from .reset_tokens import tokens

BACKEND = "magranax.accounts.sessions.Backend"


class SignIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = forms.SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        throttle.remember_browser(response, form.get_user().username)
        return response


class SignOut(auth_views.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        devices.here(request).delete()
        return super().post(request, *args, **kwargs)


class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = forms.NewPasswordForm
    token_generator = tokens

    def form_valid(self, form: Any) -> HttpResponse:
        user = save_password(self.request, form)
        for counter in throttle.counters(user.username):
            forget_failures(username=counter)
        messages.success(self.request, "Your password is changed.")
        return enter(self.request, user, "/")


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = request.POST.get("next") or request.GET.get("next", "")
    if not destination.startswith("/") or not url_has_allowed_host_and_scheme(destination, None):
        destination = "/"
    if request.user.is_authenticated:
        return redirect(destination)
    if not invited.is_welcome(destination):
        return render(request, "accounts/invited_only.html", {"next": destination}, status=403)
    form = forms.SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not throttle.may_sign_up(request):
            form.add_error(None, "Many accounts were just made from here. Try again in an hour.")
        elif user := create(form):
            return enter(request, user, destination)
    return render(request, "accounts/signup.html", {"form": form, "next": destination})


@never_cache
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    form = forms.SignUpForm(request.POST if request.method == "POST" else None)
    with transaction.atomic():
        if not first_admin.is_valid(token) or (form.is_valid() and not first_admin.use(token)):
            advice = "It is mistyped, or the site has its admin already. If that is you, sign in."
            return errors.page(404, "This link does not work", advice, request=request)
        if form.is_valid():
            form.instance.is_superuser = form.instance.is_staff = True
            messages.success(request, "You are the site's admin, and may start a campaign.")
            return enter(request, form.save(), "/")
    return render(request, "accounts/signup.html", {"form": form, "first_admin": True})


def create(form: forms.SignUpForm) -> User | None:
    try:
        with transaction.atomic():
            return form.save()
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If it was by you, sign in.")
        return None


def enter(request: HttpRequest, user: User, destination: str) -> HttpResponse:
    auth.login(request, user, BACKEND)
    response = redirect(destination)
    throttle.remember_browser(response, user.username)
    return response


@login_required
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that the page's header does not show a name that was refused.
    user = User.objects.get(pk=cast(User, request.user).pk)
    sent = request.POST.get("form")
    details = forms.AccountForm(request.POST if sent == "details" else None, instance=user)
    password = forms.ChangePasswordForm(user, request.POST if sent == "password" else None)
    if details.is_valid():
        details.save()
        if "email" in details.changed_data:
            outbox.try_again(Notice.objects.filter(user=user))
        messages.success(request, "Your account is saved.")
        return redirect("account")
    if password.is_valid():
        this_device = devices.here(request).first()
        auth.update_session_auth_hash(request, save_password(request, password))
        if this_device:  # The new password has ended every device's notices, but this one stays.
            this_device.save()
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("account")
    context = {"details": details, "password": password, **token_pages.card(user)}
    return render(request, "accounts/account.html", context)


def save_password(request: HttpRequest, form: forms.NewPasswordForm) -> User:
    if in_use(form.user).exists():
        messages.warning(request, "Your tokens for bots and websites are revoked. Make new ones.")
    return cast(User, form.save())
