"""Whom play is waiting on, as the map page tells it."""

import math
from typing import Any

from campaign.engine import Game, Phase
from campaign.engine.battle.reports import ConfirmDecision, ReportDecision
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.state.army import Status
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.steps.ending import standings
from campaign.journal import asked
from campaign.models import Waiting

from .scene import Scene
from .target import may_pick_target


def what_is_owed(scene: Scene) -> dict[str, Any]:
    """For a viewer with nothing to pick: their own battles, and whose move it is."""
    game = scene.game
    if game.phase == Phase.ENDED:
        ranked = [(scene.labels[row.army.number], row.rank) for row in standings(game)]
        return {"ranked": ranked}
    rows = [_wait(scene, row) for row in scene.waiting]
    mine = [w for w in rows if w["battle"] and (w["mine"] or _left_to_gm(scene, w["row"]))]
    # What takes one tap comes first.
    mine.sort(key=lambda wait: wait["row"].kind == ReportDecision.kind)
    return {
        "my_battles": [] if game.by_nights_now else mine,  # the week has them
        "mover": next((wait for wait in rows if wait["on_map"]), None),
        "wiped_out": _wiped_out(game, scene.own_army),
        "unmanned": [
            attack.number
            for attack in game.attacks.values()
            if attack.stage is Stage.DECLARED
            and all(scene.armies[side].autopilot for side in attack.sides)
        ],
    }


def _left_to_gm(scene: Scene, row: Waiting) -> bool:
    """A report against an army that nobody plays gets no answer unless the GM gives it."""
    return row.kind == ConfirmDecision.kind and scene.is_left_to_gm(row)


def _wiped_out(game: Game, number: int | None) -> bool:
    if number is None or not game.turn:
        return False
    army = game.armies[number]
    return army.status is Status.PLAYING and not army.to_deploy and not game.hexes_of(number)


def waits(scene: Scene) -> list[dict[str, Any]]:
    """One line for each thing being decided. Of a battle's two rows, the viewer's own is shown."""
    # Order sheets have their own list in the panel.
    shown = [row for row in scene.waiting if row.kind != SheetDecision.kind]
    groups = Waiting.grouped(sorted(shown, key=lambda row: row.attack or 0))
    lines = [_wait(scene, max(rows, key=scene.is_mine)) for rows in groups]
    if scene.game.by_nights_now:
        lines.sort(key=lambda line: (line["battle"] and line["battle"].table) or math.inf)
    return lines


def _wait(scene: Scene, row: Waiting) -> dict[str, Any]:
    attack = scene.game.attacks.get(row.attack or 0)
    names = asked.named(scene.viewer.campaign, scene.players_asked(row))
    return {
        "row": row,
        "who": scene.label_with(row.army_number, names) if row.army_number else "The GM",
        "label": scene.game.terms.reword(row.decision.label),
        "on_map": row.decision.on_map,
        "mine": scene.is_mine(row),
        "battle": attack,
        "target_row": attack and _target_row(scene, attack),
        "sides": scene.sides(attack) if attack else [],
    }


def _target_row(scene: Scene, attack: Attack) -> Waiting | None:
    """For a GM, who changes the target for an attacker with no account."""
    rows = [row for row in scene.waiting if row.attack == attack.number]
    row = next((row for row in rows if row.army_number == attack.attacker), None)
    if row and scene.is_left_to_gm(row) and may_pick_target(scene.game, attack, attack.attacker):
        return row
    return None
