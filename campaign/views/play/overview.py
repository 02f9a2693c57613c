"""The parts of the page that change only when play moves on."""

from collections import Counter
from typing import Any

from django.template.loader import render_to_string

from campaign import sentences
from campaign.engine import Game, Owed, Phase
from campaign.engine.attack import Stage
from campaign.engine.away import is_away
from campaign.engine.ending import standings
from campaign.engine.game import Player, Status
from campaign.engine.takeovers import NEEDED
from campaign.maps.svg import draw
from campaign.models import Waiting

from .scene import Scene

APPRAISAL_STEPS = {
    Phase.ORDER: "Order",
    Phase.COUNTERS: "Counters",
    Phase.TAKEOVERS: "Takeovers",
    Phase.MOVES: "Moves",
    Phase.FAILSTATES: "Resolution",
}


def everything(scene: Scene) -> dict[str, Any]:
    game, campaign = scene.game, scene.viewer.campaign
    drawing = draw(
        game.board,
        scene.seats.values(),
        title=f"The map of {campaign.name}",
        confirmed_at=game.settings.confirmed_at,
        contested=game.locked,
    )
    return {
        "drawing": drawing,
        "turn": _turn(game),
        "worlds": list(game.board.worlds.values()),
        "armies": render_to_string("play/armies.html", {"armies": _armies(scene)}),  # shown twice
        "stage": _stage(scene),
        "waits": _waits(scene),
        "latest": sentences.latest(campaign, game, scene.seats.values()),
    }


def _turn(game: Game) -> tuple[str, str]:
    """Where the campaign has got to: in short, and what a wide header adds."""
    if game.phase is Phase.SETUP:
        return "Not started", ""
    if game.phase is Phase.ENDED:
        return "Ended", f"in turn {game.turn}"
    if game.in_appraisal:
        return "Appraisal", f"after turn {game.turn}"
    if game.phase is not Phase.TURN:
        return "Deployment", ""
    if game.is_last_turn:
        return f"Turn {game.turn}", "· the last"
    every = game.settings.appraisal_every
    next_appraisal = -(-game.turn // every) * every
    return (
        f"Turn {game.turn}",
        f"· appraisal after turn {min(next_appraisal, game.last_turn or next_appraisal)}",
    )


def appraisal_steps(game: Game) -> list[tuple[str, bool, bool]]:
    """Each step's name, whether it is done, and whether play is in it."""
    if not game.in_appraisal:
        return []
    now = list(APPRAISAL_STEPS).index(game.phase)
    return [(name, n < now, n == now) for n, name in enumerate(APPRAISAL_STEPS.values())]


def what_is_owed(scene: Scene) -> dict[str, Any]:
    """For a viewer with nothing to pick: their own battles, and whose move it is."""
    game = scene.game
    if game.phase is Phase.ENDED:
        ranked = [(scene.armies[row.player.number], row.rank.label) for row in standings(game)]
        return {"ranked": ranked}
    rows = [_wait(scene, row) for row in scene.waiting]
    mine = [wait for wait in rows if wait["mine"] and wait["battle"]]
    mine.sort(key=lambda wait: wait["row"].kind == Owed.REPORT)  # what takes one tap comes first
    return {
        "my_battles": mine,
        "mover": next((wait for wait in rows if wait["on_map"]), None),
        "wiped_out": _wiped_out(game, scene.own_seat),
        "unmanned": [
            attack.number
            for attack in game.attacks.values()
            if attack.stage is Stage.DECLARED
            and all(scene.seats[side].autopilot for side in attack.sides)
        ],
    }


def _wiped_out(game: Game, seat: int | None) -> bool:
    if seat is None or not game.turn:
        return False
    player = game.players[seat]
    return player.status is Status.PLAYING and not player.to_deploy and not game.hexes_of(seat)


def takeover_rolls(game: Game, player: Player) -> list[dict[str, Any]]:
    return [
        {
            "code": roll.world,
            "world": game.board.worlds[roll.world].name,
            "dice": [(die, die + roll.bonus >= NEEDED) for die in roll.dice],
            "needed": max(1, NEEDED - roll.bonus),
            "claims": roll.claims,
        }
        for roll in sorted(player.takeovers, key=lambda roll: not roll.claims)
    ]


def _armies(scene: Scene) -> list[dict[str, Any]]:
    game = scene.game
    held = Counter([hex.owner for hex in game.board.hexes.values()])
    to_move = {row.seat for row in scene.waiting if row.decision.kind.on_map}
    others = [player for player in game.players.values() if player.status is not Status.PLAYING]
    return [
        {
            "army": scene.armies[player.number],
            "hexes": held[player.number],
            "to_move": player.number in to_move,
            "out": player.out,
            "away": is_away(game, player),
        }
        for player in game.order + others
    ]


def _stage(scene: Scene) -> dict[str, Any]:
    """The dice of the step that play is in, and who has yet to act."""
    game = scene.game
    stage: dict[str, Any] = {"queue": [scene.armies[number] for number in game.queue]}
    if game.phase is Phase.ORDER:
        picked = [player for player in game.order if player.number not in game.queue]
        stage["order"] = [
            {
                "army": scene.armies[player.number],
                "die": player.order_dice[0],
                "rating": player.faction.rating,
                "total": player.order_dice[0] + player.faction.rating,
                "roll_offs": player.order_dice[1:],
                "position": player.position,
            }
            for player in picked + [game.players[number] for number in game.queue]
            if player.order_dice
        ]
    elif game.phase is Phase.TAKEOVERS and game.queue:
        stage["rolls"] = takeover_rolls(game, game.players[game.queue[0]])
    return stage


def _waits(scene: Scene) -> list[dict[str, Any]]:
    """A row for each decision, but one for a battle that both sides owe."""
    waits: dict[int | None, dict[str, Any]] = {}
    for row in sorted(scene.waiting, key=lambda row: row.attack or 0):
        wait = _wait(scene, row)
        if wait["mine"] or row.attack not in waits:
            waits[row.attack] = wait
    return list(waits.values())


def _wait(scene: Scene, row: Waiting) -> dict[str, Any]:
    kind = row.decision.kind
    attack = scene.game.attacks.get(row.attack or 0)
    return {
        "row": row,
        "who": scene.armies.get(row.seat or 0, "The GM"),
        "label": kind.label,
        "on_map": kind.on_map,
        "mine": row.seat == scene.own_seat if row.seat else scene.viewer.is_gm,
        "battle": attack,
        "sides": [scene.armies[side] for side in attack.sides] if attack else [],
    }
