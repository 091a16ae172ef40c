"""Which cells must hold different digits, and which must add up."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

HouseKind: TypeAlias = Literal["row", "column", "box", "window", "diagonal", "cage"]
"""A jigsaw's regions are its boxes. A cage is listed like a house, but is none."""

JIGSAW_SIZES = range(4, 10)
WINDOW_STARTS = {4: (1,), 9: (1, 5)}
"""By size: the first row, and column, of each window, from 0."""


class Cage(NamedTuple):
    total: int
    cells: tuple[int, ...]
    """In reading order."""


class Rules(NamedTuple):
    """Small and hashable, so that a puzzle can carry it. `geometry_of` gives its tables."""

    size: int
    regions: tuple[int, ...] = ()
    """For a jigsaw, each cell's region, numbered from 0 by their first cells."""
    diagonals: bool = False
    windows: bool = False
    cages: tuple[Cage, ...] = ()

    @property
    def is_classic(self) -> bool:
        return self == Rules(self.size)

    @property
    def box_height(self) -> int:
        """A jigsaw has no boxes, but its pencil marks are still laid out in this shape."""
        return 2 if self.size <= 6 else 3

    @property
    def box_width(self) -> int:
        return 2 if self.size == 4 else 3

    @property
    def kinds(self) -> list[str]:
        """The names of the variants that it combines."""
        present = (self.cages, self.regions, self.diagonals, self.windows)
        return [name for name, has in zip(VARIANTS, present, strict=True) if has]

    def with_regions(self, labels: Sequence[object]) -> "Rules":
        """Cells with equal labels form a region. The usual boxes make no jigsaw."""
        numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
        regions = tuple(numbers[label] for label in labels)
        is_usual = self.size in CLASSIC and regions == Rules(self.size)._box_of_each_cell()
        return self._replace(regions=() if is_usual else regions)

    def with_cages(self, cages: Iterable[tuple[int, Iterable[int]]]) -> "Rules":
        return self._replace(cages=tuple(Cage(n, tuple(sorted(cells))) for n, cells in cages))

    def houses(self) -> dict[HouseKind, list[tuple[int, ...]]]:
        """The cells of each house, by kind."""
        size, boxes = self.size, self.regions or self._box_of_each_cell()
        cells, lines = range(size * size), range(size)
        starts = WINDOW_STARTS[size] if self.windows else ()
        block = [r * size + c for r in range(self.box_height) for c in range(self.box_width)]
        diagonals = [cells[:: size + 1], cells[size - 1 : -1 : size - 1]] if self.diagonals else []
        return {
            "row": [tuple(cells[row * size : (row + 1) * size]) for row in lines],
            "column": [tuple(cells[column::size]) for column in lines],
            "box": [tuple(cell for cell in cells if boxes[cell] == box) for box in lines],
            "window": [tuple(r * size + c + at for at in block) for r in starts for c in starts],
            "diagonal": list(map(tuple, diagonals)),
        }

    def _box_of_each_cell(self) -> tuple[int, ...]:
        height, width, lines = self.box_height, self.box_width, range(self.size)
        return tuple(row // height * height + column // width for row in lines for column in lines)


VARIANTS = ("killer", "jigsaw", "diagonal", "windoku")
UNSTATED = ("diagonal", "windoku")
"""The variants that can be added to a plain grid."""
CLASSIC = {size: Rules(size) for size in (4, 6, 9)}
"""By size."""
SIZE_BY_CELL_COUNT = {size * size: size for size in CLASSIC}
FEWEST_CLUES = {4: 4, 6: 8, 9: 17}
"""No classic puzzle of the size is unique with fewer."""
