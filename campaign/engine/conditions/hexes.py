"""The kinds of condition that count an army's hexes."""

from collections.abc import Collection
from typing import ClassVar

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, Hex, World
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings
from campaign.engine.state.tiles import TileKind
from campaign.engine.words import plural_noun

from .base import Condition, Details, Goal, Progress, Scope

# A goal such as "45 hexes across the planets" is met by nearly any hex: listing them says nothing.
MOST_LISTED = 16
_ANY = TileKind("", "hex", "hexes")


class HoldHexes(Condition):
    kind = "hexes"
    label = "Hold a number of hexes"
    uses: ClassVar[tuple[str, ...]] = ("amount", "tile", "scope", "world", "appraisals")
    needs_hexes = True

    def tile_kind(self, board: Board) -> TileKind:
        if self.tile is None:
            return _ANY
        return board.tiles.get(self.tile) or TileKind(self.tile, self.tile, plural_noun(self.tile))

    def find_goals(self, board: Board) -> list[Goal]:
        worlds = list(board.worlds.values())
        if self.scope is Scope.WORLD:
            world = board.worlds.get(self.world)
            return [self._goal([world] if world else [], world)]
        if self.scope is Scope.MAP:
            return [self._goal(worlds)]
        planets = [world for world in worlds if world.kind.counts_as_planet]
        if self.scope is Scope.PLANETS:
            return [self._goal(planets)]
        each = [self._goal([planet], planet) for planet in planets]
        return [goal for goal in each if self.needed(goal.hexes)] or [self._goal([])]

    def _goal(self, worlds: list[World], world: World | None = None) -> Goal:
        hexes = [
            hex
            for each in worlds
            for hex in each.hexes
            if self.tile in (None, hex.tile.slug) and not hex.tile.impassable
        ]
        return Goal(self, hexes, max(1, self.needed(hexes)), world)

    def needed(self, hexes: list[Hex]) -> int:
        return self.amount

    def counting(self, game: Game, army: Army, hexes: list[Hex]) -> list[Hex]:
        return [hex for hex in hexes if hex.owner == army.number and not hex.storm]

    def progress(self, game: Game, army: Army, goal: Goal) -> Progress:
        return Progress(goal, self.measure(self.counting(game, army, goal.hexes)), goal.need)

    def describe(self, board: Board, world: World | None = None) -> str:
        if self.scope is Scope.MAP and self.amount == 1:
            hexes = self.goals(board)[0].hexes
            world = board.worlds[hexes[0].world] if len(hexes) == 1 else None
        if world or self.scope is Scope.WORLD:
            world = world or board.worlds.get(self.world)
            where = f"on {world.name}" if world else f"on world {self.world} (not on this map)"
        else:
            where = {
                Scope.MAP: "on the map",
                Scope.PLANETS: f"across the {board.terms.planet.plural}",
                Scope.EACH_PLANET: f"on each {board.terms.planet}",
            }[self.scope]
        return f"{self.task(board)} {where}{self.how_long}"

    @property
    def how_long(self) -> str:
        return f" at {self.appraisals} appraisals in a row" if self.appraisals > 1 else ""

    def task(self, board: Board) -> str:
        """The description without its place."""
        kind = self.tile_kind(board)
        if self.amount != 1:
            return f"Hold {kind.counted(self.amount)}"
        only = all(len(goal.hexes) == 1 for goal in self.goals(board))
        return f"Hold the {kind.name}" if only else f"Hold {kind.with_article}"

    def errors(self) -> dict[str, str]:
        return {"world": "Pick the world."} if self.scope is Scope.WORLD and not self.world else {}

    def lack(self, board: Board, goal: Goal) -> str:
        most = self.measure(goal.hexes)
        if most >= goal.need:
            return ""
        if (kind := self.tile_kind(board)).impassable:
            return f"{kind.plural} are impassable, so nobody can hold one"
        if goal.world:
            place = f"{goal.world.name} has"
        elif self.scope is Scope.WORLD:
            return f"no world has the code {self.world}"
        else:
            place = (
                "the map has" if self.scope is Scope.MAP else board.terms.reword("the planets have")
            )
        return f"{place} {self.too_few(kind, most)}" if most else f"{place} no {kind.plural}"

    def too_few(self, kind: TileKind, most: int) -> str:
        return f"only {kind.counted(most)}"

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        if len(goal.hexes) > MOST_LISTED:
            return Details(unlisted=len(goal.hexes))
        return Details(goal.hexes, self.counting(game, army, goal.hexes))


class HoldShare(HoldHexes):
    """`amount` is a percentage, rounded up. A planet with no such hexes asks for nothing."""

    kind = "share"
    label = "Hold a percentage of the hexes"

    def needed(self, hexes: list[Hex]) -> int:
        return -(-len(hexes) * self.amount // 100)

    def task(self, board: Board) -> str:
        if self.amount == 100:
            return f"Hold every {self.tile_kind(board).name}"
        share = "half" if self.amount == 50 else f"{self.amount}% of"
        return f"Hold {share} the {self.tile_kind(board).plural}"

    def errors(self) -> dict[str, str]:
        return {"amount": "A percentage is at most 100."} if self.amount > 100 else super().errors()


class HoldConnected(HoldHexes):
    kind = "connected"
    label = "Hold a number of connected hexes"

    def measure(self, held: Collection[Hex]) -> int:
        """The size of the largest group of hexes that touch."""
        left = set(held)
        largest = 0
        while left:
            group = [left.pop()]
            for hex in group:
                near = left.intersection(hex.neighbours)
                left -= near
                group += near
            largest = max(largest, len(group))
        return largest

    def task(self, board: Board) -> str:
        if self.amount == 1:
            return super().task(board)
        return f"Hold {self.amount} connected {self.tile_kind(board).plural}"

    def too_few(self, kind: TileKind, most: int) -> str:
        return f"no group larger than {most}"


class HoldNamedHex(HoldHexes):
    kind = "hex"
    label = "Hold one named hex"
    uses = ("hex", "appraisals")

    def find_goals(self, board: Board) -> list[Goal]:
        hex = board.hexes.get(self.hex)
        return [Goal(self, [hex] if hex and not hex.tile.impassable else [], 1)]

    def describe(self, board: Board, world: World | None = None) -> str:
        hex = board.hexes.get(self.hex)
        named = f"{hex.name} ({hex.id})" if hex and hex.name else self.hex
        return f"Hold {named}{self.how_long}"

    def errors(self) -> dict[str, str]:
        return {} if self.hex else {"hex": "Pick the hex."}

    def lack(self, board: Board, goal: Goal) -> str:
        return (
            ""
            if goal.hexes
            else "that hex is impassable"
            if self.hex in board.hexes
            else "the map has no such hex"
        )


class ConfirmHexes(HoldHexes):
    kind = "confirmed"
    label = "Have confirmed control of a number of hexes"
    needs_hexes = False  # it is met by defending hexes, not by taking them

    @classmethod
    def obstacle(cls, settings: Settings) -> str:
        return "" if settings.use_confirmed_control else "confirmed control is switched off"

    def counting(self, game: Game, army: Army, hexes: list[Hex]) -> list[Hex]:
        return [hex for hex in super().counting(game, army, hexes) if game.confirmed(hex)]

    def task(self, board: Board) -> str:
        return f"Have confirmed control of {self.tile_kind(board).counted(self.amount)}"

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        defended = [hex for hex in goal.hexes if hex.owner == army.number and hex.held]
        hexes = sorted(defended, key=lambda hex: -hex.held)[:MOST_LISTED]
        return Details(hexes, self.counting(game, army, hexes), to_confirm=True)
