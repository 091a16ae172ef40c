"""Where things lie on a drawn board."""

from math import ceil, sqrt

from explainer.model.bits import members
from explainer.model.geometry import Candidate, CandidateSet, Cell, Geometry
from explainer.rendering.marks import NO_MARKS, Marks
from explainer.rendering.shapes import Point

CELL = 40.0
DIGIT_SIZE = 25
USED_MARK_SIZE = 13.8
"""The least: 8 pt in a walkthrough's figure, on either paper."""
_MARK_SIZE_IN_CAGES = 11.9
"""For three lines of marks. Still 8 pt, since such a figure is wider."""
_SLOT_STEP = 12.1
_FEW_NOTES: dict[int, list[Point]] = {
    1: [(0, -7)],
    2: [(-9, -7), (9, -7)],
    3: [(-9.5, -9), (9.5, -9), (0, 9)],
    4: [(-9.5, -9.5), (9.5, -9.5), (-9.5, 9.5), (9.5, 9.5)],
}
"""Where a cell's marks stand when no cell has more: side by side, as people write them."""
_FEW_IN_A_CHAIN: dict[int, list[Point]] = {**_FEW_NOTES, 2: [(-9.5, -9.5), (9.5, 9.5)]}
"""Two stand far enough apart for an arrow between them."""
_ACROSS: dict[int, list[float]] = {
    1: [0],
    2: [-7, 7],
    3: [-10.8, 0, 10.8],
    4: [-11.7, -3.9, 3.9, 11.7],
}
_FEW_IN_A_CAGE: dict[int, list[Point]] = {
    **{count: [(x, 2.5) for x in _ACROSS[count]] for count in (1, 2, 3)},
    **{
        count: [(x, y) for y in (-2, 9.8) for x in _ACROSS[ceil(count / 2)]][:count]
        for count in range(4, 9)
    },
}
"""Two lines at most, which leaves air under the sum."""
_MOST_BESIDE_A_RING = 6


class BoardLayout:
    def __init__(self, geometry: Geometry, coordinates: bool, marks: Marks = NO_MARKS) -> None:
        self.radius = 9.5 if marks.one_digit else 6.1
        """Of the disc, ring or square behind a pencil mark."""
        self.mark_size = 17.5 if marks.one_digit else USED_MARK_SIZE
        self.geometry = geometry
        self.weight = sqrt(geometry.size / 9)
        """Small boards are enlarged to the same width: their rules grow, but less than cells."""
        self.edge = 1.5 * self.weight
        """Half the width of the outer border, and a little air."""
        self.origin = 14.4 * self.weight if coordinates else self.edge
        self.side = geometry.size * CELL
        self.extent = self.origin + self.side + self.edge
        columns, rows = geometry.box_width, geometry.box_height
        step_x, step_y = (_SLOT_STEP if count == 3 else 15 for count in (columns, rows))
        self._drop = drop = 0.0
        self.digit_size = DIGIT_SIZE
        self.digit_room = 13.4 if geometry.rules.regions or geometry.rules.windows else 15.5
        """Half the width of the circle or frame round a digit, inside any fringe or window."""
        if geometry.cages:  # everything keeps inside the dashes, and under the sum
            step_x, step_y, drop = 10.4, 8.8 if rows == 3 else 12, 3.4
            self._drop, self.digit_size, self.digit_room = drop, 22, 10.4
            if not marks.one_digit:
                self.radius, self.mark_size = 5, _MARK_SIZE_IN_CAGES
        self.slots = [
            ((column - (columns - 1) / 2) * step_x, (row - (rows - 1) / 2) * step_y + drop)
            for row in range(rows)
            for column in range(columns)
        ]
        """For each digit, its pencil mark's offset from the centre of the cell."""
        self._moved: dict[Candidate, Point] = {}
        if marks.one_digit:
            own = geometry.candidates_at(geometry.all_cells, marks.one_digit)
            self._moved = dict.fromkeys(members(own), (0, drop or -6))  # off centre, unlike a digit
        elif geometry.cages:
            ringed = geometry.cells_of(marks.discs | marks.rings)
            in_rings = self._by_cell(marks.pencilled & geometry.candidates_for(ringed))
            has_room = all(len(own) <= _MOST_BESIDE_A_RING for own in in_rings)
            if has_room and not (marks.candidates or marks.arrows):
                self._spread(marks.pencilled, _FEW_IN_A_CAGE, 5.7, USED_MARK_SIZE)
        elif not marks.candidates:
            self._spread(marks.pencilled, _FEW_IN_A_CHAIN if marks.arrows else _FEW_NOTES, 8, 16.5)

    @property
    def is_crowded(self) -> bool:
        """Whether a killer's marks take three lines, and so are small."""
        return self.mark_size < USED_MARK_SIZE

    def _by_cell(self, notes: CandidateSet) -> list[list[Candidate]]:
        geometry = self.geometry
        return [
            members(notes & geometry.fact_options[geometry.cell_fact(cell)])
            for cell in members(geometry.cells_of(notes))
        ]

    def _spread(
        self, notes: CandidateSet, places: dict[int, list[Point]], radius: float, size: float
    ) -> None:
        """Few marks need not keep to their digits' places, and so can be larger."""
        in_cells = self._by_cell(notes)
        if all(len(own) in places for own in in_cells):
            self.radius, self.mark_size = radius, size
            for own in in_cells:
                self._moved.update(zip(own, places[len(own)], strict=True))

    def corner(self, cell: Cell) -> Point:
        row, column = divmod(cell, self.geometry.size)
        return self.origin + column * CELL, self.origin + row * CELL

    def centre(self, cell: Cell) -> Point:
        x, y = self.corner(cell)
        return x + CELL / 2, y + CELL / 2

    def digit_place(self, cell: Cell) -> Point:
        x, y = self.centre(cell)
        return x, y + self._drop

    def slot(self, candidate: Candidate) -> Point:
        x, y = self.centre(self.geometry.cell_of[candidate])
        dx, dy = self._moved.get(candidate) or self.slots[self.geometry.digit_of[candidate] - 1]
        return x + dx, y + dy
