"""Cuts rows into grids in the way that supposes the fewest slips, and never settles a tie.

A slip is a row or a cell too many or too few. A doubt is something that sound files seldom have,
such as a bare number for a caption. Clashing digits count for less, since a typo causes them too.
A hint, such as an empty outer row, only decides between ways that are otherwise equal.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence, Set
from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.model.rules import Rules
from explainer.readers import cells
from explainer.readers.faults import Item, Origin, broken
from explainer.readers.rows import Row
from explainer.readers.titles import Title

SLIP, DOUBT, CLASH, HINT = 1, 1 / 2, 1 / 8, 1 / 128

_SERIES = ("123456789", "012345678", "abcdefghi", "abcdefghj", "абвгдежзи")


class Option(NamedTuple):
    """One way to take some rows."""

    cost: float
    read: Callable[[], Iterable[Item | Title]]


def fault(cost: float, origin: Origin, line: int, key: str, /, **fields: int) -> Option:
    return Option(cost, lambda: [origin.unreadable(broken(key, **fields), line)])


def read_cheapest(
    reaches: Sequence[int], options: Callable[[int, int], Iterable[Option]]
) -> Iterator[Item | Title]:
    """`reaches` says for each row how many rows a grid that starts there can take up.

    Only cuts that all the cheapest ways share are made, so rows in doubt are reported together.
    """

    def cheapest(start: int, end: int) -> Option:
        return min(options(start, end), key=attrgetter("cost"), default=Option(inf, list))

    # Most files are sound, and are cut soonest if no way with a doubt in it is followed.
    cuts = _shared_cuts(reaches, cheapest, DOUBT) or _shared_cuts(reaches, cheapest, inf)
    for start, end in pairwise(n for n in range(len(reaches) + 1) if cuts >> n & 1):
        yield from cheapest(start, end).read()


def _shared_cuts(
    reaches: Sequence[int], cheapest: Callable[[int, int], Option], limit: float
) -> int:
    """A bit for each cut, or 0 if no way costs less than the limit."""
    count = len(reaches)
    costs, cuts = [0, *[inf] * count], [1, *[0] * count]  # Of the rows before each place.
    for start, reach in enumerate(reaches):
        ends = range(start + 1, min(start + reach, count) + 1)
        if not cuts[start] or costs[start] > min(costs[end] for end in ends) + SLIP:
            continue  # No way leads here, or it has fallen too far behind.
        for end in ends:
            cost = costs[start] + cheapest(start, end).cost
            if cost <= costs[end] and cost < limit:
                shared = cuts[end] if cost == costs[end] else -1
                costs[end], cuts[end] = cost, shared & (cuts[start] | 1 << end)
    return cuts[-1]


def closed_up(places: range, size: int, box: int, filled: Container[int]) -> Sequence[int]:
    """Without the empty rows or columns that set each box apart, or each cell."""
    for step in (box, 1):
        spaces = places[step :: step + 1]
        if len(places) == size + size // step - 1 and not any(n in filled for n in spaces):
            return [place for place in places if place not in spaces]
    return places


def is_header(texts: Sequence[str]) -> bool:
    """Whether they count up, as 1, 0, A or "Row 1" and so on."""
    if len(texts) not in cells.SIZES or not texts[0].endswith(tuple("01AaАа")):
        return False
    said = [re.sub(r"^[^\W\d]+\s?(?=\d$)", "", text).lower() for text in texts]
    return any(said == list(series[: len(texts)]) for series in _SERIES)


def misfit(texts: Set[str], size: int) -> float:
    """Each symbol that a grid of this size cannot hold is a slip, however often it comes."""
    others = texts - {"", *cells.BLANKS, *cells.DIGITS[:size]}
    return SLIP * sum(not cells.is_group(text, size) for text in others)


def spacing(rows: Sequence[Row], size: int) -> float:
    """A grid has one kind of gap between its rows, and one no smaller between its bands."""
    band = Rules(size).box_height
    outer = {row.gap for row in rows[band::band]}
    inner = {row.gap for n, row in enumerate(rows) if n % band}
    is_even = len(inner) < 2 and len(outer) < 2 and (not outer or max(outer) >= max(inner))
    return 0 if is_even else DOUBT


def doubt_in(rows: Sequence[Sequence[str]]) -> float:
    """What the digits of a square say against it."""
    if not cells.has_clash([text for row in rows for text in row]):
        return 0
    return SLIP if any(map(is_header, rows)) else CLASH


def read_grid(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Puzzle:
    puzzle = cells.from_rows(rows, lines)
    if is_header(rows[0]) and BLANK in puzzle.givens and doubt_in(rows):
        raise broken("reading.grid.header", count=len(rows) - 1, expected=len(rows))
    return puzzle
