"""The standings of armies and of players."""

from typing import Literal

from ninja import Router
from pydantic import BaseModel, Field

from campaign.data.colours import COLOURS
from campaign.journal import store
from campaign.standings import table
from campaign.standings.records import Records

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers

router = Router()


class Record(BaseModel):
    won: int
    drawn: int
    lost: int


class Objective(BaseModel):
    aim: Literal["primary", "secondary"]
    status: Literal["open", "complete", "failed"]
    percent: int


class ArmyStanding(Record):
    place: int
    army: int
    name: str
    colour: str
    hexes: int
    points: int | None = Field(description="Its campaign points, if those decide the campaign.")
    objectives: list[Objective]


class PlayerStanding(Record):
    player: int
    name: str
    army: int | None = Field(description="Null once they have left.")


class Standings(BaseModel):
    final: bool = Field(description="Whether the campaign has ended. The first army has then won.")
    armies: list[ArmyStanding] = Field(
        description="The leader first: by campaign points where those decide, or else by "
        "objectives completed, then progress, then hexes."
    )
    players: list[PlayerStanding] = Field(
        description="Best first. It is empty in a campaign by turns that has no teams."
    )


@router.get("/{slug:slug}/standings", response=answers(Standings), openapi_extra=TOKEN_OPTIONAL)
def standings(request: Request, slug: str) -> Standings:
    """The armies in order, and each player's record."""
    campaign = request.auth.viewer(slug).campaign
    armies, records = store.armies(campaign), Records(campaign)
    rows = table.rows(store.load(campaign, armies.values()), armies)
    players = records.players(list(armies.values())) if campaign.names_players else []
    return Standings(
        final=campaign.ended,
        armies=[
            ArmyStanding(
                place=place,
                army=row.army.number,
                name=row.army.name,
                colour=COLOURS[row.army.colour].rgb,
                hexes=row.standing.hexes,
                points=row.standing.points.total if row.standing.points else None,
                objectives=[_objective(each) for each in row.objectives if each],
                **vars(records.of_armies[row.army.number]),
            )
            for place, row in enumerate(rows, 1)
        ],
        players=[
            PlayerStanding(
                player=row.player.number,
                name=row.player.name,
                army=row.army.number if row.army else None,
                **vars(row.record),
            )
            for row in players
        ],
    )


def _objective(objective: table.Objective) -> Objective:
    status = objective.status if objective.status in ("complete", "failed") else "open"
    shown = {"aim": objective.aim.value, "status": status, "percent": objective.percent}
    return Objective.model_validate(shown)
