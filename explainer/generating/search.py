"""Hill-climbing over unique puzzles."""

from collections.abc import Iterator
from random import Random
from typing import TypeAlias

from explainer.generating.clues import neighbour, random_solution, with_clues_removed
from explainer.generating.goals import MET, Goal
from explainer.model.geometry import Grid

Tries: TypeAlias = Iterator[Grid | None]
"""A try that fails yields None, which gives the caller a chance to stop."""

_PATIENCE = 150
WORK_A_NEIGHBOUR = 8


def attempts(goal: Goal, random: Random, symmetry: str) -> Tries:
    while True:
        yield from attempt(goal, random, symmetry, _PATIENCE)


def attempt(goal: Goal, random: Random, symmetry: str, patience: int) -> Tries:
    """One climb from a new puzzle. It ends at the goal, or after `patience` tries get no nearer."""
    geometry = goal.geometry
    goal.work += geometry.cell_count
    solution, fewest = random_solution(geometry, random), goal.fewest_clues(random)
    grid = with_clues_removed(geometry, solution, random, symmetry, goal.allows, fewest)
    score, idle = goal.score(grid), 0
    while score < MET and idle < patience:
        yield None
        goal.work += WORK_A_NEIGHBOUR
        other = neighbour(geometry, grid, random, symmetry)
        other_score = score if other == grid else goal.score(other)
        idle = 0 if other_score > score else idle + 1
        if other_score >= score:
            grid, score = other, other_score
    yield grid if score == MET and goal.holds(grid) else None
