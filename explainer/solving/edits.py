"""Small changes to a grid, and what they do to its pattern of clues."""

from collections.abc import Mapping
from functools import cache

from explainer.model.geometry import BLANK, Cell, Grid, geometry_of


def edited(grid: Grid, changes: Mapping[Cell, str]) -> Grid:
    symbols = list(grid)
    for cell, symbol in changes.items():
        symbols[cell] = symbol
    return "".join(symbols)


def filled_cells(grid: Grid) -> list[Cell]:
    return [cell for cell, symbol in enumerate(grid) if symbol != BLANK]


def differing_cells(grid: Grid, other: Grid) -> list[Cell]:
    return [cell for cell, symbol in enumerate(grid) if symbol != other[cell]]


def is_symmetric(grid: Grid) -> bool:
    """Whether a half turn or a mirror keeps the pattern of clues, as in most printed puzzles."""
    clues = set(filled_cells(grid))
    images = _images(geometry_of(grid).size)
    return any(all(image[cell] in clues for cell in clues) for image in images)


@cache
def _images(size: int) -> list[tuple[Cell, ...]]:
    last = size - 1
    places = [divmod(cell, size) for cell in range(size * size)]
    moved = (
        [(last - r, last - c), (r, last - c), (last - r, c), (c, r), (last - c, last - r)]
        for r, c in places
    )
    return [tuple(r * size + c for r, c in image) for image in zip(*moved, strict=True)]
