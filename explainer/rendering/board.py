"""Draws a Sudoku board with its marks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist

from explainer.model.bits import bits_of, members
from explainer.model.geometry import BLANK, CandidateSet, Cell, CellSet, Geometry, Grid
from explainer.rendering.board_highlights import highlights
from explainer.rendering.board_lines import cage_sums, grid_lines, tints
from explainer.rendering.board_text import board_text
from explainer.rendering.document import Figure
from explainer.rendering.layout import CELL, DIGIT_SIZE, BoardLayout
from explainer.rendering.marks import NO_MARKS, Marks
from explainer.rendering.names import grid_in_words
from explainer.rendering.routing import Router
from explainer.rendering.shapes import (
    ACCENT,
    INK,
    PAPER,
    PENCIL,
    SHADE,
    WARNING,
    Circle,
    Drawing,
    Font,
    Label,
    Pen,
    Point,
    Polygon,
    Rect,
    Shape,
    Strokes,
)
from explainer.wording import Language

_GIVEN = Font(DIGIT_SIZE, "bold")
_SOLVED = Font(DIGIT_SIZE, "regular", PENCIL)
_NEW = Font(DIGIT_SIZE, "italic", ACCENT)
_STEP_NUMBER = Font(11.5, "bold", ACCENT, "start")
_STEP_NUMBER_IN_CAGES = Font(10.5, "italic", ACCENT, "end")
_PENCIL_MARK = Font(11, "regular", PENCIL)
_CORNER_NOTES = Font(11, "bold", INK, "start")


def board_figure(
    words: Language,
    geometry: Geometry,
    grid: Grid,
    givens: Grid,
    marks: Marks = NO_MARKS,
    caption: str = "",
    coordinates: bool = True,
) -> Figure:
    """The digits of `grid`, bold where `givens` has one. Its text alternative reads them out."""
    headings = [words.phrase(geometry.house_number(column)) for column in geometry.columns]

    def draw() -> Drawing:
        board = BoardShapes(geometry, grid, givens, marks, headings if coordinates else ())
        return Drawing(board.layout.extent, board.layout.extent, board.shapes())

    alt = grid_in_words(words, geometry, grid)
    return Figure(alt, draw, lambda: board_text(geometry, grid, marks, headings), caption)


class BoardShapes:
    def __init__(
        self, geometry: Geometry, grid: Grid, givens: Grid, marks: Marks, headings: Sequence[str]
    ) -> None:
        """`headings` are those of the columns. Without them, the board has no coordinates."""
        self._geometry = geometry
        self.layout = BoardLayout(geometry, bool(headings), marks)
        self._grid, self._givens, self._marks = grid, givens, marks
        self._headings = headings

    def shapes(self) -> list[Shape]:
        layout = self.layout
        under = [
            *tints(layout, pale=bool(self._marks.shaded)),
            *self.shading(),
            *grid_lines(layout),
        ]
        # A puzzle to solve may be printed small, and has no marks for its sums to avoid.
        to_solve = not self._headings and self._marks == NO_MARKS and BLANK in self._grid
        sums = cage_sums(layout, 1.25 if to_solve else 1 if layout.is_crowded else 1.1)
        return [*under, *self.content(sums), *self._margin_numbers()]

    def shading(self) -> Iterator[Shape]:
        for cell in members(self._marks.shaded):
            yield Rect(*self.layout.corner(cell), CELL, CELL, SHADE)

    def content(self, sums: Iterable[Shape] = ()) -> Iterator[Shape]:
        """Everything inside the cells, but for their shading."""
        yield from highlights(self.layout, self._marks)
        yield from self._cell_marks()
        yield from sums
        yield from self._lines()
        yield from self._digits()
        yield from self._pencil_marks()

    def _margin_numbers(self) -> Iterator[Shape]:
        if self._headings:
            origin = self.layout.origin
            font = Font(origin * 0.72, colour=PENCIL)
            for number, heading in enumerate(self._headings, 1):
                along = origin + (number - 0.5) * CELL
                yield Label(along, origin * 0.4, heading, font)
                yield Label(origin * 0.4, along, str(number), font)

    def _cell_marks(self) -> Iterator[Shape]:
        marks, layout = self._marks, self.layout
        for cell in members(marks.circled):
            yield Circle(*layout.digit_place(cell), layout.digit_room, None, Pen(ACCENT, 1.6))
        for x, y in map(self._free_spot, members(marks.blocked)):
            arms = [((x - 4, y - way), (x + 4, y + way)) for way in (4, -4)]
            yield Strokes(arms, Pen(ACCENT, 1.6))
        for x, y in map(layout.centre, members(marks.faulty)):
            half = CELL / 2 - 1
            yield Rect(x - half, y - half, 2 * half, 2 * half, None, Pen(WARNING, 2))
            for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                far_x, far_y = x + dx * half, y + dy * half
                corner = [(far_x, far_y), (far_x - dx * 9, far_y), (far_x, far_y - dy * 9)]
                yield Polygon(corner, WARNING)

    def _free_spot(self, cell: Cell) -> Point:
        """The middle of the cell, or else a place in it that no pencil mark takes."""
        geometry, layout = self._geometry, self.layout
        options = geometry.fact_options[geometry.cell_fact(cell)]
        taken = [layout.slot(each) for each in members(options & self._marks.pencilled)]
        x, y = layout.digit_place(cell)
        spots = [(x, y), (x, y + 11), *map(layout.slot, members(options))]
        return next(
            (spot for spot in spots if all(dist(spot, other) > 11 for other in taken)), spots[0]
        )

    def _lines(self) -> Iterator[Shape]:
        marks, geometry = self._marks, self._geometry
        filled = bits_of(cell for cell, symbol in enumerate(self._grid) if symbol != BLANK)
        filled |= bits_of(geometry.cell_of[each.candidate] for each in marks.written)
        if marks.sight_lines:
            router = Router(self.layout, filled | marks.blocked, marks.pencilled)
            yield from map(router.sight_line, marks.sight_lines)
        if marks.arrows:
            last, arrows = marks.last_line, tuple(marks.arrows)
            obstacles = Marks(
                marks.candidates, notes=marks.pencilled, arrows=arrows, one_digit=marks.one_digit
            )
            routed = _routed(geometry, bool(self._headings), filled, obstacles)
            yield from (shape for line, shape in routed if last is None or line <= last)

    def _digits(self) -> Iterator[Shape]:
        geometry, layout = self._geometry, self.layout
        given, solved, new = (
            font._replace(size=layout.digit_size) for font in (_GIVEN, _SOLVED, _NEW)
        )
        for cell, symbol in enumerate(self._grid):
            if symbol != BLANK:
                font = solved if self._givens[cell] == BLANK else given
                yield Label(*layout.digit_place(cell), symbol, font)
        for candidate, number in self._marks.written:
            x, y = layout.digit_place(geometry.cell_of[candidate])
            digit = str(geometry.digit_of[candidate])
            if number is None:
                half = layout.digit_room
                pen = Pen(ACCENT, 1.5 if geometry.cages else 2)
                yield Rect(x - half, y - half, 2 * half, 2 * half, None, pen)
                yield Label(x, y, digit, new)
            elif geometry.cages:  # far from the sums, and unlike them
                yield Label(x + 14.6, y + 7.7, str(number), _STEP_NUMBER_IN_CAGES)
                yield Label(x - 6, y - 2.4, digit, new)
            elif geometry.rules.windows or geometry.rules.diagonals:  # clear of their lines
                yield Label(x - 12.5, y - 10.5, str(number), _STEP_NUMBER._replace(size=10.5))
                yield Label(x + 4.5, y + 4.5, digit, new)
            else:
                yield Label(x - 17, y - 13, str(number), _STEP_NUMBER)
                yield Label(x + 1.5, y + 3, digit, new)

    def _pencil_marks(self) -> Iterator[Shape]:
        geometry, marks, slot = self._geometry, self._marks, self.layout.slot
        radius, shown = self.layout.radius, marks.pencilled
        plain_font, used = _PENCIL_MARK, Font(self.layout.mark_size, "bold")
        if geometry.cages:  # bold is kept for the sums
            used = used._replace(face="regular")
        if marks.one_digit:
            shown &= geometry.candidates_at(geometry.all_cells, marks.one_digit)
            plain_font = used._replace(face="regular")
            yield from self._corner_notes(marks.pencilled ^ shown)
        squares = marks.squares & shown
        rings = marks.rings & shown & ~marks.discs & ~squares
        discs = marks.discs & shown & ~squares & ~marks.struck
        for x, y in map(slot, members(discs)):  # a white rim parts it from whatever it touches
            yield Circle(x, y, radius + 0.2, INK, Pen(PAPER, 0.8))
        for x, y in map(slot, members(rings)):
            yield Circle(x, y, radius + 0.3, PAPER, Pen(ACCENT, 0.9))
        for x, y in map(slot, members(squares)):
            yield Rect(x - radius, y - radius, 2 * radius, 2 * radius, PAPER, Pen(ACCENT, 1.3))
        bold = (marks.notes | rings | squares) & shown & ~discs & ~marks.struck
        fonts = (
            (shown & ~(bold | discs | marks.struck), plain_font),
            (bold, used),
            (shown & marks.struck, used._replace(face="regular")),  # a bold one would clot
            (discs, used._replace(face="bold", colour=PAPER)),
        )
        for candidates, font in fonts:
            for candidate in members(candidates):
                yield Label(*slot(candidate), str(geometry.digit_of[candidate]), font)
        if marks.struck:  # it stays within the mark's own place, and clear of its neighbours
            across, up = radius * 0.88, radius * 0.62
            centres = map(slot, members(marks.struck))
            strikes = [((x - across, y + up), (x + across, y - up)) for x, y in centres]
            yield Strokes(strikes, Pen(WARNING, radius / 7))

    def _corner_notes(self, notes: CandidateSet) -> Iterator[Shape]:
        geometry = self._geometry
        for cell in members(geometry.cells_of(notes)):
            x, y = self.layout.corner(cell)
            own = geometry.digits_of(notes & geometry.fact_options[geometry.cell_fact(cell)])
            yield Label(x + 3, y + CELL - 6.5, "".join(map(str, own)), _CORNER_NOTES)


@lru_cache(maxsize=8)  # the player draws a chain once for each of its lines
def _routed(
    geometry: Geometry, coordinates: bool, filled: CellSet, marks: Marks
) -> list[tuple[int, Shape]]:
    router = Router(BoardLayout(geometry, coordinates, marks), filled, marks.pencilled)
    return list(router.arrows(marks.arrows))
