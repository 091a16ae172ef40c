"""A grid and its solution as pictures, for a page designer."""

import io
from collections.abc import Iterator, Sequence
from html import escape

from explainer.rendering.board import board_figure
from explainer.rendering.document import Figure
from explainer.rendering.ink import in_black
from explainer.rendering.svg import svg_element
from explainer.wording import language
from explainer.writers.entry import ExportedPuzzle

_INCHES = 4
_DOTS_AN_INCH = 300
_PUZZLES_AT_ONCE = 50


def write_svg(entries: Sequence[ExportedPuzzle]) -> Iterator[tuple[bytes, ...]]:
    return (tuple(map(_svg, _figures(each))) for each in entries)


def write_png(entries: Sequence[ExportedPuzzle]) -> Iterator[tuple[bytes, ...]]:
    """By way of PDF, so that they are drawn just as in a book."""
    import pypdfium2

    from explainer.rendering.pdf import square_pages

    for start in range(0, len(entries), _PUZZLES_AT_ONCE):
        part = entries[start : start + _PUZZLES_AT_ONCE]
        drawings = [in_black(figure.draw()) for each in part for figure in _figures(each)]
        pictures = []
        with pypdfium2.PdfDocument(square_pages(drawings, _INCHES)) as pdf:
            for page in pdf:
                content = io.BytesIO()
                picture = page.render(_DOTS_AN_INCH / 72, grayscale=True).to_pil()
                picture.save(content, "png", dpi=(_DOTS_AN_INCH, _DOTS_AN_INCH))
                pictures.append(content.getvalue())
        yield from zip(pictures[::2], pictures[1::2], strict=True)


def _figures(entry: ExportedPuzzle) -> Iterator[Figure]:
    puzzle = entry.puzzle
    for grid in (puzzle.givens, entry.solution):
        yield board_figure(language(), puzzle.geometry, grid, puzzle.givens, coordinates=False)


def _svg(figure: Figure) -> bytes:
    """Each digit is a text of its own, since layout programs misplace those that share one."""
    width, height, shapes = in_black(figure.draw())
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}"'
        f' width="{_INCHES}in" height="{_INCHES * height / width:g}in"'
        ' font-family="Source Sans Pro, Helvetica, Arial, sans-serif"'
        f' role="img" aria-label="{escape(figure.alt)}">',
        f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>',
        *map(svg_element, shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()
