from pathlib import PurePath
from typing import Self

from django.db import models
from django.urls import reverse

from campaign.engine.state.board import Picture, WorldKind

from .campaign import Campaign
from .fields import BonusColumns, between, choices, unique_in_campaign


class World(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="worlds")
    number = models.PositiveIntegerField()
    code = models.CharField(max_length=8)
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=choices(WorldKind))
    flat_topped = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("code")]

    def __str__(self) -> str:
        return self.name


class WorldPicture(models.Model):
    """A JPEG with no metadata, and how the grid lies on it. See `campaign.maps.pictures`."""

    FOLDER = "worlds"
    PLACING = {"across": (2, 200), "left": (-500, 500), "top": (-500, 500), "stretch": (50, 200)}

    world = models.OneToOneField(World, models.CASCADE, related_name="picture")
    image = models.FileField(upload_to=FOLDER)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    across = models.FloatField(default=10, validators=between(*PLACING["across"]))
    left = models.FloatField(default=5, validators=between(*PLACING["left"]))
    top = models.FloatField(default=5, validators=between(*PLACING["top"]))
    stretch = models.FloatField(default=100, validators=between(*PLACING["stretch"]))

    def __str__(self) -> str:
        return f"Picture of {self.world}"

    @classmethod
    def file_name(cls, token: str) -> str:
        """The file that an address names."""
        return f"{cls.FOLDER}/{token}.jpg"

    @property
    def address(self) -> str:
        token = PurePath(self.image.name or "").stem
        return reverse("world-picture", args=[self.world.campaign.slug, token])

    @property
    def picture(self) -> Picture:
        placing = {name: getattr(self, name) for name in self.PLACING}
        return Picture(self.address, self.height / self.width, **placing)


class HexQuerySet(models.QuerySet["Hex"]):
    def confirmed(self) -> Self:
        """The hexes whose owners have confirmed control (rule 6.2)."""
        return self.filter(owner__isnull=False, held__gte=models.F("campaign__confirmed_at"))


class Hex(BonusColumns):
    """One hex of the map. A hex with a description or a bonus is a unique tile (rule 1.5)."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hexes")
    world = models.ForeignKey(World, models.CASCADE, related_name="hexes")
    code = models.CharField(max_length=16)  # I-E5
    row = models.PositiveIntegerField()
    column = models.PositiveIntegerField()
    tile = models.CharField(max_length=16)  # a TileKind's slug
    points = models.PositiveIntegerField(validators=between(1, 100_000))
    name = models.CharField(max_length=80, blank=True)
    description = models.TextField(max_length=500, blank=True)

    owner = models.PositiveIntegerField(null=True)  # an army's number
    held = models.PositiveIntegerField(default=0)  # defences, which count towards confirmed control
    fortified = models.BooleanField(default=False)
    storm = models.BooleanField(default=False)
    artifact = models.BooleanField(default=False)

    objects = HexQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "hexes"
        constraints = [unique_in_campaign("code")]

    def __str__(self) -> str:
        return self.code

    @property
    def confirmed(self) -> bool:
        """Whether its owner has confirmed control, so it is attacked only in appraisals (6.2)."""
        return self.owner is not None and self.held >= self.campaign.settings.confirmed_at


class Artifact(BonusColumns):
    """An artifact that can be found (rule 1.4). Entries name it, so after the start it stays."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="artifacts")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    description = models.TextField(max_length=500, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return self.name
