"""Starting a battle on a club night, and recording one that has been played (rules 12.2, 12.6)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.engine.battle import lifecycle
from campaign.engine.battle.players import check_absent, check_sides
from campaign.engine.battle.reports import Report, graded
from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.events import ArrangedBy
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.result import Result

from . import record
from .targets import targets


def night_is_open(game: Game) -> bool:
    in_turn = game.phase == Phase.TURN and not game.reconsolidating and not game.closing
    return game.by_nights_now and in_turn


def check_night_is_open(game: Game, rule: str = "12.1") -> None:
    if not night_is_open(game):
        raise Refused("no-night-open", "No club night is open now.", rule)


def games_may_start(game: Game) -> bool:
    """Also while an appraisal's sheets are collected, so that nobody waits for another's sheet."""
    before_next_turn = game.by_nights_now and game.in_appraisal and not game.is_last_turn
    return night_is_open(game) or before_next_turn


def check_games_may_start(game: Game) -> None:
    if not game.by_nights_now:
        raise Refused("not-by-nights", "This campaign is not being played by club nights.", "12.2")
    if not games_may_start(game):
        why = "The last turn has closed" if game.is_last_turn else "The armies have yet to deploy"
        raise Refused("no-turn-open", f"{why}, so no game can be started now.", "12.1")


def check_named(
    game: Game, attacker: int, attackers: Sequence[int], defender: int, defenders: Sequence[int]
) -> None:
    for army, people in (attacker, attackers), (defender, defenders):
        if not people and (game.team(army) or attacker == defender):
            raise Refused("nobody-named", f"Say who plays for {game.army(army).name}.", "14.3")
        game.playing(army)


def draft(
    game: Game,
    attacker: int,
    attackers: Sequence[int],
    defender: int,
    defenders: Sequence[int],
    hex: str = "",
) -> Attack:
    """The battle that these sides would have now, checked. A hex of "" takes the suggestion."""
    check_games_may_start(game)
    check_named(game, attacker, attackers, defender, defenders)
    stand_in = check_sides(game, attacker, attackers, defender, defenders)
    if stand_in:
        check_absent(game, defender)
    own = [*attackers, *([] if stand_in else defenders)]
    if attacker == defender or record.out_of_map_games(game).intersection(own):
        kind, ground = AttackKind.FRIENDLY, _friendly_ground(game, attacker, defender, hex)
    else:
        open_to_attack = targets(game, attacker, defender)
        kind, ground = open_to_attack.kind, open_to_attack.picked(game, hex)
    return replace(
        draft_at(game, attacker, defender, kind, ground),
        attackers=list(attackers),
        defenders=list(defenders),
        stand_in=stand_in,
    )


def draft_at(game: Game, attacker: int, defender: int, kind: AttackKind, hex: Hex) -> Attack:
    attack = lifecycle.draft(game, attacker, hex, defender=defender)
    line = attack.line if kind is AttackKind.TURN else []
    return replace(attack, kind=kind, line=line)


def _friendly_ground(game: Game, attacker: int, defender: int, hex: str) -> Hex:
    if hex:
        return game.hex(hex)
    return (game.hexes_of(defender) or list(game.board.hexes.values()))[0]


def _place(game: Game, attack: Attack) -> str:
    """Void battles do not count, so those who give up a table and meet again get the same dice."""
    people = {*attack.attackers[:1], *attack.defenders[:1]}
    if len(people) < 2:
        return attack.place
    earlier = sum(
        people <= {*each.attackers, *each.defenders} for each in record.of_this_turn(game)
    )
    return f"turn {attack.due_turn}, game {earlier + 1} of people {min(people)} and {max(people)}"


def arrange(game: Game, attack: Attack, by: ArrangedBy) -> None:
    attack.place = _place(game, attack)
    game.armies[attack.attacker].attacks_made += 1
    game.last_attack = attack.number
    game.attacks[attack.number] = attack
    game.emit({"kind": "battle-arranged", **attack.night_facts, "by": by})


@dataclass
class RecordGame(ArmyCommand):
    """A game that has been played, declared and reported at once. The other side then accepts."""

    attacker: int
    defender: int
    attackers: Sequence[int]
    defenders: Sequence[int]
    hex: str
    result: Result

    def apply(self, game: Game, dice: Dice) -> None:
        if self.army not in (self.attacker, self.defender):
            name = game.army(self.army).name
            raise Refused("not-in-battle", f"{name} is not in that battle.", "12.2")
        attack = draft(game, self.attacker, self.attackers, self.defender, self.defenders, self.hex)
        result = graded(game, self.result)
        # This is the game that a challenge between the same people asked for.
        game.challenges = [
            each
            for each in game.challenges
            if {*each.attackers, *each.defenders} != set(attack.players)
        ]
        arrange(game, attack, "played")
        Report(self.army, attack.number, result).apply(game, dice)
