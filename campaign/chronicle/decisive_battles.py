"""Which battles decided a finished campaign."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.engine import Game, campaign_points
from campaign.engine.conditions.base import Condition
from campaign.engine.events import Event
from campaign.engine.state.army import Army, Status
from campaign.engine.state.factions import Aim
from campaign.engine.state.result import Grade
from campaign.engine.words import plural
from campaign.models import Attack

MOST = 6
# The columns of a battle that are read here.
WEIGHED = ("campaign", "number", "attacker", "defender", "hex", "points", "turn", "aim", "result")

Completed = dict[tuple[int, Aim], int]  # the turn in which an army completed an objective


@dataclass(frozen=True)
class Decider:
    battle: Attack
    weight: int
    why: str


def deciders(
    game: Game, champion: int, battles: list[tuple[Attack, list[Event]]], completed: Completed
) -> list[Decider]:
    """The battles that mattered most, in order. `battles` pairs each with its result's events."""
    last_taken = {b.hex: b for b, _ in battles if _level(b) > 0}
    last_lost = {b.defender: b for b, _ in battles if _level(b) > 0}
    found = []
    for battle, events in battles:
        reasons = [
            *_objectives_settled(game, battle, events),
            *(_needed_hex(game, battle, completed) if last_taken.get(battle.hex) is battle else ()),
            *(_rich_hex(game, battle) if last_taken.get(battle.hex) is battle else ()),
            *_champions_win(game, champion, battle),
        ]
        beaten = game.armies[battle.defender]
        if last_lost.get(battle.defender) is battle and beaten.status is Status.ELIMINATED:
            reasons.append((80, f"This was the last hex that {beaten.name} lost before they fell."))
        if reasons:
            weight, why = max(reasons)
            found.append(Decider(battle, weight + 10 * (_winner(battle) == champion), why))
    found.sort(key=lambda d: (d.weight, d.battle.points, d.battle.number), reverse=True)
    return sorted(found[:MOST], key=lambda decider: decider.battle.number)


def _level(battle: Attack) -> int:
    return Grade((battle.result or {})["grade"]).level


def _winner(battle: Attack) -> int | None:
    level = _level(battle)
    return None if level == 0 else battle.attacker if level > 0 else battle.defender


def _objectives_settled(
    game: Game, battle: Attack, events: list[Event]
) -> Iterator[tuple[int, str]]:
    attacker = game.armies[battle.attacker]
    if battle.aim and _level(battle) < 0:
        yield 90, f"This battle cost {attacker.name} their {battle.aim} objective."
    elif battle.aim and _level(battle) > 0:
        yield 60, f"This battle kept alive the {battle.aim} objective of {attacker.name}."
    tallied = {e["player"] for e in events if e["kind"] == "tallied"}
    for event in events:
        if event["kind"] == "objective-completed" and event["player"] in tallied:
            army, aim = game.armies[event["player"]], event["aim"]
            by_tally = any(condition.is_tally for condition in _conditions(army, aim))
            if by_tally and aim in army.completed:
                yield 100, f"This battle completed the {aim} objective of {army.name}."


def _conditions(army: Army, aim: Aim) -> tuple[Condition, ...]:
    objective = army.faction.objectives.get(aim)
    return objective.conditions if objective else ()


def _needed_hex(game: Game, battle: Attack, completed: Completed) -> Iterator[tuple[int, str]]:
    """Weigh a battle for a hex that an objective needed. A scarcer kind of hex weighs more."""
    army, hex = game.armies[battle.attacker], game.board.hexes[battle.hex]
    for aim in army.completed if hex.owner == army.number else ():
        if battle.turn > completed.get((army.number, aim), 0):
            continue
        for condition in _conditions(army, aim):
            for goal in condition.goals(game.board):
                if hex in goal.hexes:
                    why = f"This battle won {battle.hex} for the {aim} objective of {army.name}."
                    yield max(30, 85 - 2 * len(goal.hexes)), why


def _rich_hex(game: Game, battle: Attack) -> Iterator[tuple[int, str]]:
    """Weigh a battle for a hex that was still giving extra campaign points at the end."""
    army, hex = game.armies[battle.attacker], game.board.hexes[battle.hex]
    scores = hex.owner == army.number and not hex.storm
    if game.settings.by_points and hex.tile.campaign_points and scores:
        points = campaign_points.for_hex(hex.tile, game.settings)
        worth = f"worth {plural(points, 'campaign point')} to {army.name}"
        why = f"This battle took {hex.described}, {worth}."
        yield min(85, 20 + points), why


def _champions_win(game: Game, champion: int, battle: Attack) -> Iterator[tuple[int, str]]:
    if _winner(battle) == champion and not (battle.result or {})["forfeit"]:
        why = f"This was one of the champion's greatest wins, at {battle.points} points."
        yield 5 * abs(_level(battle)), why
