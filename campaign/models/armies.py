from pathlib import PurePath
from typing import Self

from django.db import models
from django.urls import reverse

from campaign.data.colours import COLOUR_CHOICES
from campaign.engine.state.army import Status
from campaign.engine.state.factions import God
from campaign.engine.words import listed

from .campaign import Campaign, Member
from .factions import Faction
from .fields import choices, unique_in_campaign


class Armies(models.QuerySet["Army"]):
    def without_player(self) -> Self:
        """Those that the GM plays, as nobody with an account does."""
        players = Member.objects.filter(army=models.OuterRef("pk"), user__isnull=False)
        return self.filter(~models.Exists(players))

    def with_emblems(self) -> Self:
        return self.select_related("faction", "emblem")


class Army(models.Model):
    """An army. The engine's Army says what its state of play means."""

    class Wish(models.TextChoices):
        EARLIEST = "earliest"
        LATEST = "latest"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="armies")
    number = models.PositiveIntegerField()
    faction = models.ForeignKey(Faction, models.RESTRICT, related_name="armies")
    name = models.CharField("army name", max_length=60)
    colour = models.CharField(max_length=12, choices=COLOUR_CHOICES)
    god = models.CharField("mark of Chaos", max_length=12, choices=choices(God), blank=True)
    invite = models.CharField(max_length=32, blank=True, db_index=True)  # to take this army over

    # Standing orders
    autopilot = models.BooleanField(
        default=False, help_text="The autopilot takes its map decisions."
    )
    wished_position = models.CharField(max_length=10, choices=Wish, blank=True)
    automatic_takeovers = models.BooleanField(default=False)
    no_moves = models.BooleanField(default=False)

    status = models.CharField(max_length=12, choices=choices(Status), default=Status.JOINING.value)
    position = models.PositiveIntegerField(null=True)
    order_dice = models.JSONField(default=list)
    to_deploy = models.PositiveIntegerField(default=0)
    cap = models.PositiveIntegerField(null=True)
    attacked = models.PositiveIntegerField(default=0)
    attacks_made = models.PositiveIntegerField(default=0)
    bans = models.JSONField(default=list)
    away = models.BooleanField(default=False)
    away_in = models.JSONField(default=list)
    idle_turns = models.PositiveIntegerField(default=0)
    reconsolidations = models.PositiveIntegerField(default=0)
    artifacts = models.JSONField(default=list)
    souls = models.PositiveIntegerField(default=0)
    hqs_slain = models.JSONField(default=dict)
    sacrifices = models.PositiveIntegerField(default=0)
    marked = models.JSONField(default=list)
    target_wins = models.PositiveIntegerField(default=0)
    streaks = models.JSONField(default=dict)
    stages = models.JSONField(default=dict)
    completed = models.JSONField(default=list)
    failed = models.JSONField(default=list)

    objects = Armies.as_manager()

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "armies"
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_player(self) -> bool:
        """Whether someone with an account plays it. Otherwise the GM does."""
        return any(member.user_id for member in self.members.all())

    @property
    def played_by(self) -> str:
        """Its players' names. Empty if it has none."""
        return listed(member.name for member in self.members.all())

    @property
    def captain(self) -> Member | None:
        return next((member for member in self.members.all() if member.is_captain), None)

    @property
    def out(self) -> bool:
        return self.status in (Status.ELIMINATED, Status.WITHDRAWN)

    @property
    def withdrawn(self) -> bool:
        return self.status == Status.WITHDRAWN


class ArmyEmblem(models.Model):
    """A square JPEG with no metadata, which the army shows in place of its faction's emblem."""

    FOLDER = "emblems"

    army = models.OneToOneField(Army, models.CASCADE, related_name="emblem")
    image = models.FileField(upload_to=FOLDER)

    def __str__(self) -> str:
        return f"Emblem of {self.army}"

    @property
    def address(self) -> str:
        token = PurePath(self.image.name or "").stem
        return reverse("emblem-file", args=[self.army.campaign.slug, token])
