"""Hill-climbing over unique puzzles."""

from collections.abc import Iterator
from random import Random

from explainer.classroom.clues import dug, is_symmetric, neighbour, random_solution
from explainer.classroom.goals import MET, Goal
from explainer.model.geometry import Geometry, Grid

_WORK_A_NEIGHBOUR = 8
_MOVES_BETWEEN_RELATIVES = 4


def attempts(
    goal: Goal, geometry: Geometry, random: Random, symmetric: bool, patience: int = 150
) -> Iterator[Grid | None]:
    """Climbs from one new puzzle after another. A failed try yields None: a chance to stop."""
    while True:
        goal.work += geometry.cell_count
        start = dug(random_solution(geometry, random), random, symmetric, goal.allows)
        yield from climb(goal, start, random, symmetric, patience)


def climb(
    goal: Goal, grid: Grid, random: Random, symmetric: bool, patience: int
) -> Iterator[Grid | None]:
    """Ends with a puzzle that meets the goal, or after `patience` tries that get no nearer."""
    score, idle = goal.score(grid), 0
    while score < MET and idle < patience:
        yield None
        goal.work += _WORK_A_NEIGHBOUR
        other = neighbour(grid, random, symmetric)
        other_score = score if other == grid else goal.score(other)
        idle = 0 if other_score > score else idle + 1
        if other_score >= score:
            grid, score = other, other_score
    yield grid if score == MET and goal.holds(grid) else None


def relatives(goal: Goal, grid: Grid, random: Random) -> Iterator[Grid | None]:
    """Wanders for ever from a puzzle that meets the goal, through others that do."""
    symmetric, made = is_symmetric(grid), 0
    while True:
        goal.work += _WORK_A_NEIGHBOUR
        other = neighbour(grid, random, symmetric)
        if other != grid and goal.score(other) == MET:
            grid, made = other, made + 1
            if made % _MOVES_BETWEEN_RELATIVES == 0 and goal.holds(grid):
                yield grid
        yield None
