"""What a puzzle with several solutions lacks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from explainer.model.bits import members
from explainer.model.geometry import BLANK, Candidate, Cell, Geometry, Grid
from explainer.model.position import Position
from explainer.model.rules import FEWEST_CLUES
from explainer.model.symmetry import is_symmetric
from explainer.solving.counting import a_solution, solutions
from explainer.solving.edits import differing_cells, disagreeing_clues, edited, filled_cells

MOST_SOLUTIONS_COUNTED = 100

Rivals: TypeAlias = defaultdict[Cell, list[Grid]]
"""For a cell, full grids that showed its clue to be needed. They serve for similar puzzles too."""


class Ambiguity(NamedTuple):
    total: int | None
    """How many solutions there are; None for more than MOST_SOLUTIONS_COUNTED."""
    single_clues: list[Candidate]
    """Every clue that alone leaves one solution. Those that make the pattern symmetric lead."""
    clues: list[Candidate]
    """Clues that together leave one solution, and none of which can be spared."""


def find_ambiguity(geometry: Geometry, givens: Grid, intended: Grid | None = None) -> Ambiguity:
    """Its clues agree with the intended solution; there are none if a given does not."""
    found = list(
        islice(solutions(Position.from_grid(geometry, givens)), MOST_SOLUTIONS_COUNTED + 1)
    )
    count = len(found) if len(found) <= MOST_SOLUTIONS_COUNTED else None
    if intended and disagreeing_clues(givens, intended):
        return Ambiguity(count, [], [])
    single_clues = [
        clue
        for clue in _single_clues(geometry, givens, found)
        if not intended or int(intended[geometry.cell_of[clue]]) == geometry.digit_of[clue]
    ]
    clues = single_clues[:1] or _clues_for(geometry, givens, intended or found[0])
    return Ambiguity(count, single_clues, clues)


def too_few_clues(geometry: Geometry, count: int) -> bool:
    """Under any rules without sums, two digits that no clue names could swap."""
    return count < (FEWEST_CLUES[geometry.size] if geometry.rules.is_classic else geometry.size - 1)


def with_clues(geometry: Geometry, givens: Grid, clues: Sequence[Candidate]) -> Grid:
    return edited(givens, {geometry.cell_of[c]: str(geometry.digit_of[c]) for c in clues})


def spare_clues(geometry: Geometry, grid: Grid, rivals: Rivals | None = None) -> list[Cell]:
    """The clues of a unique puzzle that could each go, alone, and leave it unique."""
    known: Rivals = defaultdict(list) if rivals is None else rivals
    clues, spare = filled_cells(grid), []
    for cell in clues:
        if any([c for c in clues if each[c] != grid[c]] == [cell] for each in known[cell]):
            continue
        if rival := _rival(geometry, grid, cell):
            known[cell].append(rival)
        else:
            spare.append(cell)
    return spare


def _rival(geometry: Geometry, grid: Grid, cell: Cell) -> Grid | None:
    """A full grid that keeps every clue but this one."""
    without = Position.from_grid(geometry, edited(grid, {cell: BLANK}))
    return a_solution(without.eliminate(1 << geometry.candidate(cell, int(grid[cell]))))


def _single_clues(geometry: Geometry, givens: Grid, known: Sequence[Grid]) -> list[Candidate]:
    start = Position.from_grid(geometry, givens)
    if too_few_clues(geometry, len(filled_cells(givens)) + 1):
        return []
    seen = set(known)
    uses = Counter(digit for solution in seen for digit in enumerate(solution))
    clues = []
    for candidate in members(start.candidates):
        if uses[geometry.cell_of[candidate], str(geometry.digit_of[candidate])] > 1:
            continue
        found = list(islice(solutions(start.place(candidate)), 2))
        if len(found) == 1:
            clues.append(candidate)
        uses.update(digit for solution in set(found) - seen for digit in enumerate(solution))
        seen.update(found)
    return sorted(
        clues,
        key=lambda c: (
            not is_symmetric(geometry, with_clues(geometry, givens, [c])),
            geometry.cell_of[c],
        ),
    )


def _clues_for(geometry: Geometry, givens: Grid, target: Grid) -> list[Candidate]:
    """Adds the target's digits until it is the only solution, then drops the idle ones."""
    grid, added = givens, []
    while rivals := [
        each for each in islice(solutions(Position.from_grid(geometry, grid)), 12) if each != target
    ]:
        ruled_out = Counter(cell for rival in rivals for cell in differing_cells(target, rival))
        added.append(cell := ruled_out.most_common(1)[0][0])
        grid = edited(grid, {cell: target[cell]})
    for cell in added:
        if not _rival(geometry, grid, cell):
            grid = edited(grid, {cell: BLANK})
    return [geometry.candidate(cell, int(grid[cell])) for cell in differing_cells(givens, grid)]
