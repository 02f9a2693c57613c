"""A unit's XP and strength, worked out from the battles that stand (10.2, 10.3).

So a rewind, a voided battle or an amended result needs no code here to follow it.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from battles.models import Fielding, Unit
from battles.reports.outcome import result_of
from campaign.engine.attack import STANDING
from campaign.engine.factions import Role
from campaign.models import Attack

from .experience import Event, earned


@dataclass(frozen=True)
class Service:
    """A unit's part in one battle that stands."""

    fielding: Fielding
    battle: Attack
    outcome: str
    events: list[Event]

    @property
    def xp(self) -> int:
        return sum(event.xp for event in self.events)


def service_in(fielding: Fielding) -> Service:
    battle = fielding.roster.attack
    result = result_of(battle.result)
    level = result.grade.level * (1 if fielding.roster.player.number == battle.attacker else -1)
    if result.forfeit:
        return Service(fielding, battle, "Forfeit", [])
    events = earned(
        fielding.full_strength,
        fielding.fielded,
        fielding.left,
        fled=fielding.fled,
        won=level > 0,
        ticked=fielding.ticked.split(),
    )
    return Service(fielding, battle, "Won" if level > 0 else "Lost" if level else "Drew", events)


@dataclass(frozen=True)
class Change:
    """Models lost (below zero) or added, and how many that left."""

    at: datetime
    by: int
    battle: Attack | None
    models: int
    lapsed: int  # reinforcements whose loss has since been undone


class Record:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.fieldings = list(unit.fieldings.all())
        self.purchases = list(unit.purchases.all())

    @cached_property
    def services(self) -> list[Service]:
        return [service_in(fielding) for fielding in self.fieldings]

    @property
    def earned(self) -> int:
        return sum(service.xp for service in self.services)

    @property
    def spent(self) -> int:
        return sum(purchase.cost for purchase in self.purchases)

    @property
    def xp(self) -> int:
        return self.earned - self.spent

    @cached_property
    def changes(self) -> list[Change]:
        """In the order entered. Reinforcements for a loss that was undone are not kept in store."""
        steps: list[tuple[datetime, int, Attack | None]] = [
            (each.roster.losses_at, -each.lost, each.roster.attack)
            for each in self.fieldings
            if each.lost and each.roster.losses_at
        ]
        steps += [(each.at, each.added, None) for each in self.unit.reinforcements.all()]
        models, changes = self.unit.full_strength, []
        for at, by, battle in sorted(steps, key=lambda step: step[0]):
            lapsed = max(0, models + by - self.unit.full_strength)
            models = max(0, models + by - lapsed)
            changes.append(Change(at, by, battle, models, lapsed))
        return changes

    @property
    def models(self) -> int:
        """A hero is always at full strength (10.4)."""
        return (
            self.changes[-1].models
            if self.changes and not self.unit.rank
            else self.unit.full_strength
        )

    @property
    def missing(self) -> int:
        return self.unit.full_strength - self.models

    def fielding(self) -> Fielding:
        """The unit as it would take the field now."""
        unit = self.unit
        profile = {
            name: getattr(unit, name) for name in ("role", "full_strength", "points", "exception")
        }
        return Fielding(unit=unit, fielded=self.models, **profile)

    @property
    def cost(self) -> int:
        return self.fielding().cost


def in_order(role: str) -> int:
    return list(Role).index(Role(role))


def records_of(units: QuerySet[Unit]) -> list[Record]:
    """By role, in four queries."""
    standing = (
        Fielding.objects.filter(roster__attack__stage__in=STANDING, roster__attack__undone=False)
        .select_related("roster__attack", "roster__player")
        .order_by("roster__attack__number")
    )
    rows = units.select_related("campaign", "player__faction").prefetch_related(
        Prefetch("fieldings", standing), "reinforcements", "purchases"
    )
    return [Record(unit) for unit in sorted(rows, key=lambda unit: in_order(unit.role))]
