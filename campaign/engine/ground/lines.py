"""Lines across a world (3.2, 3.3, 4.3)."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game


def depth(army: Army, held: list[Hex]) -> int:
    """How many of the defender's hexes a line may cross, given the hexes held on that world."""
    crossings = 0
    for hex in held:
        if hex.tile.depth and not hex.storm:
            crossings += 1
    for ability in army.abilities:
        crossings += ability.extra_depth()
    return crossings


def in_reach(game: Game, army: Army, world: str) -> list[Hex]:
    """Every enemy hex on the world to which the army has a line, in map order."""
    held = game.hexes_of(army.number, world)
    if not held:
        return []
    hexes, crossings = game.board.worlds[world].hexes, depth(army, held)
    given = crossings, [hex.owner for hex in hexes]
    return game.board.remembered(
        ("reach", army.number, world), given, lambda: _reach(hexes, held, crossings)
    )


def _reach(hexes: list[Hex], held: list[Hex], crossings: int) -> list[Hex]:
    seen = set(held)
    front = _spread(held, seen)
    reach = set(front)
    for defender in {hex.owner for hex in front} if crossings else ():
        beyond = set(seen)
        layer = [hex for hex in front if hex.owner == defender]
        for _ in range(crossings):
            layer = [hex for hex in _spread(layer, beyond) if hex.owner == defender]
            if not layer:
                break
            reach.update(layer)
    return [hex for hex in hexes if hex in reach]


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


def _supply_lines(army: int, start: Hex) -> Iterator[Hex]:
    """Every hex that a line from `start` reaches over own and unoccupied hexes, nearest first."""
    yield start
    reached, queue = {start}, [start]
    for hex in queue:
        for near in hex.neighbours:
            if near not in reached:
                yield near
                reached.add(near)
                if near.owner is None or near.owner == army:
                    queue.append(near)


def supply_at(army: int, sources: Collection[Hex], at: Hex) -> int:
    """How many of the army's sources of supply have a line to the hex (rule 4.3)."""
    left = set(sources)
    for hex in _supply_lines(army, at) if left else ():
        left.discard(hex)
        if not left:
            break
    return len(sources) - len(left)


def supply(army: int, sources: Iterable[Hex]) -> Counter[Hex]:
    """The same for every hex at once."""
    lines: Counter[Hex] = Counter()
    left = set(sources)
    while left:
        reached = set(_supply_lines(army, next(iter(left))))
        lines.update(dict.fromkeys(reached, len(left & reached)))
        left -= reached
    return lines
