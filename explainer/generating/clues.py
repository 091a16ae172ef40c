"""Random puzzles with one solution, and small changes to them."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from explainer.model.bits import members
from explainer.model.disguise import random_disguise
from explainer.model.geometry import BLANK, Cell, Geometry, Grid, clue_count
from explainer.model.position import Position
from explainer.model.symmetry import distinct_orbits, orbits
from explainer.solving.counting import a_solution, first_solutions, place_singles, solutions
from explainer.solving.edits import differing_cells, edited, filled_cells

_solutions_from = lru_cache(maxsize=4096)(first_solutions)


def solution_of(geometry: Geometry, grid: Grid) -> Grid:
    return next(solutions(Position.from_grid(geometry, grid)))


@lru_cache(maxsize=4096)
def stall_of(geometry: Geometry, grid: Grid) -> Grid:
    """The grid once the singles have run out."""
    position, placed = Position.from_grid(geometry, grid), list[int]()
    place_singles(geometry, position.packed, position.unmet, placed)
    return position.grid_with(placed)


def keeps_half_turn(grid: Grid) -> bool:
    """Whether the clues lie in the same cells after a half turn."""
    return all((a == BLANK) == (b == BLANK) for a, b in zip(grid, reversed(grid), strict=True))


def scattered(geometry: Geometry, count: int, random: Random) -> Position:
    """Up to so many random digits that do not clash."""
    position = Position.from_grid(geometry, BLANK * geometry.cell_count)
    for cell in random.sample(geometry.cells, count):
        if options := members(position.options(geometry.cell_fact(cell))):
            position = position.place(random.choice(options))
    return position


def random_solution(geometry: Geometry, random: Random) -> Grid:
    while True:
        if solution := a_solution(scattered(geometry, geometry.cell_count // 4, random)):
            return random_disguise(geometry, random).grid(solution)


def with_clues_removed(
    geometry: Geometry,
    grid: Grid,
    random: Random,
    symmetry: str,
    allowed: Callable[[Grid], bool],
    fewest: int = 0,
) -> Grid:
    """Removes clues in random order, wherever the result is still `allowed`."""
    groups = distinct_orbits(geometry.size, symmetry)
    for cells in random.sample(groups, len(groups)):
        fewer = edited(grid, dict.fromkeys(cells, BLANK))
        if fewer != grid and clue_count(fewer) >= fewest and allowed(fewer):
            grid = fewer
    return grid


def is_unique(geometry: Geometry, grid: Grid) -> bool:
    return len(first_solutions(geometry, grid)) == 1


def _recent_solutions(geometry: Geometry, grid: Grid) -> tuple[Grid, ...]:
    """Of a grid that has some. Many of a climb's grids stall alike, and so share one search."""
    stall = stall_of(geometry, grid)
    return _solutions_from(geometry, stall) if BLANK in stall else (stall,)


def neighbour(geometry: Geometry, grid: Grid, random: Random, symmetry: str) -> Grid:
    """Another unique puzzle: a clue or two are taken out, and others put in as needed."""

    def copied(source: Grid, cell: Cell) -> Grid:
        """The grid with the cell, and those that the symmetry ties to it, taken from `source`."""
        return edited(grid, {each: source[each] for each in orbits(geometry.size, symmetry)[cell]})

    original = _recent_solutions(geometry, grid)[0]
    if BLANK in grid and random.random() < 0.1:
        gaps = [cell for cell, symbol in enumerate(grid) if symbol == BLANK]
        return copied(original, random.choice(gaps))
    for cell in random.sample(filled_cells(grid), random.choice((1, 1, 2))):
        grid = copied(BLANK * geometry.cell_count, cell)
    found = _recent_solutions(geometry, grid)
    chosen = random.choice([original, *found])
    while len(found) > 1:
        other = found[found[0] == chosen]
        cell = random.choice(differing_cells(chosen, other))
        grid = copied(chosen, cell)
        found = _recent_solutions(geometry, grid)
    return grid
