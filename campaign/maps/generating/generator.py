"""From wishes and objectives to a whole map."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from campaign.engine.state.board import Board, Hex, World
from campaign.engine.state.factions import Faction
from campaign.engine.state.tiles import PLAIN_SLUG, TileKind
from campaign.maps.feasibility import misfits
from campaign.maps.files.rows import MAX_HEXES, MAX_WORLDS

from .painting import Painter
from .plans import WorldPlan, add_needs, apportion, plan_worlds, share_out
from .shapes import Place, outline
from .wishes import CannotGenerate, Wishes

# Of every thousand hexes, whatever the mix asks for.
MOST_IMPASSABLE, MOST_SPECIAL = 250, 600
ATTEMPTS = 6  # each with more room for connected groups than the last
_TOO_LARGE = (
    f"These objectives and sizes need more than {MAX_HEXES:,} hexes or {MAX_WORLDS} worlds, "
    "which is the most that a map may have."
)


def generate(present: Board, factions: Collection[Faction], wishes: Wishes, seed: int) -> Board:
    """A new map with the present one's kinds of tile. The same arguments give the same map."""
    chance = Random(str(seed))  # as a number, -1 would be the same as 1
    conditions = [each for faction in factions for each in faction.conditions]
    mix = _capped(present.tiles, wishes.mix)
    passable = 1 - sum(n for slug, n in mix.items() if present.tiles[slug].impassable) / 1000
    plans = plan_worlds(present, conditions, wishes.worlds, chance)
    share_out(plans, round(wishes.hexes * passable), chance)
    _link_worlds(plans, present.tiles, mix)
    add_needs(plans, present, conditions)
    for attempt in range(ATTEMPTS):
        sizes = [round(plan.size / passable * (1 + attempt / 4)) for plan in plans]
        if sum(sizes) > MAX_HEXES or len(plans) > MAX_WORLDS:
            raise CannotGenerate(_TOO_LARGE)
        board = Board(_worlds(present, plans, sizes, mix, chance), present.tiles, present.terms)
        if len(board.hexes) > MAX_HEXES:  # objectives name hexes that are far apart
            raise CannotGenerate(_TOO_LARGE)
        if not (unmet := misfits(board, factions)):
            return board
        if not any(plan.groups for plan in plans):
            break
    raise CannotGenerate(f"No map would do, so change this objective first. {unmet[0]}")


def _capped(tiles: Mapping[str, TileKind], mix: Mapping[str, int]) -> dict[str, float]:
    capped: dict[str, float] = {}
    for impassable, most in ((True, MOST_IMPASSABLE), (False, MOST_SPECIAL)):
        part = {slug: n for slug, n in mix.items() if n and tiles[slug].impassable == impassable}
        capped |= {slug: n * min(1, most / sum(part.values())) for slug, n in part.items()}
    return capped


def _link_worlds(
    plans: Sequence[WorldPlan], tiles: Mapping[str, TileKind], mix: Mapping[str, float]
) -> None:
    """Every world gets a tile that gives a move, so that no army is stuck on one."""
    ports = [slug for slug in mix if tiles[slug].spaceport_move and not tiles[slug].impassable]
    for plan in plans if ports and len(plans) > 1 else ():
        plan.counts[ports[0]] = 1


def _worlds(
    present: Board,
    plans: Sequence[WorldPlan],
    sizes: Sequence[int],
    mix: Mapping[str, float],
    chance: Random,
) -> list[World]:
    shares = {
        slug: apportion(
            max(1, round(sum(sizes) * per_thousand / 1000)),
            [size * chance.uniform(0.7, 1.3) for size in sizes],
        )
        for slug, per_thousand in mix.items()
    }
    worlds = []
    for index, (plan, size) in enumerate(zip(plans, sizes, strict=True)):
        places = outline(size, plan.kind, plan.named, chance)
        wanted = {slug: counts[index] for slug, counts in shares.items()}
        tiles = Painter(places, plan, chance).paint(present.tiles, wanted)
        worlds.append(World(plan.code, plan.name, plan.kind, _hexes(present, plan, places, tiles)))
    return worlds


def _hexes(
    present: Board, plan: WorldPlan, places: Sequence[Place], tiles: Mapping[Place, str]
) -> list[Hex]:
    """Plain hexes have the present map's range of points, with the highest in the middle."""
    plain = [hex.points for hex in present.hexes.values() if hex.tile.is_plain]
    plain = sorted(plain, reverse=True) if len(set(plain)) > 1 else []
    hexes = []
    for rank, place in enumerate(places):
        kind = present.tiles[tiles[place]]
        hex = Hex(plan.code, *place, kind, kind.points)
        if was := plan.named.get(place):
            hex.points, hex.name = was.points, was.name
        elif kind.slug == PLAIN_SLUG and plain:
            hex.points = plain[rank * len(plain) // len(places)]
        hexes.append(hex)
    return sorted(hexes, key=lambda hex: (hex.row, hex.column))
