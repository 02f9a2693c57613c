"""Both sides' rosters for one battle, and who may see them (10.1)."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, Q

from battles.models import BattleRoster, Fielding
from campaign import models
from campaign.engine import Game
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.battle import tallies
from campaign.engine.battle.briefing import briefing
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.state.attack import STANDING, Boost, BoostKind, Stage
from campaign.journal import store
from campaign.web.access import Viewer

from .exceptions import exceptions_of
from .limits import Check, Line, check_roster, lent_role
from .records import in_order, records_of, service_in
from .slain import slain_of


class Muster:
    def __init__(self, viewer: Viewer, row: models.Attack, game: Game | None = None) -> None:
        self.viewer, self.row = viewer, row
        self.game = game or store.load(viewer.campaign)
        self.attack = store.attack_of(row)
        self.void = row.undone or row.stage == Stage.VOID
        self.stands = row.stage in STANDING and not row.undone
        armies = viewer.campaign.armies.select_related("faction").prefetch_related("members")
        by_number = {army.number: army for army in armies.filter(number__in=self.attack.sides)}
        fieldings = Fielding.objects.select_related("unit__army").prefetch_related(
            "unit__purchases"
        )
        rows = row.rosters.select_related("army").prefetch_related(Prefetch("fieldings", fieldings))
        rosters = {roster.army.number: roster for roster in rows}
        self.both_in = len(rosters) == 2
        self.sides = [SideRoster(self, by_number[n], rosters.get(n)) for n in self.attack.sides]


@dataclass
class SideRoster:
    muster: Muster
    army: models.Army
    roster: BattleRoster | None

    @property
    def visible(self) -> bool:
        """Whether the viewer may see this roster.

        A GM who is the opponent waits until both rosters are in, unless the GM plays this army too.
        """
        muster, viewer = self.muster, self.muster.viewer
        if muster.both_in or muster.stands:
            return True
        opposed = viewer.army and viewer.army.number == muster.attack.opponent(self.army.number)
        return viewer.acts_for(self.army.number) and not (opposed and self.army.has_player)

    @property
    def editable(self) -> bool:
        return (
            self.visible and self.muster.viewer.acts_for(self.army.number) and not self.muster.void
        )

    @property
    def viewer_owes_roster(self) -> bool:
        return self.army == self.muster.viewer.army and not (self.roster or self.muster.row.result)

    @property
    def viewer_owes_losses(self) -> bool:
        entered = self.roster and self.roster.losses_at
        return self.army == self.muster.viewer.army and bool(self.muster.row.result) and not entered

    @cached_property
    def _ever_picked(self) -> list[Fielding]:
        rows = self.roster.fieldings.all() if self.roster else []
        return sorted(rows, key=lambda each: (in_order(each.role), each.unit.number))

    @cached_property
    def fieldings(self) -> list[Fielding]:
        return [each for each in self._ever_picked if not each.struck_off]

    @property
    def fought(self) -> bool:
        return self.muster.row.stage != Stage.DECLARED or bool(
            self.roster and self.roster.losses_at
        )

    def check(self, fieldings: list[Fielding] | None = None) -> Check:
        attack = self.muster.attack
        both = briefing(self.muster.game, attack)
        side = both.attacker if self.army.number == attack.attacker else both.defender
        picked = self.fieldings if fieldings is None else fieldings
        return check_roster(picked, side, self._loans, exceptions_of(self.army))

    @property
    def _loans(self) -> list[Boost]:
        boosts = self.muster.attack.boosts
        return [b for b in boosts if b.kind is BoostKind.LOAN and b.player == self.army.number]

    def lines(self) -> list[tuple[Line, int | None]]:
        """Each unit, with its XP if the battle stands."""
        stands = self.muster.stands
        return [(ln, service_in(ln.fielding).xp if stands else None) for ln in self.check().lines]

    @cached_property
    def options(self) -> list[Fielding]:
        """The units that may be picked. After the battle, a picked unit stays as it was fielded."""
        offered = Q(army=self.army)
        for loan in self._loans:
            offered |= Q(army__number=loan.lender, role=lent_role(loan))
        records = records_of(self.army.campaign.units.filter(offered, removed=False))
        found = {record.unit.number: record.fielding() for record in records}
        for each in self._ever_picked:
            if self.fought or each.unit.number not in found:
                found[each.unit.number] = each
        return sorted(found.values(), key=lambda each: (in_order(each.role), each.unit.number))

    @property
    def unused_exceptions(self) -> list[str]:
        """The faction's exceptions that none of the army's units has been given."""
        given = {each.exception for each in self.options} | {ExceptionKind.ALLY}
        return [
            words for exception, words in exceptions_of(self.army).items() if exception not in given
        ]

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
        roster = self.roster or self.muster.row.rosters.create(army=self.army)
        if self.muster.both_in:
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

    @property
    def souls(self) -> int:
        """The souls that this roster's losses give the enemy, if the enemy counts souls."""
        enemy = self.muster.game.armies[self.muster.attack.opponent(self.army.number)]
        takes_souls = enemy.faction.counts(TakeSouls)
        return tallies.souls(slain_of(self.fieldings)) if takes_souls else 0

    @property
    def souls_in_result(self) -> int | None:
        """The souls that the result gives the enemy. None for no result, a forfeit or a void."""
        attack = self.muster.attack
        if not attack.result or attack.result.forfeit or self.muster.void:
            return None
        defending = self.army.number == attack.defender
        kills = attack.result.attacker_kills if defending else attack.result.defender_kills
        return tallies.souls(kills.slain)


def _as_fielded(fieldings: list[Fielding]) -> set[tuple[object, ...]]:
    return {
        (f.unit_id, f.role, f.full_strength, f.points, f.exception, f.fielded) for f in fieldings
    }
