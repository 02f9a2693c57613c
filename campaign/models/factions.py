from django.db import models

from campaign.data.emblems import EMBLEM_CHOICES
from campaign.engine.abilities.base import Ability
from campaign.engine.abilities.kinds import ABILITIES, abilities_from
from campaign.engine.conditions import base
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.kinds import CONDITIONS
from campaign.engine.state.factions import Aim, Species, StageOrder

from .campaign import Campaign
from .fields import between, choices, number_or_flag, unique_in_campaign, values_of


class Faction(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="factions")
    slug = models.SlugField(max_length=60)
    name = models.CharField(max_length=60)
    rating = models.PositiveIntegerField("strategy rating", default=3, validators=between(0, 10))
    species = models.CharField(
        max_length=16,
        choices=choices(Species),
        default=Species.HUMAN.value,
        help_text="What most of its models count as, in souls (8.8).",
    )
    backstory = models.TextField(max_length=4000, blank=True)
    emblem = models.CharField(max_length=20, choices=EMBLEM_CHOICES, default="banner")

    primary_hq = models.TextField("Primary HQ", max_length=1000, blank=True)
    secondary_hq = models.TextField("Secondary HQ", max_length=1000, blank=True)
    elites = models.TextField("Elites", max_length=1000, blank=True)
    basic = models.TextField("Basic", max_length=1000, blank=True)
    support = models.TextField("Support", max_length=1000, blank=True)

    # A column for each ability is added below.

    class Meta:
        ordering = ["pk"]
        constraints = [unique_in_campaign("slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return abilities_from({each.key: getattr(self, each.key) for each in ABILITIES})


for ability in ABILITIES:
    number_or_flag(0, ability.bounds).contribute_to_class(Faction, ability.key)


class Objective(models.Model):
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="objectives")
    aim = models.CharField(max_length=10, choices=choices(Aim))
    stage_order = models.CharField(
        max_length=12,
        choices=[
            (StageOrder.ANY.value, "Stages are completed in any order"),
            (StageOrder.LAST_WAITS.value, "The last stage waits for the others"),
            (StageOrder.IN_ORDER.value, "Each stage waits for the one before"),
        ],
        default=StageOrder.ANY.value,
    )
    any_condition = models.BooleanField(
        "one condition is enough",
        default=False,
        help_text="Untick this to require every condition.",
    )

    class Meta:
        ordering = ["aim"]
        constraints = [models.UniqueConstraint(fields=["faction", "aim"], name="one_of_each_aim")]

    def __str__(self) -> str:
        return f"{self.faction}: {self.aim} objective"


class Condition(models.Model):
    objective = models.ForeignKey(Objective, models.CASCADE, related_name="conditions")
    stage = models.PositiveIntegerField(default=1, validators=between(1, 9))
    kind = models.CharField(
        max_length=20, choices=[(kind, each.label) for kind, each in CONDITIONS.items()]
    )
    amount = models.PositiveIntegerField(default=1, validators=between(1, 1_000_000))
    tile = models.CharField(max_length=16, blank=True)  # a TileKind's slug
    scope = models.CharField(
        max_length=12,
        choices=[
            (Scope.MAP.value, "On the whole map"),
            (Scope.PLANETS.value, "Across the planets"),
            (Scope.EACH_PLANET.value, "On each planet"),
            (Scope.WORLD.value, "On one world"),
        ],
        default=Scope.MAP.value,
    )
    world = models.CharField(max_length=8, blank=True)  # a code, so that it outlasts a new map
    hex = models.CharField(max_length=16, blank=True)
    tiers = models.JSONField(default=list, blank=True)
    appraisals = models.PositiveIntegerField(default=1, validators=between(1, 99))

    class Meta:
        ordering = ["stage", "pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def condition(self) -> base.Condition:
        """This row as the engine's condition of its kind."""
        values = values_of(self, base.Condition)
        values.update(tile=self.tile or None, scope=Scope(self.scope), tiers=tuple(self.tiers))
        return CONDITIONS[self.kind](**values)
