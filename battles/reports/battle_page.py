"""Everything that a battle's page shows to one viewer."""

from functools import cached_property
from typing import Any

from django.http import QueryDict

from battles.briefings import boosts, rolls
from battles.briefings.break_points import RULESETS_WITH_A_BREAK_POINT, BreakPointForm
from battles.briefings.sheet import Sheet
from battles.briefings.size import SizeForm
from battles.models import Report
from battles.odds.fielded import rulesets_for
from battles.rosters.muster import Muster
from battles.rosters.slain import slain_in
from campaign import models
from campaign.chronicle import sentences
from campaign.engine.battle import reports, sizes
from campaign.engine.events import Event
from campaign.engine.nights.retargeting import may_change
from campaign.engine.nights.targets import targets
from campaign.engine.state.attack import AttackKind, Stage
from campaign.journal import store
from campaign.models.entries import ReportKind
from campaign.models.people import side
from campaign.web.access import Viewer

from .amendment_history import artifacts_found
from .forms import ReasonForm, ResultForm
from .outcome import Outcome, Summary, armies_of, result_of
from .players import PlayersForm
from .progress import picks, steps_after
from .running_score import Scoreboard


class BattlePage:
    def __init__(self, viewer: Viewer, row: models.Attack) -> None:
        self.viewer, self.row = viewer, row
        self.armies = armies_of(viewer.campaign)
        self.game = store.load(viewer.campaign, self.armies.values())
        self.attack = store.attack_of(row)
        self.summary = Summary(row, self.armies, viewer)
        self.unreported = self.summary.undecided and self.attack.stage is Stage.DECLARED
        self.sides = list(dict.fromkeys(self.summary.sides))
        sides = [army for army in self.sides if viewer.plays_for(row, army.number)]
        # The armies that the viewer may act for here, their own first.
        self.acting = sorted(sides, key=lambda army: army != self.summary.my_side)
        # Those whose artifacts they may spend, and for which they may concede.
        self.committing = [army for army in self.sides if viewer.commits(row, army.number)]
        self.committing.sort(key=lambda army: army != viewer.army)

    def context(self, query: QueryDict) -> dict[str, Any]:
        campaign, summary = self.viewer.campaign, self.summary
        # Match the revision on show, in case the report was amended after the battle was read.
        waiting = campaign.waiting.filter(attack=self.row.number, serial=self.row.revision).first()
        ruling = self.viewer.is_gm and summary.undecided
        reported = summary.undecided and not self.unreported
        answering = reported and summary.answerer in self.acting
        playing = summary.undecided and bool(self.acting)
        disputed = self.attack.stage is Stage.DISPUTED
        reporters = [
            army
            for army in self.acting
            if playing and (disputed or summary.reporter in (None, army))
        ]
        muster = Muster(self.viewer, self.row, self.game) if campaign.rosters else None
        dispute, steps = self._dispute(), self._steps()
        proposed = dispute is not None and self._amended(after=dispute.entry.number)
        at_stake = self.unreported and self.attack.kind is not AttackKind.FRIENDLY
        sheet = Sheet(self.game, self.attack, self.armies)
        sizing = playing and sizes.may_agree(self.game, self.attack)
        return {
            "battle": self.row,
            "summary": summary,
            "sheet": sheet,
            "moment": self._moment(),
            "scoreboard": self.scoreboard,
            "progress": steps_after(summary, muster),
            "players_forms": self.players_forms(),
            "unnamed_side": self.unnamed_side,
            "target_wait": self._target_wait(),
            "size_form": SizeForm() if sizing else None,
            "waiting": waiting.number if waiting else 0,
            "acting": self.acting,
            "unreported": self.unreported,
            "answering": answering,
            "ruling": ruling,
            "reporters": reporters,
            "may_postpone": ruling and reports.may_postpone(self.game, self.attack),
            "picks": picks(self.viewer, self.row) if summary.stands else [],
            "may_forfeit": at_stake,
            "conceding": self.committing[0] if at_stake and self.committing else None,
            "muster": muster,
            "steps": [each for each in steps if not each[0].in_game],
            "turn_steps": [each for each in steps if each[0].in_game],
            "offers": self._offers(),
            "rulesets": rulesets_for(campaign.ruleset, muster),
            "odds_query": f"?battle={campaign.slug}/{self.row.number}" if muster else "",
            "has_break_point": campaign.ruleset in RULESETS_WITH_A_BREAK_POINT,
            "break_form": BreakPointForm(sheet.sides, query),
            "history": self._history(),
            "consequences": self._consequences() if summary.stands else "",
            "dispute": dispute,
            "disputer": dispute and self.armies.get(dispute.entry.army_number or 0),
            "proposed": proposed,
            "just_disputed": disputed and not proposed,
            "amended": reported and self._amended(),
            "own_ruling": any(r.entry.own_battle and not r.entry.undone for r in self._reports),
            "old_report": self.old_report,
            "result_form": self.result_form() if reporters or ruling else None,
            "dispute_form": ReasonForm(prefix="dispute"),
            "ruling_form": ReasonForm(prefix="ruling"),
        }

    def result_form(self, data: QueryDict | None = None) -> ResultForm:
        if old := self.old_report:
            result, initial = result_of(old.result), {"comment": old.comment}
            return ResultForm(self.game, self.attack, data, result=result, initial=initial)
        slain = slain_in(self.viewer.campaign, [self.row.number])[self.row.number]
        form = ResultForm(self.game, self.attack, data, result=self.attack.result, slain=slain)
        form.initial.update(self.scoreboard.numbers if self.scoreboard else {})
        return form

    def players_form(self, army: int, data: QueryDict | None = None) -> PlayersForm:
        return PlayersForm(self.viewer, self.game, self.attack, self.armies[army], data)

    def players_forms(self) -> list[PlayersForm]:
        """A form for each side whose players the viewer can change, their own first."""
        sides = self.sides if self.summary.undecided else []
        sides = sorted(sides, key=lambda army: army != self.viewer.army)
        forms = [self.players_form(army.number) for army in sides]
        return [form for form in forms if form.offers_a_change]

    @property
    def unnamed_side(self) -> models.Army | None:
        """The viewer's team, if it is in this battle and has not said who plays."""
        army = self.summary.my_side
        unnamed = army and self.viewer.campaign.names_players and not side(self.row, army.number)
        return army if unnamed else None

    @cached_property
    def scoreboard(self) -> Scoreboard | None:
        return Scoreboard(self.summary, self.game) if self.unreported else None

    def _moment(self) -> str:
        """The part of the page that is open at first."""
        if self.scoreboard is None or self.old_report:
            return "after"
        return "during" if self.scoreboard.numbers else "before"

    def _target_wait(self) -> int | None:
        """The wait under which the map lets the viewer pick another target, if they may."""
        game, attack = self.game, self.attack
        if not (self.unreported and self.summary.attacker in self.committing):
            return None
        if not may_change(game, attack) or not targets(game, *attack.sides, attack).hexes:
            return None
        waits = self.viewer.campaign.waiting.filter(
            attack=attack.number, army=self.summary.attacker
        )
        return waits.values_list("number", flat=True).first()

    @cached_property
    def old_report(self) -> Report | None:
        """The last result given for these sides and this hex, if a rewind undid it."""
        if not (self.unreported and self.viewer.campaign.last_rewind):
            return None
        row = self.row
        alike = self.viewer.campaign.attacks.filter(
            attacker=row.attacker, defender=row.defender, hex=row.hex
        )
        given = Report.objects.filter(attack__in=alike, result__isnull=False)
        last = given.select_related("entry").last()
        return last if last and last.entry.undone else None

    @cached_property
    def _reports(self) -> list[Report]:
        return list(self.row.reports.select_related("entry__member"))

    def _history(self) -> list[tuple[Report, models.Army | None, Outcome | None]]:
        return [
            (
                report,
                self.armies.get(report.entry.army_number or 0),
                self.summary.outcome_of(report.result) if report.result else None,
            )
            for report in self._reports
        ]

    def _consequences(self) -> str:
        """Sentences on artifacts found, a ban that still holds, and an objective that failed."""
        campaign, number = self.viewer.campaign, self.row.number
        won = (self.attack.hex, *self.attack.claimed)
        events: list[Event] = [event for event in artifacts_found(self.row) if event["hex"] in won]
        events += [
            {
                "kind": "banned",
                "player": army.number,
                "winner": ban.winner,
                "world": ban.world,
                "turn": ban.turn,
            }
            for army in self.game.armies.values()
            for ban in army.bans
            if ban.attack == number
        ]
        attack = self.attack
        lost = attack.result is not None and attack.result.grade.level < 0
        if lost and attack.aim and attack.aim in self.game.armies[attack.attacker].failed:
            events.append(
                {"kind": "objective-failed", "player": attack.attacker, "aim": attack.aim}
            )
        entry = [models.Entry(events=events)] if events else []
        told = sentences.tell(campaign, entry, self.game, self.armies.values())
        return " ".join(told[0].sentences) if told else ""

    def _amended(self, after: int = 0) -> bool:
        later = (r for r in self._reports if r.entry.number > after and not r.entry.undone)
        return any(report.kind == ReportKind.AMENDED for report in later)

    def _dispute(self) -> Report | None:
        if self.attack.stage is not Stage.DISPUTED:
            return None
        disputes = (r for r in reversed(self._reports) if r.kind == ReportKind.DISPUTED)
        return next((report for report in disputes if not report.entry.undone), None)

    def _steps(self) -> list[tuple[rolls.Step, models.Army | None]]:
        """Each roll, with the army the viewer may roll for. After a report, only those made."""
        bonuses = rolls.seize_bonuses(self.viewer.campaign, [self.attack])
        steps = rolls.steps(self.game, self.attack, bonuses)
        if not self.unreported:
            return [(step, None) for step in steps if step.throws]
        return [
            (step, next((army for army in self.acting if army.number in step.armies), None))
            for step in steps
        ]

    def _offers(self) -> list[tuple[models.Army, list[boosts.Offer]]]:
        armies = self.committing if self.unreported else []
        found = [(army, boosts.offers(self.game, self.attack, army.number)) for army in armies]
        return [(army, offers) for army, offers in found if offers]
