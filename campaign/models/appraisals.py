"""Tactical appraisals (section 7). The journal keeps these rows in step with the entries."""

from django.db import models
from django.urls import reverse

from .armies import Army
from .campaign import Campaign
from .fields import unique_in_campaign


class Appraisal(models.Model):
    """One that is under way or has ended. A rewind to before its start removes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="appraisals")
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField("after turn")
    # The step that play is in, or in which the campaign was cut short. Blank once all are done.
    step = models.CharField(max_length=20, blank=True)
    first_entry = models.PositiveIntegerField()
    last_entry = models.PositiveIntegerField(null=True)  # None while it is under way
    artifacts_placed = models.JSONField(default=list)  # hexes

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return f"Appraisal {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("appraisal", args=[self.campaign.slug, self.number])

    @property
    def under_way(self) -> bool:
        return self.last_entry is None


class AppraisalPart(models.Model):
    """What one army rolled, did and scored in one appraisal."""

    appraisal = models.ForeignKey(Appraisal, models.CASCADE, related_name="parts")
    army = models.ForeignKey(Army, models.CASCADE, related_name="parts")

    # From the entries' events. A battle is named by its number, and its row has the result.
    order_dice = models.JSONField(default=list)  # the roll, then any roll-offs
    rating = models.PositiveIntegerField(default=0)  # the faction's, as it was added to the roll
    position = models.PositiveIntegerField(null=True)
    fortified = models.JSONField(default=list)  # hexes
    storms = models.JSONField(default=list)  # hexes
    taken_over = models.JSONField(default=list)  # hexes
    moves_made = models.JSONField(default=list)  # origin and hex, with webway or attack
    moves_declined = models.PositiveIntegerField(default=0)
    failstate_battles = models.JSONField(default=list)
    wipeout_rolls = models.JSONField(default=list)  # die and needed, with the hex regained
    stages = models.JSONField(default=list)  # [aim, stage] of each that was completed
    completed = models.JSONField(default=list)  # aims
    failed = models.JSONField(default=list)  # aims

    # State of play: the engine's AppraisalPart says what each means.
    may_fortify = models.BooleanField(default=False)
    may_storm = models.BooleanField(default=False)
    takeovers = models.JSONField(default=list)
    moves = models.PositiveIntegerField(default=0)
    webway_moves = models.PositiveIntegerField(default=0)
    barge_used = models.BooleanField(default=False)
    confirmed_attacked = models.JSONField(default=list)
    failstates_fought = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["appraisal", "army"], name="one_part_for_each_army")
        ]

    def __str__(self) -> str:
        return f"{self.army} in appraisal {self.appraisal.number}"
