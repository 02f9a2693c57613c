from dataclasses import dataclass

from django.http import QueryDict

from campaign.web.posted import number


@dataclass(frozen=True, slots=True)
class Asked:
    """What a request says about the panel. A value that makes no sense counts as not given."""

    waiting: int | None  # the decision on show
    army_number: int | None  # whose decision a GM wants to see
    picked: list[str]
    tap: str  # a hex to pick or unpick
    hex: str  # a hex to look at
    position: int | None
    suggest: bool
    decline: bool
    seen: int | None  # the last entry when the page was drawn
    drawn: str  # the digest of the map that the page has

    @classmethod
    def read(cls, data: QueryDict) -> "Asked":
        return cls(
            waiting=number(data, "waiting"),
            army_number=number(data, "seat"),
            picked=data.get("picked", "").split(),
            tap=data.get("listed" if "pick-listed" in data else "tap", ""),
            hex=data.get("hex", ""),
            position=number(data, "position"),
            suggest="suggest" in data,
            decline="decline" in data,
            seen=number(data, "seen"),
            drawn=data.get("drawn", ""),
        )
