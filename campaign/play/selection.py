"""The hexes that a player has picked and not yet sent. They travel with each request."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.engine import Game, MapDecision, Refused
from campaign.engine.state.board import Hex


@dataclass
class Selection:
    game: Game
    decision: MapDecision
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
        self.picked = self.decision.kept_with(self.game, before, hex)
        if self._add(hex):
            self.refusal = None
        else:
            self.picked = before

    def legal(self) -> list[Hex]:
        return self.decision.legal(self.game, self.picked)

    def lit(self, legal: list[Hex]) -> list[Hex]:
        """The legal hexes, or once a lone pick is made, what it could be swapped for."""
        if legal or len(self.picked) != 1:
            return legal
        return self.decision.legal(self.game, [])

    def _add(self, hex: Hex) -> bool:
        try:
            self.decision.check(self.game, self.picked, hex)
        except Refused as refusal:
            self.refusal = refusal
            return False
        self.picked.append(hex)
        return True
