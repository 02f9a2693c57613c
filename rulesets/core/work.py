"""How much a fight has cost so far. It is counted and not timed, so every machine agrees."""

# What a call into numpy, and an entry written to an array, are worth in multiplications.
_A_CALL, _AN_ENTRY = 10_000, 10


class TooMuchWork(Exception):
    pass


class Work:
    def __init__(self) -> None:
        self.done = 0
        self.budget: int | None = None

    def add(self, calls: int = 0, entries: int = 0, products: int = 0) -> None:
        self.done += calls * _A_CALL + entries * _AN_ENTRY + products
        if self.budget is not None and self.done > self.budget:
            raise TooMuchWork
