"""Playing the runs, on as many cores as asked."""

import os
import pickle
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from random import Random

from campaign import engine
from campaign.engine import Game, Phase
from campaign.engine.commands import Command
from campaign.engine.dice import SeededDice
from campaign.engine.state.attack import Stage
from campaign.engine.state.factions import Aim
from campaign.engine.steps.ending import Rank, standings
from campaign.processes import end_with_parent

from .readings import Reading, read
from .seasons import SelfPlay, Turnout

# With no last turn, a campaign that is still going this much later counts as unfinished.
MOST_TURNS = 60
USUAL = Turnout()

Seed = int | str


class WorkerEnded(Exception):
    """It was killed, or has printed its own error."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How one player's campaign went."""

    completed: list[Aim]
    rank: Rank
    champion: bool
    territory: list[int]  # hexes as each turn began, then at the end
    readings: list[dict[Aim, Reading]] = field(default_factory=list)  # by appraisal
    points: dict[str, int] = field(default_factory=dict)  # by source, if campaign points decide


@dataclass(frozen=True, slots=True)
class Run:
    finished: bool
    turns: int
    battles: int
    armies: dict[int, Ending]
    games: Counter[int]  # by person


def play(
    frozen: bytes, seed: Seed, number: int, turnout: Turnout = USUAL, measure: bool = False
) -> Run:
    """With `measure`, every objective is read after each appraisal, for a fit."""
    game: Game = pickle.loads(frozen)
    rng, dice = Random(f"{seed} {number} choices"), SeededDice(f"{seed} {number} dice")
    turn, battles = game.turn, game.last_attack - len(game.attacks)
    give_up = max(game.last_turn or 0, turn + MOST_TURNS)
    census = [_census(game)] if game.phase != Phase.SETUP and turn else []
    readings: list[dict[int, dict[Aim, Reading]]] = []

    def perform(command: Command) -> None:
        nonlocal turn
        engine.perform(game, command, dice)
        while turn < game.turn:
            turn = turn + 1 if census else game.turn
            census.append(_census(game))
        while measure and len(readings) < game.appraisal - game.in_appraisal:
            readings.append(read(game))

    club = SelfPlay(game, perform, rng, turnout)
    while game.turn <= give_up and club.play_on():
        pass
    if measure and not readings:
        readings.append(read(game))
    census.append(_census(game))
    ranked = standings(game)
    armies = {
        row.army.number: Ending(
            row.army.completed,
            row.rank,
            row is ranked[0],
            [owners.count(row.army.number) for owners in census],
            [each[row.army.number] for each in readings],
            row.points.parts if row.points else {},
        )
        for row in ranked
    }
    if game.by_nights_now:  # a battle from an appraisal lapses if its players stay at home
        battles += sum(attack.stage is Stage.VOID for attack in game.past_attacks.values())
    fought = [attack for attack in game.past_attacks.values() if attack.stage is Stage.RESOLVED]
    games = Counter(person for attack in fought for person in attack.players)
    finished = game.phase == Phase.ENDED
    return Run(finished, game.turn, game.last_attack - battles, armies, games)


def _census(game: Game) -> list[int | None]:
    return [hex.owner for hex in game.board.hexes.values()]


def play_many(
    game: Game,
    runs: int,
    seed: Seed,
    cores: int | None = None,
    turnout: Turnout = USUAL,
    measure: bool = False,
) -> Iterator[Run]:
    """In order, and the same for a seed on any number of cores. None is all of them."""
    frozen, cores = pickle.dumps(game), min(cores or os.cpu_count() or 1, runs)
    play_one = partial(play, frozen, seed, turnout=turnout, measure=measure)
    # Spawned, since forking a server's threads and database connections is unsafe.
    context, pipes = get_context("spawn"), []
    with ExitStack() as ending:
        for first in range(cores):
            pipe, far_end = context.Pipe(duplex=False)
            pipes.append(ending.enter_context(pipe))
            # A daemon ends when we exit. A process pool would first play every run that is left.
            share = (play_one, range(first, runs, cores), far_end)
            worker = context.Process(target=_play_share, args=share, daemon=True)
            with far_end:
                worker.start()
            ending.callback(worker.join)
            ending.callback(worker.terminate)
        for number in range(runs):
            try:
                yield pipes[number % cores].recv()
            except EOFError:
                raise WorkerEnded("The forecast's process ended before it had finished.") from None


def _play_share(play_one: Callable[[int], Run], numbers: range, pipe: Connection) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer.
    for number in numbers:
        pipe.send(play_one(number))
