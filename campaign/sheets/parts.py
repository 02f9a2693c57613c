"""The parts of a sheet that are filled in on the map: what each offers, and what a tap does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from campaign.engine import Game, Refused
from campaign.engine.ground import territory
from campaign.engine.sheets.suggestions import Outlook
from campaign.engine.sheets.wishes import WishedMove
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.steps import moves
from campaign.engine.steps.counters import CounterDecision, FortifyDecision, StormDecision

from .drafts import Draft


@dataclass(frozen=True)
class Part(ABC):
    key: ClassVar[str]  # the name of the sheet's field
    tab: ClassVar[str]

    game: Game
    army: Army
    room: Outlook

    def listed(self, draft: Draft) -> list[Hex]:
        return [self.game.hex(id) for id in getattr(draft.sheet, self.key)]

    @abstractmethod
    def lit(self, draft: Draft) -> list[Hex]:
        """The hexes that may be added."""

    @abstractmethod
    def add(self, draft: Draft, hex: Hex) -> Draft:
        """Raises Refused if the hex may not be added."""

    def tap(self, draft: Draft, hex: Hex) -> Draft:
        if hex in (listed := self.listed(draft)):
            return self.listing(draft, [other for other in listed if other is not hex])
        return self.add(draft, hex)

    def listing(self, draft: Draft, hexes: list[Hex]) -> Draft:
        return draft.with_list(self.key, [hex.id for hex in hexes])


class Deployment(Part):
    key, tab = "hexes", "Hexes"

    def lit(self, draft: Draft) -> list[Hex]:
        return [hex for hex in self.game.board.hexes.values() if hex.vacant]

    def add(self, draft: Draft, hex: Hex) -> Draft:
        territory.check_unoccupied(self.game, hex, "2.3")
        return self.listing(draft, [*self.listed(draft), hex])

    def groups(self, draft: Draft) -> dict[str, list[Hex]]:
        """The wishes whose order matters among themselves."""
        return {"": self.listed(draft)}

    def prefer(self, draft: Draft, hex: Hex) -> Draft:
        """Swap the hex with the one that is wanted just before it."""
        listed = self.listed(draft)
        for group in self.groups(draft).values():
            if hex in group[1:]:
                before = group[group.index(hex) - 1]
                here, there = listed.index(hex), listed.index(before)
                listed[here], listed[there] = before, hex
        return self.listing(draft, listed)


class Takeovers(Deployment):
    tab = "Takeovers"

    def lit(self, draft: Draft) -> list[Hex]:
        return [
            hex
            for odds in self.room.takeovers
            for hex in territory.claimable(
                self.game, self.army.number, odds.world, self.listed(draft)
            )
        ]

    def add(self, draft: Draft, hex: Hex) -> Draft:
        territory.check_claim(self.game, self.army.number, self.listed(draft), hex, "7.3")
        return super().add(draft, hex)

    def groups(self, draft: Draft) -> dict[str, list[Hex]]:
        groups: dict[str, list[Hex]] = {odds.world: [] for odds in self.room.takeovers}
        for hex in self.listed(draft):
            groups.setdefault(hex.world, []).append(hex)
        return groups


class Counters(Part):
    decision: ClassVar[type[CounterDecision]]

    def lit(self, draft: Draft) -> list[Hex]:
        return self.decision(self.army.number).legal(self.game, [])

    def add(self, draft: Draft, hex: Hex) -> Draft:
        decision = self.decision(self.army.number)
        kept = decision.kept_with(self.game, self.listed(draft), hex)
        decision.check(self.game, kept, hex)
        return self.listing(draft, [*kept, hex])


class Fortifications(Counters):
    key, tab, decision = "fortify", "Fortify", FortifyDecision


class Storms(Counters):
    key, tab, decision = "storms", "Storms", StormDecision


class Moves(Part):
    """One tap picks the hex to leave, and the next the hex to move to."""

    key, tab = "moves", "Moves"

    def listed(self, draft: Draft) -> list[Hex]:
        return [self.game.hex(draft.origin)] if draft.origin else []

    def lit(self, draft: Draft) -> list[Hex]:
        if not draft.origin:
            return moves.origins(self.game, self.army)
        locked, peaceful = self.game.locked, moves.no_more_battles(self.game)
        return [
            hex
            for hex in self.game.board.hexes.values()
            if hex.vacant
            or not (peaceful or hex.owner in (None, self.army.number) or hex.id in locked)
        ]

    def tap(self, draft: Draft, hex: Hex) -> Draft:
        return replace(draft, origin="") if hex.id == draft.origin else self.add(draft, hex)

    def add(self, draft: Draft, hex: Hex) -> Draft:
        territory.check_passable(hex)
        territory.check_unlocked(self.game, hex)
        if hex.owner == self.army.number:
            return replace(draft, origin=hex.id)
        if not draft.origin:
            raise Refused("hex-not-yours", "First pick one of your own hexes to move from.", "7.4")
        if hex.owner is not None and moves.no_more_battles(self.game):
            raise Refused("last-appraisal", "The last appraisal starts no battle.", "13.4")
        move = WishedMove(draft.origin, hex.id, hex.owner is not None)
        return replace(draft.with_moves([*draft.sheet.moves, move]), origin="")


def parts_of(game: Game, army: Army, room: Outlook) -> dict[str, Part]:
    offered: dict[type[Part], object] = {
        Deployment: room.deploys,
        Takeovers: room.takeovers,
        Fortifications: room.fortifies,
        Storms: room.storms,
        Moves: room.may_move,
    }
    return {kind.key: kind(game, army, room) for kind, wanted in offered.items() if wanted}
