"""Solves a square: reasons while it can, searches for the verdict, then tells the rest openly."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.magic.model import (
    Filled,
    Number,
    Position,
    Square,
    conflicts,
    lines_of,
    normal_constant,
)
from explainer.magic.solving.budget import DEFAULT_BUDGET
from explainer.magic.solving.checker import check_steps
from explainer.magic.solving.search import Found, search
from explainer.magic.solving.steps import Move, Step
from explainer.magic.solving.symmetry import free_choice
from explainer.magic.solving.techniques import (
    LADDER,
    LEVELS,
    Technique,
    deduce,
    opening,
    shortest_list,
)
from explainer.model.puzzle import Verdict

TOLD_TRIALS = 40
"""The most steps that a walkthrough spends on guesses that fail."""
_WIDE_OPEN = 30
"""With more gaps than this, a choice fills most of a line at once."""


class SolvedSquare(NamedTuple):
    square: Square
    verdict: Verdict
    steps: tuple[Step, ...] = ()
    solutions: tuple[Filled, ...] = ()
    """At most two. The steps lead to the first."""
    budget: int = DEFAULT_BUDGET

    @property
    def constant(self) -> Number | None:
        """The first solution's magic sum; without a solution, the one that the steps found."""
        if self.solutions:
            return sum(self.solutions[0][: self.square.order])
        return next((step.constant for step in self.steps if step.constant is not None), None)

    def moves(self) -> list[Move]:
        """The steps, each with the position before it and after it."""
        moves, saved, position = [], [], Position.start(self.square)
        for step in self.steps:
            if step.reason == "guess":
                saved.append(position)
            after = saved.pop() if step.reason == "backtrack" else step.applied_to(position)
            moves.append(Move(step, position, after))
            position = after
        return moves

    @property
    def suggests_normal(self) -> bool:
        """Whether a square that was left open, or full of zeros, looks meant for 1 to n²."""
        order, cells, rules = self.square[:3]
        if rules.stock(order) or rules.constant not in (None, normal_constant(order)):
            return False
        if self.verdict != "multiple" and (self.verdict == "unique" or 0 not in cells):
            return False
        givens = tuple(value or None for value in cells)
        normal = Square(order, givens, rules._replace(normal=True))
        position = Position(order, givens, normal_constant(order))
        full = [line for line in lines_of(order) if not position.gaps(line)]
        return not conflicts(normal) and not any(map(position.need, full))


def solve(
    square: Square, budget: int = DEFAULT_BUDGET, ladder: Sequence[Technique] = LADDER
) -> SolvedSquare:
    """`budget` bounds the search, in nodes. Every step is checked before it is returned."""
    if conflicts(square):
        return SolvedSquare(square, "conflict")
    steps, position = reason_out(square, ladder)
    found = Found(()) if _failed(steps) else search(position, budget)
    if not _failed(steps):
        steps += _Teller(found).carry_on(position)
    check_steps(square, steps, found.solutions)
    return SolvedSquare(square, found.verdict, tuple(steps), found.solutions, budget)


def reason_out(square: Square, ladder: Sequence[Technique]) -> tuple[list[Step], Position]:
    """The steps that need no guess, and the position after them."""
    position = Position.start(square)
    steps = opening(position, square.rules)
    if steps:
        position = steps[0].applied_to(position)
    if _failed(steps):
        return steps, position
    further, position = deduce(position, ladder)
    return steps + further, position


def _failed(steps: Sequence[Step]) -> bool:
    return bool(steps) and steps[-1].fails


class _Teller:
    """Goes on from where reasoning is stuck, knowing what the search found."""

    def __init__(self, found: Found) -> None:
        self._found = found
        self._allowance = TOLD_TRIALS

    def carry_on(self, position: Position) -> list[Step]:
        if self._found.verdict == "unsolvable":
            return self._exhaust(position, 0) or [Step("search", fails=True)]
        steps: list[Step] = []
        while position.blanks and self._found.solutions:
            unique = self._found.verdict == "unique"
            steps += self._narrow(position) if unique else [self._choice(position)]
            position = steps[-1].applied_to(position)
            further, position = deduce(position, LEVELS[1])
            steps += further
            # On a wide-open square the harder techniques are slow, and seldom find anything.
            if unique or len(position.blanks) <= _WIDE_OPEN:
                further, position = deduce(position)
                steps += further
        return steps

    def _choice(self, position: Position) -> Step:
        solution = self._found.solutions[0]
        if self._found.verdict == "multiple" and (free := free_choice(position, solution)):
            return free
        line = min(
            filter(position.gaps, lines_of(position.order)),
            key=lambda each: len(position.gaps(each)),
        )
        if len(position.blanks) > _WIDE_OPEN:
            gaps = position.gaps(line)
            first, *others = [(cell, solution[cell]) for cell in gaps[:-1] or gaps]
            return Step("choice", (line,), *first, more=tuple(others))
        listed = shortest_list(position)
        cell = listed.cell if listed and listed.cell is not None else position.gaps(line)[0]
        return Step("choice", (), cell, solution[cell])

    def _narrow(self, position: Position) -> list[Step]:
        """Shows that all but one number fail in some cell, or owns that the search did so."""
        solution = self._found.solutions[0]
        listed = shortest_list(position)
        if listed is None or listed.cell is None:
            cell = self._choice(position).placements[0][0]
            return [Step("search", (), cell, solution[cell])]
        right = solution[listed.cell]
        wrong = tuple(value for value in listed.options if value != right)
        trials = self._try_each(position, listed, wrong, 0)
        if trials is None:
            return [Step("search", (), listed.cell, right)]
        return [*trials, listed._replace(reason="last-option", value=right, options=wrong)]

    def _exhaust(self, position: Position, depth: int) -> list[Step] | None:
        """Steps that end in a contradiction; None if they would be too long to read."""
        listed = shortest_list(position)
        trials = listed and self._try_each(position, listed, listed.options, depth)
        if not listed or not trials:
            return None
        return [*trials, listed._replace(reason="last-option", fails=True, depth=depth)]

    def _try_each(
        self, position: Position, listed: Step, values: Filled, depth: int
    ) -> list[Step] | None:
        steps: list[Step] = []
        for value in values:
            if self._allowance <= 0:
                return None
            guess = listed._replace(value=value, depth=depth + 1)
            further, reached = deduce(guess.applied_to(position))
            self._allowance -= len(further) + 2
            ending = [] if _failed(further) else self._exhaust(reached, depth + 1)
            if ending is None or self._allowance < 0:
                return None
            steps += [guess, *(step._replace(depth=depth + 1) for step in further), *ending]
            steps.append(Step("backtrack", (), listed.cell, value, depth=depth))
        return steps
