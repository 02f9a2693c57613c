from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError

from campaign.models.nights import time_zones
from magranax.models import User

PASSWORD_HELP = "At least 8 characters, and not a common one."


class NamedForm(forms.ModelForm[User]):
    """Any form that sets a username."""

    def clean_username(self) -> str:
        name: str = User.normalize_username(self.cleaned_data["username"]).strip()
        if not name.isprintable():
            raise ValidationError("A name cannot hold invisible characters.")
        if User.objects.named(name).exclude(pk=self.instance.pk).exists():
            raise ValidationError("Someone already has that name.")
        return name

    def save(self, commit: bool = True) -> User:
        user = super().save(commit)
        if self.initial.get("username") and "username" in self.changed_data:
            user.memberships.update(name=user.username)
        return user


class OwnForm(NamedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "What the club calls you. You sign in with it."
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["email"].label = "Email (optional)"
        self.fields["email"].help_text = "Only for notices about your campaigns."


class SignUpForm(OwnForm):
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    field_order = ["username", "password", "email"]

    class Meta:
        model = User
        fields = ["username", "email", "time_zone"]

    def clean_time_zone(self) -> str:
        """The browser fills this in, so a zone that we lack is not the person's mistake."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(time_zones()) else "UTC"

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def save(self, commit: bool = True) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        return super().save(commit)


class AccountForm(OwnForm):
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")

    class Meta:
        model = User
        fields = ["username", "email", "time_zone"]


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
        "inactive": "The site's admin has barred this account. Ask them to let you back in.",
    }

    def get_invalid_login_error(self) -> ValidationError:
        """Only someone who knows its password learns that an account is barred."""
        barred = User.objects.named(self.cleaned_data["username"]).filter(is_active=False).first()
        if barred and barred.check_password(self.cleaned_data["password"]):
            return ValidationError(self.error_messages["inactive"], code="inactive")
        return super().get_invalid_login_error()


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].widget.attrs.pop("autofocus")
