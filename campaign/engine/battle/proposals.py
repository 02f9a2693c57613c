"""The corrections to the map that an amended result calls for.

The old result is taken back and the new one played out, in the rules' order, on a copy of the map.
"""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import replace

from campaign.engine.autopilot.hex_values import best_claims, best_hex, worths
from campaign.engine.corrections import CorrectHex
from campaign.engine.ground.territory import claimable, claimable_anywhere
from campaign.engine.state.army import Status
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.result import Result

from .amendments import Past, resolved
from .outcomes import claims_for, counter_targets, earns_counter_attack, takes_hex
from .reports import graded


def propose(
    game: Game, number: int, result: Result | None, past: Past, left_alone: Collection[str] = ()
) -> list[CorrectHex]:
    attack, old = resolved(game, number)
    new = graded(game, result) if result else None
    claimant, claims = claims_for(game, attack, new) if new else (None, 0)
    replay = _Replay(game, attack, left_alone)
    captured, captures = takes_hex(attack, old), takes_hex(attack, new)
    countered, counters = bool(attack.countering), earns_counter_attack(game, attack, new)
    before = captured, countered, attack.claimant, attack.claims
    if new and (captures, counters, claimant, claims) == before:
        return []
    replay.release_claims()
    if countered and not counters:
        replay.release_counter_attack()
    if captured and not captures:
        replay.release_capture(past)
    if new is None and attack.for_hex:
        replay.forget_defence()
    if claimant == attack.defender:
        replay.claim_as_defender(claims)
    if captures and not captured:
        replay.capture()
    if claimant == attack.attacker:
        replay.claim(attack.attacker, claims)
    if counters and not countered:
        replay.counter_attack()
    return replay.corrections()


class _Replay:
    def __init__(self, game: Game, attack: Attack, left_alone: Collection[str]) -> None:
        self.real, self.attack, self.left_alone = game, attack, left_alone
        self.game = replace(game, board=deepcopy(game.board))
        self.hex = self.game.hex(attack.hex)
        self.origin = self.game.board.hexes.get(attack.origin)
        self.released: list[str] = []
        self.claimed: list[str] = []
        self.countered: list[str] = []

    def _give(self, id: str, owner: int | None, held: int = 0) -> bool:
        if id in self.left_alone:
            return False
        hex = self.game.hex(id)
        hex.owner, hex.held = owner, held if self.game.settings.use_confirmed_control else 0
        return True

    def release_claims(self) -> None:
        for id in self.attack.claimed:
            if self.game.hex(id).owner == self.attack.claimant and self._give(id, None):
                self.released.append(id)

    def release_capture(self, past: Past) -> None:
        """As if the defender had held. Appraisals that counted since (6.1) count for them."""
        attack, hex = self.attack, self.hex
        held = attack.held_before + 1 + hex.held
        released = hex.owner == attack.attacker and self._give(hex.id, attack.defender, held)
        if released and self.origin and self.origin.owner is None:
            self._give(self.origin.id, attack.attacker, past.origin_held)

    def release_counter_attack(self) -> None:
        attack, taken = self.attack, self.attack.countering
        if taken and taken.hex and self.game.hex(taken.hex).owner == attack.defender:
            owner = None if taken.held is None else attack.attacker
            self._give(taken.hex, owner, taken.held or 0)
            self.countered.append(taken.hex)

    def counter_attack(self) -> None:
        hex = self._best(self.attack.defender, counter_targets(self.game, self.attack))
        if hex and self._give(hex.id, self.attack.defender):
            self.countered.append(hex.id)

    def _best(self, army: int, hexes: list[Hex]) -> Hex | None:
        return best_hex(hexes, worths(self.game, self.game.armies[army]), None) if hexes else None

    def forget_defence(self) -> None:
        if self.hex.owner == self.attack.defender and self.hex.held:
            self._give(self.hex.id, self.hex.owner, self.hex.held - 1)

    def capture(self) -> None:
        attack, hex, origin = self.attack, self.hex, self.origin
        held = max(0, hex.held - attack.held_before - 1)
        taken = hex.owner == attack.defender and self._give(hex.id, attack.attacker, held)
        if taken and origin and origin.owner == attack.attacker:
            self._give(origin.id, None)

    def claim(self, claimant: int, claims: int) -> None:
        """The hexes that the army chose, as far as they are still legal, then the autopilot's."""
        if not self.attack.for_hex:
            hex = self._best(claimant, claimable_anywhere(self.game, claimant))
            if hex and self._give(hex.id, claimant):
                self.claimed.append(hex.id)
            return
        world = self.attack.world
        for id in self.released if claimant == self.attack.claimant else ():
            legal = self.game.hex(id) in claimable(self.game, claimant, world)
            if legal and len(self.claimed) < claims:
                self._give(id, claimant, self.real.hex(id).held)
                self.claimed.append(id)
        army = self.game.armies[claimant]
        for hex in best_claims(self.game, army, {world: claims - len(self.claimed)}):
            if not self._give(hex.id, claimant):
                break
            self.claimed.append(hex.id)

    def claim_as_defender(self, claims: int) -> None:
        """A beaten defender's little Waaagh comes before the hex changes hands (8.4)."""
        if not self.attack.for_hex:
            return self.claim(self.attack.defender, claims)
        owner, self.hex.owner = self.hex.owner, self.attack.defender
        origin = self.origin if self.origin and self.origin.owner is None else None
        if origin:
            origin.owner = self.attack.attacker
        self.claim(self.attack.defender, claims)
        self.hex.owner = owner
        if origin:
            origin.owner = None

    def corrections(self) -> list[CorrectHex]:
        fixes = []
        touched = [self.hex.id, self.attack.origin, *self.released, *self.claimed]
        for id in dict.fromkeys(
            [id for id in touched if id not in self.countered] + self.countered
        ):
            if not id:
                continue
            hex, now = self.game.hex(id), self.real.hex(id)
            claim_changes = (id in self.released) != (id in self.claimed)
            in_play = hex.owner is None or self.game.armies[hex.owner].status is Status.PLAYING
            if claim_changes or (hex.owner, hex.held) != (now.owner, now.held):
                fixes.append(
                    CorrectHex(id, hex.owner, hex.held) if in_play else CorrectHex(id, None)
                )
        return [fix for fix in fixes if fix.owner or self.real.hex(fix.hex).owner]
