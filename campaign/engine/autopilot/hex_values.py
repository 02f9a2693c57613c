"""What each hex is worth to an army: objectives and campaign points, then useful tiles."""

from random import Random

from campaign.engine import campaign_points
from campaign.engine.conditions.base import Goal
from campaign.engine.conditions.objectives import is_open, open_stages
from campaign.engine.ground.territory import claimable
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game
from campaign.engine.state.tiles import TileKind

ARTIFACT_WORTH = 1.5
GOAL_WORTH = 20.0
RICHEST_HEX = 20.0  # the worth of the kind of hex that gives the most campaign points
LATER_STAGE = 0.4  # of that, for a stage that is not open yet
NEXT_DOOR = 0.25  # of an unoccupied neighbour's worth
CLOSE_CALLS = 4  # how many of the best hexes a varied choice is made among

Worths = dict[Hex, float]


def _tile_worth(kind: TileKind, takeovers: bool, moves: bool) -> float:
    return (
        1.0
        + 2.25 * (kind.takeover_bonus and takeovers)
        + 2.5 * (kind.spaceport_move and moves)
        + 1.0 * kind.depth
        + 0.75 * kind.supply
        + 0.5 * kind.barrage
        + 0.25 * kind.lead_bonus
        + 0.25 * bool(kind.choice)
    )


def _bare_worths(game: Game) -> tuple[Worths, dict[Aim, float]]:
    """What each hex is worth for its tile alone, and what each objective is worth."""
    settings, board = game.settings, game.board
    steps = settings.use_takeovers, settings.use_moves
    by_tile = {slug: _tile_worth(kind, *steps) for slug, kind in board.tiles.items()}
    of_aim = dict.fromkeys(Aim, GOAL_WORTH)
    if settings.by_points:
        points = {
            slug: campaign_points.for_hex(kind, settings)
            for slug, kind in board.tiles.items()
            if not kind.impassable
        }
        a_point = RICHEST_HEX / max(1, *points.values())
        for slug, given in points.items():
            by_tile[slug] += a_point * given
        of_aim = {aim: a_point * campaign_points.for_objective(aim, settings) for aim in Aim}
    return {hex: by_tile[hex.tile.slug] for hex in board.hexes.values()}, of_aim


def _wants(game: Game, army: Army) -> tuple[Worths, list[tuple[Goal, float]]]:
    """The bare worths, and the goals that the army still needs hexes for, with what each adds."""
    bare, of_aim = game.board.remembered("worths", game.settings, lambda: _bare_worths(game))
    wanted = []
    for aim, objective in army.faction.objectives.items():
        now, done = open_stages(army, aim), army.stages.get(aim, ())
        for condition in objective.conditions if is_open(army, aim) else ():
            if condition.needs_hexes and condition.stage not in done:
                urgency = 1 if condition.stage in now else LATER_STAGE
                for goal in condition.goals(game.board):
                    wanted.append((goal, of_aim[aim] / goal.need**0.5 * urgency))
    return bare, wanted


def worths(game: Game, army: Army) -> Worths:
    """A hex that counts towards an open objective is worth more, the fewer that it needs."""
    number, stages = army.number, {aim: list(done) for aim, done in army.stages.items()}
    given = game.settings, army.faction, army.completed + army.failed, stages
    bare, wanted = game.board.remembered(("wants", number), given, lambda: _wants(game, army))
    worth = bare.copy()
    for hex in bare:
        if hex.artifact:
            worth[hex] += ARTIFACT_WORTH
    for goal, each in wanted:
        held = [hex for hex in goal.hexes if hex.owner == number]
        for hex in held if len(held) >= goal.need else goal.hexes:
            worth[hex] += each
    return worth


class Prospects(Worths):
    """Each hex's worth, and something for the best hex that it would bring within a claim."""

    def __init__(self, worth: Worths) -> None:
        self.worth = worth

    def __missing__(self, hex: Hex) -> float:
        worth, beyond = self.worth, 0.0
        for near in hex.neighbours:
            if near.owner is None and worth[near] > beyond:
                beyond = worth[near]
        prospect = self[hex] = worth[hex] + NEXT_DOOR * beyond
        return prospect


def best_hex(hexes: list[Hex], worth: Worths, rng: Random | None) -> Hex:
    if rng is None:
        return max(hexes, key=worth.__getitem__)
    # Cut like a deck of cards, so that ties do not always fall on the same world.
    cut = rng.randrange(len(hexes))
    close = sorted(hexes[cut:] + hexes[:cut], key=worth.__getitem__)[-CLOSE_CALLS:]
    return max(close, key=lambda hex: worth[hex] * (1 + rng.random() / 2))


def best_claims(game: Game, army: Army, claims: dict[str, int]) -> list[Hex]:
    """Up to so many claims on each world, each building on the last."""
    prospects = Prospects(worths(game, army))
    picked: list[Hex] = []
    for world, count in claims.items():
        here: list[Hex] = []
        while len(here) < count and (legal := claimable(game, army.number, world, here)):
            here.append(max(legal, key=prospects.__getitem__))
        picked += here
    return picked
