"""Finds up to two solutions, for the verdict. The reasons come from elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple, TypeAlias, cast

from explainer.magic.model import Cells, Filled, Position, lines_of
from explainer.magic.solving.budget import Budget, OverBudgetError
from explainer.magic.solving.cell_search import cell_solutions
from explainer.magic.solving.equations import disagreement
from explainer.magic.solving.line_search import LineSearch
from explainer.magic.solving.linear import linear_solutions
from explainer.magic.solving.repair import SwapSearch
from explainer.model.puzzle import Verdict

_FEW_GAPS = 22
"""Up to here, a complete search is quick."""
_TURNS = 300
_LARGEST_PARTIAL = 9
"""Past this order, even part of a square is too much for the line search."""
_PARTIAL_NODES = 300_000
_LINE_GAPS = 5

_Searcher: TypeAlias = Callable[[Position, Budget], Iterator[Cells]]


class Found(NamedTuple):
    solutions: tuple[Filled, ...]
    finished: bool = True
    """False if the budget ran out first."""

    @property
    def verdict(self) -> Verdict:
        if len(self.solutions) > 1:
            return "multiple"
        if not self.finished:
            return "undecided"
        return "unique" if self.solutions else "unsolvable"


def search(position: Position, nodes: int) -> Found:
    """With a stock of numbers, the magic sum must be known, and the givens among the stock."""
    if disagreement(position):
        return Found(())
    if not position.blanks:
        return Found((cast(Filled, position.cells),))
    if position.unused is None:
        return Found(linear_solutions(position))
    found: dict[Cells, None] = {}
    budget = Budget(0)
    for method, share in _plan(position):
        budget.limit = int(share * nodes)
        with suppress(OverBudgetError):
            for solution in method(position, budget):
                found[solution] = None
                if len(found) == 2:
                    break
            return Found(cast(tuple[Filled, ...], tuple(found)))
    return Found(cast(tuple[Filled, ...], tuple(found)), finished=False)


def _plan(position: Position) -> list[tuple[_Searcher, float]]:
    """Each method, and the share of the budget that is gone when it must stop."""
    gaps, unused = len(position.blanks), position.unused or ()
    if len(set(unused)) < gaps:
        return [(cell_solutions, 0.05), (_repairs, 0.3), (cell_solutions, 1.0)]
    if gaps <= _FEW_GAPS:
        return [(_line_solutions, 1.0)]
    if gaps <= _reach(position.order):
        return [(_repairs, 0.02), (_line_solutions, 1.0), (_repairs, 1.0)]
    last = _partial_searches if position.order <= _LARGEST_PARTIAL else _repairs
    return [(_repairs, 0.1), (_line_solutions, 0.4), (last, 1.0)]


def _reach(order: int) -> int:
    """About how many gaps the line search does best with."""
    return 4 * order + 3


def _repairs(position: Position, budget: Budget) -> Iterator[Cells]:
    repair = SwapSearch(position, budget)
    while True:
        yield from repair.solutions(_TURNS)


def _line_solutions(position: Position, budget: Budget) -> Iterator[Cells]:
    lines = LineSearch.prepare(position, budget)
    if lines is None:
        raise OverBudgetError
    return lines.solutions()


def _partial_searches(position: Position, budget: Budget) -> Iterator[Cells]:
    """Keeps some cells of a nearly magic square, and gives the rest to the line search."""
    repair, random = SwapSearch(position, budget), Random(0)
    while True:
        yield from repair.solutions(_TURNS)
        near = repair.cells
        kept = [(cell, near[cell] or 0) for cell in _crowded_gaps(position, random)]
        part = Budget(min(_PARTIAL_NODES, budget.limit - budget.spent))
        with suppress(OverBudgetError):
            yield from _line_solutions(position.with_placed(kept), part)
        budget.spend(part.spent)


def _crowded_gaps(position: Position, random: Random) -> Iterator[int]:
    """Gaps to close, from the emptiest lines, until the line search can take over."""
    lines = [set(position.gaps(line)) for line in lines_of(position.order)]
    cells = random.sample(position.blanks, len(position.blanks))
    through = {cell: [gaps for gaps in lines if cell in gaps] for cell in cells}

    def crowding(cell: int) -> tuple[bool, int, int]:
        sizes = [len(gaps) for gaps in through[cell]]
        return min(sizes) > 2, sum(size > _LINE_GAPS for size in sizes), sizes[0] + sizes[1]

    while len(cells) > _reach(position.order) or max(map(len, lines)) > _LINE_GAPS:
        cell = max(cells, key=crowding)
        cells.remove(cell)
        for gaps in through[cell]:
            gaps.remove(cell)
        yield cell
