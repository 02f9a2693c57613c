"""A campaign's club nights, and the current one."""

from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from campaign.engine.nights import byes
from campaign.journal import store
from campaign.nights import asking, attendance
from campaign.nights.schedule import Schedule
from campaign.web.access import Viewer

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers
from .fields import Player, players

router = Router()


class Night(BaseModel):
    turn: int
    starts: datetime | None = Field(description="Null if the GM has given it no date.")


class Attendance(BaseModel):
    coming: list[Player]
    not_coming: list[Player]
    not_answered: list[Player]


class CurrentNight(Night):
    """The night that is open, or else the next one. Its battles are those of its turn."""

    paired: bool
    pairs_at: datetime | None = Field(description="Null unless the calendar will pair it.")
    closes_at: datetime | None = Field(description="Null unless the calendar will close it.")
    coming: int = Field(description="How many players have said that they are coming.")
    byes: list[Player]
    attendance: Attendance | None = Field(description="For members only.")
    asks_you: bool = Field(description="Whether the token's owner can answer, and has not.")


class Nights(BaseModel):
    time_zone: str = Field(description="The club's.", examples=["Europe/London"])
    place: str | None = Field(description="For members only.")
    nights: list[Night] = Field(description="All that have a date, past and to come.")
    current: CurrentNight | None


@router.get("/{slug:slug}/nights", response=answers(Nights), openapi_extra=TOKEN_OPTIONAL)
def nights(request: Request, slug: str) -> Nights:
    """The dates of the club nights, and how the current night stands."""
    viewer = request.auth.viewer(slug)
    schedule = Schedule(viewer.campaign)
    return Nights(
        time_zone=schedule.calendar.time_zone,
        place=schedule.calendar.place or None if viewer.member else None,
        nights=[
            Night(turn=night.turn, starts=night.starts)
            for night in schedule.nights
            # A turn that closed without a pairing had no night.
            if night.paired_entry or schedule.will_be_played(night.turn)
        ],
        current=_current(viewer, schedule),
    )


def _current(viewer: Viewer, schedule: Schedule) -> CurrentNight | None:
    if (night := schedule.present) is None:
        return None
    campaign, roll = viewer.campaign, attendance.roll(schedule)
    given = byes.tonight(store.load(campaign)) if schedule.is_open and campaign.byes else []
    question = asking.question_for(viewer.member, schedule) if viewer.member else None
    names = Attendance(
        coming=[*map(Player.of, roll.coming)],
        not_coming=[*map(Player.of, roll.absent)],
        not_answered=[*map(Player.of, roll.silent)],
    )
    return CurrentNight(
        turn=night.turn,
        starts=night.starts,
        paired=schedule.paired,
        pairs_at=schedule.pairs_at,
        closes_at=schedule.closes_at,
        coming=len(roll.coming),
        byes=players(campaign.people, [bye.person for bye in given]),
        attendance=names if viewer.member else None,
        asks_you=question is not None and question.answer is None,
    )
