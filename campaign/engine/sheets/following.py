"""Answering a decision from an army's sheet, with the ordinary commands (13.3 and 13.4)."""

from dataclasses import dataclass, field, replace
from random import Random

from campaign.engine.autopilot.hex_values import Prospects, Worths, best_hex
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Decision, MapDecision
from campaign.engine.events import SkippedWish
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase
from campaign.engine.steps.counters import FortifyDecision, StormDecision
from campaign.engine.steps.deployment import DeployDecision
from campaign.engine.steps.failstates import FailstateDecision
from campaign.engine.steps.moves import DeclineMoves, Move, MoveDecision
from campaign.engine.steps.takeovers import TakeoverDecision
from campaign.engine.steps.turn_order import PickPosition, PositionDecision, free_positions
from campaign.engine.steps.wipeouts import ReconsolidateDecision

from .wishes import Sheet, WishedMove

_ON_A_SHEET = (
    PositionDecision,
    DeployDecision,
    FortifyDecision,
    StormDecision,
    TakeoverDecision,
    MoveDecision,
)
_AUTOMATIC_BY_NIGHTS = (DeployDecision, FailstateDecision, ReconsolidateDecision)
# A wish refused for one of these reasons was legal, but the army had had its share.
_NOT_NEEDED = ("too-many-hexes", "one-per-world")


@dataclass(frozen=True, slots=True)
class Followed:
    command: ArmyCommand
    rest: Sheet | None  # the sheet to give for the army's next decision
    skipped: list[SkippedWish] = field(default_factory=list)


def on_a_sheet(game: Game, decision: Decision) -> bool:
    """Whether the army's sheet answers the decision. A late joiner has no sheet to deploy by."""
    late = game.phase in (Phase.LATE_DEPLOYMENT, Phase.TURN)
    return game.sheets_now and isinstance(decision, _ON_A_SHEET) and not late


def unasked(game: Game, decision: Decision) -> bool:
    """Whether `follow` answers the decision, so that play never waits for it."""
    automatic = game.by_nights_now and isinstance(decision, _AUTOMATIC_BY_NIGHTS)
    return automatic or on_a_sheet(game, decision)


def follow(
    game: Game, decision: MapDecision, sheet: Sheet | None, rng: Random | None = None
) -> Followed:
    """The answer to a decision that is `unasked`. It changes nothing. None is a missing sheet."""
    if sheet is None or not on_a_sheet(game, decision):
        return Followed(decision.suggest(game, rng, peaceful=True), sheet)
    if isinstance(decision, PositionDecision):
        position = free_positions(game)[-1 if sheet.late else 0]
        return Followed(PickPosition(decision.army, position), sheet)
    if isinstance(decision, MoveDecision):
        return _move(game, decision, sheet)
    if isinstance(decision, FortifyDecision):
        wishes = sheet.fortify
    elif isinstance(decision, StormDecision):
        wishes = sheet.storms
    else:
        held = {hex.id for hex in game.hexes_of(decision.army)}
        wishes = tuple(id for id in sheet.hexes if id not in held)
    picked, skipped = _pick(game, decision, wishes, rng)
    return Followed(decision.command([hex.id for hex in picked]), sheet, skipped)


def _pick(
    game: Game, decision: MapDecision, wishes: tuple[str, ...], rng: Random | None
) -> tuple[list[Hex], list[SkippedWish]]:
    """Each pick is the first wish that is legal by then, so a skipped wish may yet come good."""
    picked: list[Hex] = []
    skipped: dict[str, SkippedWish] = {}
    left, worth = list(wishes), None
    while legal := decision.legal(game, picked):
        for id in left:
            try:
                decision.check(game, picked, choice := game.hex(id))
                break
            except Refused as refusal:
                if refusal.code not in _NOT_NEEDED:
                    skipped[id] = _skipped(game, decision, id, refusal.code)
        else:
            if worth is None:
                worth = _worths(game, decision)
            choice = best_hex(legal, worth, rng)
        picked.append(choice)
        skipped.pop(choice.id, None)
        left = [id for id in left if id != choice.id]
    return picked, list(skipped.values())


def _worths(game: Game, decision: MapDecision) -> Worths:
    worth = decision.worths(game)
    return Prospects(worth) if isinstance(decision, TakeoverDecision) else worth


def _move(game: Game, decision: MoveDecision, sheet: Sheet) -> Followed:
    """A move gives up a hex, so the autopilot adds none to those on the sheet."""
    skipped: list[SkippedWish] = []
    for place, move in enumerate(sheet.moves, 1):
        if not (why := _why_not(game, decision, move)):
            command = Move(decision.army, move.origin, move.target)
            return Followed(command, replace(sheet, moves=sheet.moves[place:]), skipped)
        skipped.append(_skipped(game, decision, move.target, why, move.origin))
    return Followed(DeclineMoves(decision.army), replace(sheet, moves=()), skipped)


def _why_not(game: Game, decision: MoveDecision, move: WishedMove) -> str:
    try:
        origin, target = game.hex(move.origin), game.hex(move.target)
        decision.check(game, [], origin)
        if not move.attack and target.owner not in (None, decision.army):
            return "hex-occupied"  # the army did not ask for a battle
        decision.check(game, [origin], target)
    except Refused as refusal:
        return refusal.code
    return ""


def _skipped(game: Game, decision: Decision, id: str, why: str, origin: str = "") -> SkippedWish:
    wished = game.board.hexes.get(id)
    holder = wished.owner if wished else None
    return {"decision": decision.kind, "hex": id, "origin": origin, "why": why, "holder": holder}
