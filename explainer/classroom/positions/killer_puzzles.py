"""Whole killers that fit in a lesson, and their disguises."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random

from explainer.classroom.positions.killers import random_killer
from explainer.classroom.positions.puzzles import WorkedPuzzle, worked_puzzle
from explainer.classroom.tasks import Level
from explainer.generating.clues import solution_of
from explainer.generating.layouts import with_sums
from explainer.generating.variants import variant_puzzles
from explainer.model.bits import bits_of
from explainer.model.disguise import Disguise
from explainer.model.geometry import BLANK, Geometry, Grid, clue_count, geometry_of
from explainer.model.position import Position
from explainer.solving.edits import edited
from explainer.solving.following import follow, needs
from explainer.solving.ladder import ladder_up_to

_SHARES_PRINTED: dict[Level, dict[int, float]] = {
    "stretch": {4: 0, 6: 0.1, 9: 0.25},
    "core": {4: 0.125, 6: 0.25, 9: 0.4},
    "support": {4: 0.25, 6: 0.4, 9: 0.5},
}
_WANTED = {4: 2, 6: 3, 9: 2}
"""With their disguises, enough for a class."""
_TRIES = 80


def killer_puzzles(technique: str, size: int, random: Random) -> list[dict[Level, WorkedPuzzle]]:
    """A few that need the technique and nothing harder, each at every level. There may be none."""
    # The generator's have no printed digits. That is slow at 9×9, and leaves last gaps no start.
    found: Iterator[tuple[Geometry, Grid, Grid]]
    if size == 9 or technique == "last-in-cage":
        found = filter(None, (_started(technique, size, random) for _ in range(_TRIES)))
    else:
        made = variant_puzzles(["killer"], size, random, technique)
        found = ((p.geometry, p.givens, solution_of(p.geometry, p.givens)) for p in made)
    return [_eased(technique, *each, random) for each in islice(found, _WANTED[size])]


def _started(technique: str, size: int, random: Random) -> tuple[Geometry, Grid, Grid] | None:
    """A digit is printed wherever the ladder is stuck. None if easier techniques then suffice."""
    geometry, solution = random_killer(size, random)
    ladder, grid = ladder_up_to(technique, geometry.rules), BLANK * len(solution)
    position, used = follow(Position.from_grid(geometry, grid), ladder)
    while not position.solved:
        cell = random.choice([each for each in geometry.cells if not position.digit(each)])
        grid = edited(grid, {cell: solution[cell]})
        position, used = follow(position.place(geometry.candidate(cell, int(grid[cell]))), ladder)
    needed = technique in used and needs(geometry, grid, technique)
    return (geometry, grid, solution) if needed else None


def _eased(
    technique: str, geometry: Geometry, grid: Grid, solution: Grid, random: Random
) -> dict[Level, WorkedPuzzle]:
    """With digits printed up to each level's share, while it still needs the technique."""
    gaps = [cell for cell in random.sample(geometry.cells, len(grid)) if grid[cell] == BLANK]
    start, found = clue_count(grid), {}
    for level, shares in _SHARES_PRINTED.items():
        wanted = start + shares[geometry.size] * (len(grid) - start)
        while gaps and clue_count(grid) < wanted:
            cell = gaps.pop()
            if needs(geometry, fuller := edited(grid, {cell: solution[cell]}), technique):
                grid = fuller
        found[level] = worked_puzzle(geometry, technique, grid)
    return found


def killer_copies(puzzles: Sequence[WorkedPuzzle], random: Random) -> Iterator[WorkedPuzzle]:
    """None comes twice until they run short."""
    pairs = list(product(puzzles, _disguises(puzzles[0].first.geometry)))
    while True:
        for puzzle, disguise in random.sample(pairs, len(pairs)):
            rules, end = puzzle.first.geometry.rules, disguise.grid(puzzle.end)
            moved = (bits_of(disguise.cells[c] for c in cage.cells) for cage in rules.cages)
            rules = with_sums(rules, end, moved)
            copy = worked_puzzle(geometry_of(rules), puzzle.technique, disguise.grid(puzzle.grid))
            if copy.end == end and copy.needed:
                yield copy


def _disguises(geometry: Geometry) -> Iterator[Disguise]:
    """Cages can only be turned and mirrored, and their digits counted from the other end."""
    size, lines = geometry.size, range(geometry.size)
    steps = [(size, 1), (1, size)][: 1 + (geometry.box_height == geometry.box_width)]
    ways = (lines, lines[::-1])
    for (down, across), rows, columns, digits in product(steps, ways, ways, ways):
        cells = tuple(row * down + column * across for row in rows for column in columns)
        yield Disguise(cells, (0, *(digit + 1 for digit in digits)))
