"""One step of a melee. `both[a, b]` is the chance that the sides are in the states a and b."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rulesets.core.allocation import States, Target, Volley
from rulesets.core.chance import Chances
from rulesets.core.dazing import Dazable
from rulesets.core.moves import FAINT, Moves, growing, singly, span
from rulesets.core.work import Work


@dataclass(eq=False)
class Strike:
    """A side's attacks, with a volley for each model. Casualties remove the first volleys.

    With `dazed` true only a dazed model strikes, and with `dazed` false only the others do.
    """

    side: int
    models: Sequence[Volley]
    by_mounts: bool = False
    dazed: bool | None = None

    def strengths(self, unit: Target) -> States:
        """For each of the unit's states, the index in `moves` of what these attacks do."""
        alive: States = unit.models - np.array(unit.slain)
        if self.by_mounts:
            alive = alive - (unit.mount_lost == unit.mount_wounds)
        if self.dazed is not None:
            assert isinstance(unit, Dazable)
            alive = alive * unit.dazed if self.dazed else alive - unit.dazed
        return np.clip(alive, 0, len(self.models))

    def moves(self, enemy: Target, work: Work) -> list[Moves]:
        return list((singly if self.dazed else growing)(enemy, self.models, work))


def only(models: Sequence[Volley], striking: Sequence[Volley]) -> list[Volley]:
    """The models' volleys, with a harmless one in place of each that is not `striking`."""
    idle = replace(models[0], attack=None, on_foot=None)
    return [volley if volley in striking else idle for volley in models]


class _Blows:
    """The harm that one side does, for each strength (number of models left) that it may have."""

    def __init__(self, unit: Target, enemy: Target, strikes: list[Strike], work: Work) -> None:
        self.enemy, self.work = enemy, work
        left = [strike.strengths(unit) for strike in strikes]
        strengths, index = np.unique(np.transpose(left), axis=0, return_inverse=True)
        self.strength_of = index.ravel()
        by_models = [strike.moves(enemy, work) for strike in strikes]
        self.moves = [
            [each[models] for each, models in zip(by_models, strength, strict=True)]
            for strength in strengths
        ]

    def groups(self, both: Chances) -> Iterator[tuple[int, slice, slice]]:
        """Each strength that this side may now have, with the rows and columns of `both` for it."""
        rows = span(both)
        self.work.add(15, both.size // 3 + both[rows].size // 2)
        if rows.stop == 0:
            return
        strengths = self.strength_of[rows]
        starts = np.flatnonzero(np.diff(strengths, prepend=-1))
        held = np.logical_or.reduceat(both[rows] != 0, starts)
        firsts, lasts = held.argmax(axis=1), both.shape[1] - held[:, ::-1].argmax(axis=1)
        edges = [*(starts + rows.start).tolist(), rows.stop]
        for run in np.flatnonzero(held.any(axis=1)).tolist():
            columns = slice(int(firsts[run]), int(lasts[run]))
            yield strengths[starts[run]], slice(edges[run], edges[run + 1]), columns

    def strike(self, strength: int, chances: Chances, start: int) -> Chances:
        for moves in self.moves[strength]:
            chances = moves.after(chances, start, self.work)
        chances[chances < FAINT] = 0.0
        return chances

    @cached_property
    def on_a_model(self) -> Chances:
        """`[a, s, b]` is the chance that blows at strength s take the enemy from state a to b.

        Only the states of the enemy's first model are given as a, since the others repeat them.
        """
        each = self.enemy.each
        moved = [self.strike(strength, np.eye(each), 0) for strength in range(len(self.moves))]
        table = np.zeros((each, len(moved), max(span(one.T).stop for one in moved)))
        for strength, one in enumerate(moved):
            table[:, strength, : one.shape[1]] = one[:, : table.shape[2]]
        return table


class Exchange:
    """Strikes made at the same time."""

    def __init__(self, units: Sequence[Target], strikes: list[Strike], work: Work) -> None:
        self.units, self.strikes, self.work = units, strikes, work

    @cached_property
    def blows(self) -> dict[int, _Blows]:
        return {
            side: _Blows(self.units[side], self.units[1 - side], own, self.work)
            for side in (0, 1)
            if (own := [strike for strike in self.strikes if strike.side == side])
        }

    def resolve(self, both: Chances) -> Chances:
        if len(self.blows) == 2:
            return self._together(both)
        [(side, blows)] = self.blows.items()
        own_rows = both.T if side else both
        for strength, rows, columns in blows.groups(own_rows):
            struck = blows.strike(strength, own_rows[rows, columns], columns.start)
            own_rows[rows, columns.start : columns.start + struck.shape[1]] = struck
        return both

    def _together(self, both: Chances) -> Chances:
        """Both sides strike at once, each at the strength that it had before either's blows."""
        unit, first = self.units[0], self.blows[0]
        assert unit.leader_wounds == unit.wounds, "every model is taken to be like the first"
        after = np.zeros(both.shape)
        for strength, rows, columns in first.groups(both):
            start = rows.start - rows.start % unit.each
            taken = self._taken(both[rows, columns], rows.start - start, columns)
            last = unit.size - 1 - start
            if len(taken) > last:
                taken[last] = taken[last:].sum(axis=0)
            held = span(taken[: last + 1] > FAINT / 10)
            struck = first.strike(strength, taken[held], columns.start)
            reached = slice(columns.start, columns.start + struck.shape[1])
            after[start + held.start : start + held.stop, reached] += struck
        return after

    def _taken(self, chances: Chances, first: int, columns: slice) -> Chances:
        """The first side's chances after the second side's blows. `chances` starts at `first`.

        The rows run on past a wipe-out, as if the unit had more models, and the caller sums those.
        """
        each, second = self.units[0].each, self.blows[1]
        strengths, reach = second.strength_of[columns], second.on_a_model.shape[2]
        taken = np.zeros((len(strengths), first + len(chances) + reach))
        for state, row in enumerate(chances, first):
            model = state - state % each
            moved = second.on_a_model[state % each, strengths] * row[:, None]
            taken[:, model : model + reach] += moved
            self.work.add(5, moved.size)
        return taken.T
