"""Souls and HQs slain, which are confirmed with a battle's result (8.8, 8.9)."""

from collections.abc import Iterable

from campaign.engine.events import Happening
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack
from campaign.engine.state.factions import ConditionKind, Role, Species
from campaign.engine.state.game import Game, Player
from campaign.engine.state.result import Kills, Result, Slain
from campaign.engine.words import comparable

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
MAX_LORD_NAME = 60


def souls(slain: Iterable[Slain]) -> int:
    return sum(
        row.count * (SOULS[row.species] + ROLE_SOULS.get(row.role, 0))
        for row in slain
        if row.species in SOULS
    )


def check_kills(kills: Kills) -> None:
    if any(not 0 <= row.count <= MAX_SLAIN for row in kills.slain):
        raise Refused("8.8", f"Models slain of one kind are from 0 to {MAX_SLAIN:,}.")
    if not 0 <= kills.hqs <= MAX_HQS:
        raise Refused("8.2", f"HQs slain in one battle are from 0 to {MAX_HQS}.")
    if kills.hqs:
        check_lord(kills.lord)


def check_lord(name: str) -> None:
    if not 0 < len(name.strip()) <= MAX_LORD_NAME:
        raise Refused("8.2", f"Name the lord who slew them, in up to {MAX_LORD_NAME} characters.")


def lord_named(player: Player, name: str) -> str:
    """The lord's name as it was first written, whatever its case, spacing and apostrophes now."""
    name = " ".join(name.split())
    return next((lord for lord in player.hqs_slain if comparable(lord) == comparable(name)), name)


def set_hqs(player: Player, lord: str, count: int) -> None:
    if count > 0:
        player.hqs_slain[lord] = count
    else:
        player.hqs_slain.pop(lord, None)


def count(game: Game, attack: Attack, result: Result, sign: int = 1) -> None:
    """Add a result to both sides' tallies, or with a sign of -1 take it off again."""
    for side, kills in zip(
        attack.sides, (result.attacker_kills, result.defender_kills), strict=True
    ):
        player = game.players[side]
        if (taken := souls(kills.slain)) and player.faction.counts(ConditionKind.SOULS):
            player.souls = max(0, player.souls + sign * taken)
            _tell(game, player, ConditionKind.SOULS, sign * taken, player.souls)
        if kills.hqs and player.faction.counts(ConditionKind.HQS_SLAIN):
            lord = lord_named(player, kills.lord)
            set_hqs(player, lord, player.hqs_slain.get(lord, 0) + sign * kills.hqs)
            total = player.hqs_slain.get(lord, 0)
            _tell(game, player, ConditionKind.HQS_SLAIN, sign * kills.hqs, total)


def _tell(game: Game, player: Player, tally: ConditionKind, added: int, total: int) -> None:
    game.emit(Happening.TALLIED, player=player.number, tally=tally, added=added, total=total)
