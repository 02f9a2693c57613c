"""Matrices of the chance that attacks take a unit from one state (row) to another (column).

A large unit's matrix is too big to keep for every number of models that may attack it. But
damage only accumulates, and lands on each ordinary model alike, so the same block of columns
repeats down the diagonal. Only the last columns are kept: one such block, and the leader's columns.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulesets.core.allocation import Target, Volley
from rulesets.core.chance import Chances, successes
from rulesets.core.work import Work

# A fight drops chances below this, which would only widen every later product.
FAINT = 1e-15
# Up to this many states, it is quicker to keep the whole matrix.
KEPT_WHOLE = 128
_NARROWEST_BLOCK = 8
_ROWS_AT_ONCE = 64


def span(chances: NDArray[Any]) -> slice:
    """The slice from the first to the last row that holds anything but 0."""
    found = np.flatnonzero(chances.any(axis=1))
    return slice(int(found[0]), int(found[-1]) + 1) if len(found) else slice(0, 0)


def _layout(unit: Target) -> tuple[int, int]:
    """The width of the block that repeats, and the state at which the repeating stops."""
    if unit.size <= KEPT_WHOLE:
        return 0, 0
    ordinary = (unit.models - 1) * unit.each
    return min(-(-_NARROWEST_BLOCK // unit.each) * unit.each, ordinary), ordinary


class Moves:
    """A matrix of moves between states, stored as its repeating block and its last columns."""

    def __init__(self, unit: Target, columns: Chances) -> None:
        self.size = unit.size
        self.width, self.end = _layout(unit)
        block, tail = columns[:, : self.width], columns[:, self.width :]
        self.block_rows, self.tail_rows = span(block), span(tail)
        self.is_whole = unit.size <= KEPT_WHOLE
        if self.is_whole:
            self.tail_rows = slice(0, unit.size)
        self.block, self.tail = block[self.block_rows].copy(), tail[self.tail_rows].copy()
        # No attack moves a unit further than this.
        self.reach = max(
            self.end - self.block_rows.start if self.block.size else 0,
            self.size - self.tail_rows.start,
        )

    def after(self, before: Chances, start: int, work: Work) -> Chances:
        """Each row of `before` times the matrix.

        The columns of both begin at the state `start`, and stop where the rest would be 0.
        """
        rows, stop = len(before), start + before.shape[1]
        if self.is_whole:
            work.add(8, rows * self.size, before.size * self.size)
            return before @ self.tail[start:stop, start:]
        parts, products, end = [], 0, start
        width, reads = self.width, self.block_rows
        nearest = max((reads.start - stop) // width + 1, 0) if width else 0
        furthest = (reads.stop - start - 1) // width if self.block.size else -1
        if (blocks := furthest - nearest + 1) > 0:
            read = _cut(before, start, reads.start - furthest * width, reads.stop - nearest * width)
            row, entry = read.strides
            shape, strides = (blocks, rows, len(self.block)), (width * entry, row, entry)
            moved = np.ndarray(shape, float, read, 0, strides) @ self.block
            end = self.end - nearest * width
            parts.append((end - blocks * width, moved.swapaxes(0, 1).reshape(rows, blocks * width)))
            products += rows * blocks * self.block.size
        if stop > self.tail_rows.start:
            read = _cut(before, start, self.tail_rows.start, self.tail_rows.stop)
            parts.append((self.end, read @ self.tail))
            products, end = products + rows * self.tail.size, self.size
        after = np.zeros((rows, max(end, stop) - start))
        for first, part in parts:
            _paste(part, first, after, start)
        work.add(14, after.size, products)
        return after

    def whole(self) -> Chances:
        matrix = np.zeros((self.size, self.size))
        matrix[self.tail_rows, self.end :] = self.tail
        rows = self.block_rows
        for shift in range(0, rows.stop, self.width or 1):
            reached = matrix[max(rows.start - shift, 0) : rows.stop - shift]
            _paste(self.block[-len(reached) :], self.end - self.width - shift, reached, 0)
        return matrix


def _paste(part: Chances, first: int, into: Chances, start: int) -> None:
    """Copy the overlapping columns. `part` begins at the state `first`, and `into` at `start`."""
    low, high = max(first, start), min(first + part.shape[1], start + into.shape[1])
    if low < high:
        into[:, low - start : high - start] = part[:, low - first : high - first]


def _cut(chances: Chances, first: int, start: int, stop: int) -> Chances:
    cut = np.zeros((len(chances), stop - start))
    _paste(chances, first, cut, start)
    return cut


def _unmoved(unit: Target) -> Chances:
    width, end = _layout(unit)
    return np.eye(unit.size, unit.size - end + width, width - end)


def _times(matrix: Chances, reach: int, columns: Chances, work: Work) -> Chances:
    product, held = np.zeros_like(columns), span(columns)
    for start in range(max(held.start - reach, 0), held.stop, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        reached = slice(max(start, held.start), min(rows.stop + reach, held.stop))
        product[rows] = matrix[rows, reached] @ columns[reached]
        work.add(2, matrix[rows, reached].size // 3, _ROWS_AT_ONCE * columns[reached].size // 3)
    work.add(8, 2 * columns.size)
    product[product < FAINT / 10] = 0.0
    return product


def one_model(unit: Target, volley: Volley, work: Work) -> Moves:
    """The unit's moves when one model attacks it."""
    harms, leads_to, shares = unit.moves(volley)
    stay = _unmoved(unit)
    if not harms:
        return Moves(unit, stay)
    blow, states = np.zeros((unit.size, unit.size)), np.arange(unit.size)
    for after, share in zip(leads_to, shares, strict=True):
        blow[states, after] += share
    reach = int((leads_to - states).max())
    columns = np.zeros_like(stay)
    for chance in successes(volley.attacks.totals(), harms)[::-1]:
        columns = _times(blow, reach, columns, work) + chance * stay
    return Moves(unit, columns)


def growing(unit: Target, models: Sequence[Volley], work: Work) -> Iterator[Moves]:
    """The moves when attacked by no model, by the last model, by the last two, and so on."""
    columns = _unmoved(unit)
    yield (moves := Moves(unit, columns))
    for volley, alike in groupby(reversed(models)):
        if not (volley.attack or volley.on_foot):
            yield from (moves for _ in alike)
            continue
        single = one_model(unit, volley, work)
        matrix = single.whole()
        work.add(100, 2 * matrix.size)
        for _ in alike:
            columns = _times(matrix, single.reach, columns, work)
            yield (moves := Moves(unit, columns))


def singly(unit: Target, models: Sequence[Volley], work: Work) -> Iterator[Moves]:
    """The moves when attacked by no model, by the last model, by the last but one, and so on."""
    yield Moves(unit, _unmoved(unit))
    for volley, alike in groupby(reversed(models)):
        single = one_model(unit, volley, work)
        yield from (single for _ in alike)
