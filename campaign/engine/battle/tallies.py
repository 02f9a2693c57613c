"""Souls, HQs slain and wins against targets, which count with a result (8.8, 8.9)."""

from collections.abc import Iterable

from campaign.engine.conditions.marked import BeatTargets
from campaign.engine.conditions.tallies import (
    SlayHqs,
    TakeSouls,
    Tally,
    check_lord,
    lord_named,
    set_hqs,
)
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.game import Game
from campaign.engine.state.result import Kills, Result, Slain

SOULS = {
    Species.HUMAN: 1,
    Species.ORK: 1,
    Species.KROOT: 1,
    Species.TAU: 2,
    Species.NOB: 3,
    Species.ELDAR: 7,
    Species.SPACE_MARINE: 10,
}
ROLE_SOULS = {Role.PRIMARY_HQ: 5, Role.SECONDARY_HQ: 2, Role.ELITES: 1}
MAX_SLAIN = 1000
MAX_HQS = 20


def souls(slain: Iterable[Slain]) -> int:
    return sum(
        row.count * (SOULS[row.species] + ROLE_SOULS.get(row.role, 0))
        for row in slain
        if row.species in SOULS
    )


def check_kills(kills: Kills) -> None:
    if any(not 0 <= row.count <= MAX_SLAIN for row in kills.slain):
        raise Refused(
            "slain-out-of-range",
            f"The number slain of each kind must be from 0 to {MAX_SLAIN:,}.",
            "8.8",
        )
    if not 0 <= kills.hqs <= MAX_HQS:
        raise Refused(
            "hqs-out-of-range", f"The number of leaders slain must be from 0 to {MAX_HQS}.", "8.2"
        )
    if kills.hqs:
        check_lord(kills.lord)


def count(game: Game, attack: Attack, result: Result, sign: int = 1) -> None:
    """Add a result to both sides' tallies, or with a sign of -1 take it off again."""
    if attack.kind is AttackKind.FRIENDLY:
        return
    for side, kills in zip(
        attack.sides, (result.attacker_kills, result.defender_kills), strict=True
    ):
        if not attack.keeps_tallies(side):
            continue
        army = game.armies[side]
        if (taken := souls(kills.slain)) and army.faction.counts(TakeSouls):
            army.souls = max(0, army.souls + sign * taken)
            _tell(game, army, TakeSouls, sign * taken, army.souls)
        if kills.hqs and army.faction.counts(SlayHqs):
            lord = lord_named(army, kills.lord)
            set_hqs(army, lord, army.hqs_slain.get(lord, 0) + sign * kills.hqs)
            total = army.hqs_slain.get(lord, 0)
            _tell(game, army, SlayHqs, sign * kills.hqs, total)
    if army_number := beat_a_target(game, attack, result):
        army = game.armies[army_number]
        army.target_wins = max(0, army.target_wins + sign)
        _tell(game, army, BeatTargets, sign, army.target_wins)


def beat_a_target(game: Game, attack: Attack, result: Result) -> int | None:
    """The winner, if it counts its wins against the loser (8.5)."""
    level = result.grade.level
    winner = game.armies[attack.attacker if level > 0 else attack.defender]
    by_stand_in = attack.stand_in and level < 0
    counts = level and not by_stand_in and attack.opponent(winner.number) in winner.marked
    return winner.number if counts and winner.faction.counts(BeatTargets) else None


def _tell(game: Game, army: Army, tally: type[Tally], added: int, total: int) -> None:
    game.emit(
        {
            "kind": "tallied",
            "player": army.number,
            "tally": tally.kind,
            "added": added,
            "total": total,
        }
    )
