"""The page that says what deleting an account would do, for its owner and for the site's admin."""

from typing import Any, cast

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.engine import Refused
from campaign.engine.words import plural
from magranax.models import User

from . import deletion
from .people import admins_only


class DeletionForm(forms.Form):
    with_stories = forms.BooleanField(required=False)
    password = forms.CharField(
        label="Your password, to confirm",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, person: User, asker: User) -> None:
        self.person, self.asker, self.fates = person, asker, deletion.fates(person)
        super().__init__(data)
        self.doomed = [fate.campaign for fate in self.fates if fate.deleted]
        self.kept = [fate for fate in self.fates if not fate.deleted]
        self._ask_about_stories()
        for fate in self.kept:
            if fate.possible_gms:
                self.fields[f"gm-{fate.campaign.slug}"] = forms.ModelChoiceField(
                    fate.campaign.members.filter(pk__in=[each.pk for each in fate.possible_gms]),
                    to_field_name="number",
                    label=f"New GM of {fate.campaign}",
                    empty_label="Pick one",
                )
        self.fields["password"] = self.fields.pop("password")

    def _ask_about_stories(self) -> None:
        photos, write_ups = deletion.stories(self.person, [fate.campaign for fate in self.kept])
        counts = {"photo": photos.count(), "write-up": write_ups.count()}
        self.stories = " and ".join(plural(n, what) for what, n in counts.items() if n)
        if self.stories:
            self.fields["with_stories"].label = f"Also remove the {self.stories}"
        else:
            del self.fields["with_stories"]

    def clean_password(self) -> None:
        if not self.asker.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was deleted.")

    def delete(self, doomed: list[str]) -> bool:
        """Whether the account is gone. If not, the form's errors say why."""
        if not self.is_valid():
            return False
        given = self.cleaned_data
        try:
            deletion.delete_account(
                self.person,
                by=self.asker,
                doomed=set(doomed),
                new_gms={
                    key.removeprefix("gm-"): gm
                    for key, gm in given.items()
                    if key.startswith("gm-")
                },
                with_stories=given.get("with_stories", False),
            )
        except Refused as refusal:
            self.add_error(None, refusal.message)
        return not self.errors


@never_cache
@login_required
def delete_own(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeletionForm(request.POST or None, user, user)
    if form.delete(request.POST.getlist("doomed")):
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    return _show(request, form)


@admins_only
def delete_another(request: HttpRequest) -> HttpResponse:
    person = User.objects.named(request.GET.get("name", "")).first()
    if person == request.user:
        return redirect("delete_account")
    if person is None:
        messages.error(request, "There is no account of that name. It may be deleted already.")
        return redirect("people")
    form = DeletionForm(request.POST or None, person, cast(User, request.user))
    if form.delete(request.POST.getlist("doomed")):
        messages.success(request, f"The account of {person} is deleted.")
        return redirect("people")
    return _show(request, form)


def _show(request: HttpRequest, form: DeletionForm) -> HttpResponse:
    context = {
        "form": form,
        "own": form.person == form.asker,
        "last_admin": deletion.is_last_admin(form.person),
    }
    return render(request, "accounts/delete.html", context, status=422 if form.errors else 200)
