"""Where each world and hex of a map is on the map that replaces it, and what goes with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign.engine.conditions.base import Condition
from campaign.engine.state.board import Board, Hex, World
from campaign.engine.state.factions import Faction
from campaign.engine.words import listed
from campaign.web.files.text import fold


@dataclass(frozen=True)
class Moves:
    old: Board
    new: Board
    worlds: dict[str, str]  # from the old code to the new, for those that stay
    hexes: dict[str, str]  # likewise

    def pairs(self) -> Iterator[tuple[Hex, Hex]]:
        return ((self.old.hexes[was], self.new.hexes[now]) for was, now in self.hexes.items())

    def successor(self, was: World) -> World | None:
        """The world that this one becomes, even if every hex of it was erased and painted again."""
        if was.code in self.worlds:
            return self.new.worlds[self.worlds[was.code]]
        others = (now for code, now in self.new.worlds.items() if code not in self.worlds.values())
        return next((now for now in others if _same_name(was, now)), None)

    def keep_unique_tiles(self) -> None:
        for was, now in self.pairs():
            now.description, now.bonus = was.description, was.bonus

    def condition(self, condition: Condition) -> Condition:
        """The condition, changed to name the same world or hex on the new map, if that is there."""
        world, hex = condition.world, condition.hex
        return replace(condition, world=self.worlds.get(world, world), hex=self.hexes.get(hex, hex))

    def faction(self, faction: Faction) -> Faction:
        objectives = {
            aim: replace(objective, conditions=tuple(map(self.condition, objective.conditions)))
            for aim, objective in faction.objectives.items()
        }
        return replace(faction, objectives=objectives)

    def gone(self) -> list[Hex]:
        return [hex for id, hex in self.old.hexes.items() if id not in self.hexes]

    def losses(self, factions: Iterable[Faction]) -> list[str]:
        """A sentence for each thing that cannot follow, because its hex or world is gone."""
        unique = [
            f"The unique tile {_called(hex)} will be removed, with its description and bonus."
            for hex in self.gone()
            if hex.description or hex.bonus
        ]
        pictures = [
            f"The picture of {world.name} will be removed with that world."
            for world in self.old.worlds.values()
            if world.picture and not self.successor(world)
        ]
        return [*self._stranded_objectives(factions), *unique, *pictures]

    def _stranded_objectives(self, factions: Iterable[Faction]) -> Iterator[str]:
        naming: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for faction in factions:
            for aim, objective in faction.objectives.items():
                for condition in objective.conditions:
                    if place := self._removed_place(condition):
                        naming[place][f"{faction.name} ({aim})"] = None
        for (gone, instead), objectives in naming.items():
            these = "objective" if len(objectives) == 1 else "objectives"
            then = f"name {instead} instead" if instead else "need editing in the admin panel"
            yield f"{gone} will be removed. The {these} of {listed(objectives)} will {then}."

    def _removed_place(self, condition: Condition) -> tuple[str, str] | None:
        """The removed world or hex that the condition names, and whatever now has its code."""
        if (hex := self.old.hexes.get(condition.hex)) and hex.id not in self.hexes:
            return _called(hex), f"the new {hex.id}" if hex.id in self.new.hexes else ""
        if (world := self.old.worlds.get(condition.world)) and world.code not in self.worlds:
            other = self.new.worlds.get(world.code)
            return world.name, other.name if other else ""
        return None


def _called(hex: Hex) -> str:
    return f"{hex.name} ({hex.id})" if hex.name else hex.id


def known_moves(old: Board, new: Board, hexes: dict[str, str]) -> Moves:
    """The moves when each hex's new id is known. A world goes where its hexes go."""
    worlds = {old.hexes[was].world: new.hexes[now].world for was, now in hexes.items()}
    return Moves(old, new, worlds, hexes)


def guess_moves(old: Board, new: Board) -> Moves:
    """Guesses the moves for a map that does not say where its hexes were, such as a file's."""
    worlds: dict[str, str] = {}
    for same in (_same_name_and_code, _same_name, _renamed):
        for was in old.worlds.values():
            for now in new.worlds.values():
                if was.code not in worlds and now.code not in worlds.values() and same(was, now):
                    worlds[was.code] = now.code
    hexes: dict[str, str] = {}
    for before, after in worlds.items():
        hexes |= _same_hexes(old.worlds[before], new.worlds[after])
    return Moves(old, new, worlds, hexes)


def _same_name(was: World, now: World) -> bool:
    return (fold(was.name) or was.name) == (fold(now.name) or now.name)


def _same_name_and_code(was: World, now: World) -> bool:
    return was.code == now.code and _same_name(was, now)


def _renamed(was: World, now: World) -> bool:
    return was.code == now.code and _by_place(was).keys() == _by_place(now).keys()


def _same_hexes(was: World, now: World) -> dict[str, str]:
    """Matches a world's old hexes to its new ones by name, or failing that by position."""
    named, places = _by_name(now), _by_place(now)
    found = {id: named[name] for name, id in _by_name(was).items() if name in named}
    taken = set(found.values())
    for place, id in _by_place(was).items():
        if id not in found and place in places and places[place] not in taken:
            found[id] = places[place]
    return found


def _by_place(world: World) -> dict[tuple[int, int], str]:
    return {(hex.row, hex.column): hex.id for hex in world.hexes}


def _by_name(world: World) -> dict[str, str]:
    counts = Counter(hex.name for hex in world.hexes)
    return {hex.name: hex.id for hex in world.hexes if hex.name and counts[hex.name] == 1}
