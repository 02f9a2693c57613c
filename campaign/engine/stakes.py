"""What each result of a battle would do, in words, for before it is fought."""

from dataclasses import dataclass

from .attack import Attack
from .game import Game
from .outcomes import claims_for, rewarded
from .result import Grade, Result
from .settings import Settings
from .words import plural


@dataclass(frozen=True, slots=True)
class Stake:
    grade: Grade
    when: str
    effect: str
    rule: str


def margins(settings: Settings, level: int) -> str:
    """The margins that make a victory of this level: "1–3", "6 or more"."""
    starts = (settings.minor_margin, settings.major_margin, settings.slaughter_margin)
    low = starts[abs(level) - 1]
    if abs(level) == 3:
        return f"{low} or more"
    high = starts[abs(level)] - 1
    return f"{low}–{high}" if high > low else str(low)


def stakes(game: Game, attack: Attack) -> list[Stake]:
    """Best for the attacker first. Results that do the same are told as one."""
    effects = {grade: _effect(game, attack, grade) for grade in Grade}
    attacker, defender = (game.players[side].name for side in attack.sides)
    rows = [
        Stake(grade, f"{attacker} by {margins(game.settings, grade.level)}", effects[grade], rule)
        for grade, rule in ((Grade.SLAUGHTER, "5.3"), (Grade.MAJOR, "5.2"), (Grade.MINOR, "5.1"))
    ]
    holds = [grade for grade in Grade if grade.level <= 0]
    if len({effects[grade] for grade in holds}) == 1:
        return [
            *rows,
            Stake(Grade.DRAW, f"A draw, or {defender} by any", effects[Grade.DRAW], "5.4"),
        ]
    rows.append(Stake(Grade.DRAW, "A draw", effects[Grade.DRAW], "5.4"))
    for grade in holds[1:]:
        when = f"{defender} by {margins(game.settings, grade.level)}"
        rows.append(Stake(grade, when, effects[grade], "6.3" if attack.aim else "5.4"))
    return rows


def _effect(game: Game, attack: Attack, grade: Grade) -> str:
    names = {side: game.players[side].name for side in attack.sides}
    hex, needed = game.board.hexes[attack.hex], game.settings.confirmed_at
    if grade.level > 0:
        leaves = f" and leaves {attack.origin}" if attack.origin else ""
        parts = [f"{names[attack.attacker]} takes {hex.id}{leaves}."]
    elif hex.held + 1 < needed:
        parts = [f"{hex.id} is held: {hex.held + 1} of {needed} to confirm it."]
    else:
        parts = [f"{hex.id} is held, and {'stays' if hex.held >= needed else 'is'} confirmed."]
    claimant, claims = claims_for(game, attack, Result(grade))
    if claimant:
        parts.append(f"{names[claimant]} may claim {plural(claims, 'unoccupied hex')}.")
    if abs(grade.level) == 3 and (winner := rewarded(game, attack, grade.level)):
        parts.append(
            f"{names[attack.opponent(winner)]} may not attack them on this world next turn."
        )
    if attack.aim and grade.level < 0:
        parts.append(f"The {attack.aim} objective of {names[attack.attacker]} fails for good.")
    return " ".join(parts)
