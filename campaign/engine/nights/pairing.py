"""Giving those who come to a club night their tables (rule 12.3). A table is a declared battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from campaign.engine.battle import lifecycle
from campaign.engine.commands import GmCommand
from campaign.engine.dice import Dice, draw
from campaign.engine.refused import Refused
from campaign.engine.state.army import Status
from campaign.engine.state.attack import FROM_APPRAISALS, Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.nights import MAX_A_SIDE, Bye, Person

from . import byes, games, record
from .games import check_night_is_open
from .matching import best_pairs
from .targets import who_attacks

Side = list[Person]


def at_tables(game: Game) -> set[int]:
    """The people who have a table tonight, whether or not they have played yet."""
    tables = [battle for battle in record.of_this_turn(game) if battle.table]
    return {person for battle in tables for person in battle.attackers + battle.defenders}


def table_of(game: Game, person: int) -> Attack | None:
    """The person's table tonight, while its battle is unplayed."""
    return next((each for each in _unplayed(game) if each.table and person in each.players), None)


def _unplayed(game: Game) -> list[Attack]:
    due = [attack for attack in game.attacks.values() if attack.due_turn <= game.turn]
    return [attack for attack in due if attack.stage is Stage.DECLARED]


def _tables_in_use(game: Game) -> set[int]:
    return {battle.table for battle in record.of_this_turn(game) if battle.table}


def _free_table(game: Game) -> int:
    in_use = _tables_in_use(game)
    return next(number for number in count(1) if number not in in_use)


def _without_a_table(game: Game, coming: Sequence[int]) -> list[Person]:
    seated = at_tables(game)
    people = [game.people[n] for n in sorted(set(coming) - seated) if n in game.people]
    return [person for person in people if game.armies[person.army].status is Status.PLAYING]


def _pair(game: Game, coming: Sequence[int], tables: int | None, dice: Dice) -> None:
    free = _without_a_table(game, coming)
    free = draw(dice, f"turn {game.turn}, pairing", free, len(free))
    room = len(free) if tables is None else tables - len(_tables_in_use(game))
    for attack in _unplayed(game):
        if room > 0 and not attack.table and _seat_carried(game, attack, free):
            free = [person for person in free if person.number not in attack.players]
            room -= 1
    for one, other in best_pairs(game, free, room):
        _seat(game, [one], [other], _free_table(game))
        free = [person for person in free if person not in (one, other)]
    _place_odd(game, free)


def _seat_carried(game: Game, attack: Attack, free: list[Person]) -> bool:
    """Give a table to a battle that is waiting to be played, if both sides have someone free.

    A game between named people stays theirs. Any of the team plays a battle from an appraisal.
    """

    def side(army: int, named: list[int]) -> list[int]:
        here = [person.number for person in free if person.number in named]
        if here or (named and attack.kind not in FROM_APPRAISALS):
            return here
        return [person.number for person in free if person.army == army][:1]

    attackers = side(attack.attacker, attack.attackers)
    defenders = side(attack.defender, attack.defenders)
    if not attackers or not defenders or set(attackers) & set(defenders):
        return False
    attack.attackers, attack.defenders, attack.table = attackers, defenders, _free_table(game)
    attack.stand_in = game.people[defenders[0]].army != attack.defender
    for person in attack.players:
        byes.drop(game, person)
    game.emit({"kind": "table-given", **attack.night_facts})
    return True


def _seat(game: Game, one: Side, other: Side, table: int) -> None:
    if who_attacks(game, one[0].army, other[0].army) != one[0].army:
        one, other = other, one
    attackers, defenders = ([person.number for person in side] for side in (one, other))
    attack = games.draft(game, one[0].army, attackers, other[0].army, defenders)
    attack.table = table
    for person in attack.players:
        byes.drop(game, person)
    games.arrange(game, attack, "pairing")


def _place_odd(game: Game, people: list[Person]) -> None:
    """Someone who has already played for the map in this turn gets no bye."""
    for person in people:
        if _join_team_mate(game, person) or person.number in record.with_a_map_game(game):
            continue
        if all(bye.person != person.number for bye in byes.tonight(game)):
            game.byes.append(Bye(person.number, person.army, game.turn))
            game.emit({"kind": "bye-given", "player": person.army, "person": person.number})


def _join_team_mate(game: Game, person: Person) -> bool:
    """The side that is most outnumbered gets the help, so that two odd players make a 2v2."""
    if person.number in record.out_of_map_games(game):
        return False
    sides = [
        (attack, ours, theirs)
        for attack in _unplayed(game)
        if attack.table and attack.kind is not AttackKind.FRIENDLY
        for army, ours, theirs in (
            (attack.attacker, attack.attackers, attack.defenders),
            (None if attack.stand_in else attack.defender, attack.defenders, attack.attackers),
        )
        if army == person.army and len(ours) < MAX_A_SIDE
    ]
    if not sides:
        return False
    attack, ours, _ = min(sides, key=lambda side: (len(side[1]) - len(side[2]), len(side[1])))
    ours.append(person.number)
    byes.drop(game, person.number)
    game.emit({"kind": "table-joined", **attack.night_facts, "person": person.number})
    return True


@dataclass
class Pair(GmCommand):
    """Pair those who are coming and have no table yet. So it also serves a late arrival."""

    coming: Sequence[int]
    tables: int | None = None

    def apply(self, game: Game, dice: Dice) -> None:
        check_night_is_open(game)
        told = len(game.events)
        _pair(game, self.coming, self.tables, dice)
        if len(game.events) == told:
            raise Refused("nobody-to-pair", "There is nobody left to pair.", "12.3")


@dataclass
class NoShow(GmCommand):
    """The person loses their table or their bye, and those left without a game are paired."""

    person: int
    coming: Sequence[int]
    tables: int | None = None

    def apply(self, game: Game, dice: Dice) -> None:
        check_night_is_open(game)
        person, attack = game.person(self.person), table_of(game, self.person)
        if not attack and all(bye.person != self.person for bye in byes.tonight(game)):
            raise Refused("no-table", f"{person.name} has no table to give up.", "12.3")
        game.emit({"kind": "no-show", "player": person.army, "person": self.person})
        byes.drop(game, self.person)
        if attack:
            side = attack.attackers if self.person in attack.attackers else attack.defenders
            if len(side) > 1:
                side.remove(self.person)
            else:
                lifecycle.break_up(game, attack)
        _pair(game, [each for each in self.coming if each != self.person], self.tables, dice)


@dataclass
class SwapPlayers(GmCommand):
    """Two people change places. Those of different armies take the partners on their side along."""

    one: int
    other: int

    def apply(self, game: Game, dice: Dice) -> None:
        check_night_is_open(game)
        people = game.person(self.one), game.person(self.other)
        tables = [table_of(game, person.number) for person in people]
        self._check(game, people, tables)
        game.emit({"kind": "players-swapped", "people": [self.one, self.other]})
        sides = [_sides(game, *each) for each in zip(people, tables, strict=True)]
        (first, first_opponents), (second, second_opponents) = sides
        if people[0].army == people[1].army:
            first = [people[1] if person == people[0] else person for person in first]
            second = [people[0] if person == people[1] else person for person in second]
        else:
            first, second = second, first
        numbers = [attack.table if attack else 0 for attack in tables]
        for attack in filter(None, tables):
            lifecycle.break_up(game, attack)
        seats = (first, first_opponents, numbers[0]), (second, second_opponents, numbers[1])
        for side, opponents, table in sorted(seats, key=lambda seat: not seat[1]):
            if opponents:
                _seat(game, side, opponents, table)
            else:
                _place_odd(game, side)

    def _check(self, game: Game, people: Sequence[Person], tables: list[Attack | None]) -> None:
        if tables[0] is tables[1]:
            why = "are at the same table" if tables[0] else "both have no table"
            names = " and ".join(person.name for person in people)
            raise Refused("nothing-to-swap", f"{names} {why}.", "12.3")
        for person, attack in zip(people, tables, strict=True):
            game.playing(person.army)
            if not attack and person.number in at_tables(game):
                raise Refused("already-played", f"{person.name} has already played.", "12.3")
            if attack and not _teams_are_whole(game, attack):
                raise Refused(
                    "cannot-swap",
                    f"Someone at table {attack.table} is a stand-in, or has left their team. "
                    "Void that battle first.",
                    "12.3",
                )


def _teams_are_whole(game: Game, attack: Attack) -> bool:
    sides = (attack.attacker, attack.attackers), (attack.defender, attack.defenders)
    return all(set(people) <= set(game.team(army)) for army, people in sides)


def _sides(game: Game, person: Person, attack: Attack | None) -> tuple[Side, Side]:
    """The person's side of the table, and the other."""
    if attack is None:
        return [person], []
    sides = [[game.people[n] for n in side] for side in (attack.attackers, attack.defenders)]
    return (sides[0], sides[1]) if person in sides[0] else (sides[1], sides[0])
