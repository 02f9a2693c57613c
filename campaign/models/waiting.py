from collections.abc import Iterable

from django.db import models
from django.utils import timezone

from campaign.engine.decisions import Decision
from campaign.engine.owed import DECISIONS

from .armies import Army
from .campaign import Campaign, Member
from .fields import unique_in_campaign


class Waiting(models.Model):
    """A pending decision, mirrored from the engine. A form that answers it posts its number."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waiting")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)  # a key of DECISIONS
    army = models.ForeignKey(Army, models.CASCADE, null=True, related_name="waiting")  # or the GM
    army_number = models.PositiveIntegerField(null=True)  # that army's number
    attack = models.PositiveIntegerField(null=True)
    serial = models.CharField(max_length=40, blank=True)
    since = models.DateTimeField(default=timezone.now)
    to_mail = models.BooleanField(default=False)  # the clock has yet to put it in the outbox
    caused_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    TIMING = ("deadline", "time_left", "most_time", "alarm", "reminded", "overdue", "postponed")

    deadline = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True)  # in place of the deadline, during a pause
    most_time = models.DurationField(null=True)  # its full time plus its extensions
    alarm = models.DateTimeField(null=True, db_index=True)  # when to remind, and then when to act
    reminded = models.BooleanField(default=False)
    overdue = models.BooleanField(default=False)  # an unplayed battle that has gone to the GM
    postponed = models.BooleanField(default=False)  # its time starts in the turn it was put off to

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]
        indexes = [
            models.Index(
                fields=["campaign"], condition=models.Q(to_mail=True), name="waiting_to_mail"
            )
        ]

    def __str__(self) -> str:
        return f"Waiting to {self.decision.label}"

    @property
    def decision(self) -> Decision:
        return DECISIONS[self.kind](self.army_number, self.attack, self.serial)

    @staticmethod
    def grouped(rows: Iterable["Waiting"]) -> list[list["Waiting"]]:
        """Rows with one decision's key go together: they share a deadline and a notice."""
        groups: dict[str, list[Waiting]] = {}
        for row in rows:
            groups.setdefault(row.decision.key, []).append(row)
        return list(groups.values())

    def group(self) -> list["Waiting"]:
        """This row, and the other side's if it is for an unplayed battle."""
        return next(rows for rows in self.grouped(self.campaign.waiting.all()) if self in rows)
