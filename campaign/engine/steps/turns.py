"""A turn: each army attacks or passes (section 3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from campaign.engine import away
from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.attackable import check_unconfirmed, is_banned
from campaign.engine.ground.lines import best_line, depth, in_reach
from campaign.engine.ground.territory import check_enemy, check_unlocked
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase
from campaign.engine.words import plural

from .step import Step


def targets(game: Game, army: Army) -> Iterator[Hex]:
    """Every hex that the army may attack now, in map order."""
    locked = game.locked
    for world in game.board.worlds:
        protected: dict[int | None, bool] = {}
        for hex in in_reach(game, army, world):
            if hex.id in locked or game.confirmed(hex):
                continue
            if hex.owner not in protected:
                defender = game.armies[hex.owner or 0]
                protected[hex.owner] = _protection(game, army, defender, world) is not None
            if not protected[hex.owner]:
                yield hex


def _protection(game: Game, army: Army, defender: Army, world: str) -> Refused | None:
    if army.bans and is_banned(game, army, defender.number, world):
        where = f"{defender.name} on {game.board.worlds[world].name}"
        return Refused(
            "attack-banned",
            f"You lost by a total slaughter, so you may not attack {where} this turn.",
            "5.3",
        )
    if away.is_away(game, defender):
        return Refused(
            "defender-away", f"{defender.name} is away, and cannot be attacked this turn.", "3.7"
        )
    limit = game.settings.attacked_limit
    if limit is not None and defender.attacked >= limit:
        times = plural(defender.attacked, "time")
        return Refused(
            "attack-limit",
            f"{defender.name} has been attacked {times} this turn, which is the most allowed.",
            "3.7",
        )
    return None


def _out_of_reach(game: Game, army: Army, defender: Army, hex: Hex) -> Refused:
    held = game.hexes_of(army.number, hex.world)
    if not held:
        world = game.board.worlds[hex.world].name
        return Refused(
            "no-hex-on-world",
            f"{army.name} holds no hex on {world} to attack from.",
            "3.2",
        )
    line = best_line(army.number, hex)
    if not line:
        return Refused(
            "line-blocked",
            f"You cannot reach {hex.id}. Other armies' hexes or gaps block every line to it.",
            "3.2",
        )
    crossed = sum(step.owner == defender.number for step in line[:-1])
    allowed, tiles = depth(army, held), game.uses.depth_tiles
    none = f"none without {tiles.with_article}" if tiles else "none"
    return Refused(
        "line-too-deep",
        f"Every line to {hex.id} crosses at least {plural(crossed, 'hex')} of {defender.name}, "
        f"and you may cross {allowed or none}.",
        "3.3" if allowed else "3.2",
    )


class AttackDecision(MapDecision):
    kind = "attack"
    label = "attack or pass"
    rule = "3.1"
    declinable = True
    at_deadline = "the army passes"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else list(targets(game, game.armies[self.army]))

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        army = game.armies[self.army]
        defender = game.armies[check_enemy(game, army.number, hex, "3.2")]
        check_unlocked(game, hex)
        check_unconfirmed(game, hex)
        if refusal := _protection(game, army, defender, hex.world):
            raise refusal
        if hex not in in_reach(game, army, hex.world):
            raise _out_of_reach(game, army, defender, hex)

    def preview(self, game: Game, picked: Sequence[Hex]) -> Attack | None:
        return lifecycle.draft(game, self.army, picked[0]) if picked else None

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return DeclareAttack(self.army, self._only(ids)) if ids else Pass(self.army)

    def suggest_hexes(
        self, game: Game, rng: Random | None = None, peaceful: bool = False
    ) -> list[Hex]:
        return [] if peaceful else super().suggest_hexes(game, rng)

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        if not picked:
            hint = f"You can reach {plural(len(legal), 'hex')}. Pick one to compare the two sides."
            return Prompt("Pick a hex to attack, or pass", hint, "Declare attack", decline="Pass")
        [hex] = picked
        hint = f"Held by {game.armies[hex.owner or 0].name}."
        return Prompt(f"Attack {hex.described}?", hint, "Declare attack", True, "Pass")


def begin_turn(game: Game, attacking: list[Army]) -> None:
    game.turn += 1
    game.start_step(Phase.TURN, attacking)
    game.emit({"kind": "turn-began", "turn": game.turn})
    for army in game.order:
        army.attacked = army.attacks_made = 0
        army.bans = [ban for ban in army.bans if ban.turn >= game.turn]


class TurnStep(Step):
    phase = Phase.TURN
    decisions = (AttackDecision,)

    def begin(self, game: Game, dice: Dice) -> None:
        begin_turn(game, game.order)
        for army in game.order:
            away.begin_turn(game, army)

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        if away.is_away(game, army):
            why = "away"
        elif next(targets(game, army), None) is None:
            reachable = any(in_reach(game, army, world) for world in game.board.worlds)
            why = "all-protected" if reachable else "no-target"
        else:
            return True
        game.emit({"kind": "passed", "player": army.number, "why": why})
        return False


@dataclass
class DeclareAttack(Answer):
    answers = AttackDecision

    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        [hex] = AttackDecision(self.army).checked(game, [self.hex])
        attack = lifecycle.draft(game, self.army, hex)
        game.armies[attack.defender].attacked += 1
        game.armies[self.army].attacks_made += 1
        lifecycle.declare(game, attack)
        game.leave_queue(self.army)


@dataclass
class Pass(Answer):
    answers = AttackDecision

    def apply(self, game: Game, dice: Dice) -> None:
        game.emit({"kind": "passed", "player": self.army, "why": "chose"})
        game.leave_queue(self.army)
