"""What a result does to the map (5.1 to 5.4, 6.1, 8.4, 12.4 to 12.6)."""

from collections.abc import Collection, Sequence

from campaign.engine.dice import Dice
from campaign.engine.events import ResultFacts
from campaign.engine.ground.attackable import exposed, with_a_line
from campaign.engine.ground.territory import claimable, claimable_anywhere, set_owner, take
from campaign.engine.state.army import Ban, Status
from campaign.engine.state.attack import UNDECIDED, Attack, AttackKind, Countering, Stage
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.result import Result
from campaign.engine.steps.scoring import score_tallies

from . import tallies
from .lifecycle import close, void


def rewarded(game: Game, attack: Attack, level: int) -> int | None:
    """The winner, if the rules give them more than the hex."""
    if not attack.for_hex:
        return None
    if level > 0:
        return attack.attacker
    claims = game.settings.defender_claims and not attack.stand_in
    return attack.defender if level < 0 and claims else None


def takes_hex(attack: Attack, result: Result | None) -> bool:
    return attack.for_hex and result is not None and result.grade.level > 0


def earns_counter_attack(game: Game, attack: Attack, result: Result | None) -> bool:
    """Rule 12.5. A stand-in wins nothing for the absent army but the defence (12.8)."""
    won = result is not None and result.grade.level < 0
    return won and game.settings.counter_attack and attack.for_hex and not attack.stand_in


def claims_for(game: Game, attack: Attack, result: Result) -> tuple[int | None, int]:
    """Who is owed claims by this result, and how many."""
    level = result.grade.level
    victor, loser = attack.sides if level > 0 else attack.sides[::-1]
    absent = attack.defender if attack.stand_in else None
    if attack.kind is AttackKind.FRIENDLY:
        return None, 0
    if attack.kind is AttackKind.SKIRMISH:
        return (victor, 1) if level and victor != absent else (None, 0)
    narrow = abs(level) == 1 and not result.forfeit and loser != absent
    claims = sum(each.claims_after_minor_defeat() for each in game.armies[loser].abilities)
    if narrow and claims:
        return loser, claims
    if attack.kind is AttackKind.RAID and level > 0:
        return None, 0
    if abs(level) >= 2 and (winner := rewarded(game, attack, level)):
        return winner, 1 + sum(each.extra_claims() for each in game.armies[winner].abilities)
    return None, 0


def decide(game: Game, attack: Attack, result: Result, dice: Dice) -> None:
    hex = game.board.hexes[attack.hex]
    attack.result, attack.stage = result, Stage.CLAIMING
    attack.decided_turn, attack.held_before = game.turn, hex.held
    attack.claimant, attack.claims = claims_for(game, attack, result)
    game.emit({"kind": "decided", **attack.facts, **result_facts(result)})
    if takes_hex(attack, result):
        if not _capture_waits(attack):
            _capture(game, attack, dice)
    elif attack.for_hex and game.settings.use_confirmed_control:
        _hold(game, attack, hex)
    if earns_counter_attack(game, attack, result):
        attack.countering = Countering()
    ban_loser(game, attack, result, game.yet_to_declare)
    if attack.aim and result.grade.level < 0:
        fail_objective(game, attack)
    tallies.count(game, attack, result)
    for side in attack.sides:
        score_tallies(game, game.armies[side])


def result_facts(result: Result) -> ResultFacts:
    score = list(result.score) if result.score else None
    return {"grade": result.grade, "score": score, "forfeit": result.forfeit}


def ban_loser(game: Game, attack: Attack, result: Result, yet_to_declare: Collection[int]) -> None:
    """After a total slaughter, bar the loser's next attack on the winner there (rule 5.3)."""
    level = result.grade.level
    if abs(level) < 3 or not (winner := rewarded(game, attack, level)):
        return
    loser = attack.opponent(winner)
    turn = attack.decided_turn + (loser not in yet_to_declare)
    if game.turn <= turn <= (game.last_turn or turn):
        game.armies[loser].bans.append(Ban(winner, attack.world, turn, attack.number))
        game.emit(
            {
                "kind": "banned",
                "player": loser,
                "winner": winner,
                "world": attack.world,
                "turn": turn,
            }
        )


def fail_objective(game: Game, attack: Attack) -> None:
    """Fail the objective that the attacker staked on a failstate battle (rule 6.3)."""
    army = game.armies[attack.attacker]
    if attack.aim and attack.aim not in army.failed + army.completed:
        army.failed.append(attack.aim)
        game.emit({"kind": "objective-failed", "player": army.number, "aim": attack.aim})


def _hold(game: Game, attack: Attack, hex: Hex) -> None:
    hex.held += 1
    game.emit(
        {"kind": "held", **attack.facts, "held": hex.held, "needed": game.settings.confirmed_at}
    )
    if hex.held == game.settings.confirmed_at:
        game.emit({"kind": "confirmed", "player": attack.defender, "hexes": [hex.id]})


def _capture_waits(attack: Attack) -> bool:
    """A beaten defender's little Waaagh comes before the hex changes hands."""
    return takes_hex(attack, attack.result) and attack.claimant == attack.defender


def _capture(game: Game, attack: Attack, dice: Dice) -> None:
    origin = game.board.hexes.get(attack.origin)
    if origin and origin.owner == attack.attacker:
        set_owner(origin, None)
    game.emit({"kind": "captured", **attack.facts, "origin": attack.origin})
    take(game, attack.attacker, [game.board.hexes[attack.hex]], dice)


def resolve(game: Game, attack: Attack, dice: Dice) -> None:
    """Close a decided battle, its claims made or given up."""
    playing = game.armies[attack.attacker].status is Status.PLAYING
    given_away = game.board.hexes[attack.hex].owner not in (*attack.sides, None)  # by the GM
    if _capture_waits(attack) and playing and not given_away:
        _capture(game, attack, dice)
    if attack.countering and attack.countering.owed:
        attack.countering = Countering(owed=False)
    close(game, attack, Stage.RESOLVED)


def close_impossible_battles(game: Game, dice: Dice) -> None:
    """Void the battles that can no longer be fought, and let impossible claims lapse."""
    hexes, armies = game.board.hexes, game.armies
    for attack in list(game.attacks.values()):
        if attack.stage in UNDECIDED:
            gone = attack.for_hex and hexes[attack.hex].owner != attack.defender
            if gone or armies[attack.attacker].out or armies[attack.defender].out:
                void(game, attack)
        elif not legal_claims(game, attack, []) and not legal_counters(game, attack):
            resolve(game, attack, dice)
            # A capture can use up the last hex of another battle's claim.
            return close_impossible_battles(game, dice)


def legal_claims(game: Game, attack: Attack, picked: Sequence[Hex]) -> list[Hex]:
    if attack.claimant is None or len(picked) + len(attack.claimed) >= attack.claims:
        return []
    if attack.kind is AttackKind.SKIRMISH and not game.armies[attack.claimant].out:
        return claimable_anywhere(game, attack.claimant)
    return claimable(game, attack.claimant, attack.world, picked)


def legal_counters(game: Game, attack: Attack) -> list[Hex]:
    """What the defender may take, if they are still owed a counter-attack."""
    return counter_targets(game, attack) if attack.countering and attack.countering.owed else []


def counter_targets(game: Game, attack: Attack) -> list[Hex]:
    """The attacker's hexes that the defender could attack there. Failing that, unoccupied ones."""
    army = game.armies[attack.defender]
    theirs = exposed(game, army, attack.attacker, unlocked=attack.origin)
    reached = with_a_line(game, army, [hex for hex in theirs if hex.world == attack.world])
    return reached or claimable(game, attack.defender, attack.world)
