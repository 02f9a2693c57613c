"""A unit's XP and strength, worked out from the battles that stand (10.2, 10.3).

So a rewind, a voided battle or an amended result needs no code here to follow it.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from battles.models import Fielding, Reinforcement, Resizing, Unit
from battles.reports.outcome import result_of
from campaign.engine.state.attack import STANDING, AttackKind
from campaign.engine.state.factions import Role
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
    level = result.grade.level * (1 if fielding.roster.side == 0 else -1)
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
    """Models lost (below zero) or added, or a new full strength, and how many that left."""

    at: datetime
    models: int
    by: int = 0
    battle: Attack | None = None
    lapsed: int = 0  # reinforcements whose loss has since been undone
    resizing: Resizing | None = None


class Record:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.fieldings = [each for each in unit.fieldings.all() if each.roster.side is not None]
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
        """The unit's changes of strength, in order. Reinforcements lapse if a loss is undone."""
        resizings = list(self.unit.resizings.all())
        steps: list[tuple[datetime, Fielding | Reinforcement | Resizing]] = [
            (each.roster.losses_at, each)
            for each in self.fieldings
            if each.lost and each.roster.losses_at
            if each.roster.attack.kind != AttackKind.FRIENDLY
        ]
        steps += [(each.at, each) for each in self.unit.reinforcements.all()]
        steps += [(each.at, each) for each in resizings]
        models = strength = resizings[0].before if resizings else self.unit.full_strength
        changes = []
        for at, step in sorted(steps, key=lambda step: step[0]):
            if isinstance(step, Resizing):
                models = min(step.after, models + max(0, step.after - strength))
                strength = step.after
                changes.append(Change(at, models, resizing=step))
            elif isinstance(step, Fielding):
                # A unit that was made smaller since it took the field drops its dead first.
                dropped = max(0, step.fielded - strength)
                models = max(0, models - max(0, step.lost - dropped))
                changes.append(Change(at, models, -step.lost, step.roster.attack))
            else:
                lapsed = max(0, models + step.added - strength)
                models += step.added - lapsed
                changes.append(Change(at, models, step.added, lapsed=lapsed))
        return changes

    @property
    def models(self) -> int:
        """The models that the unit has now. A hero is always at full strength (rule 10.4)."""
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
    """The units' records, in order of role. It takes five queries, however many units there are."""
    standing = (
        Fielding.objects.filter(roster__attack__stage__in=STANDING, roster__attack__undone=False)
        .exclude(struck_off=True)
        .select_related("roster__attack__campaign", "roster__army", "roster__member")
        .order_by("roster__attack__number")
    )
    rows = units.select_related("campaign", "army__faction", "member").prefetch_related(
        Prefetch("fieldings", standing), "reinforcements", "resizings", "purchases"
    )
    return [Record(unit) for unit in sorted(rows, key=lambda unit: in_order(unit.role))]
