from django.db import models
from django.urls import reverse

from campaign.engine.state.attack import AttackKind, Stage, played_for
from campaign.engine.state.factions import Aim, Role
from campaign.engine.state.loan import LoanStatus
from campaign.engine.state.settings import GameSize

from .campaign import Campaign
from .fields import choices, unique_in_campaign


class Attack(models.Model):
    """The engine's Attack. As in the engine, armies are numbers and hexes are names."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attacks")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=choices(AttackKind))
    attacker = models.PositiveIntegerField()
    defender = models.PositiveIntegerField()
    hex = models.CharField(max_length=16)
    points = models.PositiveIntegerField()
    sized_by = models.CharField(
        max_length=10, choices=choices(GameSize), default=GameSize.HEX.value
    )
    turn = models.PositiveIntegerField()
    place = models.CharField(max_length=80)
    attacker_tiles = models.JSONField()
    defender_tiles = models.JSONField()
    line = models.JSONField()
    origin = models.CharField(max_length=16, blank=True)
    aim = models.CharField(max_length=10, choices=choices(Aim), null=True)  # noqa: DJ001
    due_turn = models.PositiveIntegerField()
    stage = models.CharField(max_length=10, choices=choices(Stage))
    boosts = models.JSONField()
    mission = models.CharField(max_length=40, blank=True)
    table_mission = models.JSONField(null=True)
    rolls = models.JSONField()
    first = models.PositiveIntegerField(null=True)
    result = models.JSONField(null=True)
    reporter = models.PositiveIntegerField(null=True)
    revision = models.PositiveIntegerField()
    decided_turn = models.PositiveIntegerField()
    held_before = models.PositiveIntegerField()
    claimant = models.PositiveIntegerField(null=True)
    claims = models.PositiveIntegerField()
    claimed = models.JSONField()
    countering = models.JSONField(null=True)
    attackers = models.JSONField(default=list)  # the numbers of Members
    defenders = models.JSONField(default=list)
    stand_in = models.BooleanField(default=False)
    table = models.PositiveIntegerField(default=0)
    offered = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)  # by a rewind

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]
        indexes = [models.Index(fields=["campaign", "stage", "number"])]

    def __str__(self) -> str:
        return f"Battle {self.number}, {self.played_for}"

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.campaign.slug, self.number])

    @property
    def played_for(self) -> str:
        return played_for(self.kind, self.hex)


class Loan(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="loans")
    number = models.PositiveIntegerField()
    lender = models.PositiveIntegerField()
    borrower = models.PositiveIntegerField()
    world = models.CharField(max_length=8)
    choice = models.CharField(max_length=12, choices=choices([Role.ELITES, Role.SUPPORT]))
    terms = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=choices(LoanStatus))
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]
        indexes = [models.Index(fields=["campaign", "status", "number"])]

    def __str__(self) -> str:
        return f"Loan {self.number}"

    @property
    def role_name(self) -> str:
        return self.campaign.terms.role(self.choice)
