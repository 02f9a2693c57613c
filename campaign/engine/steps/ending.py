"""Ending the campaign, and ranking the armies (9.2, 9.3, 9.5)."""

from dataclasses import dataclass
from enum import IntEnum

from campaign.engine import campaign_points
from campaign.engine.battle import loans
from campaign.engine.battle.lifecycle import void
from campaign.engine.battle.outcomes import resolve
from campaign.engine.campaign_points import Points
from campaign.engine.commands import GmCommand
from campaign.engine.conditions.objectives import share
from campaign.engine.dice import Dice
from campaign.engine.events import Ended
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army, Status
from campaign.engine.state.attack import UNDECIDED
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Phase

from . import deployment


class Rank(IntEnum):
    LOSER = 0
    NOT_A_LOSER = 1
    WINNER = 2
    OVERALL_WINNER = 3

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True, slots=True)
class Standing:
    army: Army
    rank: Rank
    progress: float  # the mean of both objectives, from 0 to 1
    hexes: int
    points: Points | None = None  # only where they decide the campaign

    @property
    def merit(self) -> tuple[float, ...]:
        """What the standings compare, the weightiest first."""
        playing = self.army.status is Status.PLAYING
        if self.points:
            return playing, self.points.total, self.points.wins.count, self.hexes
        return playing, self.rank, self.progress, self.hexes


def rank(game: Game, army: Army) -> Rank:
    if army.status is not Status.PLAYING:
        return Rank.LOSER
    last_left = game.phase == Phase.ENDED and len(game.order) == 1
    primary = Aim.PRIMARY in army.completed or last_left
    return Rank(2 * primary + (Aim.SECONDARY in army.completed))


def standings(game: Game) -> list[Standing]:
    """Best first, so at the end the first is the champion. Turn order breaks a full tie."""
    armies = game.order + deployment.joiners(game) + [p for p in game.armies.values() if p.out]
    points = campaign_points.of_armies(game) if game.settings.by_points else {}
    rows = [
        Standing(
            army,
            rank(game, army),
            sum(share(game, army, aim) for aim in Aim) / len(Aim),
            len(game.hexes_of(army.number)),
            points.get(army.number),
        )
        for army in armies
    ]
    return sorted(rows, key=lambda row: row.merit, reverse=True)


def one_is_left(game: Game) -> bool:
    """A late joiner counts while there is a turn to come and room to deploy before it."""
    playing = 0
    for army in game.armies.values():
        playing += army.status is Status.PLAYING
        if playing == 2:
            return False
    can_join = deployment.joiner_fits(game) and not game.is_last_turn
    return not can_join or playing + len(deployment.joiners(game)) < 2


def why_it_ends(game: Game) -> str | None:
    """At the end of an appraisal."""
    settings = game.settings
    if not settings.by_points:
        both = any(len(army.completed) == len(Aim) for army in game.order)
        if both and game.turn >= settings.earliest_end:
            return "won"
    elif settings.points_to_win:
        points = campaign_points.of_armies(game)
        if any(points[army.number].total >= settings.points_to_win for army in game.order):
            return "points"
    return "last-turn" if game.is_last_turn else None


def end(game: Game, why: str, dice: Dice) -> None:
    for attack in list(game.attacks.values()):
        if attack.stage in UNDECIDED:
            void(game, attack)
        else:
            resolve(game, attack, dice)
    loans.end_all(game)
    game.challenges = []
    game.start_step(Phase.ENDED, [])
    champion = standings(game)[0]
    event: Ended = {"kind": "ended", "why": why, "player": champion.army.number}
    if champion.points:
        event["points"] = champion.points.total
    game.emit(event)


def check_under_way(game: Game) -> None:
    if game.phase in (Phase.SETUP, Phase.ENDED):
        raise Refused("not-under-way", "The campaign is not under way.", "9.2")


@dataclass
class CallLastTurn(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        check_under_way(game)
        if game.is_last_turn:
            raise Refused("no-change", "This is already the last turn.", "9.2")
        between_turns = game.phase != Phase.TURN and not game.in_appraisal
        game.final_turn = game.turn + between_turns
        game.emit({"kind": "last-turn-called", "turn": game.final_turn})


@dataclass
class Stop(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        check_under_way(game)
        end(game, "stopped", dice)
