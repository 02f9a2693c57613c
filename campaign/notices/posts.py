"""Filling one chat post from a channel's notices."""

from dataclasses import dataclass, field
from itertools import accumulate

from campaign.models import Matter, Notice

from .discord import LONGEST_POST, length
from .message import ABOUT_A_WAIT, Message, Wordings

_NEWS = (Matter.GAP, Matter.NEWS, Matter.WRITTEN)


@dataclass
class Post:
    lines: list[str] = field(default_factory=list)
    picture: tuple[int, str] | None = None
    said: list[Notice] = field(default_factory=list)
    needless: list[Notice] = field(default_factory=list)
    rest: Message | None = None  # what is left of a notice that is too long for one post

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def fill(notices: list[Notice], wordings: Wordings) -> Post:
    """Word as many notices as fit in one post: first what happened, then who is waited for."""
    post, called = Post(), set()
    for notice in sorted(notices, key=_place):
        about_a_wait = notice.matter in ABOUT_A_WAIT
        if about_a_wait and notice.number in called:
            post.said.append(notice)
            continue
        message = wordings[Matter(notice.matter)](notice)
        if not (message.lines or message.picture):
            post.needless.append(notice)
            continue
        lines = [*post.lines, *message.lines]
        if (fit := _lines_that_fit(lines)) < len(lines):
            if not post.said:
                post.lines, post.said = lines[:fit], [notice]
                post.rest = Message(lines=lines[fit:], picture=message.picture)
            break
        post.lines, post.picture = lines, message.picture or post.picture
        post.said.append(notice)
        if about_a_wait:
            called.add(notice.number)
    return post


def _place(notice: Notice) -> tuple[bool, int, int]:
    """A sort key that keeps the notices about one decision together, and so in the same post."""
    wait = notice.number if notice.matter in ABOUT_A_WAIT else 0
    return notice.matter not in _NEWS, wait, notice.pk


def _lines_that_fit(lines: list[str]) -> int:
    ends = accumulate(length(line) + 1 for line in lines)
    return max(sum(end <= LONGEST_POST + 1 for end in ends), 1)
