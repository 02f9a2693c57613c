"""What the numbers and codes in events are called."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from campaign.engine.events import BattleFacts
from campaign.engine.state.attack import AttackKind
from campaign.engine.state.terms import MAGRANAX, Terms
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.engine.words import listed
from campaign.models.people import Battle

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


class _OfArmy(TypedDict):
    player: int


class _OnWorld(TypedDict):
    world: str


@dataclass(frozen=True)
class Names:
    """Names for armies, worlds, artifacts and hexes. An army may have left before the start."""

    armies: dict[int, str]
    worlds: dict[str, str]
    artifacts: dict[int, str]
    hexes: dict[str, tuple[TileKind, str]]  # the tile and the name
    people: dict[int, str] = field(default_factory=dict)
    battles: Mapping[int, Battle] = field(default_factory=dict)  # those whose players are named
    terms: Terms = MAGRANAX

    def army(self, number: int) -> str:
        return self.armies.get(number, f"Army {number}")

    def who(self, event: _OfArmy) -> str:
        return self.army(event["player"])

    def sides(self, event: BattleFacts) -> tuple[str, str]:
        return self.army(event["attacker"]), self.army(event["defender"])

    def side(self, army: int, people: list[int], stand_in: bool = False) -> str:
        """Such as "Ann and Amy (Orks)"."""
        if not people:
            return self.army(army)
        return f"{self.persons(people)} ({'standing in for ' * stand_in}{self.army(army)})"

    def sides_with_players(self, event: BattleFacts) -> tuple[str, str]:
        if (battle := self.battles.get(event["attack"])) is None:
            return self.sides(event)
        return (
            self.side(battle.attacker, battle.attackers),
            self.side(battle.defender, battle.defenders, battle.stand_in),
        )

    def all(self, numbers: Iterable[int]) -> str:
        return listed(self.army(number) for number in numbers)

    def persons(self, numbers: Iterable[int]) -> str:
        return listed(self.people.get(number, "a former player") for number in numbers)

    def world(self, event: _OnWorld) -> str:
        return self.worlds.get(event["world"], f"world {event['world']}")

    def artifact(self, number: int) -> str:
        return self.artifacts.get(number, f"artifact {number}")

    def place(self, id: str) -> str:
        """A hex as a sentence names it, such as "the hive at I-B3"."""
        tile, name = self.hexes.get(id, (PLAIN, ""))
        if name:
            return f"{name} ({id})"
        return f"the {tile.name} at {id}" if tile.has_effects and not tile.is_plain else id

    def stake(self, kind: str, hex: str) -> str:
        """Completes "Orks against Guard, …"."""
        match kind:
            case AttackKind.FRIENDLY:
                return "in a friendly"
            case AttackKind.SKIRMISH:
                return "for an unoccupied hex"
            case AttackKind.RAID:
                return f"in a raid on {self.place(hex)}"
        return f"for {self.place(hex)}"


def ordinal(number: int) -> str:
    words = _ORDINALS.split()
    if 1 <= number <= len(words):
        return words[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def roll(die: int, bonus: int) -> str:
    return f"{die} + {bonus}" if bonus else str(die)
