"""The hits of a volley, which lands as one template."""

from random import Random

from rulesets.core.dice import Dice, Handful

MISFIRE = 1  # the artillery die has one misfire, counted here as its 1
ON_TARGET = (5, 6)  # and the scatter die has two hits


class Template(Dice):
    """An artillery die and a scatter die, which choose between the counts that a player made."""

    on_target: int
    scattered: int

    def __new__(cls, on_target: int, scattered: int) -> "Template":
        self = super().__new__(cls, handfuls=(Handful(2, 6),))
        self.on_target, self.scattered = on_target, scattered
        return self

    def _hits(self, artillery: int, scatter: int) -> int:
        if artillery == MISFIRE:
            return 0
        return self.on_target if scatter in ON_TARGET else self.scattered

    @property
    def highest(self) -> int:
        return max(self.on_target, self.scattered)

    def totals(self) -> dict[int, float]:
        faces = range(1, 7)
        hits = [self._hits(artillery, scatter) for artillery in faces for scatter in faces]
        return {count: hits.count(count) / len(hits) for count in set(hits)}

    def roll(self, random: Random) -> tuple[int, list[int]]:
        faces = [random.randint(1, 6), random.randint(1, 6)]
        return self._hits(*faces), faces

    def steps(self) -> list[str]:
        return [
            f"The first die is the artillery die. On a {MISFIRE} it misfires, and nobody is hit",
            "The second die is the scatter die. On 5+ the template stays, and hits the "
            f"{self.on_target} that you counted. Otherwise it scatters, and hits {self.scattered}",
        ]
