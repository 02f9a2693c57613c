"""Amending a result that already stands, without undoing anyone's later games."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from . import tallies
from .attack import Attack, Stage
from .autopilot.values import best_claims
from .battles import give_back, tell
from .commands import GmCommand
from .corrections import CorrectHex
from .dice import Dice
from .events import Happening
from .game import Game, Status
from .outcomes import ban_loser, claims_for, fail_objective, result_facts
from .refused import Refused
from .reports import graded
from .result import Result
from .scoring import rescore_tallies


def _resolved(game: Game, number: int) -> tuple[Attack, Result]:
    attack = game.past_attacks.get(number)
    if attack is None or attack.stage is not Stage.RESOLVED or attack.result is None:
        raise Refused("5", "Only a resolved battle is amended, once its claims are made.")
    return attack, attack.result


def propose(
    game: Game, number: int, result: Result | None, fought_since: Collection[str]
) -> list[CorrectHex]:
    """The corrections that would bring the map into line. Hexes fought over since are left."""
    attack, old = _resolved(game, number)
    new = graded(game, result) if result else None
    proposed = _for_the_hex(game, attack, old, new) + _for_the_claims(game, attack, new)
    return [
        fix
        for fix in proposed
        if fix.hex not in fought_since
        if fix.owner is None or game.players[fix.owner].status is Status.PLAYING
    ]


def _for_the_hex(game: Game, attack: Attack, old: Result, new: Result | None) -> list[CorrectHex]:
    hex, origin = game.board.hexes[attack.hex], game.board.hexes.get(attack.origin)
    was_taken, is_taken = old.grade.level > 0, new is not None and new.grade.level > 0
    fixes = []
    if was_taken and not is_taken and hex.owner == attack.attacker:
        held = attack.held_before + (new is not None) + hex.held
        fixes.append(CorrectHex(hex.id, attack.defender, held))
        if origin and origin.owner is None:
            fixes.append(CorrectHex(origin.id, attack.attacker))
    elif is_taken and not was_taken and hex.owner == attack.defender:
        fixes.append(CorrectHex(hex.id, attack.attacker, max(0, hex.held - attack.held_before - 1)))
        if origin and origin.owner == attack.attacker:
            fixes.append(CorrectHex(origin.id, None))
    elif new is None and not was_taken and hex.owner == attack.defender and hex.held:
        fixes.append(CorrectHex(hex.id, hex.owner, hex.held - 1))
    return fixes


def _for_the_claims(game: Game, attack: Attack, new: Result | None) -> list[CorrectHex]:
    claimant, claims = claims_for(game, attack, new) if new else (None, 0)
    kept, owed = (claims, claims - attack.claims) if claimant == attack.claimant else (0, claims)
    lost = [id for id in attack.claimed[kept:] if game.board.hexes[id].owner == attack.claimant]
    fixes = [CorrectHex(id, None) for id in lost]
    if claimant and owed > 0:
        gained = best_claims(game, game.players[claimant], {attack.world: owed})
        fixes += [CorrectHex(hex.id, claimant) for hex in gained if hex.id != attack.origin]
    return fixes


@dataclass
class AmendResult(GmCommand):
    """A result of None voids the battle."""

    attack: int
    result: Result | None
    corrections: Sequence[CorrectHex] = ()

    def apply(self, game: Game, dice: Dice) -> None:
        attack, old = _resolved(game, self.attack)
        new = graded(game, self.result) if self.result else None
        for correction in self.corrections:
            correction.check(game)
        if new:
            tell(game, Happening.RESULT_AMENDED, attack, **result_facts(new))
        else:
            tell(game, Happening.VOIDED, attack)
            attack.stage = Stage.VOID
            give_back(game, attack)
        attack.result = new
        attack.revision += 1
        self._follow_tallies(game, attack, old, new)
        if new is None or (new.grade, new.forfeit) != (old.grade, old.forfeit):
            self._follow_grade(game, attack, old, new)
        for correction in self.corrections:
            correction.apply(game, dice)

    def _follow_tallies(self, game: Game, attack: Attack, old: Result, new: Result | None) -> None:
        kills = (old.attacker_kills, old.defender_kills)
        if new and (new.attacker_kills, new.defender_kills) == kills:
            return
        tallies.count(game, attack, old, -1)
        if new:
            tallies.count(game, attack, new)
        for side in attack.sides:
            rescore_tallies(game, game.players[side])

    def _follow_grade(self, game: Game, attack: Attack, old: Result, new: Result | None) -> None:
        for side in attack.sides:
            player = game.players[side]
            player.bans = [ban for ban in player.bans if ban.attack != attack.number]
        attacker = game.players[attack.attacker]
        if new and new.grade.level < 0:
            fail_objective(game, attack)
        elif attack.aim and old.grade.level < 0 and attack.aim in attacker.failed:
            attacker.failed.remove(attack.aim)
            game.emit(Happening.OBJECTIVE_REOPENED, player=attack.attacker, aim=attack.aim)
        if new:
            ban_loser(game, attack, new)
        claimant, attack.claims = claims_for(game, attack, new) if new else (None, 0)
        changed = {fix.hex: fix.owner for fix in self.corrections}
        kept = [id for id in attack.claimed if id not in changed and claimant == attack.claimant]
        gained = [id for id, owner in changed.items() if claimant and owner == claimant]
        attack.claimed = kept + [id for id in gained if id not in (attack.hex, attack.origin)]
        attack.claimant = claimant
