"""Amending a result that already stands, without undoing anyone's later games."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from campaign.engine.commands import GmCommand
from campaign.engine.corrections import CorrectHex
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import unearth
from campaign.engine.refused import Refused
from campaign.engine.state.attack import UNDECIDED, Attack, Countering, Stage
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.result import Result
from campaign.engine.steps.scoring import rescore_tallies

from . import tallies
from .lifecycle import give_back
from .outcomes import (
    ban_loser,
    claims_for,
    earns_counter_attack,
    fail_objective,
    result_facts,
    takes_hex,
)
from .reports import graded


@dataclass(frozen=True)
class Past:
    """What a battle's result swept away, which only the journal remembers."""

    yet_to_declare: Collection[int] = ()  # armies, when the result was decided (5.3)
    origin_held: int = 0
    fortified: Mapping[str, int] = field(default_factory=dict)  # whose, if not since lifted
    found: Mapping[str, int] = field(default_factory=dict)  # the artifact drawn at each hex


def resolved(game: Game, number: int) -> tuple[Attack, Result]:
    attack = game.past_attacks.get(number)
    if attack is None or attack.stage is not Stage.RESOLVED or attack.result is None:
        raise Refused(
            "battle-not-resolved",
            "A result can be amended only after it has been accepted or settled, "
            "and any hexes that it earned have been claimed.",
            "5",
        )
    return attack, attack.result


def voided_by(game: Game, corrections: Sequence[CorrectHex]) -> list[Attack]:
    """The pending battles whose defender these corrections would take the hex from."""
    owners = {fix.hex: fix.owner for fix in corrections}
    return [
        attack
        for attack in game.attacks.values()
        if attack.stage in UNDECIDED and attack.for_hex
        if owners.get(attack.hex, attack.defender) != attack.defender
    ]


def _gains(attack: Attack) -> dict[str, int | None]:
    """Who took which hex through this battle."""
    captured = {attack.hex: attack.attacker} if takes_hex(attack, attack.result) else {}
    countered = {attack.countering.hex: attack.defender} if attack.countering else {}
    return {**captured, **countered, **dict.fromkeys(attack.claimed, attack.claimant)}


@dataclass
class AmendResult(GmCommand):
    """A result of None voids the battle. Artifacts and fortifications follow their hexes."""

    attack: int
    result: Result | None
    corrections: Sequence[CorrectHex] = ()
    past: Past = field(default_factory=Past)

    def apply(self, game: Game, dice: Dice) -> None:
        attack, old = resolved(game, self.attack)
        new = graded(game, self.result) if self.result else None
        for correction in self.corrections:
            correction.check(game)
        if new:
            game.emit({"kind": "result-amended", **attack.facts, **result_facts(new)})
        else:
            game.emit({"kind": "voided", **attack.facts})
            attack.stage = Stage.VOID
            give_back(game, attack)
        old_gains = _gains(attack)
        attack.result = new
        attack.revision += 1
        self._follow_tallies(game, attack, old, new)
        if new is None or (new.grade, new.forfeit) != (old.grade, old.forfeit):
            self._follow_grade(game, attack, old, new)
            self._follow_counter_attack(game, attack, new)
            self._follow_claims(game, attack, new)
        for correction in self.corrections:
            correction.apply(game, dice)
        for id in dict.fromkeys(fix.hex for fix in self.corrections):
            self._follow_hex(game, attack, game.hex(id), old_gains.get(id), dice)

    def _follow_tallies(self, game: Game, attack: Attack, old: Result, new: Result | None) -> None:
        def tallied(result: Result) -> tuple[object, ...]:
            winner = tallies.beat_a_target(game, attack, result)
            return result.attacker_kills, result.defender_kills, winner

        if new and tallied(new) == tallied(old):
            return
        tallies.count(game, attack, old, -1)
        if new:
            tallies.count(game, attack, new)
        for side in attack.sides:
            rescore_tallies(game, game.armies[side])

    def _follow_grade(self, game: Game, attack: Attack, old: Result, new: Result | None) -> None:
        for side in attack.sides:
            army = game.armies[side]
            army.bans = [ban for ban in army.bans if ban.attack != attack.number]
        attacker = game.armies[attack.attacker]
        if new and new.grade.level < 0:
            fail_objective(game, attack)
        elif attack.aim and old.grade.level < 0 and attack.aim in attacker.failed:
            attacker.failed.remove(attack.aim)
            game.emit({"kind": "objective-reopened", "player": attack.attacker, "aim": attack.aim})
        if new:
            ban_loser(game, attack, new, self.past.yet_to_declare)

    def _follow_counter_attack(self, game: Game, attack: Attack, new: Result | None) -> None:
        if not earns_counter_attack(game, attack, new):
            attack.countering = None
        elif attack.countering is None:
            # The proposal lists the counter-attack's hex after any that the defender claims.
            gained = [fix.hex for fix in self.corrections if fix.owner == attack.defender]
            hex = next((game.hex(id) for id in reversed(gained) if id != attack.hex), None)
            held = hex.held if hex and hex.owner and hex.id not in attack.claimed else None
            attack.countering = Countering(False, hex.id if hex else "", held)

    def _follow_claims(self, game: Game, attack: Attack, new: Result | None) -> None:
        claimant, attack.claims = claims_for(game, attack, new) if new else (None, 0)
        changed = {fix.hex: fix.owner for fix in self.corrections}
        kept = [id for id in attack.claimed if id not in changed and claimant == attack.claimant]
        # The origin can be claimed only once a capture has left it unoccupied.
        no_claims = [attack.hex] if attack.for_hex else []
        no_claims += [] if takes_hex(attack, new) else [attack.origin]
        no_claims += [attack.countering.hex] if attack.countering else []
        gained = [id for id, owner in changed.items() if claimant and owner == claimant]
        attack.claimed = kept + [id for id in gained if id not in no_claims]
        attack.claimant = claimant

    def _follow_hex(
        self, game: Game, attack: Attack, hex: Hex, old_taker: int | None, dice: Dice
    ) -> None:
        taker = hex.owner if _gains(attack).get(hex.id) == hex.owner else None
        if old_taker and old_taker != taker:
            self._return_artifact(game, old_taker, hex)
        if taker and taker != old_taker:
            hex.fortified = False
            unearth(game, taker, hex, attack.decided_turn, dice)
        elif not taker and hex.owner and self.past.fortified.get(hex.id) == hex.owner:
            hex.fortified = True

    def _return_artifact(self, game: Game, finder: int, hex: Hex) -> None:
        """One that has been spent stays spent."""
        artifact = self.past.found.get(hex.id)
        if artifact is not None and artifact in game.armies[finder].artifacts:
            game.armies[finder].artifacts.remove(artifact)
            hex.artifact = True
            game.emit(
                {"kind": "artifact-returned", "player": finder, "hex": hex.id, "artifact": artifact}
            )
