"""The parts of the page that change only when play moves on."""

from collections import Counter
from typing import Any

from django.template.loader import render_to_string

from campaign.chronicle import sentences
from campaign.engine import Game, Phase
from campaign.engine.away import is_away
from campaign.engine.state.army import Status
from campaign.engine.steps.ending import standings
from campaign.journal import store
from campaign.models import Entry

from .scene import Scene
from .stage import stage
from .waits import waits

# The week tells each player their own table.
_PAIRING = (
    "battle-arranged",
    "table-given",
    "table-joined",
    "bye-given",
    "no-show",
    "players-swapped",
)


def everything(scene: Scene) -> dict[str, Any]:
    game, campaign = scene.game, scene.viewer.campaign
    return {
        "more": _more_of_the_moment(game),
        "worlds": list(game.board.worlds.values()),
        "armies": render_to_string("play/armies.html", {"armies": _armies(scene)}),  # shown twice
        "stage": stage(scene),
        "waits": waits(scene),
        "latest": sentences.latest(campaign, game, scene.armies.values()),
        "done_to_me": _done_to_me(scene),
    }


def _done_to_me(scene: Scene) -> sentences.Told | None:
    """Since they last acted: a rewind, or what a GM or a deadline did to them."""
    campaign, me = scene.viewer.campaign, scene.viewer.member
    if me and scene.own_army and not campaign.ended:
        for entry in store.imposed_since_acting(campaign, me):
            if entry.rewound_to or _touches(entry, scene.own_army):
                return sentences.tell(campaign, [entry], scene.game, scene.armies.values())[0]
    return None


def _touches(entry: Entry, army: int | None) -> bool:
    """Acting for another army is that army's move, even if it attacks this one."""
    if entry.army_number:
        return entry.army_number == army
    lost = any(hex.get("owner", [None])[0] == army for hex in entry.changes.get("hex", {}).values())
    deed = entry.first_event
    if deed is None:
        return lost
    if deed["kind"] == "joined" or deed["kind"] in _PAIRING:
        return False
    return lost or army in (deed.get("player"), deed.get("attacker"), deed.get("defender"))


def _more_of_the_moment(game: Game) -> str:
    """What a wide header adds to `Campaign.moment`."""
    if game.phase == Phase.ENDED:
        return f"in turn {game.turn}"
    if game.in_appraisal:
        return f"after turn {game.turn}"
    if game.phase != Phase.TURN:
        return ""
    if game.is_last_turn:
        return f"· turn {game.turn}"
    every = game.settings.appraisal_every
    next_appraisal = -(-game.turn // every) * every
    return f"· appraisal after turn {min(next_appraisal, game.last_turn or next_appraisal)}"


def _armies(scene: Scene) -> list[dict[str, Any]]:
    game = scene.game
    held = Counter([hex.owner for hex in game.board.hexes.values()])
    to_move = {row.army_number for row in scene.waiting if row.decision.on_map}
    others = [army for army in game.armies.values() if army.status is not Status.PLAYING]
    ranked = standings(game) if game.settings.by_points and game.phase != Phase.SETUP else []
    points = {row.army.number: row.points for row in ranked}
    # By turns, the list is also where players read the turn order.
    best_first = [row.army for row in ranked] if game.by_nights_now else []
    return [
        {
            "army": scene.labels[army.number],
            "hexes": held[army.number],
            "points": points.get(army.number),
            "to_move": army.number in to_move,
            "out": army.out,
            "away": is_away(game, army),
        }
        for army in best_first or game.order + others
    ]
