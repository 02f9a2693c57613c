"""Who can be named for a side of a game."""

from dataclasses import dataclass

from campaign.engine import Game
from campaign.engine.state.attack import Attack
from campaign.engine.words import listed


@dataclass(frozen=True)
class Player:
    """A person, or an army that has no people."""

    army: int
    person: int | None
    name: str

    @property
    def key(self) -> str:
        return str(self.person) if self.person else f"army-{self.army}"

    def attacks_in(self, battle: Attack) -> bool:
        return self._is_of(battle.attacker, battle.attackers)

    def defends_in(self, battle: Attack) -> bool:
        return self._is_of(battle.defender, battle.defenders)

    def _is_of(self, army: int, named: list[int]) -> bool:
        return self.person in named if named else self.army == army


def players(game: Game) -> list[Player]:
    found = []
    for army in sorted(game.order, key=lambda army: army.number):
        team = [Player(army.number, n, game.people[n].name) for n in game.team(army.number)]
        found += team or [Player(army.number, None, army.name)]
    return found


def numbers(side: list[Player]) -> list[int]:
    return [player.person for player in side if player.person]


def names(side: list[Player]) -> str:
    return listed(player.name for player in side)


def between(battle: Attack, one: Player, other: Player) -> bool:
    pairs = (one, other), (other, one)
    return any(a.attacks_in(battle) and b.defends_in(battle) for a, b in pairs)
