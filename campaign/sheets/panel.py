"""What the sheet's page shows of a draft."""

import json
from typing import Any

from campaign.engine.sheets.wishes import Sheet
from campaign.engine.state.board import Hex
from campaign.engine.steps.moves import no_more_battles
from campaign.models import Army
from campaign.play.panel import options

from .drafts import Draft
from .filling import POSITION, Filling
from .parts import Deployment, Part


def marks(filling: Filling, draft: Draft) -> dict[str, Any]:
    """What the map lights, rings and numbers, and the moves that it draws."""
    part = filling.parts.get(filling.shown(draft))
    groups = part.groups(draft).values() if isinstance(part, Deployment) else ()
    moves = draft.sheet.moves if part is None or part.key == "moves" else ()
    return {
        "lit": [hex.id for hex in part.lit(draft)] if part else [],
        "picked": [hex.id for hex in part.listed(draft)] if part else [],
        "ranks": {hex.id: rank for group in groups for rank, hex in enumerate(group, 1)},
        "moves": [[move.origin, move.target] for move in moves],
    }


def panel(
    filling: Filling, draft: Draft, armies: dict[int, Army], shown: dict[str, Any]
) -> dict[str, Any]:
    game, key, stored = filling.game, filling.shown(draft), filling.stored
    part, picked = filling.parts.get(key), set(shown["picked"])
    tabs = [
        (each.key, each.tab, len(getattr(draft.sheet, each.key))) for each in filling.parts.values()
    ]
    overtaken = draft.revision != filling.revision and stored not in (None, draft.sheet)
    return {
        "army": filling.army,
        "row": filling.row,
        "room": filling.room,
        "draft": draft,
        "revision": filling.revision,
        "marks": json.dumps(shown),
        "part": key,
        "tabs": [*tabs, (POSITION, "Turn order", None)] if filling.room.position else tabs,
        "groups": _groups(filling, draft, part) if part else [],
        "options": options(armies, [game.hex(id) for id in shown["lit"] if id not in picked]),
        "whole": _whole(filling, draft.sheet, armies),
        "theirs": _whole(filling, stored, armies) if stored and overtaken else None,
        "stored": stored is not None,
        "changed": stored != draft.sheet,
        "edited": filling.opening().sheet != draft.sheet,
        "owed": filling.army.number in game.queue,
        "last": game.queue == [filling.army.number],
        "peaceful": no_more_battles(game),
    }


def _groups(filling: Filling, draft: Draft, part: Part) -> list[dict[str, Any]]:
    if not isinstance(part, Deployment):
        return [{"hexes": part.listed(draft)}]
    worlds, odds = filling.game.board.worlds, {each.world: each for each in filling.room.takeovers}
    return [
        {"world": worlds.get(code), "odds": odds.get(code), "hexes": hexes, "ranked": True}
        for code, hexes in part.groups(draft).items()
    ]


def _whole(filling: Filling, sheet: Sheet, armies: dict[int, Army]) -> dict[str, Any]:
    hexes = filling.game.board.hexes

    def holder(hex: Hex | None) -> Army | None:
        return armies.get(hex.owner or 0) if hex else None

    moves = [{"move": move, "holder": holder(hexes.get(move.target))} for move in sheet.moves]
    return {
        "sheet": sheet,
        "moves": moves,
        "attacks": [move.target for move in sheet.moves if move.attack],
        "leaves": list(dict.fromkeys(move.origin for move in sheet.moves)),
        "expected": sum(odds.expected for odds in filling.room.takeovers),
    }
