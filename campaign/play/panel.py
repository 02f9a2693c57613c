"""The part of the page that a tap can change: the move being made, and the hex looked at."""

import json
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaign.engine import MapDecision, Refused
from campaign.engine.battle.claims import ClaimDecision
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.steps.turn_order import PositionDecision
from campaign.models import Army, Waiting

from .hex_details import details
from .objectives import aims, own_points
from .panel_request import Asked
from .preview import preview
from .scene import Scene
from .selection import Selection
from .stage import appraisal_steps
from .target import TargetDecision, decision_of
from .waits import what_is_owed
from .week import week


def panel(scene: Scene, asked: Asked, refusal: Refused | None) -> dict[str, Any]:
    hexes = scene.game.board.hexes
    row = _target_to_change(scene, asked) or _decision_to_show(scene, asked)
    looked_at = hexes.get(asked.tap or asked.hex)
    marks: dict[str, list[str]] = {"lit": [], "picked": [], "line": [], "inspected": []}
    context: dict[str, Any] = {"refusal": refusal, "loans": bool(scene.game.loans)}
    if row:
        selection = _selection(scene, row, asked)
        context |= _move(scene, row, selection, marks)
        context["refusal"] = refusal or selection.refusal
        context["suggested"] = asked.suggest
        context["only_picking"] = asked.tap and asked.waiting == row.number
        if asked.tap in asked.picked or (looked_at in selection.picked and asked.tap):
            looked_at = None
    else:
        context |= what_is_owed(scene)
    if looked_at:
        marks["inspected"] = [looked_at.id]
        context["details"] = details(scene, looked_at)
        for attack in scene.game.attacks.values():
            if attack.hex == looked_at.id and not marks["line"]:
                marks["line"] = _line(attack)
    if my_week := week(scene):
        context |= {"week": my_week, "leads": not row and my_week.is_open}
        marks["staked"] = my_week.hexes
        if my_week.to_play and not row and not marks["line"]:
            marks["line"] = _line(my_week.to_play[0])
    army = row.army_number if row else scene.own_army
    if army and not scene.armies[army].out:
        context |= {"army": scene.armies[army], "aims": aims(scene.game, scene.game.armies[army])}
        context |= own_points(scene.game, army)
        context["for_another"] = army != scene.own_army
    return context | {"marks": json.dumps(marks), "steps": appraisal_steps(scene.game)}


def _target_to_change(scene: Scene, asked: Asked) -> Waiting | None:
    row = next((row for row in scene.waiting if row.number == asked.waiting), None)
    if row is None or not isinstance(decision_of(scene.game, row), TargetDecision):
        return None
    battle = scene.game.attacks[row.attack or 0]
    return row if scene.viewer.commits(battle, row.army_number) else None


def _decision_to_show(scene: Scene, asked: Asked) -> Waiting | None:
    """The one asked for; or their own; or, for a GM, one that has nobody else to make it."""
    on_map = [row for row in scene.waiting if row.decision.on_map]
    rows = [row for row in on_map if scene.viewer.acts_for(row.army_number) or scene.is_mine(row)]
    # A claim first: it may change what can be attacked, and a battle waits on it.
    rows.sort(key=lambda row: row.kind != ClaimDecision.kind)
    preferred = (
        [row for row in rows if row.number == asked.waiting]
        or [row for row in rows if row.army_number == asked.army_number != scene.own_army]
        or [row for row in rows if scene.is_mine(row)]
        or [row for row in rows if scene.is_left_to_gm(row)]
    )
    return preferred[0] if preferred else None


def _selection(scene: Scene, row: Waiting, asked: Asked) -> Selection:
    decision = decision_of(scene.game, row)
    assert isinstance(decision, MapDecision)
    selection = Selection(scene.game, decision)
    # Picks made for a decision that has since gone are not meant for this one.
    if row.kind == PositionDecision.kind or row.number != asked.waiting:
        return selection
    if asked.suggest:
        selection.picked = decision.suggest_hexes(scene.game)
        return selection
    selection.restore(asked.picked)
    if asked.tap in scene.game.board.hexes:
        selection.tap(scene.game.board.hexes[asked.tap])
    return selection


def _move(
    scene: Scene, row: Waiting, selection: Selection, marks: dict[str, list[str]]
) -> dict[str, Any]:
    game, decision, picked = scene.game, selection.decision, selection.picked
    legal = selection.legal()
    lit = selection.lit(legal)
    marks["lit"] = [hex.id for hex in lit]
    marks["picked"] = [hex.id for hex in picked]
    asking = decision.prompt(game, picked, legal)
    marks["line"] = [hex.id for hex in asking.line]
    context: dict[str, Any] = {
        "move": row,
        "optional": isinstance(decision, TargetDecision),
        "prompt": asking,
        "rule": asking.rule or decision.rule,
        "picked": marks["picked"],
        "options": options(scene.armies, [hex for hex in lit if hex not in picked]),
        "positions": asking.positions,
        "rolls": asking.rolls,
    }
    if attack := decision.preview(game, picked):
        marks["line"] = _line(attack)
        context["preview"] = preview(scene, attack)
    return context


def _line(attack: Attack) -> list[str]:
    return [attack.origin, attack.hex] if attack.origin else attack.line


def options(armies: dict[int, Army], hexes: list[Hex]) -> SafeString:
    """The lit hexes as a list. Built here because there can be thousands."""
    holders = {number: f", {escape(row.name)}" for number, row in armies.items()}
    return mark_safe(
        "".join(
            f'<option value="{(id := escape(hex.id))}">{id}: {escape(hex.tile.name)}, {hex.points}'
            f"{holders.get(hex.owner or 0, '')}</option>"
            for hex in hexes
        )
    )
