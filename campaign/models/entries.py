from django.db import models
from django.utils import timezone

from campaign.engine.events import Event

from .campaign import Campaign, Member
from .fields import unique_in_campaign


class By(models.TextChoices):
    """In what capacity an entry was made."""

    PLAYER = "player"
    GM = "gm", "GM"
    AUTOPILOT = "autopilot"
    STANDING_ORDER = "standing-order"
    ORDER_SHEET = "order-sheet"
    DEADLINE = "deadline"
    CALENDAR = "calendar"


class ReportKind(models.TextChoices):
    """The steps in agreeing a battle's result."""

    REPORTED = "reported", "reported the result"
    AMENDED = "amended", "amended the report"
    REPEATED = "repeated", "stood by the report"
    DISPUTED = "disputed", "disputed the report"
    CONFIRMED = "confirmed", "accepted the result"
    FORFEITED = "forfeited", "forfeited the battle"
    SETTLED = "settled", "settled the result"
    POSTPONED = "postponed", "postponed the battle"
    VOIDED = "voided", "voided the battle"
    CORRECTED = "corrected", "amended the accepted result"


class Entry(models.Model):
    """One move, edit or rewind. `created` and `changes` go by kind of row, then key, then field."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    turn = models.PositiveIntegerField()  # the turn in which the entry was made
    appraisal = models.PositiveIntegerField()  # the appraisal under way, or 0
    by = models.CharField(max_length=16, choices=By)
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="entries")
    army_number = models.PositiveIntegerField(null=True)  # the army acted as or for
    attack = models.PositiveIntegerField(null=True)
    own_battle = models.BooleanField(default=False)  # a GM used their powers on their own battle
    note = models.TextField(blank=True)  # a GM's reason, or what an edit changed
    events: "models.JSONField[list[Event], list[Event]]" = models.JSONField(default=list)
    created = models.JSONField(default=dict)  # the starting values of new rows
    changes = models.JSONField(default=dict)  # [before, after]
    hexes = models.TextField(blank=True)  # " I-E5 I-E6 ", for finding a hex's or world's history
    armies = models.TextField(blank=True)  # " 1 4 ", for finding an army's history
    rewound_to = models.PositiveIntegerField(null=True)
    undone = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]
        indexes = [
            models.Index(fields=["campaign", "attack"]),
            models.Index(fields=["campaign", "turn", "number"]),
            models.Index(
                fields=["campaign", "number"],
                condition=models.Q(rewound_to__isnull=False),
                name="rewinds",
            ),
            models.Index(
                fields=["campaign", "number"],
                condition=models.Q(undone=True),
                name="undone_entries",
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @property
    def first_event(self) -> Event | None:
        """What was done. Any further events followed from it."""
        return self.events[0] if self.events else None
