"""What each result of a battle would do, in words, for before it is fought."""

from dataclasses import dataclass
from itertools import groupby

from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.game import Game
from campaign.engine.state.result import Grade, Result
from campaign.engine.state.settings import Settings
from campaign.engine.words import plural

from .outcomes import claims_for, counter_targets, earns_counter_attack, rewarded

_SHIELD = "which stops ordinary attacks on the hex"


@dataclass(frozen=True, slots=True)
class Stake:
    grade: Grade
    when: str
    effect: str
    rule: str


def margins(settings: Settings, level: int, up_to: int = 0) -> str:
    """The margins that make a victory of this level, or of those up to another: "1–3"."""
    starts = (settings.minor_margin, settings.major_margin, settings.slaughter_margin)
    low, top = starts[abs(level) - 1], abs(up_to or level)
    if top == 3:
        return f"{low} or more"
    high = starts[top] - 1
    return f"{low}–{high}" if high > low else str(low)


def stakes(game: Game, attack: Attack) -> list[Stake]:
    """Best for the attacker first. A draw and defeats that do the same are told as one."""
    if not attack.for_hex:
        return _stakes_without_a_hex(game, attack)
    effects = {grade: effect_of(game, attack, grade) for grade in Grade}
    attacker, defender = (game.armies[side].name for side in attack.sides)
    rows = [
        Stake(
            grade, f"{attacker} wins by {margins(game.settings, grade.level)}", effects[grade], rule
        )
        for grade, rule in ((Grade.SLAUGHTER, "5.3"), (Grade.MAJOR, "5.2"), (Grade.MINOR, "5.1"))
    ]
    holds = [grade for grade in Grade if grade.level <= 0]
    for effect, group in groupby(holds, effects.__getitem__):
        alike = list(group)
        defeats = [grade.level for grade in alike if grade is not Grade.DRAW]
        when = ["A draw"] if Grade.DRAW in alike else []
        if defeats:
            by = f" by {margins(game.settings, defeats[0], defeats[-1])}"
            when.append(f"{defender} wins{by if len(defeats) < 3 else ''}")
        rule = "6.3" if attack.aim and defeats else "5.4"
        rows.append(Stake(alike[0], ", or ".join(when), effect, rule))
    return rows


def _stakes_without_a_hex(game: Game, attack: Attack) -> list[Stake]:
    if attack.kind is AttackKind.FRIENDLY:
        return [Stake(Grade.DRAW, "Any result", effect_of(game, attack, Grade.DRAW), "12.6")]
    attacker, defender = (f"{game.armies[side].name} wins" for side in attack.sides)
    whens = {Grade.MINOR: attacker, Grade.DRAW: "A draw", Grade.MINOR_DEFEAT: defender}
    return [Stake(g, when, effect_of(game, attack, g), "12.4") for g, when in whens.items()]


def effect_of(game: Game, attack: Attack, grade: Grade) -> str:
    names = {side: game.armies[side].name for side in attack.sides}
    claimant, claims = claims_for(game, attack, Result(grade))
    claim = f"{names[claimant]} may claim {plural(claims, 'unoccupied hex')}." if claimant else ""
    if attack.kind is AttackKind.FRIENDLY:
        return "This is a friendly, so nothing changes on the map."
    if attack.kind is AttackKind.SKIRMISH:
        return claim or "Nothing changes on the map."
    hex = game.board.hexes[attack.hex]
    if grade.level > 0:
        leaves = f" and leaves {attack.origin}" if attack.origin else ""
        artifact = " with its artifact" if hex.artifact else ""
        parts = [f"{names[attack.attacker]} takes {hex.id}{artifact}{leaves}."]
    else:
        parts = [_defence(game, attack)]
    if claim:
        parts.append(claim)
    elif attack.kind is AttackKind.RAID and grade.level > 1:
        parts.append("A raid gives no claim.")
    if earns_counter_attack(game, attack, Result(grade)):
        parts.append(_counter_attack(game, attack))
    winner = rewarded(game, attack, grade.level)
    if abs(grade.level) == 3 and winner:
        parts += _ban(game, attack, winner)
    if attack.aim and grade.level < 0:
        parts.append(f"The {attack.aim} objective of {names[attack.attacker]} fails for good.")
    return " ".join(parts)


def _defence(game: Game, attack: Attack) -> str:
    keeps = f"{game.armies[attack.defender].name} keeps {attack.hex}"
    if not game.settings.use_confirmed_control:
        return f"{keeps}."
    left = game.settings.confirmed_at - game.board.hexes[attack.hex].held - 1
    if left > 0:
        return f"{keeps}, {plural(left, 'defence')} short of confirmed control, {_SHIELD}."
    return f"{keeps}, {'and gains' if left == 0 else 'with'} confirmed control, {_SHIELD}."


def _counter_attack(game: Game, attack: Attack) -> str:
    attacker, defender = (game.armies[side].name for side in attack.sides)
    hexes = counter_targets(game, attack)
    if not hexes:
        return f"{defender} has no hex in reach for a counter-attack."
    what = f"a hex of {attacker}" if hexes[0].owner else "an unoccupied hex"
    return f"{defender} may counter-attack, and take {what} on this world."


def _ban(game: Game, attack: Attack, winner: int) -> list[str]:
    """The turn is not named: it depends on whether the loser declares before the result."""
    loser = game.armies[attack.opponent(winner)]
    # An attack that is only being previewed will use up the attacker's own declaration.
    may_declare = loser.number in game.yet_to_declare and (
        loser.number == attack.defender or attack.turn < game.turn
    )
    if game.is_last_turn and not may_declare:
        return []
    return [f"{loser.name} may not attack them on this world at their next chance to attack."]
