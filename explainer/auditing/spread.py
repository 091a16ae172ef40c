"""Ratings and efforts of many puzzles, held as counts so that memory does not grow."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from explainer.auditing.technique_rules import RuleSet
from explainer.rating.difficulty import BANDS, band_of

BEYOND_SCALE = 12.0
"""Stands for the rating of a puzzle that needs a guess."""


class Hardness(NamedTuple):
    """All that a label is judged by."""

    rating: float
    effort: float
    finishing: RuleSet = 0

    @classmethod
    def of(cls, rating: float | None, effort: float, finishing: RuleSet = 0) -> "Hardness":
        return cls(BEYOND_SCALE if rating is None else rating, effort, finishing)

    @property
    def rounded(self) -> "Hardness":
        """As it is counted, so that many puzzles are alike."""
        return Hardness(self.rating, float(f"{self.effort:.2g}"))


def band_at(rating: float) -> str:
    return BANDS[-1] if rating == BEYOND_SCALE else band_of(rating)


class Percentiles(NamedTuple):
    """The 10th, 25th, 50th, 75th and 90th percentiles."""

    lowest: float
    low: float
    median: float
    high: float
    highest: float


class Spread:
    def __init__(self) -> None:
        self.count = 0
        self.ratings: Counter[float] = Counter()
        self.efforts: Counter[float] = Counter()

    @classmethod
    def merged(cls, parts: Iterable["Spread"]) -> "Spread":
        whole = cls()
        for part in parts:
            whole.count += part.count
            whole.ratings += part.ratings
            whole.efforts += part.efforts
        return whole

    def add(self, level: Hardness) -> None:
        self.count += 1
        self.ratings[level.rating] += 1
        self.efforts[level.rounded.effort] += 1

    def bands(self) -> Counter[str]:
        found: Counter[str] = Counter()
        for rating, count in self.ratings.items():
            found[band_at(rating)] += count
        return found

    def ranges(self) -> tuple[Percentiles, Percentiles]:
        """Of rating, and of effort."""
        return _range(self.ratings), _range(self.efforts)


def _range(counts: Counter[float]) -> Percentiles:
    rising, total = sorted(counts.items()), counts.total()
    falling = rising[::-1]
    # Counted from both ends, and rounded inwards, so that one stray in a few moves neither.
    return Percentiles(
        _ranked(rising, total // 10 + 1),
        _ranked(rising, total // 4 + 1),
        _ranked(rising, ceil(total / 2)),
        _ranked(falling, total // 4 + 1),
        _ranked(falling, total // 10 + 1),
    )


def _ranked(counts: list[tuple[float, int]], rank: int) -> float:
    for value, count in counts:
        rank -= count
        if rank <= 0:
            return value
    raise ValueError("an empty spread has no range")
