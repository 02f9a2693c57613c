from django.core.validators import RegexValidator
from django.db import models

from campaign.engine.state import tiles
from campaign.engine.state.factions import Role

from .campaign import Campaign
from .fields import between, choices, unique_in_campaign, values_of


class TileKind(models.Model):
    """One kind of tile. Hexes and conditions name it by its slug, which never changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tile_kinds")
    slug = models.SlugField(max_length=tiles.MAX_SLUG)
    name = models.CharField(max_length=tiles.MAX_TILE_NAME)
    plural = models.CharField(max_length=tiles.MAX_TILE_NAME)
    icon = models.SlugField(max_length=40)
    colour = models.CharField(
        max_length=7, default="#ffffff", validators=[RegexValidator(r"\A#[0-9a-f]{6}\Z")]
    )
    points = models.PositiveIntegerField(default=500, validators=between(1, 100_000))
    other_names = models.CharField(max_length=200, blank=True)

    choice = models.CharField(
        max_length=16, blank=True, choices=choices([Role.PRIMARY_HQ, Role.ELITES, Role.SUPPORT])
    )
    takeover_bonus = models.BooleanField(default=False)
    depth = models.BooleanField(default=False)
    spaceport_move = models.BooleanField(default=False)
    supply = models.BooleanField(default=False)
    lead_bonus = models.BooleanField(default=False)
    barrage = models.BooleanField(default=False)
    campaign_points = models.PositiveIntegerField(default=0, validators=between(0, 1000))
    impassable = models.BooleanField(default=False)
    briefing_line = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [unique_in_campaign("slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> tiles.TileKind:
        return tiles.TileKind(**values_of(self, tiles.TileKind))
