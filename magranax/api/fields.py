"""The pieces that several of the API's schemas share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from campaign.models import Member
from campaign.models.people import People

LARGEST_NUMBER = 10**9

Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
HexId = Annotated[str, Field(pattern=r"^[^\x00-\x1f]+$", max_length=16, examples=["I-E5"])]
CommandName = Literal[
    "say-coming",
    "hand-in-sheet",
    "report-result",
    "accept-result",
    "dispute-result",
    "pick-hexes",
    "pick-position",
    "answer-challenge",
]


class Input(BaseModel):
    """A misspelt field is refused, and not passed over."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Player(BaseModel):
    number: int
    name: str

    @classmethod
    def of(cls, member: Member) -> "Player":
        return cls(number=member.number, name=member.name)


def players(people: People, numbers: list[int]) -> list[Player]:
    return [Player.of(member) for member in map(people.get, numbers) if member]
