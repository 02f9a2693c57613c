"""The corrections to the map that an amended result calls for.

The old result is taken back and the new one played out, in the rules' order, on a copy of the map.
"""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import replace

from campaign.engine.autopilot.hex_values import best_claims
from campaign.engine.corrections import CorrectHex
from campaign.engine.ground.territory import claimable
from campaign.engine.state.army import Status
from campaign.engine.state.attack import Attack
from campaign.engine.state.game import Game
from campaign.engine.state.result import Result

from .amendments import Past, is_capture, resolved
from .outcomes import claims_for
from .reports import graded


def propose(
    game: Game, number: int, result: Result | None, past: Past, left_alone: Collection[str] = ()
) -> list[CorrectHex]:
    attack, old = resolved(game, number)
    new = graded(game, result) if result else None
    claimant, claims = claims_for(game, attack, new) if new else (None, 0)
    replay = _Replay(game, attack, left_alone)
    if new and (is_capture(new), claimant, claims) == (
        is_capture(old),
        attack.claimant,
        attack.claims,
    ):
        return []
    replay.release_claims()
    if is_capture(old) and not is_capture(new):
        replay.release_capture(past)
    if new is None:
        replay.forget_defence()
    if claimant == attack.defender:
        replay.claim_as_defender(claims)
    if is_capture(new) and not is_capture(old):
        replay.capture()
    if claimant == attack.attacker:
        replay.claim(attack.attacker, claims)
    return replay.corrections()


class _Replay:
    def __init__(self, game: Game, attack: Attack, left_alone: Collection[str]) -> None:
        self.real, self.attack, self.left_alone = game, attack, left_alone
        self.game = replace(game, board=deepcopy(game.board))
        self.hex = self.game.hex(attack.hex)
        self.origin = self.game.board.hexes.get(attack.origin)
        self.released: list[str] = []
        self.claimed: list[str] = []

    def _give(self, id: str, owner: int | None, held: int = 0) -> bool:
        if id in self.left_alone:
            return False
        hex = self.game.hex(id)
        hex.owner, hex.held = owner, held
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
        for id in dict.fromkeys([self.hex.id, self.attack.origin, *self.released, *self.claimed]):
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
