"""The rolls before a game, step by step: those of rule 4.5, or Dawn Assault's."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaign.engine import Game
from campaign.engine.battle import pregame
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.missions import MISSIONS, Roll, dice_of, may_roll
from campaign.engine.state.attack import Attack
from campaign.models import Campaign


@dataclass(frozen=True)
class Throw:
    die: int
    hit: bool
    army: str = ""
    bonus: int = 0


@dataclass
class Step:
    name: str
    text: str
    throws: list[list[Throw]] = field(default_factory=list)  # more than one row after a tie
    armies: tuple[int, ...] = ()  # the armies that may roll it now
    buttons: tuple[tuple[str, str, str], ...] = ()  # label, verb, and what it acts on
    question: str = ""  # to be answered before it is rolled
    in_game: bool = False  # whether it is rolled during the game, and not before


def seize_bonuses(campaign: Campaign, attacks: Iterable[Attack]) -> dict[int, int]:
    """The bonus that each battle's seize roll had when it was rolled, by battle number."""
    rolled = [attack.number for attack in attacks if pregame.SEIZE in attack.rolls]
    return {
        entry.attack: event["bonus"]
        for entry in campaign.entries.filter(attack__in=rolled, undone=False).order_by("number")
        for event in entry.events
        if entry.attack and event["kind"] == "seize-rolled"
    }


def steps(game: Game, attack: Attack, seize_bonuses: dict[int, int]) -> list[Step]:
    if attack.between_team_mates:
        return []
    if attack.mission in MISSIONS:
        return [
            replace(_mission_step(game, attack, roll), in_game=roll.needs is not None)
            for roll in MISSIONS[attack.mission]
        ]
    if not game.settings.use_pregame_rolls:
        return []
    seize = _seize(game, attack, seize_bonuses)
    return [_objective_play(game, attack), _initiative(game, attack), seize]


def is_in_game(attack: Attack, slug: str) -> bool:
    return any(roll.slug == slug and roll.needs for roll in MISSIONS.get(attack.mission, ()))


def _needs(bonus: int) -> str:
    return f"on {pregame.NEEDED - bonus}+" if pregame.NEEDED - bonus > 1 else "on any roll"


def _pairs(game: Game, attack: Attack, dice: list[int], *, rated: bool) -> list[list[Throw]]:
    armies = [game.armies[side] for side in attack.sides]
    bonuses = [army.faction.rating if rated else 0 for army in armies]
    rows = []
    for pair in zip(dice[::2], dice[1::2], strict=True):
        totals = [die + bonus for die, bonus in zip(pair, bonuses, strict=True)]
        rows.append(
            [Throw(pair[n], totals[n] > totals[1 - n], armies[n].name, bonuses[n]) for n in (0, 1)]
        )
    return rows


def _objective_play(game: Game, attack: Attack) -> Step:
    name, defender = "Objective play", game.armies[attack.defender].name
    bonus = briefing(game, attack).defender.objective_play
    if pregame.OBJECTIVE_PLAY not in attack.rolls:
        text = f"{defender} may force objective play {_needs(bonus)}."
        return Step(name, text, [], (attack.defender,), (("Roll", "objective-play", ""),))
    (die,) = attack.rolls[pregame.OBJECTIVE_PLAY]
    hit = die + bonus >= pregame.NEEDED
    forced = "forces objective play: score by holding objectives, not by destroying units"
    text = f"{defender} {forced if hit else 'fails to force objective play'}."
    return Step(name, text, [[Throw(die, hit, bonus=bonus)]])


def _initiative(game: Game, attack: Attack) -> Step:
    name, chooser = "First or second", pregame.chooser(game, attack)
    if chooser is None:
        armies = [game.armies[side] for side in attack.sides]
        ratings = ", ".join(f"{army.name} +{army.faction.rating}" for army in armies)
        text = f"Both roll and add their strategy rating ({ratings}). The higher chooses."
        return Step(name, text, [], attack.sides, (("Roll for both", "initiative", ""),))
    throws = _pairs(game, attack, attack.rolls[pregame.INITIATIVE], rated=True)
    if attack.first is None:
        buttons = (("Be first", "first", ""), ("Be second", "second", ""))
        return Step(name, f"{game.armies[chooser].name} chooses.", throws, (chooser,), buttons)
    return Step(name, f"{game.armies[attack.first].name} is first, and sets up first.", throws)


def _seize(game: Game, attack: Attack, as_rolled: dict[int, int]) -> Step:
    name, sides = "Seize the initiative", briefing(game, attack)
    bonuses = {side.army: side.seize for side in (sides.attacker, sides.defender)}
    if attack.first is None:
        needs = ", ".join(f"{game.armies[n].name} {_needs(b)}" for n, b in bonuses.items())
        return Step(name, f"After set-up, the second may seize the first turn: {needs}.")
    second = game.armies[attack.opponent(attack.first)]
    bonus = as_rolled.get(attack.number, bonuses[second.number])
    if pregame.SEIZE not in attack.rolls:
        text = f"After set-up, {second.name} seizes the first turn {_needs(bonus)}."
        return Step(name, text, [], (second.number,), (("Roll", "seize", ""),))
    (die,) = attack.rolls[pregame.SEIZE]
    hit = die + bonus >= pregame.NEEDED
    text = f"{second.name} {'seizes' if hit else 'fails to seize'} the first turn."
    return Step(name, text, [[Throw(die, hit, bonus=bonus)]])


def _mission_step(game: Game, attack: Attack, roll: Roll) -> Step:
    dice = dice_of(attack, roll.slug)
    if not dice:
        return _unrolled_mission_step(attack, roll)
    if roll.needs:
        hit = dice[0] >= roll.needs
        text = f"{roll.effect.capitalize()}." if hit else "The game ends."
        return Step(roll.name, text, [[Throw(dice[0], hit)]])
    throws = _pairs(game, attack, dice, rated=False)
    winner = next(throw.army for throw in throws[-1] if throw.hit)
    return Step(roll.name, f"{winner} {roll.effect}.", throws)


def _unrolled_mission_step(attack: Attack, roll: Roll) -> Step:
    armies = attack.sides if may_roll(attack, roll) else ()
    if not roll.needs:
        button = ("Roll off", "mission-roll", roll.slug)
        return Step(roll.name, f"The winner {roll.effect}.", [], armies, (button,))
    if roll.after and dice_of(attack, roll.after) and not armies:
        return Step(roll.name, "The game has ended before it.")
    # Only the players know which turn it is, and knowing the game's length would change their play.
    text = f"Roll when the previous turn has ended. On {roll.needs}+, {roll.effect}."
    question = f"{roll.name}: has the turn before it ended? It is rolled once, for both sides."
    return Step(roll.name, text, [], armies, (("Roll", "mission-roll", roll.slug),), question)
