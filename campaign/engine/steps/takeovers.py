"""Takeovers (7.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from campaign.engine.autopilot.hex_values import best_claims
from campaign.engine.battle.tiles import stormed
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_claim, claimable, take
from campaign.engine.refused import Refused
from campaign.engine.state.appraisal import TakeoverRoll
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.uses import Uses
from campaign.engine.words import plural

from .step import Step

NEEDED = 6


def dice_and_bonus(game: Game, army: Army, world: str) -> tuple[int, int]:
    held = [hex for hex in game.hexes_of(army.number, world) if not hex.storm]
    return len(held), sum(hex.tile.takeover_bonus for hex in held)


def _roll(game: Game, army: Army, dice: Dice) -> None:
    for world in game.board.worlds:
        count, bonus = dice_and_bonus(game, army, world)
        if not count:
            continue
        place = f"appraisal {game.appraisal}, takeovers, player {army.number}, world {world}"
        rolls = [dice.roll(f"{place}, die {n}") for n in range(1, count + 1)]
        claims = sum(die + bonus >= NEEDED for die in rolls)
        army.part.takeovers.append(TakeoverRoll(world, tuple(rolls), bonus, claims))
        game.emit(
            {
                "kind": "takeovers-rolled",
                "player": army.number,
                "world": world,
                "dice": rolls,
                "bonus": bonus,
                "claims": claims,
            }
        )


def claims_left(army: Army, picked: Sequence[Hex]) -> dict[str, int]:
    """How many more hexes the army may take over on each world."""
    worlds = [hex.world for hex in picked]
    return {roll.world: roll.claims - worlds.count(roll.world) for roll in army.part.takeovers}


def takeover_rolls(game: Game, army: Army) -> list[dict[str, Any]]:
    """The army's dice on each world, as the pages show them."""
    return [
        {
            "code": roll.world,
            "world": game.board.worlds[roll.world].name,
            "dice": [(die, die + roll.bonus >= NEEDED) for die in roll.dice],
            "needed": max(1, NEEDED - roll.bonus),
            "claims": roll.claims,
            "stormed": stormed(army.number, game.board.worlds[roll.world].hexes),
        }
        for roll in sorted(army.part.takeovers, key=lambda roll: not roll.claims)
    ]


class TakeoverDecision(MapDecision):
    kind = "takeover"
    label = "pick takeovers"
    rule = "7.3"
    declinable = True
    free = True

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        army = game.armies[self.army]
        return [
            hex
            for world, left in claims_left(army, picked).items()
            if left > 0
            for hex in claimable(game, army.number, world, picked)
        ]

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        army = game.armies[self.army]
        if claims_left(army, picked).get(hex.world, 0) <= 0:
            claims = plural(claims_left(army, []).get(hex.world, 0), "takeover")
            raise Refused(
                "too-many-hexes",
                f"Your dice gave you {claims} on {game.board.worlds[hex.world].name}.",
                "7.3",
            )
        check_claim(game, army.number, picked, hex, "7.3")

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return TakeOver(self.army, ids)

    def suggest_hexes(
        self, game: Game, rng: Random | None = None, peaceful: bool = False
    ) -> list[Hex]:
        army = game.armies[self.army]
        return best_claims(game, army, claims_left(army, []))

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        army = game.armies[self.army]
        count = len(picked)
        open_worlds = {hex.world for hex in legal}
        left = claims_left(army, picked)
        more = sum(claims for world, claims in left.items() if world in open_worlds)
        return Prompt(
            f"Take over {'up to ' * (more > 1)}{plural(more, 'more hex' if count else 'hex')}"
            if more
            else f"Take over {'this hex' if count == 1 else f'these {count} hexes'}?",
            "Pick unoccupied hexes next to yours, or next to one that you just picked.",
            f"Take {plural(count, 'hex')}" if count else "Take over",
            bool(count),
            "Decline",
            "You may take more. Unused takeovers are lost." if legal else "",
            given_up="your takeovers for this appraisal",
            rolls=[
                roll | {"picked": roll["claims"] - left[roll["code"]]}
                for roll in takeover_rolls(game, army)
            ],
        )


class TakeoversStep(Step):
    phase = "takeovers"
    title = "Takeovers"
    decisions = (TakeoverDecision,)

    def is_on(self, game: Game) -> bool:
        return game.settings.use_takeovers

    def is_shown(self, uses: Uses) -> bool:
        return uses.takeovers

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        if not game.has_rolled(army.number):
            game.rolled += 1
            _roll(game, army, dice)
        return bool(TakeoverDecision(army.number).legal(game, []))


@dataclass
class TakeOver(Answer):
    """Claims not named are declined."""

    answers = TakeoverDecision

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        picked = TakeoverDecision(self.army).checked(game, self.hexes)
        game.emit({"kind": "took-over", "player": self.army, "hexes": list(self.hexes)})
        take(game, self.army, picked, dice)
        game.leave_queue(self.army)
