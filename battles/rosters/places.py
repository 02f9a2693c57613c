"""One player's battle roster: who may see it, what may be picked, and handing it in (10.1)."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import F, Q

from battles.models import BattleRoster, Fielding
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.state.attack import Stage
from campaign.models import Member

from .limits import Check, Line, lent_role
from .owners import Key, Owner
from .records import in_order, records_of, service_in

if TYPE_CHECKING:
    from .muster import Muster, MusterSide


@dataclass(eq=False)
class Place:
    """Where one battle roster goes: a named player's, or else the army's, whoever plays it."""

    side: "MusterSide"
    member: Member | None
    owner: Owner  # of the units
    roster: BattleRoster | None

    def __str__(self) -> str:
        return (self.member or self.side.army).name

    @property
    def muster(self) -> "Muster":
        return self.side.muster

    @property
    def key(self) -> Key:
        return Key(self.side.army.number, self.member.number if self.member else None)

    @property
    def partners(self) -> list["Place"]:
        return [place for place in self.side.places if place is not self]

    @property
    def visible(self) -> bool:
        """Whether the viewer may see this roster.

        A GM who is an opponent waits until every roster is in, unless the GM acts for this player.
        """
        muster, side = self.muster, self.muster.viewers_side
        if muster.all_in or muster.stands or side is self.side:
            return True
        has_account = any(player.user_id for player in self.owner.players)
        return muster.viewer.is_gm and not (side and has_account)

    @property
    def editable(self) -> bool:
        return self.visible and self.owner.may_change(self.muster.viewer) and not self.muster.void

    @property
    def viewer_owes_roster(self) -> bool:
        return self is self.muster.own and not (self.roster or self.muster.row.result)

    @property
    def viewer_owes_losses(self) -> bool:
        entered = self.roster and self.roster.losses_at
        return self is self.muster.own and bool(self.muster.row.result) and not entered

    @cached_property
    def _ever_picked(self) -> list[Fielding]:
        rows = self.roster.fieldings.all() if self.roster else []
        return sorted(rows, key=lambda each: (in_order(each.role), each.unit.number))

    @cached_property
    def fieldings(self) -> list[Fielding]:
        return [each for each in self._ever_picked if not each.struck_off]

    @property
    def points(self) -> int:
        return sum(each.cost for each in self.fieldings)

    @property
    def fought(self) -> bool:
        return self.muster.row.stage != Stage.DECLARED or bool(
            self.roster and self.roster.losses_at
        )

    def check(self, picked: list[Fielding]) -> Check:
        """The side's check, if this player fielded these units."""
        others = [each for each in self.side.fieldings if each not in self.fieldings]
        return self.side.check(others + picked)

    def lines(self) -> list[tuple[Line, int | None]]:
        """Each unit, with its XP if the battle stands."""
        return [
            (line, service_in(line.fielding).xp if self.muster.stands else None)
            for line in self.side.check().lines
            if line.fielding in self.fieldings
        ]

    @cached_property
    def options(self) -> list[Fielding]:
        """The units that may be picked. After the battle, a picked unit stays as it was fielded."""
        if self.side.unnamed:
            return []
        own = self.owner.holds if self.owner.member else _serving(self.owner.army.number)
        offered = own
        for loan in self.side.loans:
            offered |= _serving(loan.lender) & Q(role=lent_role(loan))
        taken = [each.unit_id for place in self.partners for each in place.fieldings]
        if self.fought:
            taken += [each.unit_id for each in self._ever_picked]
        units = self.muster.viewer.campaign.units.filter(offered, removed=False)
        found = {}
        for record in records_of(units.exclude(pk__in=taken)):
            found[record.unit.number] = each = record.fielding()
            each.borrowed = record.unit.army != self.owner.army and not (
                self.member and record.unit.member == self.member
            )
        for each in self._ever_picked:
            if self.fought or each.unit.number not in found:
                found[each.unit.number] = each
        return sorted(found.values(), key=lambda each: (in_order(each.role), each.unit.number))

    @property
    def unused_exceptions(self) -> list[str]:
        """The faction's exceptions that none of the player's units has been given."""
        given = {each.exception for each in self.options} | {ExceptionKind.ALLY}
        return [words for kind, words in self.side.exceptions.items() if kind not in given]

    @property
    def ticked(self) -> set[int]:
        return {each.unit.number for each in self.fieldings}

    @property
    def outdated(self) -> bool:
        """Whether a unit has been reinforced, depleted or edited since it was picked."""
        return _as_fielded(self.picked(self.ticked)) != _as_fielded(self.fieldings)

    def picked(self, numbers: Collection[int]) -> list[Fielding]:
        return [each for each in self.options if each.unit.number in numbers and each.fielded]

    def hand_in(self, picked: list[Fielding]) -> None:
        """Stores the picked units as the battle roster. Call it under the campaign's lock."""
        if _as_fielded(picked) == _as_fielded(self.fieldings):
            return
        roster = self.roster or self._new_roster()
        if self.muster.all_in:
            roster.changed = True
            roster.save(update_fields=["changed"])
        kept = [each.pk for each in picked if each.pk]
        roster.fieldings.filter(pk__in=kept).update(struck_off=False)
        if self.fought:
            roster.fieldings.exclude(pk__in=kept).update(struck_off=True)
        else:
            roster.fieldings.exclude(pk__in=kept).delete()
        fresh = [each for each in picked if not each.pk]
        for each in fresh:
            each.roster = roster
        Fielding.objects.bulk_create(fresh)

    def _new_roster(self) -> BattleRoster:
        rosters, army = self.muster.row.rosters, self.side.army
        if self.partners:
            # Otherwise the army's old roster would count beside this one if a partner dropped out.
            rosters.filter(army=army, member=None).delete()
        return rosters.create(army=army, member=self.member)


def _serving(army: int) -> Q:
    """The army's units, without those of players who have left."""
    return Q(army__number=army) & (Q(member=None) | Q(member__army=F("army")))


def _as_fielded(fieldings: list[Fielding]) -> set[tuple[object, ...]]:
    return {
        (f.unit_id, f.role, f.full_strength, f.points, f.exception, f.fielded) for f in fieldings
    }
