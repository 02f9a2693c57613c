from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """A person with an account. The site's admins are superusers. Email is optional."""

    can_start_campaigns = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")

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
