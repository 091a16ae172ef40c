"""Lays out one part of a long PDF. A worker process may do it."""

import gc
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from explainer.rendering.pace import for_layout
from explainer.rendering.pdf import EmptyBoxes, lay_out, load_weasyprint
from explainer.rendering.pdf_painter import POINTS_PER_PIXEL, Painter

_NUMBER_CHARACTERS = "0123456789 /"


class PdfPage(NamedTuple):
    """What is kept of a page's layout. Places are in CSS pixels from its top left corner."""

    width: float
    height: float
    anchors: Mapping[str, Sequence[float]]
    links: Sequence[tuple[str, Sequence[float]]]
    bookmarks: Sequence[tuple[int, str, Sequence[float]]]

    def point(self, x: float, y: float, *_: float) -> tuple[float, float]:
        """As PDF counts."""
        return x * POINTS_PER_PIXEL, (self.height - y) * POINTS_PER_PIXEL


class PdfPart(NamedTuple):
    pdf: bytes
    pages: list[PdfPage]
    is_first: bool
    """Whether it goes before the parts that came earlier."""


def get_ready() -> None:
    load_weasyprint()


@for_layout
def make_part(markup: str, drawings: EmptyBoxes, is_first: bool = False) -> PdfPart:
    gc.collect()  # the last part's layout is full of circles, which nothing else would free
    laid_out = lay_out(markup)
    pages, boxes = [], [page.anchors for page in laid_out.pages]
    for page in laid_out.pages:
        anchors = {name: box for name, box in page.anchors.items() if name not in drawings}
        links = [(target, box) for kind, target, box, _ in page.links if kind == "internal"]
        bookmarks = [each[:3] for each in page.bookmarks]
        pages.append(PdfPage(page.width, page.height, anchors, links, bookmarks))
        page.links = [link for link in page.links if link[0] != "internal"]
        page.anchors, page.bookmarks = {}, []

    def finish(document: Any, pdf: Any) -> None:
        for page, own in zip(document.pages, boxes, strict=True):
            page.anchors = own  # only the painter needs them
        Painter(drawings, _NUMBER_CHARACTERS)(document, pdf)
        _rename_fonts(pdf, markup)

    return PdfPart(laid_out.write_pdf(finisher=finish), pages, is_first)


def _rename_fonts(pdf: Any, markup: str) -> None:
    """Each part has its own subsets, and a printer may take two of one name for the same."""
    for entries in filter(lambda each: isinstance(each, dict), pdf.objects):
        for key in entries.keys() & {"BaseFont", "FontName"}:
            name = entries[key] if isinstance(entries[key], str) else entries[key].decode()
            tag = bytes(65 + n % 26 for n in sha256((name + markup).encode()).digest()[:6])
            entries[key] = f"/{tag.decode()}+{name.partition('+')[2]}".encode()
