"""Which technique a puzzle needs.

A puzzle needs a technique when the ladder up to it finishes the puzzle, and the ladder before it
does not.
"""

from collections.abc import Iterator

from explainer.model.geometry import Grid
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.solving.choosing import next_step
from explainer.solving.counting import place_singles
from explainer.solving.ladder import LADDER, RANK, SINGLES, Ladder

_NEVER_AT_SIX = ("hidden-triple", "naked-quad", "hidden-quad", "jellyfish")


def ladder_up_to(technique: str) -> Ladder:
    return LADDER[: RANK[technique] + 1]


def can_be_needed(technique: str, size: int) -> bool:
    """False only where that is proven.

    Hidden singles finish every 4×4 puzzle. Among six cells or lines, a hidden triple or any set
    of four leaves a complement that an earlier technique finds.
    """
    if size == 4:
        return RANK[technique] <= RANK["hidden-single"]
    return size != 6 or technique not in _NEVER_AT_SIX


def after_singles(position: Position) -> Position:
    placed: list[int] = []
    place_singles(position.geometry, position.packed, position.unmet, placed)
    for candidate in placed:
        position = position.place(candidate)
    return position


def moves(grid: Grid, ladder: Ladder) -> Iterator[tuple[Position, Step]]:
    """Each step of a walkthrough with its position, until the grid is full or the ladder stuck."""
    position = Position.from_grid(grid)
    while not position.solved and (step := next_step(position, ladder)):
        yield position, step
        position = step.apply(position)


def finishes(grid: Grid, ladder: Ladder) -> bool:
    position = Position.from_grid(grid)
    if len(ladder) >= len(SINGLES):
        while not (position := after_singles(position)).solved:
            if (step := next_step(position, ladder)) is None:
                return False
            position = step.apply(position)
        return True
    for before, step in moves(grid, ladder):
        position = step.apply(before)
    return position.solved


def needs(grid: Grid, technique: str) -> bool:
    """The puzzle must have exactly one solution."""
    ladder = ladder_up_to(technique)
    return not finishes(grid, ladder[:-1]) and finishes(grid, ladder)
