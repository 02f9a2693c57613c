"""A unit's XP and strength, worked out from the battles that stand (10.2, 10.3).

So a rewind, a voided battle or an amended result needs no code here to follow it.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from battles.models import BattleRoster, Fielding, Reinforcement, Resizing, Unit
from battles.models.rosters import side_in
from battles.reports.outcome import result_of
from campaign.engine.state.attack import STANDING, AttackKind
from campaign.engine.state.factions import Role
from campaign.engine.state.result import Grade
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


class Battle(NamedTuple):
    """What a record needs of a battle that stands, as one battle roster saw it."""

    roster: int
    number: int
    won: bool
    forfeit: bool
    friendly: bool
    losses_at: datetime | None


class Change(NamedTuple):
    """Models lost (below zero) or added, or a new full strength, and how many that left."""

    at: datetime
    models: int
    by: int = 0
    battle: int | None = None
    lapsed: int = 0  # reinforcements whose loss has since been undone
    resizing: Resizing | None = None


# A long campaign has thousands of fieldings and losses. They stay plain tuples, because named ones
# make its roster's page more than half as slow again.
_FIELDING = "pk", "borrowed", "full_strength", "fielded", "left", "fled", "ticked"
_Fielding = tuple[int, bool, int, int, int | None, bool, str]
_Loss = tuple[int, int, int]  # the battle's number, and the models fielded and lost
_Added = int  # models


@lru_cache(maxsize=4096)
def _xp(
    won: bool, full_strength: int, fielded: int, left: int | None, fled: bool, ticked: str
) -> int:
    events = earned(full_strength, fielded, left, fled=fled, won=won, ticked=ticked.split())
    return sum(event.xp for event in events)


class Record:
    def __init__(
        self,
        unit: Unit,
        fought: list[tuple[Battle, _Fielding]],
        reinforced: list[tuple[datetime, _Added]],
    ) -> None:
        self.unit = unit
        self.purchases = list(unit.purchases.all())
        self._fought = sorted(fought, key=lambda each: each[0].number)
        self._reinforced = reinforced

    @property
    def fieldings(self) -> list[int]:
        """The key of the unit's fielding in each battle that stands, oldest first."""
        return [fielding[0] for _, fielding in self._fought]

    @property
    def without_losses(self) -> set[int]:
        """The keys of its own side's battle rosters whose losses have yet to be entered."""
        return {
            battle.roster
            for battle, (_, borrowed, *_) in self._fought
            if not (borrowed or battle.losses_at or battle.forfeit)
        }

    @cached_property
    def earned(self) -> int:
        return sum(_xp(b.won, *fielding[2:]) for b, fielding in self._fought if not b.forfeit)

    @property
    def spent(self) -> int:
        return sum(purchase.cost for purchase in self.purchases)

    @property
    def xp(self) -> int:
        return self.earned - self.spent

    def _steps(self) -> Iterator[tuple[datetime, _Loss | _Added | Resizing]]:
        for battle, (_, _, _, fielded, left, _, _) in self._fought:
            if left is not None and left < fielded and battle.losses_at and not battle.friendly:
                yield battle.losses_at, (battle.number, fielded, fielded - left)
        yield from self._reinforced
        yield from ((each.at, each) for each in self.unit.resizings.all())

    @property
    def changes(self) -> list[Change]:
        """The unit's changes of strength, in order. Reinforcements lapse if a loss is undone."""
        return [Change(*each) for each in self._changes()]

    def _changes(self) -> Iterator[tuple[Any, ...]]:
        """The fields of each `Change`."""
        resizings = self.unit.resizings.all()
        models = strength = resizings[0].before if resizings else self.unit.full_strength
        for at, step in sorted(self._steps(), key=itemgetter(0)):
            if isinstance(step, tuple):
                battle, fielded, lost = step
                # A unit that was made smaller since it took the field drops its dead first.
                dropped = max(0, fielded - strength)
                models = max(0, models - max(0, lost - dropped))
                yield at, models, -lost, battle
            elif isinstance(step, int):
                lapsed = max(0, models + step - strength)
                models += step - lapsed
                yield at, models, step, None, lapsed
            else:
                models = min(step.after, models + max(0, step.after - strength))
                strength = step.after
                yield at, models, 0, None, 0, step

    @cached_property
    def models(self) -> int:
        """The models that the unit has now. A hero is always at full strength (rule 10.4)."""
        last = None if self.unit.rank else deque(self._changes(), maxlen=1)
        return Change(*last[0]).models if last else self.unit.full_strength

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
    """The units' records, in order of role. It takes six queries, however many units there are."""
    rows = units.select_related("campaign", "army__faction", "member")
    found = sorted(rows.prefetch_related("resizings", "purchases"), key=lambda u: in_order(u.role))
    fieldings = Fielding.objects.filter(unit__in=found, struck_off=False).order_by()
    battles = _battles(fieldings)
    fought, reinforced = defaultdict(list), defaultdict(list)
    for row in fieldings.values_list("unit", "roster", *_FIELDING):
        if battle := battles.get(row[1]):
            fought[row[0]].append((battle, row[2:]))
    reinforcements = Reinforcement.objects.filter(unit__in=found).order_by("pk")
    for unit, at, added in reinforcements.values_list("unit", "at", "added"):
        reinforced[unit].append((at, added))
    return [Record(unit, fought[unit.pk], reinforced[unit.pk]) for unit in found]


def _battles(fieldings: QuerySet[Fielding]) -> dict[int, Battle]:
    """Those of the fieldings' battles that stand, by the key of the battle roster."""
    columns = (
        "number",
        "kind",
        "result",
        "attacker",
        "defender",
        "attackers",
        "defenders",
        "stand_in",
    )
    rosters = BattleRoster.objects.filter(
        pk__in=fieldings.values("roster"), attack__stage__in=STANDING, attack__undone=False
    ).annotate(**{name: F(f"attack__{name}") for name in columns})
    rows: Any = rosters.values_list(
        "pk", "losses_at", "army__number", "member__number", *columns, named=True
    )
    battles = {}
    for row in rows:
        if (side := side_in(row, row.army__number, row.member__number)) is not None:
            level = Grade(row.result["grade"]).level
            battles[row.pk] = Battle(
                roster=row.pk,
                number=row.number,
                won=level < 0 if side else level > 0,
                forfeit=row.result["forfeit"],
                friendly=row.kind == AttackKind.FRIENDLY,
                losses_at=row.losses_at,
            )
    return battles


def services(fieldings: list[int]) -> list[Service]:
    """Those of a record's fieldings in full, the latest first."""
    rows = Fielding.objects.filter(pk__in=fieldings).order_by("-roster__attack__number")
    related = "roster__attack__campaign", "roster__army", "roster__member"
    return [service_in(fielding) for fielding in rows.select_related(*related)]
