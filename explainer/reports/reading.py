"""What was read from a picture, beside the picture itself, for the user to confirm."""

from explainer.model.bits import bits_of, members
from explainer.model.geometry import CellSet
from explainer.model.puzzle import Puzzle
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Figure, Gallery, Group, Paragraph
from explainer.rendering.layout import CELL
from explainer.rendering.marks import Marks, Written
from explainer.rendering.names import cell_names
from explainer.rendering.shapes import PAPER, WARNING, Drawing, Pen, Photo, Rect, Shape
from explainer.wording import Language

_MARGIN = 0.25 * CELL
"""That of `Puzzle.picture` around its grid."""


def reading_blocks(words: Language, puzzle: Puzzle) -> list[Block]:
    """Nothing for a puzzle that came as text."""
    if not (puzzle.picture or puzzle.doubtful):
        return []
    geometry = puzzle.geometry
    doubtful = doubtful_cells(puzzle)
    figures = [*picture_figures(words, puzzle), _read_figure(words, puzzle)]
    if doubtful:
        cells = cell_names(geometry, doubtful)
        text = words.say("pictures.report.doubtful", cells=cells, count=len(cells))
        note = Paragraph(text, "warning")
    else:
        note = Paragraph(words.say("pictures.report.sure"), "small")
    legends = [
        Paragraph(words.say("pictures.report.entries"), "legend"),
        Paragraph(words.say("pictures.report.entries_in_text"), "text-only"),
    ]
    return [Group([note, Gallery(figures), *(legends if puzzle.entries else ())], "together")]


def _read_figure(words: Language, puzzle: Puzzle) -> Figure:
    geometry, marks = puzzle.geometry, Marks(faulty=doubtful_cells(puzzle))
    caption = words.say("pictures.report.read")
    drawn = board_figure(words, geometry, puzzle.filled, puzzle.givens, marks, caption)
    # Text has no bold type, so there the entries stand in brackets.
    entries = list(map(Written, members(geometry.candidates_of(puzzle.entries))))
    typed = board_figure(
        words, geometry, puzzle.filled, puzzle.givens, marks._replace(written=entries)
    )
    return drawn._replace(as_text=typed.as_text)


def doubtful_cells(puzzle: Puzzle) -> CellSet:
    names = puzzle.geometry.cell_names
    return bits_of(cell for cell, name in enumerate(names) if name in puzzle.doubtful)


def picture_figures(words: Language, puzzle: Puzzle) -> list[Figure]:
    """The straightened picture with its doubtful cells framed, if there is one."""
    jpeg, doubtful = puzzle.picture or b"", doubtful_cells(puzzle)

    def draw() -> Drawing:
        side = puzzle.size * CELL + 2 * _MARGIN
        shapes: list[Shape] = [Photo(0, 0, side, side, jpeg)]
        for row, column in (divmod(cell, puzzle.size) for cell in members(doubtful)):
            frame = _MARGIN + column * CELL, _MARGIN + row * CELL, CELL, CELL
            shapes += [Rect(*frame, None, Pen(PAPER, 5)), Rect(*frame, None, Pen(WARNING, 3))]
        return Drawing(side, side, shapes)

    caption = words.say("pictures.report.picture")
    return [Figure(caption, draw, caption=caption)] if jpeg else []
