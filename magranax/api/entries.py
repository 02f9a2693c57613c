"""The journal, in the chronicle's sentences. The events themselves are not offered."""

from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign import models
from campaign.chronicle import sentences

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers
from .fields import LARGEST_NUMBER
from .limits import PAGE

router = Router()


class Entry(BaseModel):
    number: int
    at: datetime
    turn: int
    army: int | None = Field(description="The army that it is chiefly about.")
    battle: int | None
    sentences: list[str] = Field(description="What was done, and then what followed from it.")
    credit: str | None = Field(description="Who did it and why, unless that goes without saying.")
    undone: bool = Field(description="Whether a rewind has undone it.")
    rewound_to: int | None = Field(description="For a rewind, the last entry that it kept.")


class Entries(BaseModel):
    entries: list[Entry]
    more: bool = Field(description="Whether to ask again, after the last of these.")


@router.get("/{slug:slug}/entries", response=answers(Entries), openapi_extra=TOKEN_OPTIONAL)
def entries(
    request: Request, slug: str, after: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)] = 0
) -> Entries:
    """A page of the entries whose number is above `after`, oldest first."""
    campaign = request.auth.viewer(slug).campaign
    found = told(campaign, campaign.entries.filter(number__gt=after)[: PAGE + 1])
    return Entries(entries=found[:PAGE], more=len(found) > PAGE)


def told(campaign: models.Campaign, rows: QuerySet[models.Entry]) -> list[Entry]:
    return [
        Entry(
            number=each.entry.number,
            at=each.entry.at,
            turn=each.entry.turn,
            army=each.army.number if each.army else None,
            battle=each.entry.attack,
            sentences=each.sentences,
            credit=each.credit or None,
            undone=each.entry.undone,
            rewound_to=each.entry.rewound_to,
        )
        for each in sentences.tell(campaign, rows.defer("created", "changes"))
    ]
