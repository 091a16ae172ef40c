"""A repair of a miscopied puzzle, and how likely it is to be what the source has.

The odds only order the list. They were fitted to planted slips, then rounded.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from explainer.model.geometry import BLANK, Cell, Geometry, Grid, House
from explainer.model.position import Position
from explainer.model.symmetry import distinct_orbits, symmetry_of
from explainer.solving.ambiguity import Rivals, spare_clues
from explainer.solving.counting import count_solutions
from explainer.solving.edits import edited

Slip: TypeAlias = Literal[
    "wrong-digit",
    "moved-digit",
    "extra-clue",
    "missing-clue",
    "swapped-digits",
    "swapped-lines",
    "two-clues",
    "several-clues",
]

# Of one particular slip, where it is not as likely as one particular wrong digit.
_ODDS: dict[Slip, float] = {
    "moved-digit": 0.5,
    "extra-clue": 0.75,
    "missing-clue": 0.1,
    "swapped-digits": 0.4,
    "swapped-lines": 0.4,
}
# A pattern of clues is hardly ever symmetric by chance.
_ODDS_IF_SYMMETRIC = 400
# Most setters remove clues until none can go without spoiling the solution or the pattern.
_ODDS_IF_MINIMAL = 90


class Repair(NamedTuple):
    slip: Slip
    cells: tuple[Cell, ...]
    """The clues that it blames, or the cell of the missing one."""
    grid: Grid
    """The repaired puzzle."""
    solution: Grid
    unique: bool
    """Whether that is the repaired puzzle's only solution."""
    lines: tuple[House, ...] = ()
    """The two rows or columns that were swapped."""


def verified(
    geometry: Geometry, slip: Slip, cells: Sequence[Cell], grid: Grid, lines: tuple[House, ...] = ()
) -> Iterator[Repair]:
    """The repair, if the grid has a solution."""
    verdict, found = count_solutions(geometry, grid)
    if found:
        yield Repair(slip, tuple(cells), grid, found[0], verdict == "unique", lines)


def ranked(geometry: Geometry, repairs: Iterable[Repair]) -> list[Repair]:
    """Likeliest first. Repairs that blame the same cells stay together, and their odds add up."""
    rivals: Rivals = defaultdict(list)
    odds = {repair: _odds(geometry, repair, rivals) for repair in repairs}
    totals: dict[tuple[Cell, ...], float] = defaultdict(float)
    for repair, each in odds.items():
        totals[repair.cells] += each
    return sorted(
        odds, key=lambda each: (not each.unique, -totals[each.cells], each.cells, -odds[each])
    )


def _odds(geometry: Geometry, repair: Repair, rivals: Rivals) -> float:
    grid = repair.grid
    symmetry = symmetry_of(geometry, grid)
    odds = _ODDS.get(repair.slip, 1) * (1 if symmetry == "none" else _ODDS_IF_SYMMETRIC)
    if not repair.unique:
        return odds
    spare = set(spare_clues(geometry, grid, rivals))
    groups = (
        group for group in distinct_orbits(geometry.size, symmetry) if spare.issuperset(group)
    )
    thinned = (edited(grid, dict.fromkeys(group, BLANK)) for group in groups)
    if not any(count_solutions(geometry, each).verdict == "unique" for each in thinned):
        odds *= _ODDS_IF_MINIMAL
    # A chance repair tends to pin the grid down more than a setter would have.
    singles = Position.from_grid(geometry, grid).forced_facts().bit_count()
    return float(odds / (1 + len(spare)) / (1 + singles) ** 1.5)
