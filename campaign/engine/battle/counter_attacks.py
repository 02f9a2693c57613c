"""The hex that a defender takes after a win (rule 12.5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import take
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, Countering
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from .outcomes import legal_counters


class CounterAttackDecision(MapDecision):
    kind = "counter-attack"
    label = "pick a hex to counter-attack"
    rule = "12.5"
    declinable = True

    @property
    def key(self) -> str:
        """The same battle may owe the attacker a little Waaagh at the same time."""
        return f"{self.kind} {self.attack}"

    def _battle(self, game: Game) -> Attack:
        return game.attacks[self.attack or 0]

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else legal_counters(game, self._battle(game))

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        if hex not in self.legal(game, []):
            raise Refused(
                "not-a-counter-attack", f"You cannot take {hex.id}. {self._hint(game)}", self.rule
            )

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return CounterAttack(self.army, self.attack or 0, self._only(ids) if ids else "")

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        won = f"You won the defence of {self._battle(game).hex}."
        return Prompt(
            f"Take {picked[0].described}?" if picked else "Counter-attack: pick a hex to take",
            f"{won} {self._hint(game)}",
            "Take the hex",
            bool(picked),
            "Decline",
            given_up="your counter-attack",
        )

    def _hint(self, game: Game) -> str:
        attack = self._battle(game)
        enemy, world = game.armies[attack.attacker].name, game.board.worlds[attack.world].name
        if any(hex.owner for hex in self.legal(game, [])):
            return f"Pick a hex of {enemy} on {world} that you could attack."
        return (
            f"You can attack no hex of {enemy} on {world}, so pick an unoccupied hex there that "
            "touches one of yours."
        )


@dataclass
class CounterAttack(ArmyCommand):
    """A hex of "" declines."""

    attack: int
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        attack = game.attacks.get(self.attack)
        if not attack or attack.defender != self.army or not legal_counters(game, attack):
            raise Refused(
                "no-counter-attack-owed",
                f"{game.army(self.army).name} has no counter-attack to make after that battle.",
                "12.5",
            )
        decision = CounterAttackDecision(self.army, self.attack)
        picked = decision.checked(game, [self.hex] if self.hex else [])
        held = picked[0].held if picked and picked[0].owner else None
        attack.countering = Countering(False, self.hex, held)
        game.emit(
            {
                "kind": "counter-attacked",
                **attack.facts,
                "player": self.army,
                "hexes": [hex.id for hex in picked],
                "occupied": held is not None,
            }
        )
        take(game, self.army, picked, dice)
