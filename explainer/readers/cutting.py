"""Cuts rows, or columns, into grids in the way that supposes the fewest slips.

It never settles a tie: the lines on which the cheapest ways differ are reported together.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from operator import add
from typing import NamedTuple

from explainer.readers.cells import LARGE_SIZES
from explainer.readers.faults import Item
from explainer.readers.titles import Title


class Cost(NamedTuple):
    """What speaks against a reading. Each count decides only where those before it are equal."""

    slips: int = 0
    """Rows or cells too many or too few, and symbols that do not belong."""
    doubts: int = 0
    """Things that sound files seldom have, such as uneven gaps or a bare number for a caption."""
    unplaced: int = 0
    """Runs of lines that make no grid, and so get a vaguer message."""
    typos: int = 0
    """Those that it takes to explain the clashes."""
    offsets: int = 0
    """Grids with an empty outer line, unless they begin in cell A1."""

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*map(add, self, other))


class Option(NamedTuple):
    """One way to take some lines."""

    cost: Cost
    read: Callable[[], Iterable[Item | Title]] = list


class Line(NamedTuple):
    """A row or a column."""

    is_filled: bool
    is_header: bool
    skip: Option | None
    """What it is if it lies outside every grid; None if it cannot."""
    gap: int = 0
    is_rule: bool = False
    is_wide: bool = False
    """Whether it may be part of a wrapped line, which `as_rest` reads without a slip."""


class _Way(NamedTuple):
    cost: Cost
    steps: frozenset[tuple[int, int, Option]] = frozenset()
    """Those that all the ways of this cost share, each with its first line and its end."""


class Cutter(NamedTuple):
    lines: Sequence[Line]
    boxes: Mapping[int, int]
    """The sizes to try, each with the number of lines in a box."""
    as_grid: Callable[[Sequence[int], bool], Option | None]
    """Takes the numbers of a grid's lines, and whether a header comes before them."""
    as_rest: Callable[[range], Option]
    """For lines that make no grid, or make one in several ways."""

    def cut(self, most_slips: float = inf) -> Option:
        """Lines that need more slips than this make no grid at all."""
        # Most files are sound, and are cut soonest if no way with a slip in it is followed.
        count = len(self.lines)
        if not (way := self._cheapest(0).get(count) or self._cheapest(most_slips).get(count)):
            return self.as_rest(range(count))
        cost, steps = way

        def read() -> Iterator[Item | Title]:
            done = 0
            for start, end, option in [*sorted(steps), (count, count, Option(cost))]:
                yield from self.as_rest(range(done, start)).read() if done < start else ()
                yield from option.read()
                done = end

        return Option(cost, read)

    def _cheapest(self, most_slips: float) -> dict[int, _Way]:
        ways = {0: _Way(Cost())}  # By the line that they lead up to.
        for start, line in enumerate(self.lines):
            if not (way := ways.pop(start, None)):
                continue
            # A way that has fallen behind is given up, but not where a grid is likely to begin.
            is_behind = any(other.cost.slips + 1 < way.cost.slips for other in ways.values())
            if is_behind and not (line.gap or line.skip or self.lines[start - 1].skip):
                continue
            for end, option in self._options(start, most_slips):
                cost, rival = way.cost.plus(option.cost), ways.get(end)
                if cost.slips > most_slips or (rival and rival.cost < cost):
                    continue
                steps = way.steps | {(start, end, option)}
                is_tie = rival is not None and rival.cost == cost
                ways[end] = _Way(cost, steps & ways[end].steps if is_tie else steps)
        return ways

    def _options(self, start: int, most_slips: float) -> Iterator[tuple[int, Option]]:
        line = self.lines[start]
        if line.skip:
            yield start + 1, line.skip
        yield from self._grids(start)
        yield from self._rests(start) if line.is_filled and (most_slips or line.is_wide) else ()

    def _grids(self, start: int) -> Iterator[tuple[int, Option]]:
        for top in range(start, start + 1 + self.lines[start].is_header):
            for numbers in self._choices(top):
                if option := self.as_grid(numbers, top > start):
                    end = numbers[-1] + 1
                    # A puzzle may have a typo, or an empty row. More suggest a cut gone wrong.
                    filled = [self.lines[n].is_filled for n in numbers]
                    spaces = (not all(filled[1:-1])) + (not all(map(any, pairwise(filled))))
                    is_sliced = option.cost.typos + spaces > 1 and self._is_sliced(start, end)
                    odd = Cost(slips=is_sliced, doubts=end - top > len(numbers))
                    yield end, Option(option.cost.plus(odd), option.read)

    def _rests(self, start: int) -> Iterator[tuple[int, Option]]:
        """Lines that make no grid are about as many as a grid has, or else end at a gap."""
        reach = self.lines[start : start + max(LARGE_SIZES) + 1]
        has_space = False
        for count, (last, after) in enumerate(pairwise([*reach, Line(False, False, None)]), 1):
            has_space |= not last.is_filled
            is_near = count <= max(self.boxes) + 1 or count in LARGE_SIZES
            if after.gap or (last.is_filled and (is_near or not after.is_filled)):
                cost, read = self.as_rest(range(start, start + count))
                is_sliced = has_space and self._is_sliced(start, start + count)
                yield start + count, Option(cost.plus(Cost(slips=is_sliced)), read)

    def _is_sliced(self, start: int, end: int) -> bool:
        """Whether one of these two cuts has no space, header or caption to mark it."""
        sides = (self.lines[n - 1 : n + 1] for n in (start, end) if 0 < n < len(self.lines))
        return any(not (before.skip or after.skip or after.gap) for before, after in sides)

    def _choices(self, top: int) -> Iterator[Sequence[int]]:
        """The next lines; or those between the spaces that set each box apart, or each cell."""
        for size, box in self.boxes.items():
            for step in (size, box, 1):
                numbers = [top + n + n // step for n in range(size)]
                between = self.lines[top + step : numbers[-1] : step + 1]
                is_spaced = all(line.is_rule or not line.is_filled for line in between)
                if is_spaced and numbers[-1] < len(self.lines):
                    yield numbers
