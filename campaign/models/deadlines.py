from datetime import timedelta

from django.db import models
from django.utils import timezone

from campaign.engine.battle.reports import ConfirmDecision, ReportDecision
from campaign.engine.decisions import Decision
from campaign.engine.sheets.step import SheetDecision

from .attacks import Attack
from .campaign import Campaign
from .fields import between

MOST_MINUTES = 90 * 24 * 60


def _minutes() -> "models.PositiveIntegerField[int | None, int | None]":
    return models.PositiveIntegerField(null=True, validators=between(1, MOST_MINUTES))


class Deadlines(models.Model):
    """How long a campaign waits. A time that is empty, or no row at all, means for ever."""

    class Unplayed(models.TextChoices):
        GM = "gm", "It goes to the GM"
        VOID = "void", "It is void"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    map_minutes = _minutes()
    confirm_minutes = _minutes()
    battle_minutes = _minutes()
    unplayed = models.CharField(max_length=4, choices=Unplayed, default=Unplayed.GM)
    paused = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "deadlines"

    def __str__(self) -> str:
        return "Deadlines"

    @classmethod
    def of(cls, campaign: Campaign) -> "Deadlines":
        deadlines = cls.objects.filter(campaign=campaign).first() or cls()
        deadlines.campaign = campaign
        return deadlines

    @property
    def any(self) -> bool:
        return bool(self.map_minutes or self.confirm_minutes or self.battle_minutes)

    def time_for(self, decision: Decision) -> timedelta | None:
        """The time allowed for this kind of decision. The GM's own decisions have no deadline."""
        if self.campaign.by_nights_now:
            return None  # The calendar ends every wait.
        others = {
            SheetDecision.kind: self.map_minutes,
            ReportDecision.kind: self.battle_minutes,
            ConfirmDecision.kind: self.confirm_minutes,
        }
        minutes = self.map_minutes if decision.on_map else others.get(decision.kind)
        return timedelta(minutes=minutes) if minutes else None


class Appointment(models.Model):
    """When and where the two sides will play."""

    attack = models.OneToOneField(Attack, models.CASCADE, related_name="appointment")
    at = models.DateTimeField("when")
    place = models.CharField("where", max_length=200, blank=True)
    noted = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The appointment for battle {self.attack.number}"
