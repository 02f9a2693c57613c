"""Rosters (section 10). No rewind touches these rows.

Neither XP nor models now is stored: `battles.rosters.records` works both out from the battles
that stand.
"""

from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.rosters.files.army_list import MAX_MODELS, MAX_NAME, MAX_POINTS
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.state.factions import Role, Species
from campaign.models import Army, Attack, Campaign, Member
from campaign.models.fields import between, choices, unique_in_campaign


class Rank(models.TextChoices):
    ASPIRING = "aspiring", "Aspiring hero"
    HERO = "hero", "Hero"


class Profile(models.Model):
    """What a battle roster keeps of a unit, so that a later edit does not change the past."""

    role = models.CharField(max_length=12, choices=choices(Role), default=Role.BASIC.value)
    full_strength = models.PositiveIntegerField(
        "models at full strength", default=1, validators=between(1, MAX_MODELS)
    )
    points = models.PositiveIntegerField(
        "points at full strength", validators=between(0, MAX_POINTS)
    )
    exception = models.CharField(max_length=16, choices=choices(ExceptionKind), blank=True)

    class Meta:
        abstract = True


class Unit(Profile):
    """A unit of a player in a team. With no `member`, it is the army's, whoever plays that."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="units")
    number = models.PositiveIntegerField()
    army = models.ForeignKey(Army, models.CASCADE, related_name="units")
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="units")
    name = models.CharField(max_length=MAX_NAME)
    species = models.CharField(max_length=16, choices=choices(Species))
    equipment = models.TextField(max_length=1000, blank=True)
    recipe = models.CharField(max_length=1000, blank=True, default="")  # see battles.odds.recipes
    rank = models.CharField(max_length=10, choices=Rank, blank=True)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("unit", args=[self.campaign.slug, self.number])


class BattleRoster(models.Model):
    """What one player fields. With no `member`, it is the army's, whoever plays that."""

    attack = models.ForeignKey(Attack, models.CASCADE, related_name="rosters")
    army = models.ForeignKey(Army, models.CASCADE, related_name="battle_rosters")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="battle_rosters")
    changed = models.BooleanField(default=False)  # after the opponent's could be seen
    losses_at = models.DateTimeField(null=True)  # first entered: their place among reinforcements

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attack", "member"], name="one_roster_a_player"),
            models.UniqueConstraint(
                fields=["attack", "army"],
                condition=models.Q(member=None),
                name="one_roster_an_army",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.member or self.army} in battle {self.attack.number}"

    @property
    def side(self) -> int | None:
        """0 for the attacker's side and 1 for the defender's.

        None while the battle names other players. The roster counts again if they change back.
        """
        return side_in(self.attack, self.army.number, self.member.number if self.member else None)


def side_in(attack: Any, army: int, member: int | None) -> int | None:
    """`BattleRoster.side`, from the numbers of the roster's army and player."""
    sides = ((attack.attacker, attack.attackers), (attack.defender, attack.defenders))
    for side, (number, people) in enumerate(sides):
        if member:
            plays = member in people
        else:
            alone = len(people) <= 1 and not (side and attack.stand_in)
            plays = alone and number == army
        if plays:
            return side
    return None


class Fielding(Profile):
    """One unit in one battle roster."""

    roster = models.ForeignKey(BattleRoster, models.CASCADE, related_name="fieldings")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="fieldings")
    fielded = models.PositiveIntegerField()
    borrowed = models.BooleanField(default=False)  # from a lender's roster (4.6)
    left = models.PositiveIntegerField(null=True)
    fled = models.BooleanField(default=False)
    ticked = models.CharField(max_length=500, blank=True)  # slugs of events, between spaces
    struck_off = models.BooleanField(default=False)  # unticked after the battle: kept, not counted

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["roster", "unit"], name="fielded_once")]

    def __str__(self) -> str:
        return self.unit.name

    @property
    def cost(self) -> int:
        """Its share of the points, rounded up (10.1)."""
        return -(-self.points * self.fielded // self.full_strength)

    @property
    def lost(self) -> int:
        return 0 if self.left is None else max(0, self.fielded - self.left)


class Reinforcement(models.Model):
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="reinforcements")
    added = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.unit} reinforced"


class Resizing(models.Model):
    """An edit to a unit's full strength, which has its place among the losses."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="resizings")
    before = models.PositiveIntegerField(validators=between(1, MAX_MODELS))
    after = models.PositiveIntegerField(validators=between(1, MAX_MODELS))
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.unit} from {self.before} to {self.after} models"


class Reward(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rewards")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    cost = models.PositiveIntegerField("cost in XP", validators=between(1, 10_000))
    description = models.CharField("what it does", max_length=300, blank=True)
    offered = models.BooleanField(default=True, help_text="Units that have it keep it either way.")

    class Meta:
        ordering = ["cost", "number"]
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return self.name


class Purchase(models.Model):
    """A reward as it was when it was bought."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="purchases")
    name = models.CharField(max_length=60)
    cost = models.PositiveIntegerField()
    description = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return self.name


class HeroRequest(models.Model):
    """A player's request that a unit take the next rank, and the GM's answer (10.4)."""

    class Status(models.TextChoices):
        ASKED = "asked"
        APPROVED = "approved"
        DECLINED = "declined"

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="hero_requests")
    rank = models.CharField(max_length=10, choices=Rank)
    squads = models.JSONField(default=list, blank=True)  # the rest of a regiment, by number
    deeds = models.TextField(max_length=1000, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    points = models.PositiveIntegerField(null=True)
    answer = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.unit} as {self.rank}"

    def get_absolute_url(self) -> str:
        return f"{self.unit.get_absolute_url()}#hero"

    @property
    def title(self) -> str:
        return "an aspiring hero" if self.rank == Rank.ASPIRING else "a hero"
