"""What an army can expect from its sheet, and what the autopilot would write on it (13.2)."""

from dataclasses import dataclass
from math import ceil
from random import Random

from campaign.engine.abilities.on_map import Fortification, WarpStorm
from campaign.engine.autopilot.hex_values import best_claims, best_hex, worths
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.steps import deployment, moves, takeovers
from campaign.engine.steps.counters import FortifyDecision, StormDecision

from .wishes import Sheet, WishedMove


@dataclass(frozen=True, slots=True)
class Odds:
    """An army's takeover dice on one world, as the map stands."""

    world: str
    dice: int
    needed: int  # on each die

    @property
    def expected(self) -> float:
        return self.dice * (7 - self.needed) / 6


@dataclass(frozen=True, slots=True)
class Outlook:
    """What the army's sheet has room for."""

    deploys: int = 0
    fortifies: bool = False
    storms: bool = False
    takeovers: tuple[Odds, ...] = ()
    spaceport_moves: int = 0
    webway_moves: int = 0
    may_attack: bool = False
    may_move: bool = False  # even with no move yet, since a takeover may bring one
    position: bool = True

    @property
    def is_empty(self) -> bool:
        counters = self.fortifies or self.storms
        return not (self.position or counters or self.takeovers or self.may_move)

    @property
    def moves(self) -> int:
        return self.spaceport_moves + self.webway_moves


def outlook(game: Game, army: Army) -> Outlook:
    if not game.in_appraisal:
        return Outlook(0 if game.hexes_of(army.number) else game.settings.starting_hexes)
    settings, odds = game.settings, []
    for world in game.board.worlds if settings.use_takeovers else ():
        dice, bonus = takeovers.dice_and_bonus(game, army, world)
        if dice:
            odds.append(Odds(world, dice, max(1, takeovers.NEEDED - bonus)))
    spaceports, webway_moves = moves.spaceports(game, army), moves.webway_moves(game, army)
    tiles = game.board.tiles.values()
    may_gain_one = odds and settings.use_moves and any(kind.spaceport_move for kind in tiles)
    return Outlook(
        fortifies=settings.use_counters and bool(Fortification.among(army.abilities)),
        storms=settings.use_counters and bool(WarpStorm.among(army.abilities)),
        takeovers=tuple(odds),
        spaceport_moves=spaceports,
        webway_moves=webway_moves,
        may_attack=bool(spaceports) and not moves.no_more_battles(game),
        may_move=bool(spaceports or webway_moves or may_gain_one),
        position=settings.use_new_order,
    )


def suggested(game: Game, army: Army, rng: Random | None = None) -> Sheet:
    """The autopilot's sheet. `rng` varies close calls."""
    room = outlook(game, army)
    if not game.in_appraisal:
        return Sheet(hexes=_ids(_deployment(game, army, room.deploys, rng)))
    # One more than it can expect on each world, in case the dice are kind or a hex is taken.
    claims = {odds.world: min(odds.dice, ceil(odds.expected) + 1) for odds in room.takeovers}
    wanted = best_claims(game, army, claims)
    return Sheet(
        fortify=_ids(
            FortifyDecision(army.number).suggest_hexes(game, rng) if room.fortifies else []
        ),
        storms=_ids(StormDecision(army.number).suggest_hexes(game, rng) if room.storms else []),
        hexes=_ids(wanted),
        moves=_moves(game, army, room, wanted, rng),
    )


def _ids(hexes: list[Hex]) -> tuple[str, ...]:
    return tuple(hex.id for hex in hexes)


def _deployment(game: Game, army: Army, count: int, rng: Random | None) -> list[Hex]:
    worth = deployment.DeployDecision(army.number).worths(game)
    picked: list[Hex] = []
    while len(picked) < count and (legal := deployment.deployable(game, army, picked)):
        picked.append(best_hex(legal, worth, rng))
    return picked


def _moves(
    game: Game, army: Army, room: Outlook, wanted: list[Hex], rng: Random | None
) -> tuple[WishedMove, ...]:
    if not room.moves:
        return ()
    worth, barred = worths(game, army), game.locked | set(_ids(wanted))
    origins = moves.origins(game, army)
    targets = [
        h for h in game.board.hexes.values() if h.owner != army.number and h.id not in barred
    ]
    attacks = room.spaceport_moves if room.may_attack else 0
    wished: list[WishedMove] = []
    while origins and len(wished) < room.moves:
        targets = [hex for hex in targets if attacks or hex.owner is None]
        if not (move := moves.best_move(origins, targets, worth, rng)):
            break
        origin, target = move
        wished.append(WishedMove(origin.id, target.id, target.owner is not None))
        attacks -= target.owner is not None
        origins.remove(origin)
        targets.remove(target)
    return tuple(wished)
