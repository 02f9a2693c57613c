"""A Notice in words, as things stand at this moment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from campaign.models import Matter, Member, Notice, Topic


@dataclass(frozen=True)
class Letter:
    people: Sequence[Member]  # whom it concerns now
    topic: Topic
    subject: str
    text: str
    path: str = ""
    when: tuple[str, datetime | None] = ("", None)  # a label, and a time for the reader's zone


@dataclass(frozen=True)
class Message:
    letter: Letter | None = None  # by mail and push
    lines: Sequence[str] = ()  # for the channel, in Discord's markup
    picture: tuple[int, str] | None = None  # the map after this entry, and its heading


NOTHING = Message()  # for a notice that is no longer true

Wordings = Mapping[Matter, Callable[[Notice], Message]]

# For one decision, a message on either matter makes a message on the other needless.
ABOUT_A_WAIT = (Matter.WAIT, Matter.DEADLINE)
