from django.db import models
from django.utils import timezone

from .campaign import Campaign


class Forecast(models.Model):
    """A campaign's latest forecast. The site runs one at a time."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="forecast")
    from_start = models.BooleanField()
    turn = models.PositiveIntegerField()  # of the position that it was run from
    runs = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    running = models.BooleanField(default=True)
    updated = models.DateTimeField(default=timezone.now)
    summary = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["running"], condition=models.Q(running=True), name="one_forecast_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Forecast of {self.campaign}"
