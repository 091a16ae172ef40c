"""Writes a document as PDF."""

import atexit
import ctypes.util
import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from typing import Any
from weakref import WeakSet

from markupsafe import Markup

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.rendering.document import Document, Figure
from explainer.rendering.fonts import FONT_FILES
from explainer.rendering.html import page_markup
from explainer.rendering.pace import for_layout
from explainer.rendering.shapes import Drawing

FONT_URLS = {face: f"font:{face}" for face in FONT_FILES}
_PANGO_PARTS = re.compile("gobject|pango|harfbuzz|fontconfig")
_font_sets: WeakSet[Any] = WeakSet()


class EmptyBoxes(dict[str, Callable[[], Drawing]]):
    """Stand for drawings while a page is laid out. By its id, each gives what to paint in it."""

    def box_for(self, drawing: Drawing) -> Markup:
        return self.box(partial(Drawing, *drawing), drawing.height / drawing.width)

    def box(self, draw: Callable[[], Drawing], height_by_width: float = 1) -> Markup:
        """It is drawn only when it is painted, so that thousands need not be held at once."""
        box_id = f"figure-{len(self)}"
        self[box_id] = draw
        markup = Markup('<div id="{}" style="padding-top:{:.2f}%"></div>')
        return markup.format(box_id, 100 * height_by_width)


@for_layout
def to_pdf(document: Document, paper: str = "a4") -> bytes:
    load_weasyprint()
    markup, drawings = markup_with_empty_figures(document, paper)
    return painted(lay_out(markup), drawings)


def square_pages(drawings: Sequence[Drawing], inches: float) -> bytes:
    """Each drawing fills a page."""
    boxes = EmptyBoxes()
    style = f"@page {{ size: {inches}in; margin: 0 }} body {{ margin: 0 }}"
    style += " div + div { break-before: page }"
    markup = f"<style>{style}</style>{''.join(map(boxes.box_for, drawings))}"
    return painted(lay_out(markup), boxes)


def painted(laid_out: Any, drawings: EmptyBoxes) -> bytes:
    from explainer.rendering.pdf_painter import Painter

    return bytes(laid_out.write_pdf(finisher=Painter(drawings)))


@for_layout
def page_count(document: Document, paper: str) -> int:
    return len(lay_out(markup_with_empty_figures(document, paper)[0]).pages)


def markup_with_empty_figures(document: Document, paper: str) -> tuple[str, EmptyBoxes]:
    """The HTML to lay out, and the drawing that belongs in each of its empty boxes."""
    boxes = EmptyBoxes()

    def empty_box(figure: Figure) -> Markup:
        return boxes.box_for(figure.draw())

    markup = page_markup(document, paper, picture=empty_box, font_urls=FONT_URLS, for_pdf=True)
    return markup, boxes


def lay_out(markup: str) -> Any:
    weasyprint = load_weasyprint()
    _font_sets.add(fonts := weasyprint.text.fonts.FontConfiguration())
    return weasyprint.HTML(string=markup, url_fetcher=font_fetcher()).render(fonts)


@atexit.register
def _remove_font_folders() -> None:
    """WeasyPrint leaves that to the garbage collector, which the program skips as it ends."""
    for fonts in _font_sets:
        fonts.__del__()


@cache
def load_weasyprint() -> Any:
    """Imported late, since it takes a second, and everything but PDF works without Pango."""
    try:
        # Without Pango, it prints advice of its own.
        with redirect_stdout(io.StringIO()), _no_search_for_libraries():
            import weasyprint
    except (OSError, ImportError) as error:
        raise ExplainerError(Message("errors.no_pango")) from error
    return weasyprint


@contextmanager
def _no_search_for_libraries() -> Iterator[None]:
    """WeasyPrint tries other systems' names first. On Linux, each search for one runs a compiler.

    That takes a third of its import, and the names that it tries next need no search.
    """
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None if _PANGO_PARTS.search(name) else search(name)
    try:
        yield
    finally:
        ctypes.util.find_library = search


def font_fetcher() -> Any:
    """A fetcher that serves the typeface, and refuses every other file or address."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    files = {url: FONT_FILES[face] for face, url in FONT_URLS.items()}

    class FontFetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in files:
                raise ValueError(f"rendering fetches nothing: {url}")
            return URLFetcherResponse(url, files[url].read_bytes())

    return FontFetcher()
