"""The puzzles that share a label."""

from functools import cached_property
from math import log
from random import Random

from explainer.auditing.label_names import grade_of
from explainer.auditing.limits import Limit
from explainer.auditing.spread import Hardness, Percentiles, Spread

_SAMPLE = 1000
"""Limits are fitted on at most this many puzzles of a label, so that memory does not grow."""


class LabelGroup:
    """Read its properties only when all the puzzles are in."""

    def __init__(self, name: str, is_file_name: bool) -> None:
        self.name = name
        self.grade = grade_of(name)
        self.is_file_name = is_file_name
        self.spread = Spread()
        self.sample: list[Hardness] = []
        self.ceiling: Limit | None = None
        """Its puzzles keep within this."""
        self.floor: Limit | None = None
        """Its puzzles go beyond this."""

    def add(self, level: Hardness, random: Random) -> None:
        self.spread.add(level)
        if len(self.sample) < _SAMPLE:
            self.sample.append(level)
        elif (place := random.randrange(self.spread.count)) < _SAMPLE:
            self.sample[place] = level

    def absorb(self, other: "LabelGroup", random: Random) -> None:
        self.spread = Spread.merged([self.spread, other.spread])
        taken = min(round(_SAMPLE * other.spread.count / self.spread.count), len(other.sample))
        kept = min(_SAMPLE - taken, len(self.sample))
        self.sample = random.sample(self.sample, kept) + random.sample(other.sample, taken)

    @property
    def claims_a_grade(self) -> bool:
        """Unlike the name of a file such as march.txt."""
        return self.grade is not None or not self.is_file_name

    @cached_property
    def ranges(self) -> tuple[Percentiles, Percentiles]:
        return self.spread.ranges()

    @cached_property
    def scaled(self) -> tuple[Percentiles, Percentiles]:
        ratings, efforts = self.ranges
        return ratings, Percentiles(*map(log, efforts))

    @cached_property
    def typical(self) -> float:
        """Only good for sorting."""
        return sum(each.low + 2 * each.median + each.high for each in self.scaled)

    def distance(self, level: Hardness) -> float:
        ratings, efforts = self.scaled
        return abs(level.rating - ratings.median) + abs(log(level.effort) - efforts.median)

    def admits(self, level: Hardness) -> bool:
        too_easy = self.floor and self.floor.holds(level)
        return not too_easy and (self.ceiling is None or self.ceiling.holds(level))

    def overlaps(self, harder: "LabelGroup") -> bool:
        """Whether neither measure parts their middle halves."""
        return all(b.low <= a.high for a, b in zip(self.ranges, harder.ranges, strict=True))
