"""Reporting an open battle that was played for another hex, or by other people (rule 12.2)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.engine.battle import lifecycle
from campaign.engine.battle.players import check_absent, check_games_left, check_sides
from campaign.engine.battle.reports import Report, graded
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.game import Game

from .games import check_games_may_start, check_named
from .retargeting import changed, may_change


def as_played(
    game: Game,
    attack: Attack,
    attacker: int,
    attackers: Sequence[int],
    defenders: Sequence[int],
    hex: str,
) -> Attack:
    """A copy of the battle as it was fought, checked. What was spent at the table stays spent."""
    check_games_may_start(game)
    new = _retargeted(game, attack, attacker, hex)
    if (set(attackers), set(defenders)) == (set(new.attackers), set(new.defenders)):
        return replace(new)
    check_named(game, new.attacker, attackers, new.defender, defenders)
    stand_in = check_sides(game, new.attacker, attackers, new.defender, defenders)
    if stand_in and not attack.stand_in:
        check_absent(game, new.defender)
    check_games_left(game, attack, [*attackers, *([] if stand_in else defenders)])
    return replace(new, attackers=list(attackers), defenders=list(defenders), stand_in=stand_in)


def _retargeted(game: Game, attack: Attack, attacker: int, hex: str) -> Attack:
    if attacker == attack.attacker and hex in ("", attack.hex):
        return attack
    if attacker not in attack.sides or not may_change(game, attack):
        raise Refused("target-is-fixed", "The target of this battle cannot be changed.", "12.4")
    if attack.stand_in and attacker != attack.attacker:
        raise Refused("stand-in-attacks", "A stand-in plays only the defence.", "12.8")
    new = changed(game, attack, attacker, hex)
    return replace(new, boosts=attack.boosts, mission=attack.mission)


@dataclass
class ReportAsPlayed(Report):
    """Either side may give it, as the other accepts the changes along with the result."""

    attacker: int
    attackers: Sequence[int]
    defenders: Sequence[int]
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        old = lifecycle.undecided(game, self.attack, self.army)
        if old.stage is not Stage.DECLARED:
            raise Refused("already-reported", "That battle has already been reported.", "5")
        graded(game, self.result)
        new = as_played(game, old, self.attacker, self.attackers, self.defenders, self.hex)
        game.attacks[old.number] = new
        if (new.attacker, new.hex) != (old.attacker, old.hex):
            game.emit({"kind": "target-changed", **new.night_facts, "origin": old.hex})
        for army, people in (new.attacker, new.attackers), (new.defender, new.defenders):
            if set(people) not in (set(old.attackers), set(old.defenders)):
                game.emit(
                    {"kind": "players-named", **new.facts, "player": army, "people": list(people)}
                )
        super().apply(game, dice)
