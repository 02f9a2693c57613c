"""A battle in brief: its sides, its stage and its result, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.html import format_html
from pydantic import TypeAdapter

from campaign import models
from campaign.engine.battle.tallies import souls
from campaign.engine.state.attack import STANDING, UNDECIDED, Stage
from campaign.engine.state.result import Result, Slain
from campaign.engine.words import listed, plural
from campaign.web.access import Viewer

Armies = Mapping[int, models.Army]

_RESULT = TypeAdapter(Result)
_STAGES = {
    Stage.DECLARED: ("To be played", ""),
    Stage.REPORTED: ("Reported", "accent"),
    Stage.DISPUTED: ("Disputed", "bad"),
    Stage.CLAIMING: ("Claim owed", "accent"),
    Stage.RESOLVED: ("Resolved", "good"),
    Stage.VOID: ("Void", "muted"),
}


def armies_of(campaign: models.Campaign) -> Armies:
    return {row.number: row for row in campaign.armies.all()}


def result_of(stored: object) -> Result:
    return _RESULT.validate_python(stored)


@dataclass(frozen=True)
class Outcome:
    result: Result
    attacker: models.Army
    defender: models.Army

    @property
    def winner(self) -> models.Army | None:
        level = self.result.grade.level
        return None if level == 0 else self.attacker if level > 0 else self.defender

    @property
    def verdict(self) -> str:
        return (
            f"{self.result.grade.label.capitalize()} for {self.winner}" if self.winner else "A draw"
        )

    @property
    def how(self) -> str:
        """The score with the winner's points first, or "by forfeit", or nothing."""
        if self.result.forfeit:
            return "by forfeit"
        return f"{max(score)}–{min(score)}" if (score := self.result.score) else ""

    @property
    def words(self) -> str:
        """Such as "Major victory for Orks, 9–5"."""
        return f"{self.verdict}, {self.how}" if self.how else self.verdict

    @property
    def markup(self) -> str:
        """`words` for a page, where a line must not break inside the score."""
        if not self.how:
            return self.verdict
        return format_html('{}, <span class="nowrap">{}</span>', self.verdict, self.how)

    @property
    def tallies(self) -> list[str]:
        lines = []
        kills = (self.result.attacker_kills, self.result.defender_kills)
        for army, each in zip((self.attacker, self.defender), kills, strict=True):
            if each.slain:
                slain = listed(map(_slain, each.slain))
                lines.append(f"{plural(souls(each.slain), 'soul')} for {army}: {slain}.")
            if each.hqs:
                lines.append(f"{each.lord} of {army} slew {plural(each.hqs, 'Primary HQ')}.")
        return lines


def _slain(row: Slain) -> str:
    return f"{row.count} × {row.species.label} ({row.role.label})"


class Summary:
    """What a list needs of a battle, without loading the game."""

    def __init__(self, row: models.Attack, armies: Armies, viewer: Viewer) -> None:
        self.row, self.stage = row, Stage(row.stage)
        self.attacker, self.defender = armies[row.attacker], armies[row.defender]
        self.sides = [self.attacker, self.defender]
        # The side that the viewer plays themselves, if any.
        self.my_side = next((s for s in self.sides if viewer.at_table(row, s.number)), None)
        self.mine = self.my_side is not None or viewer.army in self.sides
        self.label, self.tone = ("Undone", "muted") if row.undone else _STAGES[self.stage]
        self.undecided = self.stage in UNDECIDED and not row.undone
        self.stands = self.stage in STANDING and not row.undone
        self.postponed = self.undecided and row.due_turn > viewer.campaign.turn
        shown = row.result and (self.undecided or self.stands)
        self.outcome = self.outcome_of(row.result) if shown else None
        self.reporter = armies.get(row.reporter or 0)
        self.claimant = armies.get(row.claimant or 0)
        self.answerer = self.attacker if self.reporter == self.defender else self.defender
        self.waits_on_me = self._waits_on(viewer)

    def outcome_of(self, stored: object) -> Outcome:
        return Outcome(result_of(stored), self.attacker, self.defender)

    def _waits_on(self, viewer: Viewer) -> bool:
        if self.row.undone:
            return False
        match self.stage:
            case Stage.DECLARED:
                return self.my_side is not None
            case Stage.REPORTED:
                return self.my_side == self.answerer
            case Stage.DISPUTED:
                return viewer.is_gm
            case Stage.CLAIMING:
                return viewer.member in viewer.campaign.people.claiming(self.row, self.row.claimant)
        return False

    @property
    def waiting(self) -> str:
        if self.row.undone:
            return ""
        return {
            Stage.DECLARED: "Waiting on both sides to play it, and on either to report.",
            Stage.REPORTED: f"Waiting on {self.answerer} to accept or dispute.",
            Stage.DISPUTED: "Waiting on the GM to settle the dispute.",
            Stage.CLAIMING: f"Waiting on {self.claimant} to claim on the map.",
        }.get(self.stage, "")
