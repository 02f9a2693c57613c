"""A campaign's battles."""

from typing import Annotated, Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from battles.reports.outcome import Outcome, Summary, armies_of
from campaign.engine.battle.missions import ScoreUnit, scored_in
from campaign.engine.state.attack import AttackKind, Stage
from campaign.engine.state.result import Grade

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers
from .fields import LARGEST_NUMBER, Player, players
from .limits import PAGE

router = Router()

GradeName = Literal[
    "attacker-slaughter",
    "attacker-major",
    "attacker-minor",
    "draw",
    "defender-minor",
    "defender-major",
    "defender-slaughter",
]
GRADES: dict[Grade, GradeName] = {
    Grade.SLAUGHTER: "attacker-slaughter",
    Grade.MAJOR: "attacker-major",
    Grade.MINOR: "attacker-minor",
    Grade.DRAW: "draw",
    Grade.MINOR_DEFEAT: "defender-minor",
    Grade.MAJOR_DEFEAT: "defender-major",
    Grade.SLAUGHTERED: "defender-slaughter",
}
KindName = Literal["attack", "move-attack", "failstate", "raid", "skirmish", "friendly"]
KINDS: dict[str, KindName] = {
    AttackKind.TURN: "attack",
    AttackKind.SPACEPORT: "move-attack",
    AttackKind.FAILSTATE: "failstate",
    AttackKind.RAID: "raid",
    AttackKind.SKIRMISH: "skirmish",
    AttackKind.FRIENDLY: "friendly",
}
StatusName = Literal["unplayed", "reported", "disputed", "accepted", "void"]
STATUSES: dict[str, StatusName] = {
    Stage.DECLARED: "unplayed",
    Stage.REPORTED: "reported",
    Stage.DISPUTED: "disputed",
    Stage.CLAIMING: "accepted",
    Stage.RESOLVED: "accepted",
    Stage.VOID: "void",
}


class Side(BaseModel):
    army: int
    name: str = Field(description="The army's.")
    players: list[Player] = Field(description="Those named to play. It may be nobody.")


class VictoryPoints(BaseModel):
    attacker: int
    defender: int


class Result(BaseModel):
    grade: GradeName
    winner: int | None = Field(description="The army that won.")
    score: VictoryPoints | None = Field(description="In victory points, even if from quarters.")
    forfeit: bool
    text: str = Field(examples=["Major victory for Orks, 9–5"])
    tallies: list[str] = Field(description="Sentences on the souls and leaders that it counts.")


class Battle(BaseModel):
    number: int
    url: str
    kind: KindName
    status: StatusName
    turn: int = Field(description="The turn that it is due in.")
    table: int | None = Field(description="On that turn's club night. A void battle keeps its own.")
    hex: str = Field(description="A skirmish or a friendly is only set there.")
    attacker: Side
    defender: Side
    scored_in: ScoreUnit = Field(description="What the score of a report must count.")
    result: Result | None = Field(description="It stands only once the status is accepted.")


class Battles(BaseModel):
    battles: list[Battle]
    more: bool = Field(description="Whether to ask again, after the last of these.")


@router.get("/{slug:slug}/battles", response=answers(Battles), openapi_extra=TOKEN_OPTIONAL)
def battles(
    request: Request,
    slug: str,
    after: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)] = 0,
    turn: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None,
) -> Battles:
    """A page of the battles whose number is above `after`, oldest first, perhaps of one turn."""
    viewer = request.auth.viewer(slug)
    rows = viewer.campaign.attacks.filter(undone=False, number__gt=after)
    found = list((rows if turn is None else rows.filter(due_turn=turn))[: PAGE + 1])
    armies = armies_of(viewer.campaign)
    return Battles(
        battles=[battle_of(request, Summary(row, armies, viewer)) for row in found[:PAGE]],
        more=len(found) > PAGE,
    )


def battle_of(request: Request, summary: Summary) -> Battle:
    row, people = summary.row, summary.campaign.people
    attacker, defender = (
        Side(army=army.number, name=army.name, players=players(people, named))
        for army, named in zip(summary.sides, (row.attackers, row.defenders), strict=True)
    )
    return Battle(
        number=row.number,
        url=request.build_absolute_uri(row.get_absolute_url()),
        kind=KINDS[row.kind],
        status=STATUSES[row.stage],
        turn=row.due_turn,
        table=row.table or None,
        hex=row.hex,
        attacker=attacker,
        defender=defender,
        scored_in=scored_in(row.mission),
        result=_result(summary.outcome) if summary.outcome else None,
    )


def _result(outcome: Outcome) -> Result:
    result, score = outcome.result, outcome.result.score
    return Result(
        grade=GRADES[result.grade],
        winner=outcome.winner.number if outcome.winner else None,
        score=VictoryPoints(attacker=score[0], defender=score[1]) if score else None,
        forfeit=result.forfeit,
        text=outcome.words,
        tallies=outcome.tallies,
    )
