"""The people who play each side of a battle (rules 12.8 and 14.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.nights import record
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.nights import MAX_A_SIDE
from campaign.engine.words import plural

from .lifecycle import break_up, sole_player, undecided


def check_sides(
    game: Game, attacker: int, attackers: Sequence[int], defender: int, defenders: Sequence[int]
) -> bool:
    """Refuse people who cannot play these sides, and say whether the defenders are stand-ins."""
    if max(len(attackers), len(defenders)) > MAX_A_SIDE:
        raise Refused("too-many-players", f"At most {MAX_A_SIDE} people play on one side.", "14.3")
    people = [game.person(number) for number in (*attackers, *defenders)]
    for place, person in enumerate(people):
        if person in people[:place]:
            raise Refused("named-twice", f"{person.name} is named twice.", "14.3")
        if person.number in attackers and person.army != attacker:
            army = game.armies[attacker].name
            raise Refused("not-in-team", f"{person.name} does not play for {army}.", "14.3")
    stand_ins = [p for p in people if p.number in defenders and p.army != defender]
    if stand_ins and len(stand_ins) < len(defenders):
        army = game.armies[defender].name
        raise Refused("not-in-team", f"{stand_ins[0].name} does not play for {army}.", "14.3")
    for person in stand_ins:
        if person.army == attacker:
            raise Refused(
                "stand-in-is-team-mate",
                f"{person.name} is on the attacker's team, and so cannot play the defence.",
                "12.8",
            )
    return bool(stand_ins)


def check_absent(game: Game, defender: int) -> None:
    if not record.is_absent(game, game.armies[defender]):
        name, nights = game.armies[defender].name, game.settings.absent_after
        why = (
            f"Someone else may defend for {name} only while that army has played no game for "
            f"{plural(nights, 'night')} in a row."
            if nights and game.by_nights_now
            else f"Only the players of {name} may defend for that army."
        )
        raise Refused("not-absent", why, "12.8")


def check_games_left(game: Game, attack: Attack, people: Sequence[int]) -> None:
    """Refuse anyone new to the battle whose games for the map are used up (12.6)."""
    if not game.by_nights_now or attack.kind is AttackKind.FRIENDLY:
        return
    spent = record.out_of_map_games(game)
    for person in people:
        if person in spent and person not in attack.players:
            raise Refused(
                "no-map-games-left",
                f"{game.person(person).name} already has "
                f"{plural(game.settings.map_games, 'game')} for the map in this turn, and can "
                "play only friendlies.",
                "12.6",
            )


def drop_leavers(game: Game) -> None:
    """Take those who have left the campaign out of the battles that have yet to be played."""
    for attack in list(game.attacks.values()):
        if game.people.keys() >= {*attack.attackers, *attack.defenders}:
            continue
        if attack.stage is Stage.DECLARED:
            _drop_from(game, attack, attack.attacker, attack.attackers)
        if attack.stage is Stage.DECLARED:
            _drop_from(game, attack, attack.defender, attack.defenders)


def _drop_from(game: Game, attack: Attack, army: int, people: list[int]) -> None:
    staying = [number for number in people if number in game.people]
    if staying or not people:
        people[:] = staying
        return
    if attack.table:  # A team-mate may be at another table, or at home.
        game.emit({"kind": "no-show", "player": army, "person": people[0]})
        break_up(game, attack)
    if attack.stage is Stage.DECLARED:
        people[:] = [] if attack.between_team_mates else sole_player(game, army)
        attack.stand_in = attack.stand_in and people is not attack.defenders


@dataclass
class NamePlayers(ArmyCommand):
    """Say who plays the army's side of a battle, until its result stands."""

    attack: int
    people: Sequence[int]

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.army)
        attacking, people = self.army == attack.attacker, list(self.people)
        if attack.between_team_mates:
            raise Refused(
                "between-team-mates",
                "The players of a game between team-mates cannot be changed. "
                "Record the game that was played instead.",
                "12.6",
            )
        if not people:
            raise Refused("nobody-named", "Name at least one player.", "14.3")
        if people == (attack.attackers if attacking else attack.defenders):
            raise Refused("no-change", "Those players are already named.", "14.3")
        if both := set(people) & set(attack.defenders if attacking else attack.attackers):
            name = game.person(min(both)).name
            raise Refused("named-twice", f"{name} already plays the other side.", "14.3")
        ours = (people, []) if attacking else ([], people)
        stand_in = check_sides(game, attack.attacker, ours[0], attack.defender, ours[1])
        if stand_in and not attack.stand_in:
            check_absent(game, attack.defender)
        if not stand_in:
            check_games_left(game, attack, people)
        if attacking:
            attack.attackers = people
        else:
            attack.defenders, attack.stand_in = people, stand_in
        game.emit({"kind": "players-named", **attack.facts, "player": self.army, "people": people})
