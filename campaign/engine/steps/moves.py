"""Spaceport and webway moves (7.4, 8.5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from campaign.engine.autopilot.hex_values import Worths, best_hex, worths
from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import (
    check_own,
    check_passable,
    check_unlocked,
    set_owner,
    take,
    unoccupied,
)
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.uses import Uses
from campaign.engine.words import listed

from .step import Step

MOVE_GAIN = 1.5  # the least gain for which the autopilot makes a move


def spaceports(game: Game, army: Army) -> int:
    held = game.hexes_of(army.number) if game.settings.use_moves else []
    return sum(hex.tile.spaceport_move and not hex.storm for hex in held)


def webway_moves(game: Game, army: Army) -> int:
    return sum(each.free_moves() for each in army.abilities) if game.settings.use_moves else 0


def origins(game: Game, army: Army) -> list[Hex]:
    locked = game.locked
    return [hex for hex in game.hexes_of(army.number) if hex.id not in locked]


def no_more_battles(game: Game) -> bool:
    """By nights, a battle of the last appraisal would have no night to be fought on (13.4)."""
    return game.by_nights_now and game.is_last_turn


def targets(game: Game, army: Army) -> Iterator[Hex]:
    may_attack = army.part.moves and not no_more_battles(game)
    barred = game.locked | {
        id for id in army.part.confirmed_attacked if game.confirmed(game.board.hexes[id])
    }
    for hex in game.board.hexes.values():
        if hex.owner is None:
            if not hex.tile.impassable:
                yield hex
        elif may_attack and hex.owner != army.number and hex.id not in barred:
            yield hex


def best_move(
    origins: list[Hex], targets: Iterable[Hex], worth: Worths, rng: Random | None
) -> list[Hex]:
    """The autopilot's origin and target, or nothing if no move is worth making."""
    origin = min(origins, key=lambda hex: worth[hex] + hex.held / 2)
    least = worth[origin] + MOVE_GAIN
    gains = {
        hex: gain
        for hex in targets
        # An attack may fail, so an enemy's hex counts for half.
        if (gain := worth[hex] if hex.owner is None else worth[hex] / 2) >= least
    }
    return [origin, best_hex(list(gains), gains, rng)] if gains else []


class MoveDecision(MapDecision):
    """The first pick is the origin, and the second is the target."""

    kind = "move"
    label = "make spaceport moves"
    rule = "7.4"
    declinable = True

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        army = game.armies[self.army]
        if not picked:
            return origins(game, army)
        return list(targets(game, army)) if len(picked) == 1 else []

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        army = game.armies[self.army]
        if len(picked) > 1:
            raise self._two_hexes()
        check_passable(hex)
        if not picked:
            check_own(game, army.number, hex, "7.4")
        elif hex.owner == army.number:
            raise Refused(
                "hex-is-yours", f"{hex.id} is yours already. Pick another hex to move to.", "7.4"
            )
        elif hex.owner is not None and not army.part.moves:
            raise Refused(
                "webway-attack",
                game.terms.reword("A webway move cannot attack. Pick an unoccupied hex."),
                "8.5",
            )
        elif hex.owner is not None and no_more_battles(game):
            raise Refused(
                "last-appraisal",
                "Nobody may attack in the last appraisal. Pick an unoccupied hex.",
                "13.4",
            )
        elif game.confirmed(hex) and hex.id in army.part.confirmed_attacked:
            raise Refused(
                "hex-already-attacked",
                f"{hex.id} is under confirmed control, so you may attack it only once "
                "in each appraisal.",
                "6.2",
            )
        if hex.owner is not None:
            check_unlocked(game, hex)

    def kept_with(self, game: Game, picked: Sequence[Hex], hex: Hex) -> list[Hex]:
        return [] if hex.owner == self.army else list(picked[:1])

    def preview(self, game: Game, picked: Sequence[Hex]) -> Attack | None:
        if len(picked) < 2 or picked[1].owner is None:
            return None
        return lifecycle.draft(game, self.army, picked[1], origin=picked[0])

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        if len(ids) not in (0, 2):
            raise self._two_hexes()
        return Move(self.army, *ids) if ids else DeclineMoves(self.army)

    def _two_hexes(self) -> Refused:
        why = "Pick one hex to move from, and one hex to move to."
        return Refused("origin-and-target-needed", why, self.rule)

    def suggest_hexes(
        self, game: Game, rng: Random | None = None, peaceful: bool = False
    ) -> list[Hex]:
        army = game.armies[self.army]
        hexes = unoccupied(game) if peaceful else targets(game, army)
        return best_move(origins(game, army), hexes, worths(game, army), rng)

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        army = game.armies[self.army]
        terms = game.terms
        kinds = (army.part.moves, terms.move), (army.part.webway_moves, terms.webway_move)
        left = f"You have {listed(noun.counted(count) for count, noun in kinds if count)} left."
        decline = "Stay put"
        match picked:
            case [origin, target] if target.owner is None:
                by = f"the {terms.webway}" if army.part.webway_moves else game.uses.move_tiles
                hint = f"You go by {by}, and leave {origin.id} unoccupied. {left}"
                return Prompt(
                    f"Move to {target.described}?", hint, "Move", True, decline, line=picked
                )
            case [origin, target]:
                holder = game.armies[target.owner or 0].name
                hint = f"Held by {holder}. You attack from {origin.id}. {left}"
                return Prompt(f"Attack {target.described}?", hint, "Declare attack", True, decline)
            case [origin]:
                where = "You take an unoccupied hex at once, but must fight for an enemy’s hex."
                hint = f"{where if army.part.moves else 'Pick any unoccupied hex.'} {left}"
                return Prompt(
                    f"Where to from {origin.id}?", hint, "Move", decline=decline, line=picked
                )
        hint = f"You give up that hex, and take another anywhere on the map. {left}"
        return Prompt("Pick one of your hexes to move from", hint, "Move", decline=decline)


class MovesStep(Step):
    phase = "moves"
    title = "Moves"
    decisions = (MoveDecision,)

    def is_on(self, game: Game) -> bool:
        return game.settings.use_moves

    def is_shown(self, uses: Uses) -> bool:
        return uses.moves

    def begin(self, game: Game, dice: Dice) -> None:
        super().begin(game, dice)
        self._count_moves(game)

    def pass_over(self, game: Game, army: Army) -> None:
        super().pass_over(game, army)
        if not self.together:
            self._count_moves(game)

    def _count_moves(self, game: Game) -> None:
        """Once, as an army's place comes, so that a spaceport it then moves to gives no move."""
        for army in self.acting(game):
            army.part.moves = spaceports(game, army)
            army.part.webway_moves = webway_moves(game, army)

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        if (
            (army.part.moves or army.part.webway_moves)
            and origins(game, army)
            and any(targets(game, army))
        ):
            return True
        army.part.moves = army.part.webway_moves = 0
        return False

    def may_act(self, game: Game, army: Army) -> bool:
        if army in self.acting(game):
            return bool(army.part.moves or army.part.webway_moves)
        return bool(spaceports(game, army) or webway_moves(game, army))


@dataclass
class Move(Answer):
    """A peaceful move goes by the webway while it can, which keeps the spaceports for attacks."""

    answers = MoveDecision

    origin: str
    target: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        origin, target = game.hex(self.origin), game.hex(self.target)
        MoveDecision(self.army).check(game, [], origin)
        MoveDecision(self.army).check(game, [origin], target)
        webway = target.owner is None and army.part.webway_moves > 0
        if target.owner is None:
            game.emit(
                {
                    "kind": "moved",
                    "player": self.army,
                    "origin": origin.id,
                    "hex": target.id,
                    "webway": webway,
                }
            )
            set_owner(origin, None)
            take(game, self.army, [target], dice)
        else:
            if game.confirmed(target):
                army.part.confirmed_attacked.append(target.id)
            lifecycle.declare(game, lifecycle.draft(game, self.army, target, origin))
        if webway:
            army.part.webway_moves -= 1
        else:
            army.part.moves -= 1


@dataclass
class DeclineMoves(Answer):
    answers = MoveDecision

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        left = army.part.moves + army.part.webway_moves
        game.emit({"kind": "moves-declined", "player": self.army, "moves": left})
        army.part.moves = army.part.webway_moves = 0
