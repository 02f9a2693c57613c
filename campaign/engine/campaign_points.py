"""Campaign points (rule 9.5). They are never stored, so they follow every correction."""

from collections import Counter
from dataclasses import dataclass

from campaign.engine.state.army import Army
from campaign.engine.state.attack import STANDING, AttackKind, Played
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.settings import Settings
from campaign.engine.state.tiles import TileKind

PARTS = ("hexes", "games", "wins", "objectives")


@dataclass(frozen=True, slots=True)
class Earned:
    count: int
    each: int

    @property
    def points(self) -> int:
        return self.count * self.each


@dataclass(frozen=True, slots=True)
class Points:
    """One army's campaign points, by where they come from."""

    hexes: dict[TileKind, Earned]  # the kinds that it holds, but for hexes under a storm (8.2)
    games: Earned
    byes: Earned
    wins: Earned
    objectives: dict[Aim, int]  # those complete

    @property
    def parts(self) -> dict[str, int]:
        """The points from each of `PARTS`."""
        return {
            "hexes": sum(each.points for each in self.hexes.values()),
            "games": self.games.points + self.byes.points,
            "wins": self.wins.points,
            "objectives": sum(self.objectives.values()),
        }

    @property
    def total(self) -> int:
        return sum(self.parts.values())


def for_hex(kind: TileKind, settings: Settings) -> int:
    return settings.points_per_hex + kind.campaign_points


def for_objective(aim: Aim, settings: Settings) -> int:
    return settings.points_for_primary if aim is Aim.PRIMARY else settings.points_for_secondary


def of_armies(game: Game) -> dict[int, Points]:
    games, wins = _games_and_wins(game)
    byes = Counter(bye.army for bye in game.byes if _is_over(game, bye.turn))
    settings = game.settings
    return {
        number: Points(
            _hexes(game, army),
            Earned(games[number], settings.points_per_game),
            Earned(byes[number], settings.points_per_game),
            Earned(wins[number], settings.points_per_win),
            {aim: for_objective(aim, settings) for aim in Aim if aim in army.completed},
        )
        for number, army in game.armies.items()
    }


def _is_over(game: Game, turn: int) -> bool:
    """Until then, a late arrival can still turn a bye into a game."""
    return turn < game.turn or game.phase != Phase.TURN


def _hexes(game: Game, army: Army) -> dict[TileKind, Earned]:
    held = Counter(hex.tile.slug for hex in game.hexes_of(army.number) if not hex.storm)
    return {
        kind: Earned(held[slug], for_hex(kind, game.settings))
        for slug, kind in game.board.tiles.items()
        if held[slug]
    }


def _games_and_wins(game: Game) -> tuple[Counter[int], Counter[int]]:
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for battle in _played(game):
        if battle.kind == AttackKind.FRIENDLY:
            continue
        sides = [(battle.attacker, battle.level > 0)]
        sides += [] if battle.stand_in else [(battle.defender, battle.level < 0)]
        for army, won in sides:
            games[army] += won or not battle.forfeit
            wins[army] += won
    return games, wins


def _played(game: Game) -> list[Played]:
    """A battle that is at hand may have been amended since the others were loaded."""
    at_hand = game.past_attacks | game.attacks
    return [each for each in game.played if each.number not in at_hand] + [
        Played(a.number, a.kind, *a.sides, a.stand_in, a.result.grade.level, a.result.forfeit)
        for a in at_hand.values()
        if a.stage in STANDING and a.result
    ]
