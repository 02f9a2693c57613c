"""What an order sheet holds (13.2). It is no part of the game's state, because it is secret."""

from dataclasses import dataclass

from campaign.engine.events import SheetFacts


@dataclass(frozen=True, slots=True)
class WishedMove:
    origin: str
    target: str
    attack: bool = False  # whether the army means to fight for the target


@dataclass(frozen=True, slots=True)
class Sheet:
    """Each list is in order of preference, and may hold more than the army can get."""

    late: bool = False  # whether it wants the latest free position, or the earliest
    fortify: tuple[str, ...] = ()
    storms: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()  # to deploy on, or to take over
    moves: tuple[WishedMove, ...] = ()

    def facts(self, army: int) -> SheetFacts:
        """The sheet as it is stored."""
        return {
            "player": army,
            "late": self.late,
            "fortify": list(self.fortify),
            "storms": list(self.storms),
            "hexes": list(self.hexes),
            "moves": [
                {"origin": move.origin, "hex": move.target, "attack": move.attack}
                for move in self.moves
            ],
        }

    @classmethod
    def of(cls, facts: SheetFacts) -> "Sheet":
        return cls(
            facts["late"],
            tuple(facts["fortify"]),
            tuple(facts["storms"]),
            tuple(facts["hexes"]),
            tuple(
                WishedMove(each["origin"], each["hex"], each["attack"]) for each in facts["moves"]
            ),
        )
