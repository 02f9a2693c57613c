"""What people add to a battle. No rewind touches it."""

import secrets

from django.db import models
from django.utils import timezone

from campaign.models import Attack, Member


class WriteUp(models.Model):
    attack = models.ForeignKey(Attack, models.CASCADE, related_name="write_ups")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="write_ups")
    text = models.TextField(max_length=10_000)  # Markdown
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["attack", "member"], name="one_write_up_each")
        ]

    def __str__(self) -> str:
        return f"Write-up of battle {self.attack.number}"


def new_token() -> str:
    return secrets.token_hex(8)


class Photo(models.Model):
    """Both files are JPEGs with no metadata. `battles.stories.photos` makes and removes them."""

    attack = models.ForeignKey(Attack, models.CASCADE, related_name="photos")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="photos")
    token = models.CharField(max_length=16, default=new_token)  # its name in addresses
    caption = models.CharField(max_length=200, blank=True)
    image = models.FileField(upload_to="photos")
    thumbnail = models.FileField(upload_to="photos")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"Photo of battle {self.attack.number}"
