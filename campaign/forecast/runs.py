"""Playing the runs, on as many cores as asked."""

import pickle
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from random import Random

from campaign import engine
from campaign.engine import Game, Phase
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.dice import SeededDice
from campaign.engine.ending import Rank, standings
from campaign.engine.factions import Aim

# With no last turn, a campaign that is still going this much later counts as unfinished.
MOST_TURNS = 60


@dataclass(frozen=True, slots=True)
class Ending:
    """How one player's campaign went."""

    completed: list[Aim]
    rank: Rank
    champion: bool
    territory: list[int]  # hexes as each turn began, then at the end


@dataclass(frozen=True, slots=True)
class Run:
    finished: bool
    turns: int
    battles: int
    players: dict[int, Ending]
    seen: frozenset[str]  # the kinds of command and event


def play(frozen: bytes, seed: int, number: int) -> Run:
    game: Game = pickle.loads(frozen)
    rng, dice = Random(f"{seed} {number} choices"), SeededDice(f"{seed} {number} dice")
    turn, battles = game.turn, game.last_attack - len(game.attacks)
    give_up = max(game.last_turn or 0, turn + MOST_TURNS)
    census = [_census(game)] if game.phase is not Phase.SETUP and turn else []
    seen: set[str] = set()
    while (decisions := engine.pending(game)) and game.turn <= give_up:
        command = self_play(game, decisions[0], rng)
        seen.add(type(command).__name__)
        seen.update([event["kind"] for event in engine.perform(game, command, dice)])
        while turn < game.turn:
            turn = turn + 1 if census else game.turn
            census.append(_census(game))
    census.append(_census(game))
    ranked = standings(game)
    players = {
        row.player.number: Ending(
            row.player.completed,
            row.rank,
            row is ranked[0],
            [owners.count(row.player.number) for owners in census],
        )
        for row in ranked
    }
    return Run(not decisions, game.turn, game.last_attack - battles, players, frozenset(seen))


def _census(game: Game) -> list[int | None]:
    return [hex.owner for hex in game.board.hexes.values()]


def play_many(game: Game, runs: int, seed: int, cores: int | None = None) -> Iterator[Run]:
    """In order, and the same for a seed on any number of cores. None is all of them."""
    one = partial(play, pickle.dumps(game), seed)
    # Spawned, since forking a server's threads and database connections is unsafe.
    pool = ProcessPoolExecutor(cores, mp_context=get_context("spawn"))
    try:
        yield from pool.map(one, range(runs), chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)
