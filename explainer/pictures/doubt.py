"""From the model's probabilities to digits, and to the cells that a person must confirm."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import prod
from typing import NamedTuple

import numpy as np

from explainer.model.clashes import clashing_cells, find_clashes
from explainer.model.geometry import BLANK, Cell, Geometry, Grid
from explainer.pictures.network import OTHER, Array
from explainer.pictures.sighting import only
from explainer.solving.counting import Count, count_solutions
from explainer.solving.edits import filled_cells

_CLEAR = 0.98
"""A cell read with this probability is never changed."""
_LIKELY = 0.8
"""From here on, a unique puzzle with no unique rival confirms a printed cell."""
_EMPTY = 0.99
_VERY_CLEAR = 0.999
_PLAUSIBLE = 0.003
_MOST_RIVALS = 12
_MOST_TRIALS = 120
_SYMBOLS = BLANK + "123456789"


class Reading(NamedTuple):
    printed: Grid
    written: Grid
    doubtful: frozenset[Cell]
    clear: frozenset[Cell]
    """Cells whose digit is clear, whether it is printed or written."""


class _Option(NamedTuple):
    """One way to read a cell."""

    cell: Cell
    printed: str
    written: str
    probability: float


def settle(geometry: Geometry, classes: Array, handwritten: Array, is_screen: bool) -> Reading:
    """`classes` has a row of probabilities for each cell."""
    options = [
        _options(cell, row, float(handwritten[cell]), geometry.size)
        for cell, row in enumerate(classes)
    ]
    best = [each[0] for each in options]
    unclear = [each for each in options if each[0].probability < _CLEAR]
    rivals = [
        rival._replace(probability=rival.probability / first.probability)
        for first, *others in unclear
        for rival in others
        if rival.probability > _PLAUSIBLE and rival.printed != first.printed
    ]
    rivals = sorted(rivals, key=lambda each: -each.probability)

    def solution(changes: tuple[_Option, ...] = ()) -> Grid | None:
        count = count_solutions(geometry, _grids(best, changes)[0])
        return count.solutions[0] if count.verdict == "unique" else None

    changes = next(filter(solution, _changes(rivals)), ()) if solution() is None else ()
    printed, written = _grids(best, changes)
    solved = solution(changes)
    doubtful = {each.cell for each in changes}
    doubtful |= {each.cell for each in best if each.probability < _LIKELY}
    if solved is None or changes:
        doubtful |= {each[0].cell for each in unclear}
    else:
        doubtful |= {each.cell for each in rivals if each.probability > 0.02 and solution((each,))}
    written, unconfirmed = _entries(written, solved, classes)
    doubtful |= unconfirmed
    if written.strip(BLANK):  # No solution tells whether faint pencil was missed.
        doubtful |= {e.cell for e in best if e.printed == BLANK and e.probability < _EMPTY}
    if not is_screen and (solved is None or changes):
        doubtful |= set(clashing_cells(find_clashes(geometry, printed)))
    clear = np.flatnonzero(classes[:, :OTHER].max(axis=1) >= _CLEAR).tolist()
    return Reading(printed, written, frozenset(doubtful), frozenset(clear))


def _entries(written: Grid, solved: Grid | None, classes: Array) -> tuple[Grid, set[Cell]]:
    """An unclear digit gets the benefit of the doubt. Only a very clear and right one is sure."""
    entries, doubtful = list(written), set()
    for cell in (cell for cell, digit in enumerate(written) if digit != BLANK):
        right = classes[cell, int(solved[cell])] if solved else 0
        if solved and right > 1 - _CLEAR:
            entries[cell] = solved[cell]
        if right < _VERY_CLEAR:
            doubtful.add(cell)
    return "".join(entries), doubtful


def faintly_marked(reading: Reading, strokes: Array, shares: Array) -> set[Cell]:
    """Empty cells with a trace that may be all that shows of a digit in faint pencil."""
    is_printed, is_written = (np.array(list(grid)) != BLANK for grid in reading[:2])
    is_empty = ~(is_printed | is_written) & (strokes > 0)
    if not (is_empty.any() and is_printed.any()):
        return set()
    grain, faintness = np.quantile(strokes[is_empty], 0.2), shares / np.median(shares[is_printed])
    # Where nobody has written, a trace is mostly dirt or the print on the page's back.
    stands_out = strokes > (3.2 if is_written.any() else 12) * max(grain, 1)
    return set(
        np.flatnonzero(is_empty & stands_out & (faintness > 0.05) & (faintness < 0.5)).tolist()
    )


def wrong_entries(entries: Grid, count: Count) -> set[Cell]:
    """All of them, if there is no one solution to hold them against."""
    solved = count.solutions[0] if count.verdict == "unique" else BLANK * len(entries)
    return {cell for cell, digit in enumerate(entries) if digit not in (BLANK, solved[cell])}


def spare_givens(geometry: Geometry, givens: Grid) -> set[Cell]:
    """Those without which the puzzle has one solution, so that they could be a player's."""
    filled = set(filled_cells(givens))
    return {
        cell
        for cell in filled
        if count_solutions(geometry, only(givens, filled - {cell})).verdict == "unique"
    }


def very_clear(classes: Array) -> set[Cell]:
    return set(np.flatnonzero(classes.max(axis=1) >= _VERY_CLEAR).tolist())


def least_clear(classes: Array) -> set[Cell]:
    return set(np.argsort(classes[:, :OTHER].max(axis=1))[:3].tolist())


def _options(cell: Cell, classes: Array, handwritten: float, size: int) -> list[_Option]:
    """The likeliest first."""
    options = [_Option(cell, BLANK, BLANK, float(classes[0]))]
    for digit in range(1, size + 1):
        symbol, probability = _SYMBOLS[digit], float(classes[digit])
        options.append(_Option(cell, symbol, BLANK, probability * (1 - handwritten)))
        options.append(_Option(cell, BLANK, symbol, probability * handwritten))
    return sorted(options, key=lambda each: -each.probability)


def _grids(best: list[_Option], changes: tuple[_Option, ...]) -> tuple[Grid, Grid]:
    chosen = {each.cell: each for each in (*best, *changes)}.values()
    return "".join(each.printed for each in chosen), "".join(each.written for each in chosen)


def _changes(rivals: list[_Option]) -> Iterator[tuple[_Option, ...]]:
    sets = (each for count in (1, 2, 3) for each in combinations(rivals[:_MOST_RIVALS], count))
    distinct = (each for each in sets if len({rival.cell for rival in each}) == len(each))
    ordered = sorted(distinct, key=lambda each: -prod(rival.probability for rival in each))
    return islice(ordered, _MOST_TRIALS)
