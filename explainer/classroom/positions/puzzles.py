"""Whole puzzles that fit in a lesson."""

from random import Random
from typing import NamedTuple

from explainer.classroom.tasks import Level
from explainer.generating.clues import (
    is_unique,
    random_solution,
    solution_of,
)
from explainer.model.bits import members
from explainer.model.disguise import Disguise
from explainer.model.geometry import BLANK, Geometry, Grid, clue_count
from explainer.model.position import Position
from explainer.rendering.steps.telling import Scene
from explainer.solving.checker import check_step
from explainer.solving.edits import edited
from explainer.solving.following import moves, needs
from explainer.solving.ladder import (
    RANK,
    SINGLES,
    TECHNIQUES,
    ladder_up_to,
)

BEGINNERS_CLUES = {4: range(8, 12), 6: range(16, 27), 9: range(36, 51)}
"""With fewer, a beginner cannot start. With more, there is nothing to look for."""
CLUES: dict[Level, dict[int, int]] = {
    "stretch": {4: 8, 6: 16, 9: 36},
    "core": {4: 9, 6: 20, 9: 42},
    "support": {4: 10, 6: 24, 9: 48},
}
RUN_LENGTHS: dict[Level, int] = {"support": 5, "core": 7, "stretch": 9}


class WorkedPuzzle(NamedTuple):
    technique: str
    grid: Grid
    end: Grid
    """As far as the ladder up to the technique gets."""
    first: Scene
    needed: Scene | None
    """The first step that takes the technique."""
    burden: int
    """How much it asks besides the singles, with rarer techniques counting for more."""

    def disguised(self, disguise: Disguise) -> "WorkedPuzzle | None":
        """A disguise may be solved in another order, so it must be worked again."""
        other = worked_puzzle(self.first.geometry, self.technique, disguise.grid(self.grid))
        alike = other.end == disguise.grid(self.end) and bool(other.needed) == bool(self.needed)
        return other if alike else None


def worked_puzzle(geometry: Geometry, technique: str, grid: Grid) -> WorkedPuzzle:
    made = list(moves(Position.from_grid(geometry, grid), ladder_up_to(technique, geometry.rules)))
    needed = next((Scene(*move) for move in made if move[1].technique == technique), None)
    if needed:
        check_step(needed.position, needed.step)
    position, step = made[-1]
    ranks = (RANK.get(each.technique, 0) for _, each in made)
    burden = sum(rank for rank in ranks if rank >= len(SINGLES))
    return WorkedPuzzle(technique, grid, step.apply(position).grid, Scene(*made[0]), needed, burden)


def eased(puzzle: WorkedPuzzle, random: Random) -> dict[Level, Grid]:
    """With clues added up to each level's number, while it still needs the technique."""
    geometry, technique, grid = puzzle.first.geometry, puzzle.technique, puzzle.grid
    # Digits that come before it is needed are safe to add. Others are tried where that is cheap.
    safe = puzzle.needed.position.grid if puzzle.needed else puzzle.end
    tried = safe if TECHNIQUES[technique].open_ended else puzzle.end
    gaps = [cell for cell, symbol in enumerate(grid) if symbol != tried[cell]]
    random.shuffle(gaps)
    found = {}
    for level, wanted in CLUES.items():
        while gaps and clue_count(grid) < wanted[geometry.size]:
            cell = gaps.pop()
            fuller = edited(grid, {cell: puzzle.end[cell]})
            if tried is safe or needs(geometry, fuller, technique):
                grid = fuller
        found[level] = grid
    return found


def topped_up(geometry: Geometry, grid: Grid, clues: int, random: Random) -> Grid:
    solution = solution_of(geometry, grid)
    gaps = [cell for cell, symbol in enumerate(grid) if symbol == BLANK]
    added = random.sample(gaps, max(0, clues - clue_count(grid)))
    return edited(grid, {cell: solution[cell] for cell in added})


def run_of_full_houses(geometry: Geometry, length: int, random: Random) -> Grid:
    """A beginner's grid in which at least so many full houses follow one another.

    Full houses alone finish no 9×9 with under 60 clues, so this takes the place of its puzzle.
    """
    clues = BEGINNERS_CLUES[geometry.size][-1]
    while True:
        houses = random.sample(geometry.houses, length)
        later = geometry.cells_covered(houses)
        outside = members(geometry.all_cells & ~later)
        gaps = random.sample(outside, min(len(outside), geometry.cell_count - clues - length))
        # Each gap leaves the later houses full, so the run fills them in from the last.
        for index, house in enumerate(houses):
            later = geometry.cells_covered(houses[index + 1 :])
            if own := members(geometry.house_cells[house] & ~later):
                gaps.append(random.choice(own))
        grid = edited(random_solution(geometry, random), dict.fromkeys(gaps, BLANK))
        if clue_count(grid) == clues and is_unique(geometry, grid):
            return grid
