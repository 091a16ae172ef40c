"""The symmetry of the pattern of clues, as printed."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from explainer.model.geometry import Cell, Geometry, Grid

_Move = Callable[[int, int, int], tuple[int, int]]

_MOVES: dict[str, _Move] = {
    "quarter": lambda row, column, last: (column, last - row),
    "half": lambda row, column, last: (last - row, last - column),
    "across": lambda row, column, last: (row, last - column),
    "down": lambda row, column, last: (last - row, column),
    "main": lambda row, column, last: (column, row),
    "anti": lambda row, column, last: (last - column, last - row),
}
SYMMETRIES = {
    "full": {"quarter", "across"},
    "rotational-90": {"quarter"},
    "both-mirrors": {"across", "down"},
    "both-diagonals": {"main", "anti"},
    "rotational-180": {"half"},
    "mirror-left-right": {"across"},
    "mirror-top-bottom": {"down"},
    "diagonal": {"main"},
    "anti-diagonal": {"anti"},
    "none": set(),
}
"""The moves that each needs, strongest first."""
HALF_TURN, NO_SYMMETRY = "rotational-180", "none"

_PATTERN = str.maketrans("123456789", "x" * 9)


def symmetry_of(geometry: Geometry, grid: Grid) -> str:
    pattern = tuple(grid.translate(_PATTERN))
    movers = _movers(geometry.size)
    kept = {name for name, move in movers.items() if move(pattern) == pattern}
    return next(name for name, needed in SYMMETRIES.items() if needed <= kept)


def is_symmetric(geometry: Geometry, grid: Grid) -> bool:
    """Whether any turn or mirror keeps the pattern of clues, as in most printed puzzles."""
    return symmetry_of(geometry, grid) != NO_SYMMETRY


@cache
def _movers(size: int) -> dict[str, Callable[[tuple[str, ...]], object]]:
    def mover(move: _Move) -> Callable[[tuple[str, ...]], object]:
        places = (move(*divmod(cell, size), size - 1) for cell in range(size * size))
        return itemgetter(*(row * size + column for row, column in places))

    return {name: mover(move) for name, move in _MOVES.items()}


@cache
def orbits(size: int, symmetry: str) -> list[tuple[Cell, ...]]:
    """For each cell, all that are clues or gaps together with it, in rising order."""
    moves = [_MOVES[name] for name in SYMMETRIES[symmetry]]
    found = []
    for cell in range(size * size):
        places = {divmod(cell, size)}
        while more := {move(*place, size - 1) for move in moves for place in places} - places:
            places |= more
        found.append(tuple(sorted(row * size + column for row, column in places)))
    return found


@cache
def distinct_orbits(size: int, symmetry: str) -> list[tuple[Cell, ...]]:
    return sorted(set(orbits(size, symmetry)))


def clue_counts(size: int, symmetry: str) -> set[int]:
    """How many clues a pattern with this symmetry can have."""
    counts = {0}
    for orbit in distinct_orbits(size, symmetry):
        counts |= {count + len(orbit) for count in counts}
    return counts
