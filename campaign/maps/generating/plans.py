"""Which worlds a new map has, and what the objectives need on each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean

from campaign.engine.conditions.base import Condition, Scope
from campaign.engine.conditions.hexes import HoldConnected, HoldHexes, HoldNamedHex, HoldShare
from campaign.engine.conditions.sacrifices import MakeSacrifices
from campaign.engine.state.board import Board, Hex, WorldKind, parse_place
from campaign.engine.state.tiles import PLAIN_SLUG
from campaign.maps import world_kinds
from campaign.maps.files.rows import CODE, MAX_HEXES

from .names import invent
from .shapes import Place

SMALLEST_WORLD = 7
# An objective of 40 hexes gets 60 to pick from, so that it need not take them all.
SLACK = 1.5


@dataclass(eq=False)
class WorldPlan:
    code: str
    name: str
    kind: WorldKind
    weight: float  # its share of the map's hexes
    size: int = 0  # in hexes that can be held
    named: dict[Place, Hex] = field(default_factory=dict)  # as objectives name them
    counts: Counter[str] = field(default_factory=Counter)  # the fewest hexes of each kind
    groups: Counter[str] = field(default_factory=Counter)  # a connected group of each kind


def plan_worlds(
    present: Board, conditions: Sequence[Condition], count: int, chance: Random
) -> list[WorldPlan]:
    """Those that objectives name, then the present map's others, then new ones."""
    named = {each.world for each in conditions if each.scope is Scope.WORLD}
    named |= {each.hex.partition("-")[0] for each in conditions if isinstance(each, HoldNamedHex)}
    old = [WorldPlan(w.code, w.name, w.kind, len(w.hexes)) for w in present.worlds.values()]
    main, usual = world_kinds.main(present), mean(plan.weight for plan in old)
    plans = list(old)

    def add(kind: WorldKind, weight: float, code: str = "") -> WorldPlan:
        name, free = invent(chance, [plan.name for plan in plans], [plan.code for plan in plans])
        plans.append(WorldPlan(code or free, name, kind, weight))
        return plans[-1]

    for code in sorted(filter(CODE.fullmatch, named - present.worlds.keys())):
        add(main, usual, code)
    kept = [plan for plan in plans if plan.code in named]
    on_planets = any(each.scope in (Scope.PLANETS, Scope.EACH_PLANET) for each in conditions)
    if on_planets and not any(plan.kind.counts_as_planet for plan in kept):
        kept.append(next((p for p in old if p.kind.counts_as_planet), None) or add(main, usual))
    kept += [plan for plan in old if plan not in kept][: max(count - len(kept), 0)]
    while len(kept) < count:
        kept.append(add(main if main is WorldKind.LAND else WorldKind.MOON, usual * 0.6))
    return [plan for plan in plans if plan in kept]


def share_out(plans: Sequence[WorldPlan], hexes: int, chance: Random) -> None:
    weights = [plan.weight * chance.uniform(0.8, 1.25) for plan in plans]
    for plan, size in zip(plans, apportion(hexes, weights), strict=True):
        plan.size = max(size, SMALLEST_WORLD)


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Whole shares that add up to the total, by largest remainder."""
    exact = [total * weight / sum(weights) for weight in weights]
    shares = [int(each) for each in exact]
    for index in sorted(range(len(exact)), key=lambda i: shares[i] - exact[i])[
        : total - sum(shares)
    ]:
        shares[index] += 1
    return shares


def add_needs(plans: Sequence[WorldPlan], present: Board, conditions: Iterable[Condition]) -> None:
    """Conditions on one world come first, so that their hexes count towards the wider ones."""
    for condition in sorted(conditions, key=lambda c: c.scope in (Scope.MAP, Scope.PLANETS)):
        if isinstance(condition, MakeSacrifices):
            _top_up(plans, present, PLAIN_SLUG, 1)
        elif isinstance(condition, HoldNamedHex):
            _name_hex(plans, present, condition.hex)
        elif isinstance(condition, HoldHexes) and _is_possible(condition, present):
            amount = 1 if isinstance(condition, HoldShare) else condition.amount
            for among in filter(None, _scopes(plans, condition)):
                if isinstance(condition, HoldConnected):
                    among = [max(among, key=lambda plan: plan.size)]
                    if tile := condition.tile:
                        among[0].groups[tile] = max(among[0].groups[tile], amount)
                _top_up(among, present, condition.tile, amount)
    for plan in plans:
        plan.size = max(plan.size, round(SLACK * (plan.counts.total() + len(plan.named))))


def _is_possible(condition: HoldHexes, present: Board) -> bool:
    kind = present.tiles.get(condition.tile or PLAIN_SLUG)
    return kind is not None and not kind.impassable and condition.amount <= MAX_HEXES


def _scopes(plans: Sequence[WorldPlan], condition: Condition) -> list[list[WorldPlan]]:
    """For each of the condition's goals, the worlds that count towards it."""
    planets = [plan for plan in plans if plan.kind.counts_as_planet]
    return {
        Scope.MAP: [list(plans)],
        Scope.PLANETS: [planets],
        Scope.EACH_PLANET: [[plan] for plan in planets],
        Scope.WORLD: [[plan] for plan in plans if plan.code == condition.world],
    }[condition.scope]


def _top_up(among: Sequence[WorldPlan], present: Board, tile: str | None, amount: int) -> None:
    if tile is None:
        short = round(SLACK * amount) - sum(plan.size for plan in among)
    else:
        short = amount - sum(plan.counts[tile] for plan in among)
        # The Master hex stays on Annaria.
        homes = {hex.world for hex in present.hexes.values() if hex.tile.slug == tile}
        among = [plan for plan in among if plan.code in homes] or among
    for plan, more in zip(among, apportion(max(short, 0), [p.size for p in among]), strict=True):
        if tile is None:
            plan.size += more
        else:
            plan.counts[tile] += more


def _name_hex(plans: Sequence[WorldPlan], present: Board, id: str) -> None:
    """The hex keeps its name, tile and points, unless it is impassable or is not there yet."""
    code, _, name = id.partition("-")
    try:
        place = parse_place(name)
    except ValueError:
        return
    hex, plain = present.hexes.get(id), present.tiles[PLAIN_SLUG]
    if hex is None or hex.tile.impassable:
        hex = Hex(code, *place, plain, plain.points)
    for plan in plans:
        if plan.code == code:
            plan.named[place] = hex
