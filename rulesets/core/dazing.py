"""A unit whose wounded model strikes last for a round after a dazing blow.

Blows land on the model that is already wounded, so only that model can be dazed. Each number of
lost wounds has four states: whether the model is dazed in this round, and whether in the next.
"""

from functools import cached_property

import numpy as np

from rulesets.core.allocation import Blow, States, Target
from rulesets.core.chance import Chances

_NEXT_ROUND, _THIS_ROUND = 1, 2


class Dazable(Target):
    MARKS = 4

    @cached_property
    def dazed(self) -> States:
        """1 for each state in which the unit's first model strikes last, and otherwise 0."""
        return np.arange(self.size) % self.MARKS // _THIS_ROUND

    def after(self, blow: Blow) -> States:
        most = self.total if blow.mortal else self._next_death
        lost = np.minimum(self.lost + blow.amount, most)
        marks = np.arange(self.size) % self.MARKS * (lost < self._next_death)
        if blow.dazes:
            slain = np.array(self.slain)[lost * self.MARKS]
            marks |= _NEXT_ROUND * ((lost > slain * self.wounds) & (lost < self.total))
        after: States = lost * self.MARKS + marks
        return after

    def start_round(self, rows: Chances) -> None:
        """Move the marks on by a round, in chances that have a row for each state."""
        clear, next_round, this_round, both = (rows[mark : -1 : self.MARKS] for mark in range(4))
        clear += this_round
        this_round[:] = next_round + both
        next_round[:] = both[:] = 0.0
