"""A whole battle as one item: who fought, who won and what came of it.

It is told from the battle's row, which rewinds and amendments keep true.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign.engine.battle.outcomes import result_facts, takes_hex
from campaign.engine.events import Decided
from campaign.engine.state import attack as engine
from campaign.engine.state.attack import STANDING, AttackKind, Stage
from campaign.engine.state.result import Grade
from campaign.engine.words import listed
from campaign.journal import store
from campaign.models import Army, Attack, By, Campaign, Entry

from .sentences import Teller, battles, sentence
from .sentences.names import Names

_NO_RESULT = {
    Stage.DECLARED: "The battle is still to be played.",
    Stage.REPORTED: "A result has been reported, and is waiting to be accepted.",
    Stage.DISPUTED: "The result is disputed.",
    Stage.VOID: "The battle was declared void, and counts for nothing.",
}


@dataclass(frozen=True)
class Account:
    battle: Attack
    headline: str
    outcome: str
    winner: Army | None = None
    amended_in: int | None = None  # the turn


@dataclass
class _Amended:
    turn: int  # of the last amendment
    hex: str
    owner: int | None  # whom the result and its amendments left the hex with


def _result(battle: Attack) -> Decided:
    """The battle's result, with any amendment, as an event."""
    attack = store.attack_of(battle)
    assert attack.result
    return {"kind": "decided", **attack.facts, **result_facts(attack.result)}


def accounts(campaign: Campaign, rows: Iterable[Attack], teller: Teller) -> dict[int, Account]:
    """By the battle's number. It takes two queries at most."""
    rows = list(rows)
    amended = _amended(campaign, [row.number for row in rows if row.result])
    return {row.number: _account(row, amended.get(row.number), teller) for row in rows}


def _amended(campaign: Campaign, numbers: list[int]) -> dict[int, _Amended]:
    standing = campaign.entries.filter(undone=False).defer("created", "changes").order_by()
    rulings = standing.filter(attack__in=numbers, by=By.GM)
    amended = {entry.attack for entry in rulings if _is_amendment(entry)}
    found: dict[int, _Amended] = {}
    for entry in sorted(standing.filter(attack__in=amended), key=lambda entry: entry.number):
        for event in entry.events:
            if event["kind"] == "decided":
                taken = Grade(event["grade"]).level > 0
                owner = event["attacker"] if taken else event["defender"]
                found[event["attack"]] = _Amended(entry.turn, event["hex"], owner)
            elif _is_amendment(entry) and (so_far := found.get(entry.attack or 0)):
                so_far.turn = entry.turn
                if event["kind"] == "hex-corrected" and event["hex"] == so_far.hex:
                    so_far.owner = event["player"]
    return found


def _is_amendment(entry: Entry) -> bool:
    return entry.first_event is not None and entry.first_event["kind"] == "result-amended"


def _account(row: Attack, amended: _Amended | None, teller: Teller) -> Account:
    attack, names = store.attack_of(row), teller.names
    if row.undone:
        return Account(row, _fixture(attack, names), "The GM later rewound this battle.")
    if attack.stage not in STANDING:
        return Account(row, _fixture(attack, names), _NO_RESULT[attack.stage])
    result = _result(row)
    winner = teller.armies.get(battles.winner(result)) if result["grade"].level else None
    outcome = " ".join(_outcome(attack, names))
    if amended and attack.for_hex and amended.owner != _keeper(attack):
        outcome = f"The battle was for {names.place(attack.hex)}. The GM did not move that hex."
    turn = amended.turn if amended else None
    return Account(row, sentence(result, names), outcome, winner, turn)


def _fixture(attack: engine.Attack, names: Names) -> str:
    attacker, defender = names.sides_with_players(attack.facts)
    return f"{attacker} against {defender}, {names.stake(attack.kind, attack.hex)}."


def _outcome(attack: engine.Attack, names: Names) -> Iterator[str]:
    claimed = f"claimed {listed(attack.claimed)}" if attack.claimed else ""
    claimant = names.army(attack.claimant or attack.defender)
    if attack.kind is AttackKind.FRIENDLY:
        yield "The game was a friendly, with nothing at stake."
    elif attack.kind is AttackKind.SKIRMISH:
        won = f", and {claimant} {claimed}" if claimed else ""
        yield f"The armies fought for an unoccupied hex{won}."
    elif attack.claimant == _keeper(attack) or not claimed:
        yield _at_the_hex(attack, names, claimed)
    else:
        yield f"{_at_the_hex(attack, names, '')} Although they lost, {claimant} {claimed}."
    if attack.aim:
        yield f"The {attack.aim} objective of {names.army(attack.attacker)} was at stake."
    if attack.stage is Stage.CLAIMING:
        yield f"{claimant} may still pick a hex to take."


def _at_the_hex(attack: engine.Attack, names: Names, claimed: str) -> str:
    """What the army that ended up with the hex did."""
    first, then = f"kept {names.place(attack.hex)}", [claimed] if claimed else []
    if takes_hex(attack, attack.result):
        left = f", leaving {attack.origin} behind" if attack.origin else ""
        first = f"took {names.place(attack.hex)}{left}"
    if (counter := attack.countering) and counter.hex:
        then.append(f"took {names.place(counter.hex)} in a counter-attack")
    rest = f", then {listed(then)}" if then else ""
    return f"{names.army(_keeper(attack))} {first}{rest}."


def _keeper(attack: engine.Attack) -> int:
    return attack.attacker if takes_hex(attack, attack.result) else attack.defender
