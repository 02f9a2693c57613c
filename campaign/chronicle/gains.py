"""Who gained and lost which hexes between two moments, and the gist of that in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.engine.words import capital, listed, plural
from campaign.models import Army

Owners = Mapping[str, int | None]  # by hex

MOST_NAMED = 3  # of the armies that are level


@dataclass
class Gain:
    army: Army
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    held: int = 0  # afterwards

    @property
    def net(self) -> int:
        return len(self.gained) - len(self.lost)


def gains(before: Owners, after: Owners, armies: list[Army]) -> list[Gain]:
    """For each army that had a hex at either moment, the greatest gain first."""
    found: dict[int | None, Gain] = {army.number: Gain(army) for army in armies}
    for hex, owner in after.items():
        former = before.get(hex)
        if owner in found:
            found[owner].held += 1
        if owner != former and owner in found:
            found[owner].gained.append(hex)
        if owner != former and former in found:
            found[former].lost.append(hex)
    on_the_map = [gain for gain in found.values() if gain.held or gain.lost]
    return sorted(on_the_map, key=lambda gain: (-gain.net, -gain.held))


def summary(changes: list[Gain], battles: int, *, deploying: bool, under_way: bool) -> str:
    if deploying:
        return _deployment(changes, under_way)
    return " ".join(_gist(changes, battles, under_way))


def _deployment(changes: list[Gain], under_way: bool) -> str:
    hexes = plural(sum(gain.held for gain in changes), "hex")
    if not changes:
        return "No army has deployed yet." if under_way else "No army deployed."
    armies = plural(len(changes), "army")
    if under_way:
        return f"So far {armies} {_has(len(changes))} deployed, on {hexes}."
    return f"{armies} deployed on {hexes}."


def _gist(changes: list[Gain], battles: int, under_way: bool) -> Iterator[str]:
    moved = len({hex for gain in changes for hex in gain.gained + gain.lost})
    if under_way and not (battles or moved):
        yield "No battle has been decided in this turn yet, and no hex has changed hands."
        return
    fought = plural(battles, "battle") if battles else "no battle"
    hexes = plural(moved, "hex") if moved else "no hex"
    if under_way:
        decided = f"{fought} {_has(battles)} been decided"
        yield f"So far {decided}, and {hexes} {_has(moved)} changed hands."
    else:
        was = "were" if battles > 1 else "was"
        yield f"{capital(fought)} {was} decided, and {hexes} changed hands."
    if not moved:
        return
    best = [gain for gain in changes if gain.net == changes[0].net > 0]
    worst = [gain for gain in changes if gain.net == changes[-1].net < 0]
    if 0 < len(best) <= MOST_NAMED:
        yield f"{_names(best)} gained the most ground."
    if 0 < len(worst) <= MOST_NAMED:
        yield f"{_names(worst)} lost the most ground."
    most, had = max(gain.held for gain in changes), max(gain.held - gain.net for gain in changes)
    largest = [gain for gain in changes if gain.held == most]
    if len(largest) == 1 and most - largest[0].net < had:
        yield f"{_names(largest)} became the largest army on the map, with {plural(most, 'hex')}."


def _has(count: int) -> str:
    return "have" if count > 1 else "has"


def _names(changes: list[Gain]) -> str:
    return listed(gain.army.name for gain in changes)
