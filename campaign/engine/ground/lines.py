"""Lines across a world (3.2, 3.3, 4.3)."""

import heapq
from collections import Counter
from collections.abc import Iterable

from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game


def depth(army: Army, held: list[Hex]) -> int:
    """How many of the defender's hexes a line may cross, given the hexes held on that world."""
    from_tiles = sum(hex.tile.depth and not hex.storm for hex in held)
    return from_tiles + sum(ability.extra_depth() for ability in army.abilities)


def in_reach(game: Game, army: Army, world: str) -> set[Hex]:
    """Every enemy hex on the world to which the army has a line."""
    held = game.hexes_of(army.number, world)
    if not held:
        return set()
    seen = set(held)
    front = _spread(held, seen)
    reach = set(front)
    crossings = depth(army, held)
    for defender in {hex.owner for hex in front} if crossings else ():
        beyond = set(seen)
        layer = [hex for hex in front if hex.owner == defender]
        for _ in range(crossings):
            layer = [hex for hex in _spread(layer, beyond) if hex.owner == defender]
            reach.update(layer)
    return reach


def _spread(starts: list[Hex], seen: set[Hex]) -> list[Hex]:
    """Flood over unoccupied hexes, and give the owned hexes newly met."""
    met = []
    stack = list(starts)
    while stack:
        for near in stack.pop().neighbours:
            if near not in seen:
                seen.add(near)
                if near.owner is None:
                    stack.append(near)
                else:
                    met.append(near)
    return met


def best_line(army: int, target: Hex) -> list[Hex]:
    """The line that crosses fewest of the defender's hexes, then the shortest; or none."""
    came_from: dict[Hex, Hex | None] = {target: None}
    heap = [(0, 0, 0, target)]
    while heap:
        crossed, length, _, hex = heapq.heappop(heap)
        for near in hex.neighbours:
            if near in came_from:
                continue
            if near.owner == army:
                line = [near, hex]
                while step := came_from[line[-1]]:
                    line.append(step)
                return line
            if near.owner is None or near.owner == target.owner:
                came_from[near] = hex
                cost = crossed + (near.owner is not None)
                heapq.heappush(heap, (cost, length + 1, len(came_from), near))
    return []


def supply(army: int, sources: Iterable[Hex]) -> Counter[Hex]:
    """For every hex, how many of the army's sources of supply have a line to it (rule 4.3)."""
    lines: Counter[Hex] = Counter()
    left = set(sources)
    while left:
        stack = [next(iter(left))]
        reached = set(stack)
        while stack:
            for near in stack.pop().neighbours:
                if near not in reached:
                    reached.add(near)
                    if near.owner in (None, army):
                        stack.append(near)
        lines.update(dict.fromkeys(reached, len(left & reached)))
        left -= reached
    return lines
