"""Which battles decided a finished campaign."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.engine import Game
from campaign.engine.conditions import goals
from campaign.engine.events import Event, Happening
from campaign.engine.result import Grade
from campaign.models import Attack

MOST = 6


@dataclass(frozen=True)
class Decider:
    battle: Attack
    weight: int
    why: str


def deciders(game: Game, champion: int, battles: list[tuple[Attack, list[Event]]]) -> list[Decider]:
    """The weightiest, in the order they were fought. Each comes with the events of its result."""
    last_taken = {b.hex: b for b, _ in battles if _level(b) > 0}
    last_lost = {b.defender: b for b, _ in battles if _level(b) > 0}
    found = []
    for battle, events in battles:
        reasons = [
            *_objectives_settled(game, battle, events),
            *(_needed_hex(game, battle) if last_taken.get(battle.hex) is battle else ()),
            *_champions_win(game, champion, battle),
        ]
        beaten = game.players[battle.defender]
        if last_lost.get(battle.defender) is battle and beaten.status == "eliminated":
            reasons.append((80, f"The last hex that {beaten.name} lost before they fell."))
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
    attacker = game.players[battle.attacker]
    if battle.aim and _level(battle) < 0:
        yield 90, f"It cost {attacker.name} their {battle.aim} objective."
    elif battle.aim and _level(battle) > 0:
        yield 60, f"It kept alive the {battle.aim} objective of {attacker.name}."
    for event in events:
        # Objectives on the map are scored in appraisals, which merely follow a battle.
        if event["kind"] not in (*_OF_A_RESULT, Happening.OBJECTIVE_COMPLETED):
            break
        if event["kind"] == Happening.OBJECTIVE_COMPLETED and event["player"] in (
            battle.attacker,
            battle.defender,
        ):
            player = game.players[event["player"]]
            if event["aim"] in player.completed and _tallied(events, player.number):
                yield 100, f"It completed the {event['aim']} objective of {player.name}."


_OF_A_RESULT = (
    Happening.DECIDED,
    Happening.CAPTURED,
    Happening.HELD,
    Happening.CONFIRMED,
    Happening.ARTIFACT_FOUND,
    Happening.BANNED,
    Happening.OBJECTIVE_FAILED,
    Happening.TALLIED,
    Happening.STAGE_COMPLETED,
)


def _tallied(events: list[Event], player: int) -> bool:
    return any(e["kind"] == Happening.TALLIED and e["player"] == player for e in events)


def _needed_hex(game: Game, battle: Attack) -> Iterator[tuple[int, str]]:
    """The scarcer the hexes that would have done, the more this one mattered."""
    player, hex = game.players[battle.attacker], game.board.hexes[battle.hex]
    for aim in player.completed if hex.owner == player.number else ():
        objective = player.faction.objectives.get(aim)
        for condition in objective.conditions if objective else ():
            for goal in goals(game.board, condition):
                if hex in goal.hexes:
                    why = f"It won {player.name} a hex that counted for their {aim} objective."
                    yield max(30, 85 - 2 * len(goal.hexes)), why


def _champions_win(game: Game, champion: int, battle: Attack) -> Iterator[tuple[int, str]]:
    if _winner(battle) == champion and not (battle.result or {})["forfeit"]:
        why = f"One of the champion's greatest wins, at {battle.points} points."
        yield 5 * abs(_level(battle)), why
