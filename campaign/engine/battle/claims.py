"""Claiming unoccupied hexes after a battle (rules 5.2 and 8.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from campaign.engine.autopilot.hex_values import best_claims
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_claim, take
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.words import plural

from .outcomes import legal_claims, legal_counters, resolve


def claim_rule(attack: Attack) -> str:
    if attack.kind is AttackKind.SKIRMISH:
        return "12.4"
    minor = attack.result is not None and abs(attack.result.grade.level) == 1
    return "8.4" if minor else "5.2"


class ClaimDecision(MapDecision):
    kind = "claim"
    label = "claim hexes"
    rule = "5.2"
    declinable = True

    def _battle(self, game: Game) -> Attack:
        return game.attacks[self.attack or 0]

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return legal_claims(game, self._battle(game), picked)

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        attack = self._battle(game)
        rule = claim_rule(attack)
        if len(picked) >= attack.claims:
            raise Refused(
                "too-many-hexes", f"This battle gives only {plural(attack.claims, 'claim')}.", rule
            )
        if attack.kind is AttackKind.SKIRMISH:
            if hex in self.legal(game, picked):
                return
        elif hex.world != attack.world:
            raise Refused(
                "wrong-world", f"The claim must be on {game.board.worlds[attack.world].name}.", rule
            )
        check_claim(game, self.army, picked, hex, rule)

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return Claim(self.army, self.attack or 0, ids)

    def suggest_hexes(
        self, game: Game, rng: Random | None = None, peaceful: bool = False
    ) -> list[Hex]:
        attack = self._battle(game)
        if attack.kind is AttackKind.SKIRMISH:
            return super().suggest_hexes(game, rng)
        return best_claims(game, game.armies[self.army], {attack.world: attack.claims})

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        count = len(picked)
        attack = self._battle(game)
        rule = claim_rule(attack)
        why = f"Your {game.terms.little_waaagh}" if rule == "8.4" else "Your victory"
        where = "any world" if rule == "12.4" else game.board.worlds[attack.world].name
        return Prompt(
            f"Claim {plural(attack.claims, 'hex')} on {where}",
            f"{why} at {attack.hex} earned this claim. "
            "Pick an unoccupied hex next to one of yours.",
            f"Claim {plural(count, 'hex')}" if count else "Claim",
            bool(count),
            "Decline",
            "You may claim more. Unused claims are lost." if legal else "",
            rule,
            "your claims from this battle",
        )


@dataclass
class Claim(ArmyCommand):
    """Claims not named are declined."""

    attack: int
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        attack = game.attacks.get(self.attack)
        if not attack or attack.claimant != self.army or not legal_claims(game, attack, []):
            raise Refused(
                "no-claim-owed",
                f"{game.army(self.army).name} has no claim to make after that battle.",
                "5.2",
            )
        picked = ClaimDecision(self.army, self.attack).checked(game, self.hexes)
        attack.claimed = list(self.hexes)
        game.emit(
            {
                "kind": "claimed",
                **attack.facts,
                "player": self.army,
                "hexes": list(self.hexes),
                "rule": claim_rule(attack),
            }
        )
        take(game, self.army, picked, dice)
        if legal_counters(game, attack):
            attack.claims = len(picked)  # the battle stays open, and no more are owed
        else:
            resolve(game, attack, dice)
