"""The hexes that a player has picked and not yet sent. They travel with each request."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.engine import Decision, DecisionKind, Game, Refused
from campaign.engine.state.board import Hex
from campaign.engine.steps.picks import ONE_HEX, check_hex, legal_hexes


@dataclass
class Selection:
    game: Game
    decision: Decision
    picked: list[Hex] = field(default_factory=list)
    refusal: Refused | None = None

    def restore(self, ids: Sequence[str]) -> None:
        """Take up the picks that are still legal, and remember why one is not."""
        hexes = self.game.board.hexes
        waiting = [hexes[id] for id in dict.fromkeys(ids) if id in hexes]
        self.picked = []
        # A pick that rested on one now gone may rest on a later one instead.
        while True:
            refused = [hex for hex in waiting if not self._add(hex)]
            if len(refused) == len(waiting):
                break
            waiting = refused
        if not waiting:
            self.refusal = None

    def tap(self, hex: Hex) -> None:
        """Pick the hex, unpick it, or swap it for the pick that it rules out."""
        if hex in self.picked:
            self.restore([other.id for other in self.picked if other is not hex])
            self.refusal = None
            return
        before = self.picked
        self.picked = self._kept_with(hex)
        if self._add(hex):
            self.refusal = None
        else:
            self.picked = before

    def legal(self) -> list[Hex]:
        return legal_hexes(self.game, self.decision, self.picked)

    def lit(self, legal: list[Hex]) -> list[Hex]:
        """The legal hexes, or once a lone pick is made, what it could be swapped for."""
        if legal or len(self.picked) != 1:
            return legal
        return legal_hexes(self.game, self.decision)

    def _kept_with(self, hex: Hex) -> list[Hex]:
        kind = self.decision.kind
        if kind is DecisionKind.MOVE:
            return [] if hex.owner == self.decision.army else self.picked[:1]
        if kind in (DecisionKind.FORTIFY, DecisionKind.STORM):
            return [other for other in self.picked if other.world != hex.world]
        if kind in ONE_HEX or (len(self.picked) == 1 and not self.legal()):
            return []
        return list(self.picked)

    def _add(self, hex: Hex) -> bool:
        try:
            check_hex(self.game, self.decision, self.picked, hex)
        except Refused as refusal:
            self.refusal = refusal
            return False
        self.picked.append(hex)
        return True
