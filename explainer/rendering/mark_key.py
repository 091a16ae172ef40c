"""The key to the marks that a set of figures uses."""

from collections.abc import Iterable
from functools import partial

from explainer.model.geometry import BLANK, Geometry, geometry_for
from explainer.rendering.board import BoardShapes
from explainer.rendering.board_highlights import uses_beads
from explainer.rendering.document import Figure, Key
from explainer.rendering.layout import CELL
from explainer.rendering.marks import Marks, Written
from explainer.rendering.routing import PENS, arrow_head, line_number
from explainer.rendering.shapes import FAINT, Drawing, Pen, Rect, Shape, Strokes
from explainer.wording import Language

_SIZE = 9


def mark_key(words: Language, geometry: Geometry, all_marks: Iterable[Marks]) -> Key:
    if not uses_beads(geometry.rules):
        geometry = geometry_for(_SIZE)
    used = {"given", "solved"}
    for marks in all_marks:
        used.update(name for name, value in marks._asdict().items() if value)
        used.update("framed" if each.number is None else "numbered" for each in marks.written)
        used.update(arrow.kind for arrow in marks.arrows)
    figures = [
        _figure(words.say(f"walkthrough.key.{name}"), shapes)
        for name, shapes in _samples(geometry).items()
        if name in used
    ]
    return Key(figures)


def _figure(caption: str, shapes: list[Shape]) -> Figure:
    return Figure(caption, lambda: Drawing(CELL + 3.5, CELL + 3.5, shapes), caption=caption)


def _samples(geometry: Geometry) -> dict[str, list[Shape]]:
    cell = partial(_cell, geometry)
    # Only digits that a 4×4 puzzle has too.
    one, three, four = (1 << geometry.candidate(0, digit) for digit in (1, 3, 4))
    written = geometry.candidate(0, 3)
    return {
        "given": cell(Marks(), "3", given=True),
        "solved": cell(Marks(), "3"),
        "framed": cell(Marks(written=[Written(written)])),
        "numbered": cell(Marks(written=[Written(written, 12)])),
        "shaded": cell(Marks(shaded=1)),
        "circled": cell(Marks(circled=1), "3", given=True),
        "blocked": cell(Marks(blocked=1)),
        "candidates": cell(Marks(candidates=one | three | four)),
        "notes": cell(Marks(notes=one | four)),
        "discs": cell(Marks(discs=three)),
        "rings": cell(Marks(rings=three)),
        "squares": cell(Marks(squares=three)),
        "struck": cell(Marks(struck=three)),
        "outlined": cell(Marks(outlined=[1])),
        **{kind: _arrow(kind) for kind in PENS},
        "arrows": line_number((CELL / 2, CELL / 2), 2),
        "faulty": cell(Marks(faulty=1)),
    }


def _cell(
    geometry: Geometry, marks: Marks, symbol: str = BLANK, given: bool = False
) -> list[Shape]:
    """The first cell of a board, drawn by the code that draws every board."""
    empty = BLANK * geometry.cell_count
    grid = symbol + empty[1:]
    board = BoardShapes(geometry, grid, grid if given else empty, marks, headings=())
    border = Rect(*board.layout.corner(0), CELL, CELL, None, Pen(FAINT, 0.7))
    return [*board.shading(), border, *board.content()]


def _arrow(kind: str) -> list[Shape]:
    start, base, tip = ((x, CELL / 2) for x in (2, CELL - 5, CELL))
    return [Strokes([(start, base)], PENS[kind]), arrow_head(base, tip, kind)]
