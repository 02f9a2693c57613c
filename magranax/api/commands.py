"""The commands that are offered. Each calls what its form on the pages calls."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, Self

from django import forms
from pydantic import Field

from battles.models.reports import MAX_COMMENT
from battles.reports.forms import ReasonForm, ResultForm
from battles.rosters.slain import slain_in
from campaign import journal
from campaign.engine import Decision, MapDecision, Refused
from campaign.engine.battle import reports
from campaign.engine.battle.missions import ScoreUnit, check_unit
from campaign.engine.battle.players import NamePlayers
from campaign.engine.commands import Command
from campaign.engine.nights import challenges
from campaign.engine.sheets import wishes
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.steps import turn_order
from campaign.journal import handing_in, store
from campaign.models import Waiting
from campaign.models.people import side
from campaign.nights import attendance
from campaign.sheets.drafts import MOST_WISHES, Draft
from campaign.web.access import Viewer

from .battles import GRADES, GradeName
from .errors import invalid
from .fields import CommandName, HexId, Input, Number

Comment = Annotated[str, Field(max_length=MAX_COMMENT)]
Hexes = Annotated[list[HexId], Field(max_length=MOST_WISHES)]
IPlayed = Annotated[
    bool,
    Field(description="Names the token's owner as the player, if their team has named nobody."),
]


class SayComing(Input):
    """Say whether a player is coming to the current club night."""

    command: Literal["say-coming"]
    turn: Number
    coming: bool
    player: Number | None = Field(None, description="A GM may answer for another player.")

    def carry_out(self, viewer: Viewer) -> None:
        campaign = viewer.campaign
        player = viewer.actor if self.player is None else campaign.people.get(self.player)
        if player is None:
            raise Refused("no-such-player", f"This campaign has no player {self.player}.")
        attendance.say(campaign, viewer.actor, player, self.turn, self.coming)


class Answer(Input):
    """A command that names its decision, so that it cannot land on a later one."""

    kind: ClassVar[type[Decision]]

    command: str
    decision: Number

    @classmethod
    def fits(cls, decision: Decision) -> bool:
        return isinstance(decision, cls.kind)

    @classmethod
    def check_fits(cls, viewer: Viewer, row: Waiting) -> None:
        if not cls.fits(row.decision):
            task = viewer.campaign.terms.reword(row.decision.label)
            names = " or ".join(name for name, each in ANSWERS.items() if each.fits(row.decision))
            how = f"with {names}" if names else "on the site's pages"
            message = f"Decision {row.number} is to {task}. Answer it {how}."
            raise Refused("wrong-command", message, row.decision.rule)

    @classmethod
    @abstractmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        """Whether to tell the viewer of this command. The journal has the last word."""

    @abstractmethod
    def answer(self, viewer: Viewer, row: Waiting) -> None: ...

    def carry_out(self, viewer: Viewer) -> None:
        row = viewer.campaign.waiting.filter(number=self.decision).first()
        if row is None:
            raise no_longer_owed(self.decision)
        self.check_fits(viewer, row)
        self.answer(viewer, row)


class PickHexes(Answer):
    """Answer a decision on the map, such as a claim or an attack. No hexes declines it."""

    kind = MapDecision

    command: Literal["pick-hexes"]
    hexes: Hexes

    @classmethod
    def fits(cls, decision: Decision) -> bool:
        return super().fits(decision) and not PickPosition.fits(decision)

    @classmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        decision = row.decision
        assert isinstance(decision, MapDecision)
        if decision.declinable:  # Claims and byes are also open to those who earned them.
            return viewer.may(decision.command([]))
        return viewer.acts_for(decision.army)

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        assert isinstance(row.decision, MapDecision)
        _perform(viewer, row, row.decision.command(self.hexes))


class PickPosition(Answer):
    """Pick a position in the turn order."""

    kind = turn_order.PositionDecision

    command: Literal["pick-position"]
    position: Number

    @classmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        return viewer.acts_for(row.army_number)

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        _perform(viewer, row, turn_order.PickPosition(_army(row), self.position))


class Score(Input):
    attacker: Number
    defender: Number
    scored_in: ScoreUnit = Field(
        "victory-points", description="It must be the same as the battle's."
    )


class AboutResult(Answer):
    """Reporting, accepting and disputing are open to the same people."""

    @classmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        return viewer.may(reports.Confirm(_army(row), _battle(row)))


class ReportResult(AboutResult):
    """Report a battle's score, or else just its grade."""

    kind = reports.ReportDecision

    command: Literal["report-result"]
    score: Score | None = None
    grade: GradeName | None = None
    comment: Comment = ""
    i_played: IPlayed = False

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        game, number = store.load(viewer.campaign), _battle(row)
        attack, slain = game.attacks[number], slain_in(viewer.campaign, [number])[number]
        # The tallies are those that the page's form would start from.
        typed = dict(ResultForm(game, attack, slain=slain).initial)
        typed["comment"] = self.comment
        typed["grade"] = next((grade for grade in GRADES if GRADES[grade] == self.grade), "")
        if self.score:
            check_unit(attack, self.score.scored_in)
            typed |= {"attacker": self.score.attacker, "defender": self.score.defender}
        given = _checked(ResultForm(game, attack, typed))
        if self.i_played:
            _name_as_player(viewer, row)
        _perform(viewer, row, reports.Report(_army(row), number, given["result"]), given["comment"])


class AcceptResult(AboutResult):
    """Accept the result that the other side reported."""

    kind = reports.ConfirmDecision

    command: Literal["accept-result"]
    i_played: IPlayed = False

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        if self.i_played:
            _name_as_player(viewer, row)
        _perform(viewer, row, reports.Confirm(_army(row), _battle(row)))


class DisputeResult(AboutResult):
    """Dispute the result that the other side reported. Everyone sees the comment."""

    kind = reports.ConfirmDecision

    command: Literal["dispute-result"]
    comment: Comment = Field(min_length=1)

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        reason = _checked(ReasonForm({"comment": self.comment}))["comment"]
        _perform(viewer, row, reports.Dispute(_army(row), _battle(row)), reason)


class AnswerChallenge(Answer):
    """Accept or decline a challenge."""

    kind = challenges.ChallengeDecision

    command: Literal["answer-challenge"]
    accept: bool

    @classmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        return viewer.may(challenges.AcceptChallenge(_army(row), int(row.serial)))

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        reply = challenges.AcceptChallenge if self.accept else challenges.DeclineChallenge
        _perform(viewer, row, reply(_army(row), int(row.serial)))


class Move(Input):
    origin: HexId
    target: HexId
    attack: bool = Field(False, description="It must be true to fight for a target that is held.")


class HandInSheet(Answer):
    """Hand in an order sheet. Each list is best first, and wishes that fail are passed over."""

    kind = SheetDecision

    command: Literal["hand-in-sheet"]
    hexes: Hexes = Field([], description="To deploy on, or to take over.")
    fortify: Hexes = []
    storms: Hexes = []
    moves: list[Move] = Field([], max_length=MOST_WISHES)
    position: Literal["early", "late"] = "early"

    @classmethod
    def of(cls, decision: int, sheet: wishes.Sheet) -> Self:
        return cls(
            command="hand-in-sheet",
            decision=decision,
            hexes=list(sheet.hexes),
            fortify=list(sheet.fortify),
            storms=list(sheet.storms),
            moves=[Move(origin=m.origin, target=m.target, attack=m.attack) for m in sheet.moves],
            position="late" if sheet.late else "early",
        )

    @classmethod
    def is_open_to(cls, viewer: Viewer, row: Waiting) -> bool:
        assert row.army
        return handing_in.may_write(viewer.campaign, viewer.actor, row.army)

    def answer(self, viewer: Viewer, row: Waiting) -> None:
        campaign, army = viewer.campaign, row.army
        assert army
        fortify, storms, hexes = (
            tuple(dict.fromkeys(ids)) for ids in (self.fortify, self.storms, self.hexes)
        )
        moves = [wishes.WishedMove(m.origin, m.target, m.attack) for m in self.moves]
        # A sheet that is owed can be stored already, from before a rewind. This one replaces it.
        old = army.sheets.filter(appraisal=campaign.appraisal).first()
        wished = wishes.Sheet(self.position == "late", fortify, storms, hexes)
        draft = Draft(wished, old.revision if old else 0)
        sheet, game = draft.with_moves(moves).sheet, store.load(campaign)
        moved = [id for move in moves for id in (move.origin, move.target)]
        for id in (*self.hexes, *self.fortify, *self.storms, *moved):
            game.hex(id)  # refuses one that the map lacks
        handing_in.hand_in(
            campaign, viewer.actor, army, sheet, appraisal=game.appraisal, revision=draft.revision
        )


AnyCommand = Annotated[
    SayComing
    | HandInSheet
    | ReportResult
    | AcceptResult
    | DisputeResult
    | PickHexes
    | PickPosition
    | AnswerChallenge,
    Field(discriminator="command"),
]
ANSWERS: dict[CommandName, type[Answer]] = {
    "hand-in-sheet": HandInSheet,
    "report-result": ReportResult,
    "accept-result": AcceptResult,
    "dispute-result": DisputeResult,
    "pick-hexes": PickHexes,
    "pick-position": PickPosition,
    "answer-challenge": AnswerChallenge,
}


def no_longer_owed(decision: int) -> Refused:
    return Refused("not-owed", f"Decision {decision} is not owed now. Play may have moved on.")


def _army(row: Waiting) -> int:
    return row.army_number or 0


def _battle(row: Waiting) -> int:
    return row.attack or 0


def _name_as_player(viewer: Viewer, row: Waiting) -> None:
    """As the page's "I played this game" does, so that the game counts in the player's record."""
    army, battle = _army(row), viewer.campaign.attacks.get(number=_battle(row))
    if viewer.in_team(army) and not side(battle, army):
        _perform(viewer, row, NamePlayers(army, battle.number, [viewer.actor.number]))


def _perform(viewer: Viewer, row: Waiting, command: Command, reason: str = "") -> None:
    journal.perform(viewer.campaign, viewer.actor, command, waiting=row.number, reason=reason)


def _checked(form: forms.Form) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    places = {"attacker": "score.attacker: ", "defender": "score.defender: ", "__all__": ""}
    faults = (f"{places.get(name, f'{name}: ')}{told[0]}" for name, told in form.errors.items())
    raise invalid(" ".join(faults))
