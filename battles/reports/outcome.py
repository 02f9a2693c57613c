"""A battle in brief: its sides, its stage and its result, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from pydantic import TypeAdapter

from campaign import models
from campaign.engine.battle.tallies import souls
from campaign.engine.state.attack import STANDING, UNDECIDED, AttackKind, Stage
from campaign.engine.state.result import Result, Slain
from campaign.engine.state.terms import Terms
from campaign.engine.words import listed, plural
from campaign.models.entries import ReportKind
from campaign.models.people import side
from campaign.web.access import Viewer

Armies = Mapping[int, models.Army]

_RESULT = TypeAdapter(Result)
_STAGES = {
    Stage.DECLARED: ("To be played", ""),
    Stage.REPORTED: ("Reported", "accent"),
    Stage.DISPUTED: ("Disputed", "bad"),
    Stage.CLAIMING: ("Hex to pick", "accent"),
    Stage.RESOLVED: ("Resolved", "good"),
    Stage.VOID: ("Void", "muted"),
}


def armies_of(campaign: models.Campaign) -> Armies:
    return {row.number: row for row in campaign.armies.with_emblems()}


def result_of(stored: object) -> Result:
    return _RESULT.validate_python(stored)


@dataclass(frozen=True)
class Outcome:
    result: Result
    attacker: models.Army
    defender: models.Army
    names: Sequence[str] = ()  # of the two sides, where the armies' names would not do

    @property
    def winner(self) -> models.Army | None:
        level = self.result.grade.level
        return None if level == 0 else self.attacker if level > 0 else self.defender

    @property
    def verdict(self) -> str:
        grade = self.result.grade
        winner = self.names[grade.level < 0] if self.names else self.winner
        return f"{grade.label.capitalize()} for {winner}" if grade.level else "A draw"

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
        lines, terms = [], self.attacker.campaign.terms
        kills = (self.result.attacker_kills, self.result.defender_kills)
        for army, each in zip((self.attacker, self.defender), kills, strict=True):
            if each.slain:
                slain = listed(_slain(row, terms) for row in each.slain)
                lines.append(f"{plural(souls(each.slain), 'soul')} for {army}: {slain}.")
            if each.hqs:
                lines.append(f"{each.lord} of {army} slew {terms.primary_hq.counted(each.hqs)}.")
        return lines


def _slain(row: Slain, terms: Terms) -> str:
    return f"{row.count} × {row.species.label} ({terms.role(row.role)})"


class Summary:
    """What a list needs of a battle, without loading the game."""

    def __init__(self, row: models.Attack, armies: Armies, viewer: Viewer) -> None:
        self.row, self.stage = row, Stage(row.stage)
        self.attacker, self.defender = armies[row.attacker], armies[row.defender]
        self.sides = [self.attacker, self.defender]
        self.campaign, self.reader = viewer.campaign, viewer.member
        self.between_team_mates = row.attacker == row.defender
        self.names = [self.attacker.name, self.defender.name]
        if self.between_team_mates:
            teams = map(self.campaign.people.names, (row.attackers, row.defenders))
            self.names = [names or self.attacker.name for names in teams]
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
        return Outcome(result_of(stored), self.attacker, self.defender, self.names)

    @property
    def delay(self) -> str:
        row, turn = self.row, max(self.row.due_turn, self.campaign.turn)
        if not self.campaign.by_nights_now:
            return f"Postponed to turn {turn}" if self.postponed else ""
        if not self.undecided or turn == row.turn:
            return ""
        # A game that is arranged during an appraisal is due in the next turn from the start.
        put_off = row.reports.filter(kind=ReportKind.POSTPONED, entry__undone=False)
        carried = turn > row.due_turn or row.origin or row.aim or put_off.exists()
        return f"Carried over to turn {turn}" if carried else ""

    @property
    def verb(self) -> str:
        """What the attacker does to the defender."""
        kinds: dict[str, tuple[str, str]] = {
            AttackKind.RAID: ("raids", "raided"),
            AttackKind.SKIRMISH: ("plays", "played"),
            AttackKind.FRIENDLY: ("plays", "played"),
        }
        return kinds.get(self.row.kind, ("attacks", "attacked"))[not self.undecided]

    @property
    def place(self) -> str:
        """Such as "I-E5", "Raid on I-E5" or "Friendly"."""
        kinds: dict[str, str] = {
            AttackKind.RAID: f"Raid on {self.row.hex}",
            AttackKind.SKIRMISH: "Skirmish",
            AttackKind.FRIENDLY: "Friendly",
        }
        return kinds.get(self.row.kind, self.row.hex)

    @property
    def on_the_map(self) -> str:
        """What the result that stands has done to the map so far."""
        row, told = self.row, []
        if not self.outcome or row.kind == AttackKind.FRIENDLY:
            return "This was a friendly, so nothing changed on the map."
        if row.kind != AttackKind.SKIRMISH:
            takes = "takes" if self.stage is Stage.CLAIMING else "took"
            won = self.outcome.result.grade.level > 0
            told = [
                f"{self.attacker} {takes} {row.hex}." if won else f"{self.defender} kept {row.hex}."
            ]
        if row.claimed:
            told.append(f"{self.claimant} claimed {listed(row.claimed)}.")
        if row.countering and row.countering["hex"]:
            told.append(f"{self.defender} counter-attacked, and took {row.countering['hex']}.")
        return " ".join(told) or ("" if self._picking() else "Nothing changed on the map.")

    def _picking(self) -> list[tuple[models.Army, str]]:
        """The armies that have yet to pick hexes, and what for."""
        row, owed = self.row, []
        if self.stage is not Stage.CLAIMING:
            return []
        if self.claimant and len(row.claimed) < row.claims:
            owed.append((self.claimant, "claim"))
        if row.countering and row.countering["owed"]:
            owed.append((self.defender, "counter-attack"))
        return owed

    def players_of(self, army: models.Army) -> str:
        """Those who play for the army, where its name does not say who they are."""
        named = self.campaign.names_players and side(self.row, army.number)
        return self.campaign.people.names(named or ()) or army.name

    def _waits_on(self, viewer: Viewer) -> bool:
        if self.row.undone:
            return False
        match self.stage:
            case Stage.DECLARED:
                return self.my_side is not None
            case Stage.REPORTED:
                return self.my_side == self.answerer
            case Stage.DISPUTED:
                return viewer.is_gm or self.my_side is not None
            case Stage.CLAIMING:
                claiming = viewer.campaign.people.claiming
                return any(
                    viewer.member in claiming(self.row, a.number) for a, _ in self._picking()
                )
        return False

    @property
    def waiting(self) -> str:
        if self.row.undone:
            return ""
        people = self.campaign.people
        match self.stage:
            case Stage.DECLARED:
                return "Waiting on both sides to play it, and on either to report."
            case Stage.REPORTED:
                players = people.at_table(self.row, self.answerer.number)
                # Between team-mates, the one who reported is among them.
                mine = self.reader in players and not self.between_team_mates
                who = "you" if mine else self.players_of(self.answerer)
                return f"Waiting on {who} to accept or dispute."
            case Stage.DISPUTED:
                return "Waiting on the two sides to agree a result, or on the GM to settle it."
            case Stage.CLAIMING:
                owed = listed(
                    f"{'you' if self.reader in people.claiming(self.row, army.number) else army} "
                    f"to {what}"
                    for army, what in self._picking()
                )
                return f"Waiting on {owed} on the map."
        return ""
