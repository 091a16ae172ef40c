"""Ranges of clues, rating and effort, and the goal of lying within them."""

from math import inf
from random import Random
from typing import NamedTuple

from explainer.generating.goals import MET, Goal
from explainer.model.geometry import Grid, clue_count
from explainer.rating.difficulty import Difficulty, rate_below

_RATING_STEP = 0.05
_HARDNESS_MET = 0.5
_LONG_CHAINS = 7.0


class Range(NamedTuple):
    """Both ends belong to it."""

    low: float = 0
    high: float = inf

    def gap(self, value: float) -> float:
        """How far outside the value lies."""
        return self.low - value if value < self.low else max(0, value - self.high)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def drawn(self, random: Random, most: int) -> int:
        """A whole number to aim at. With both ends given, a batch so fills the range."""
        if self.low == 0 or self.high == inf:
            return int(self.low)
        return random.randint(int(self.low), min(int(self.high), most))

    def __str__(self) -> str:
        low, high = f"{self.low:g}", f"{self.high:g}"
        if low == high:
            return low
        return f"{low if self.low else ''}..{high if self.high < inf else ''}"


ANY_VALUE = Range()


class Ranges(NamedTuple):
    clues: Range = ANY_VALUE
    rating: Range = ANY_VALUE
    effort: Range = ANY_VALUE

    @property
    def limit_hardness(self) -> bool:
        return (self.rating, self.effort) != (ANY_VALUE, ANY_VALUE)


class Within(Goal):
    """Another goal, met within some ranges. A climb meets that goal first, and the clues last."""

    def __init__(self, inner: Goal, ranges: Ranges) -> None:
        super().__init__(inner.name, inner.geometry)
        self._inner, self._ranges = inner, ranges

    @property
    def possible(self) -> bool:
        return self._inner.possible

    def fewest_clues(self, random: Random) -> int:
        return self._ranges.clues.drawn(random, self.geometry.cell_count - 1)

    def allows(self, grid: Grid) -> bool:
        if not self._inner.allows(grid):
            return False
        _, rating, effort = self._ranges
        if rating.high == effort.high == inf:
            return True
        found = self._rated(grid)
        return found is not None and found.effort <= effort.high

    def score(self, grid: Grid) -> float:
        before, inner = self._inner.work, self._inner.score(grid)
        self.work += self._inner.work - before + 2
        if inner < MET:
            return inner * _HARDNESS_MET / 2
        if gap := self._hardness_gap(grid):
            return (1 + 1 / (1 + gap)) * _HARDNESS_MET / 2
        return _HARDNESS_MET + (MET - _HARDNESS_MET) / (
            1 + self._ranges.clues.gap(clue_count(grid))
        )

    def is_promising(self, grid: Grid) -> bool:
        return self.score(grid) >= _HARDNESS_MET

    def holds(self, grid: Grid) -> bool:
        fits = self._ranges.clues.holds(clue_count(grid))
        return fits and self._inner.holds(grid) and not self._hardness_gap(grid)

    def _hardness_gap(self, grid: Grid) -> float:
        if not self._ranges.limit_hardness:
            return 0
        found = self._rated(grid)
        if found is None or found.rating is None:
            return inf
        _, rating, effort = self._ranges
        return rating.gap(found.rating) + effort.gap(found.effort) / found.effort

    def _rated(self, grid: Grid) -> Difficulty | None:
        """None above the range of ratings."""
        limit = self._ranges.rating.high + _RATING_STEP
        found = rate_below(self.geometry, grid, limit)
        reached = (found and found.rating) or limit
        self.work += 300 if reached >= _LONG_CHAINS else 4 + int(reached) ** 2 * 2
        return found
