"""Draws a board. Marks differ in shape, so they survive a photocopy, and none crosses a digit."""

from collections.abc import Iterator
from math import hypot

from explainer.magic.model import MagicLine
from explainer.magic.reports.board import Board, CellArrow, Entry, Neighbour, Place
from explainer.model.cell_name import column_letter
from explainer.rendering.shapes import (
    ACCENT,
    FAINT,
    INK,
    PAPER,
    PENCIL,
    SHADE,
    WARNING,
    Circle,
    Drawing,
    Face,
    Font,
    Label,
    Pen,
    Point,
    Polygon,
    Rect,
    Shape,
    Strokes,
)

_LOOKS: dict[str, tuple[Face, str]] = {
    "given": ("bold", INK),
    "earlier": ("regular", PENCIL),
    "new": ("italic", ACCENT),
    "unknown": ("regular", ACCENT),
    "wrong": ("bold", WARNING),
}
_CELL = 60
_CHARACTER = 0.52
"""The width of a digit, as a share of the font size."""


def draw(board: Board) -> Drawing:
    return _Sketch(board).drawing()


def _fitting(characters: int, share: float, largest: float) -> float:
    """The font size at which so many characters take that share of a cell."""
    return _CELL * min(largest, share / (_CHARACTER * characters))


class _Sketch:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.side = board.order * _CELL
        # The page scales every square to one width, so pens and margins grow with the order.
        self.unit = min(max((board.order + board.room) * _CELL / 260, 0.85), 1.9)
        self.margin = 16 * self.unit if board.has_coordinates else 2 * self.unit
        self.left = self.margin
        is_above = board.neighbour is not None and board.neighbour.place[0] < 0
        self.top = self.margin + is_above * board.room * _CELL
        widest = max([board.widest, *(len(entry.text) for entry in board.entries.values())])
        is_crowded = board.order > 12
        self.size = _fitting(widest, 0.8, 0.66) if is_crowded else _fitting(widest, 0.68, 0.52)
        self.inset = 2 if is_crowded else 6.5

    def drawing(self) -> Drawing:
        board = self.board
        shapes = [
            *(self._square(cell, 0, SHADE) for cell in board.shaded),
            *self._neighbour(board.neighbour),
            *self._grid(),
            *self._marks(),
            *(shape for arrow in board.arrows for shape in self._arrow(arrow)),
            *self._numbers(),
            *self._coordinates(),
            *(shape for line, tag in board.tags.items() for shape in self._tag(line, tag)),
        ]
        right = self._tag_width() + 8 * self.unit if board.tags else self.margin
        bottom = (
            self._tag_size() * 1.9 if board.tags else self.margin if board.room else 2 * self.unit
        )
        width = self.left + self.side + board.room * _CELL + right
        return Drawing(width, self.top + self.side + bottom, shapes)

    def _centre(self, place: Place) -> Point:
        return self.left + (place[1] + 0.5) * _CELL, self.top + (place[0] + 0.5) * _CELL

    def _at(self, cell: int) -> Point:
        return self._centre(divmod(cell, self.board.order))

    def _span(
        self, first: Point, last: Point, inset: float, fill: str | None, pen: Pen | None
    ) -> Rect:
        reach = _CELL / 2 - inset
        width, height = last[0] - first[0] + 2 * reach, last[1] - first[1] + 2 * reach
        return Rect(first[0] - reach, first[1] - reach, width, height, fill, pen)

    def _square(
        self, cell: int, inset: float, fill: str | None = None, pen: Pen | None = None
    ) -> Rect:
        return self._span(self._at(cell), self._at(cell), inset, fill, pen)

    def _rules(self, rows: range, columns: range, pen: Pen) -> Strokes:
        xs = [self.left + column * _CELL for column in columns]
        ys = [self.top + row * _CELL for row in rows]
        across = [[(xs[0], y), (xs[-1], y)] for y in ys]
        return Strokes([*across, *([(x, ys[0]), (x, ys[-1])] for x in xs)], pen)

    def _grid(self) -> Iterator[Shape]:
        edges = range(self.board.order + 1)
        yield self._rules(edges, edges, Pen(INK, 0.8 * self.unit))
        yield from self._block_labels()
        heavy = Pen(INK, 2.5 * self.unit)
        if block := self.board.block:
            yield self._rules(edges[::block], edges[::block], heavy)
        yield Rect(self.left, self.top, self.side, self.side, None, heavy)

    def _neighbour(self, neighbour: Neighbour | None) -> Iterator[Shape]:
        if neighbour is None:
            return
        order, room = self.board.order, self.board.room
        row, column = neighbour.place
        rows = range(-room, 1) if row < 0 else range(order + 1)
        columns = range(order, order + room + 1) if column >= order else range(order + 1)
        centre = self._centre(neighbour.place)
        yield self._span(centre, centre, 0, SHADE, None)
        yield self._rules(rows, columns, Pen(FAINT, 0.8 * self.unit, (3 * self.unit,) * 2))
        yield Label(*centre, neighbour.text, Font(self.size, colour=FAINT))

    def _marks(self) -> Iterator[Shape]:
        board, unit = self.board, self.unit
        dashes = Pen(ACCENT, 1.6 * unit, (5 * unit, 3 * unit))
        for line in board.dashed:
            if line.kind in ("row", "column"):
                yield self._span(
                    self._at(line.cells[0]), self._at(line.cells[-1]), 3.2, None, dashes
                )
            else:
                yield from (self._square(cell, 3.2, None, dashes) for cell in line.cells)
        for cell in board.boxed:
            yield self._square(cell, self.inset, None, Pen(ACCENT, 1.7 * unit))
        for cell in board.tried:
            yield self._square(cell, self.inset, None, Pen(ACCENT, 2 * unit, (2 * unit, 2 * unit)))
        for cell in board.circled:
            yield Circle(*self._at(cell), 0.42 * _CELL, None, Pen(WARNING, 1.7 * unit))

    def _arrow(self, arrow: CellArrow) -> Iterator[Shape]:
        """It spans only the border between two cells."""
        (x0, y0), (x1, y1) = self._centre(arrow.start), self._centre(arrow.end)
        length = hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        reach = (0.26 if dx and dy else 0.18 if dy else 0.15) * _CELL

        def point(along: float, aside: float = 0) -> Point:
            return (x0 + x1) / 2 + along * dx - aside * dy, (y0 + y1) / 2 + along * dy + aside * dx

        colour = WARNING if arrow.is_blocked else ACCENT
        neck, wing = reach - 12, 5.5
        yield Strokes(
            [[point(-reach), point(neck)]], Pen(colour, 3, (3, 2) if arrow.is_blocked else ())
        )
        head = [point(reach), point(neck, wing), point(neck, -wing)]
        yield Polygon(head, PAPER, Pen(colour, 1.6)) if arrow.is_blocked else Polygon(head, colour)

    def _numbers(self) -> Iterator[Shape]:
        board = self.board
        for cell, entry in sorted(board.entries.items(), key=lambda each: each[1].style):
            yield Label(*self._at(cell), entry.text, Font(self.size, *_LOOKS[entry.style]))
        for cell, text in board.corner_notes.items():
            x, y = (value + (4 if cell in board.boxed else 0) for value in self._at(cell))
            yield Label(
                x - 26, y - 21, text, Font(12 if board.order < 7 else 16, "bold", ACCENT, "start")
            )

    def _block_labels(self) -> Iterator[Shape]:
        """Each hides the rules inside its block."""
        for cell, text in self.board.block_labels.items():
            x, y = self._at(cell)
            fill = SHADE if cell in self.board.shaded else PAPER
            yield self._span((x, y), (x + _CELL, y + _CELL), 0, fill, None)
            font = Font(_fitting(len(text), 1.5, 0.8), colour=FAINT)
            yield Label(x + _CELL / 2, y + _CELL / 2, text, font)

    def _coordinates(self) -> Iterator[Shape]:
        if not self.board.has_coordinates:
            return
        font = Font(11 * self.unit, colour=FAINT)
        away = self.margin * 0.6
        y = self.top + self.side + away if self.board.room else self.top - away
        for index in range(self.board.order):
            x, row_y = self._centre((index, index))
            heading = column_letter if self.board.letters_columns else str
            yield Label(x, y, heading(index + 1), font)
            yield Label(self.left - away, row_y, str(index + 1), font)

    def _tag_size(self) -> float:
        widest = max(len(tag.text) for tag in self.board.tags.values())
        return min(_fitting(widest, 0.8, 0.4), 18 * self.unit)

    def _tag_width(self) -> float:
        widest = max(len(tag.text) for tag in self.board.tags.values())
        return self._tag_size() * (_CHARACTER * widest + 0.5)

    def _tag(self, line: MagicLine, tag: Entry) -> Iterator[Shape]:
        size, width = self._tag_size(), self._tag_width()
        x, y = self._at(line.cells[-1])
        if line.kind != "column":
            x = self.left + self.side + 6 * self.unit + width / 2
        if line.kind != "row":
            y = (
                self.top - self.margin / 2
                if line.kind == "rising"
                else self.top + self.side + size * 1.1
            )
        if tag.style == "wrong":
            height = min(1.15 * size, self.margin - 1.5 * self.unit)
            yield Rect(
                x - width / 2, y - height / 2, width, height, None, Pen(WARNING, 1.3 * self.unit)
            )
        face, colour = _LOOKS[tag.style]
        yield Label(x, y, tag.text, Font(size, "bold" if tag.style == "unknown" else face, colour))
