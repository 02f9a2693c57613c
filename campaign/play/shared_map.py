"""The map as it stands, drawn once for all its readers, and what each open page lacks of it.

A page names the drawing that it has by a digest of that drawing. So whatever it has missed, and
whichever server drew it, it is sent either exactly the hexes that differ or the whole map.
"""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from operator import attrgetter
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.utils.safestring import mark_safe

from campaign.engine import Game
from campaign.journal.stored import HEX
from campaign.maps.drawing.svg import HEX_START, Drawing, draw
from campaign.models import Army, Campaign

EARLIER_DRAWINGS = 20
MOST_HEXES = 100  # beyond this, a browser takes in a whole map sooner

_latest = LocMemCache("maps", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 64}})  # by campaign
_state_of = attrgetter(*HEX.names)


@dataclass(frozen=True)
class _Kept:
    made_from: object
    digest: str
    parts: list[str]
    changed_since: dict[str, set[int]]  # places among the parts, by an earlier drawing's digest


def drawing_of(
    campaign: Campaign, game: Game, armies: Collection[Army], picked: Collection[str] = ()
) -> Drawing:
    return draw(
        game.board,
        armies,
        title=f"The map of {campaign.name}",
        confirmed_at=game.settings.confirmed_at,
        contested=game.locked,
        picked=picked,
    )


def for_page(
    campaign: Campaign, game: Game, armies: Collection[Army], drawn: str = ""
) -> dict[str, Any]:
    """The whole `drawing`, or the `changed_hexes` for a page that has the one named `drawn`."""
    kept = _up_to_date(campaign, game, armies)
    if drawn not in kept.changed_since:
        return {"drawn": kept.digest, "drawing": mark_safe("".join(kept.parts))}
    hexes = "".join(_swapped_in(kept.parts[place]) for place in kept.changed_since[drawn])
    return {"drawn": kept.digest, "changed_hexes": mark_safe(hexes)}


def _up_to_date(campaign: Campaign, game: Game, armies: Collection[Army]) -> _Kept:
    made_from = (
        campaign.edition,
        campaign.name,
        game.settings.confirmed_at,
        [(army.number, army.name, army.colour) for army in armies],
        list(map(_state_of, game.board.hexes.values())),
        set(game.locked),
    )
    old: _Kept | None = _latest.get(str(campaign.pk))
    if old and old.made_from == made_from and campaign.started:
        return old
    drawing = drawing_of(campaign, game, armies)
    digest = sha256(drawing.encode()).hexdigest()[:16]
    earlier = _carried_on(old, drawing.parts) if old else {}
    earlier.pop(digest, None)
    new = _Kept(made_from, digest, drawing.parts, earlier | {digest: set()})
    _latest.set(str(campaign.pk), new)
    return new


def _carried_on(old: _Kept, parts: list[str]) -> dict[str, set[int]]:
    """What has changed since each earlier drawing. Nothing is known if more than hexes did."""
    if len(parts) != len(old.parts):
        return {}
    changed = {place for place, part in enumerate(parts) if part != old.parts[place]}
    if not all((id := _hex_of(parts[at])) and id == _hex_of(old.parts[at]) for at in changed):
        return {}
    recent = list(old.changed_since.items())[-EARLIER_DRAWINGS:]
    since = {digest: places | changed for digest, places in recent}
    return {digest: places for digest, places in since.items() if len(places) <= MOST_HEXES}


def _hex_of(part: str) -> str:
    return part.split('"', 2)[1] if part.startswith(HEX_START) else ""


def _swapped_in(hex: str) -> str:
    return hex.replace("<g ", f"""<g hx-swap-oob="outerHTML:[data-hex='{_hex_of(hex)}']" """, 1)
