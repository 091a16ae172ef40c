"""The ways of reasoning, easiest first. Each returns its first step, or None."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from explainer.magic.model import Filled, MagicLine, NumberRules, Position, lines_of, quotient
from explainer.magic.solving.budget import Budget
from explainer.magic.solving.equations import CONSTANT, Weights, disagreement, simplest_deduction
from explainer.magic.solving.fits import Fits
from explainer.magic.solving.steps import ReasonName, Step

Technique: TypeAlias = Callable[[Position], Step | None]

CENTRE = 4
_MOST_LISTED = 8
"""A person will list this many ways to fill a line, but no more."""
_MOST_UNUSED = {2: 60, 3: 30, 4: 12}
"""By a line's gaps: from how many numbers a person will look for those ways."""


def opening(position: Position, rules: NumberRules) -> list[Step]:
    """What the rules alone say about the magic sum."""
    steps = [] if rules.constant is None else [Step("constant-given", value=rules.constant)]
    stock = rules.stock(position.order)
    if stock is None:
        return steps
    share = quotient(sum(stock), position.order)
    if not steps:
        steps.append(Step("constant-normal" if rules.normal else "constant-total", value=share))
    elif share != rules.constant:
        return [*steps, Step("wrong-total", value=share, fails=True)]
    if share.denominator > 1 and all(value.denominator == 1 for value in stock):
        steps.append(Step("fractional-sum", fails=True))
    return steps


def wrong_sum(position: Position) -> Step | None:
    if position.constant is None:
        return None
    wrong = [line for line in _with_gaps(position, 0) if position.need(line)]
    return Step("wrong-sum", tuple(wrong), fails=True) if wrong else None


def full_line(position: Position) -> Step | None:
    """The sum that most full lines have, so that the odd one out gets the blame."""
    if position.constant is not None:
        return None
    sums = {line: sum(position.known(line)) for line in _with_gaps(position, 0)}
    totals = list(sums.values())
    line = max(sums, key=lambda each: totals.count(sums[each]), default=None)
    return line and Step("constant-line", (line,), value=sums[line])


def one_gap(position: Position) -> Step | None:
    if position.constant is None:
        return None
    steps = [
        _checked(position, Step("one-gap", (line,), position.gaps(line)[0], position.need(line)))
        for line in _with_gaps(position, 1)
    ]
    return min(steps, key=lambda step: not step.fails, default=None)


def centre(position: Position) -> Step | None:
    if position.order != 3:
        return None
    middle, constant = position.cells[CENTRE], position.constant
    if middle is not None:
        return Step("constant-centre", value=3 * middle) if constant is None else None
    if constant is not None:
        return _checked(position, Step("centre", (), CENTRE, quotient(constant, 3)))
    for line in _with_gaps(position, 1):
        if CENTRE in line.cells:
            return Step("centre-between", (line,), CENTRE, quotient(sum(position.known(line)), 2))
    return None


def shared_gap(position: Position) -> Step | None:
    """Only while the magic sum is unknown: after that, the first line alone is easier."""
    if position.constant is not None:
        return None
    for first in _with_gaps(position, 1):
        for second in _with_gaps(position, 2):
            own = [cell for cell in position.gaps(second) if cell not in first.cells]
            if len(own) == 1:
                value = sum(position.known(first)) - sum(position.known(second))
                return Step("shared-gap", (first, second), own[0], value)
    return None


def shortest_list(position: Position) -> Step | None:
    """The fewest options that suit a cell, by the ways to fill some of its lines."""

    def effort(listed: Step) -> tuple[int, int, int]:
        return len(listed.options), len(listed.lines), sum(map(len, listed.fits))

    return min(_shortlists(position), key=effort, default=None)


def only_fit(position: Position) -> Step | None:
    found = shortest_list(position)
    if found is None or len(found.options) > 1:
        return None
    if not found.options:
        return found._replace(reason="no-fit", fails=True)
    return found._replace(reason="only-fit", value=found.options[0], options=())


def equations(position: Position) -> Step | None:
    if weights := disagreement(position):
        return _combining("lines-disagree", position, weights)._replace(fails=True)
    found = simplest_deduction(position)
    if found is None:
        return None
    unknown, value, weights = found
    step = _combining("equations", position, weights)
    return _checked(
        position, step._replace(cell=None if unknown == CONSTANT else unknown, value=value)
    )


LEVELS: dict[int, tuple[Technique, ...]] = {
    1: (wrong_sum, full_line, one_gap),
    2: (wrong_sum, full_line, one_gap, centre, shared_gap),
    3: (wrong_sum, full_line, one_gap, centre, shared_gap, equations),
}
WITHOUT_EQUATIONS = (*LEVELS[2], only_fit)
LADDER = (*WITHOUT_EQUATIONS, equations)


def deduce(position: Position, ladder: Sequence[Technique] = LADDER) -> tuple[list[Step], Position]:
    """Every step that follows without a guess, up to a contradiction, and where they lead."""
    steps = []
    while step := next(filter(None, (technique(position) for technique in ladder)), None):
        steps.append(step)
        if step.fails:
            break
        position = step.applied_to(position)
    return steps, position


def _with_gaps(position: Position, count: int) -> list[MagicLine]:
    return [line for line in lines_of(position.order) if len(position.gaps(line)) == count]


def _checked(position: Position, step: Step) -> Step:
    """Fails the step if the number it calls for is not to be had."""
    return step._replace(fails=position.unused is not None and step.value not in position.unused)


def _combining(reason: ReasonName, position: Position, weights: Weights) -> Step:
    added_first = sorted(weights, key=lambda index: (weights[index] < 0, index))
    lines = tuple(lines_of(position.order)[index] for index in added_first)
    return Step(reason, lines, weights=tuple(weights[index] for index in added_first))


def _shortlists(position: Position) -> Iterator[Step]:
    ways = {
        line: listed
        for line in lines_of(position.order)
        if (listed := _ways_to_fill(position, line)) is not None
    }
    for cell in sorted({cell for line in ways for cell in position.gaps(line)}):
        through = [line for line in ways if cell in line.cells]
        for count in (1, 2, 3):
            for lines in combinations(through, count):
                fits = tuple(ways[line] for line in lines)
                common = set.intersection(*({v for way in each for v in way} for each in fits))
                yield Step("guess", lines, cell, fits=fits, options=tuple(sorted(common)))


def _ways_to_fill(position: Position, line: MagicLine) -> tuple[Filled, ...] | None:
    """None if a person would not list them."""
    unused, size = position.unused, len(position.gaps(line))
    if not unused or len(unused) > _MOST_UNUSED.get(size, 0):
        return None
    ways: dict[Filled, None] = {}
    for indexes in _fits(unused).sets(size, position.need(line)):
        ways[tuple(unused[index] for index in indexes)] = None
        if len(ways) > _MOST_LISTED:
            return None
    return tuple(ways)


@lru_cache(maxsize=1)
def _fits(unused: Filled) -> Fits:
    return Fits(unused, Budget(sys.maxsize))  # _MOST_UNUSED bounds the work
