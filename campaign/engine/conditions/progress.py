"""How far an army is from meeting one condition of an objective (section 8)."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, Hex, Tile, World, WorldKind
from campaign.engine.state.factions import COUNTING_HEXES, Condition, ConditionKind, Scope
from campaign.engine.state.game import Game
from campaign.engine.words import plural, plural_noun


@dataclass(frozen=True, slots=True)
class Goal:
    """A condition as it falls on this map. One on each planet makes a goal for each."""

    condition: Condition
    hexes: list[Hex]  # those that count towards it
    need: int
    world: World | None = None


@dataclass(slots=True)
class Progress:
    goal: Goal
    have: int
    need: int

    @property
    def met(self) -> bool:
        return self.have >= self.need

    @property
    def share(self) -> float:
        return min(1.0, self.have / self.need)


def goals(board: Board, condition: Condition) -> list[Goal]:
    if condition not in board.goals:
        board.goals[condition] = _goals(board, condition)
    found: list[Goal] = board.goals[condition]
    return found


def _goals(board: Board, condition: Condition) -> list[Goal]:
    if condition.kind is ConditionKind.HEX:
        hex = board.hexes.get(condition.hex)
        return [Goal(condition, [hex] if hex else [], 1)]
    if condition.kind not in COUNTING_HEXES:
        return [Goal(condition, [], max(1, condition.amount))]
    worlds = list(board.worlds.values())
    if condition.scope is Scope.WORLD:
        world = board.worlds.get(condition.world)
        return [_goal(condition, [world] if world else [], world)]
    if condition.scope is Scope.MAP:
        return [_goal(condition, worlds)]
    planets = [world for world in worlds if world.kind is WorldKind.PLANET]
    if condition.scope is Scope.PLANETS:
        return [_goal(condition, planets)]
    each = [_goal(condition, [planet], planet) for planet in planets]
    if condition.kind is ConditionKind.SHARE:
        each = [goal for goal in each if goal.hexes]  # half of none asks for nothing
    return each or [_goal(condition, [])]


def _goal(condition: Condition, worlds: list[World], world: World | None = None) -> Goal:
    hexes = [hex for w in worlds for hex in w.hexes if condition.tile in (None, hex.tile)]
    need = condition.amount
    if condition.kind is ConditionKind.SHARE:
        need = -(-len(hexes) * condition.amount // 100)
    return Goal(condition, hexes, max(1, need), world)


def measure(goal: Goal, held: list[Hex]) -> int:
    """What holding these of the goal's hexes comes to."""
    return _largest_group(held) if goal.condition.kind is ConditionKind.CONNECTED else len(held)


def _largest_group(hexes: Iterable[Hex]) -> int:
    left = set(hexes)
    largest = 0
    while left:
        group = [left.pop()]
        for hex in group:
            near = left.intersection(hex.neighbours)
            left -= near
            group += near
        largest = max(largest, len(group))
    return largest


def progress(game: Game, army: Army, goal: Goal) -> Progress:
    need = goal.need
    match goal.condition.kind:
        case ConditionKind.SOULS:
            have = army.souls
        case ConditionKind.HQS_SLAIN:
            have = max(army.hqs_slain.values(), default=0)
        case ConditionKind.SACRIFICES:
            have = army.sacrifices
        case ConditionKind.MARKED:
            marked = [game.armies[number] for number in army.marked]
            have = sum(bool(other.failed) or other.out for other in marked)
            need = max(1, min(len(marked), game.settings.marked_needed or len(marked)))
        case kind:
            held = [hex for hex in goal.hexes if hex.owner == army.number and not hex.storm]
            if kind is ConditionKind.CONFIRMED:
                held = [hex for hex in held if game.confirmed(hex)]
            have = measure(goal, held)
    return Progress(goal, have, need)


def describe(board: Board, condition: Condition, world: World | None = None) -> str:
    """The condition in words; with a goal's world, that goal alone."""
    amount = condition.amount
    noun = condition.tile.label if condition.tile else "hex"
    where = _where(board, condition, world)
    match condition.kind:
        case ConditionKind.HEXES | ConditionKind.CONNECTED if amount == 1:
            only = all(len(goal.hexes) == 1 for goal in goals(board, condition))
            article = "the" if only else "an" if condition.tile is Tile.X else "a"
            return f"Hold {article} {noun} {where}"
        case ConditionKind.HEXES:
            return f"Hold {plural(amount, noun)} {where}"
        case ConditionKind.SHARE if amount == 100:
            return f"Hold every {noun} {where}"
        case ConditionKind.SHARE:
            share = "half" if amount == 50 else f"{amount}% of"
            return f"Hold {share} the {plural_noun(noun)} {where}"
        case ConditionKind.CONNECTED:
            return f"Hold {plural(amount, f'connected {noun}')} {where}"
        case ConditionKind.HEX:
            hex = board.hexes.get(condition.hex)
            return f"Hold {hex.name} ({hex.id})" if hex and hex.name else f"Hold {condition.hex}"
        case ConditionKind.CONFIRMED:
            return f"Have {plural(amount, noun)} confirmed {where}"
        case ConditionKind.SOULS:
            return f"Take {plural(amount, 'soul')}"
        case ConditionKind.HQS_SLAIN:
            return f"Slay {plural(amount, 'enemy Primary HQ')} in close combat with one lord"
        case ConditionKind.SACRIFICES:
            return f"Sacrifice {plural(amount, 'artifact')}"
        case ConditionKind.MARKED:
            return "See marked players fail an objective or go out"


def _where(board: Board, condition: Condition, world: World | None) -> str:
    if world or condition.scope is Scope.WORLD:
        world = world or board.worlds.get(condition.world)
        return f"on {world.name}" if world else f"on world {condition.world} (not on this map)"
    return {
        Scope.MAP: "on the map",
        Scope.PLANETS: "across the planets",
        Scope.EACH_PLANET: "on each planet",
    }[condition.scope]
