from typing import Self

from django.db import models
from django.utils import timezone

from .campaign import Campaign


class ForecastQuerySet(models.QuerySet["Forecast"]):
    def fits(self) -> Self:
        return self.filter(fit_for__isnull=False)

    def plain(self) -> Self:
        return self.filter(fit_for__isnull=True)


class Forecast(models.Model):
    """Many campaigns played in the background: a forecast, or a fit of the objectives.

    A campaign keeps its last finished one of each until another finishes. One runs at a time.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="forecasts")
    from_start = models.BooleanField()
    turn = models.PositiveIntegerField()  # the turn that the forecast started from
    last_entry = models.PositiveIntegerField(default=0)  # the entry that it started from
    setup = models.CharField(max_length=64, blank=True)  # a digest of the set-up that it played
    runs = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    running = models.BooleanField(default=True)
    updated = models.DateTimeField(default=timezone.now)
    summary = models.JSONField(null=True)
    fit_for = models.JSONField(null=True)  # the club, if this is a fit
    accepted = models.BooleanField(default=False)  # a fit whose numbers the GM has taken

    objects = ForecastQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["running"], condition=models.Q(running=True), name="one_forecast_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Forecast of {self.campaign}"
