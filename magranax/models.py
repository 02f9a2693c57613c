from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        return self.get(username__iexact=username)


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

    @property
    def may_start_campaigns(self) -> bool:
        return self.can_start_campaigns or self.is_superuser


class Site(models.Model):
    """What the site remembers about itself. There is one row."""

    has_started = models.BooleanField(default=False)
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
