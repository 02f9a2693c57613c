"""The plan for one club night: its tables, its byes and its other battles."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from battles.models import Report
from campaign import models
from campaign.engine.nights import byes, record
from campaign.engine.nights.pairing import at_tables
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.state.attack import FROM_APPRAISALS, Stage
from campaign.models.entries import ReportKind
from campaign.nights import asking, attendance
from campaign.nights.schedule import Schedule

from .fixtures import Club, Fixture


@dataclass(frozen=True)
class Bye:
    player: models.Member | None
    army: models.Army
    hex: str | None  # None until it is picked, and "" if it was declined


def is_by_nights(campaign: models.Campaign) -> bool:
    return campaign.by_nights_now if campaign.started else campaign.settings.by_nights


class Plan:
    """Of the night at hand, or of the earlier night of `turn`. The last night stays at hand."""

    def __init__(self, club: Club, turn: int | None = None) -> None:
        self.club, self.campaign = club, club.campaign
        self.schedule = Schedule(self.campaign)
        present = self.schedule.present
        first = self.campaign.settings.first_turn
        self.turns = range(first, max(first, present.turn if present else self.campaign.turn) + 1)
        self.turn = self.turns[-1] if turn is None else turn
        self.night = self.schedule.night(self.turn)
        self.is_latest = self.turn == self.turns[-1]
        self.is_present = present is not None and self.is_latest
        self.is_open = self.is_present and self.schedule.is_open
        self.paired = self.is_open and self.schedule.paired
        self.collects_sheets = self.is_latest and self.campaign.collecting_sheets
        self.last_turn = self.campaign.settings.ends_after(self.campaign.final_turn)

    @property
    def earlier(self) -> int | None:
        return self.turn - 1 if self.turn - 1 in self.turns else None

    @property
    def later(self) -> int | None:
        return None if self.is_latest else self.turn + 1

    @cached_property
    def _rulings(self) -> list[tuple[str, int, int]]:
        """The kind, battle and turn of each voiding and carrying over."""
        kinds = ReportKind.VOIDED, ReportKind.POSTPONED
        reports = Report.objects.filter(
            attack__campaign=self.campaign, kind__in=kinds, entry__undone=False
        )
        return list(reports.values_list("kind", "attack__number", "entry__turn"))

    def _ruled(self, kind: ReportKind, turn: int | None = None) -> set[int]:
        return {n for k, n, when in self._rulings if k == kind and turn in (None, when)}

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """A table that was broken up to pair its players again is void, and is left out."""
        belongs = Q(due_turn=self.turn) | Q(number__in=self._ruled(ReportKind.POSTPONED, self.turn))
        if self.is_latest:
            belongs |= Q(number__in=list(self.club.game.attacks))
        shown = ~Q(stage=Stage.VOID)
        if not self.is_present:
            shown |= Q(number__in=self._ruled(ReportKind.VOIDED)) | Q(result__isnull=False)
        rows = self.campaign.attacks.filter(belongs, shown, undone=False)
        return [Fixture(self.club, row) for row in rows.order_by("table", "number")]

    @cached_property
    def tables(self) -> list[Fixture]:
        return [f for f in self.fixtures if f.row.table and f.row.due_turn == self.turn]

    @cached_property
    def put_off(self) -> list[Fixture]:
        """Carried over to a later night."""
        return [f for f in self.fixtures if f.row.due_turn > self.turn]

    @cached_property
    def carried(self) -> list[Fixture]:
        """From an earlier night or an appraisal, and with no table."""
        postponed = self._ruled(ReportKind.POSTPONED)
        return [
            each
            for each in self.fixtures
            if each not in self.tables + self.put_off
            and (
                each.row.due_turn < self.turn
                or each.row.number in postponed
                or each.row.kind in FROM_APPRAISALS
            )
        ]

    @cached_property
    def others(self) -> list[Fixture]:
        """Accepted challenges, and games that were recorded after they were played."""
        return [f for f in self.fixtures if f not in self.tables + self.put_off + self.carried]

    @property
    def own_tables(self) -> list[Fixture]:
        return [table for table in self.tables if table.mine]

    @property
    def to_play(self) -> int:
        return sum(table.unplayed for table in self.tables)

    @cached_property
    def question(self) -> asking.Question | None:
        """Whether the viewer is coming, if they may still say."""
        member = self.club.viewer.member
        return asking.question_for(member, self.schedule) if member and self.is_present else None

    @property
    def is_under_way(self) -> bool:
        """Whether the players are at the club now, as far as the calendar can tell."""
        return self.paired and not self.schedule.is_ahead and not self.schedule.is_over

    @property
    def at_hand(self) -> list[Fixture]:
        return self.tables + self.carried + self.others

    @property
    def to_brief(self) -> list[Fixture]:
        return [each for each in self.at_hand if each.unplayed]

    @cached_property
    def byes(self) -> list[Bye]:
        game, people = self.club.game, self.campaign.people
        given = byes.tonight(game) if self.is_open else game.byes
        return [
            Bye(people.get(bye.person), self.club.armies[bye.army], bye.hex)
            for bye in given
            if bye.turn == self.turn
        ]

    @property
    def own_bye(self) -> Bye | None:
        member = self.club.viewer.member
        return next((bye for bye in self.byes if member and bye.player == member), None)

    @cached_property
    def roll(self) -> attendance.Roll:
        roll = attendance.roll(self.schedule)
        for people in roll.coming, roll.absent, roll.silent:
            people.sort(key=lambda member: member.name.casefold())
        return roll

    @cached_property
    def without_a_game(self) -> list[models.Member]:
        """Those who are coming and have no table, no bye, and no other game for the map."""
        if not self.paired:
            return []
        game = self.club.game
        placed = {
            *at_tables(game),
            *record.with_a_map_game(game),
            *(b.person for b in byes.tonight(game)),
        }
        return [member for member in self.roll.coming if member.number not in placed]

    @cached_property
    def sheets_owed(self) -> list[models.Army]:
        rows = self.campaign.waiting.filter(kind=SheetDecision.kind)
        return [self.club.armies[number] for number in rows.values_list("army__number", flat=True)]

    @property
    def cannot_answer(self) -> list[models.Member]:
        """The players with no account whom the GM has yet to mark, before the pairing."""
        return [] if self.paired else [each for each in self.roll.silent if not each.user_id]
