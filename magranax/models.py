import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower


def plain(name: str) -> str:
    """A username as it is compared."""
    # Through upper case, as PostgreSQL compares names: it takes a dotless i for an i.
    return unicodedata.normalize("NFKC", name).strip().upper().casefold()


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """In any case. Compared here, because SQLite knows the cases of ASCII letters only."""
        wanted, everyone = plain(name), self.values_list("pk", "username")
        return self.filter(pk__in=[pk for pk, each in everyone if plain(each) == wanted])

    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        return self.named(username or "").earliest("pk")


class User(auth.AbstractUser):
    """A person with an account. The site's admins are superusers. Email is optional."""

    username = models.CharField(
        "name",
        max_length=60,
        unique=True,
        error_messages={"unique": "Someone already has that name."},
    )
    can_start_campaigns = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_is_unique_in_any_case",
                violation_error_message="Someone already has that name.",
            )
        ]

    def save(self, *args: Any, **options: Any) -> None:
        """A new password ends the tokens and push notices, which the old one could have set up."""
        if self.pk and self._password is not None:  # type: ignore[attr-defined]
            self.api_tokens.update(revoked=True)
            self.devices.all().delete()
        super().save(*args, **options)

    @property
    def may_start_campaigns(self) -> bool:
        return self.can_start_campaigns or self.is_superuser


class Site(models.Model):
    """What the site remembers about itself. There is one row."""

    has_started = models.BooleanField(default=False)
    had_sample_season = models.BooleanField(default=False)
    first_admin_token = models.CharField(max_length=64, blank=True)
    invited_only = models.BooleanField(default=False)  # who may make an account
    mail_trouble = models.TextField(blank=True)

    def __str__(self) -> str:
        return "This site"

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def change(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)


class Receipt(models.Model):
    """A form that has arrived, and the answer to give if it arrives again."""

    fingerprint = models.CharField(max_length=64, unique=True)
    page = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    location = models.TextField(blank=True)  # empty until the view has answered
    cookies = models.JSONField(default=list)
    # A result, which a phone may send again much later.
    lasting = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A form sent at {self.at}"


class ApiToken(models.Model):
    """Lets a program act as its owner. A revoked row stays, so no old form can make it again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)  # the secret's SHA-256
    may_play = models.BooleanField()
    made = models.DateTimeField(auto_now_add=True)
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class ApiReceipt(models.Model):
    """A command that the API has carried out, by the key that came with it."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="api_receipts")
    user = models.ForeignKey(User, models.CASCADE, related_name="api_receipts")
    key = models.CharField(max_length=100)
    fingerprint = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True)
    entry_before = models.PositiveIntegerField()  # the campaign's last
    entry_after = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user", "key"], name="a_key_is_used_once")
        ]

    def __str__(self) -> str:
        return f"A command sent at {self.at}"
