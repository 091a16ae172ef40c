"""Binds the parts of a long document into one PDF.

A part cannot know where it will stand. So page numbers, links and bookmarks are added here.
"""

import gc
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from io import BytesIO
from itertools import chain
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Link
from pypdf.generic import Fit, NameObject

from explainer.pool import Pool, usable_cores
from explainer.rendering.document import Document
from explainer.rendering.pdf import markup_with_empty_figures
from explainer.rendering.pdf_painter import POINTS_PER_PIXEL, label_operators
from explainer.rendering.pdf_part import PdfPage, PdfPart, get_ready, make_part
from explainer.rendering.shapes import Font, Label

_MOST_WORKERS = 6  # more would wait for this process, which words and draws for them all
_WITHOUT_NUMBERS = r"""
@page { @bottom-right { content: none; } }
.report a.page::after { content: "\a0"; }
</style>"""
# These follow styles/paper.css and styles/blocks.css, in CSS pixels.
_MILLIMETRE = 96 / 25.4
_FOLIO_RIGHT, _FOLIO_BOTTOM = 15 * _MILLIMETRE, 8 * _MILLIMETRE
_FOLIO_FONT = Font(8.5 / POINTS_PER_PIXEL, colour="#555555", anchor="end")
_LINE_HEIGHT = 1.3
_CONTENTS_INK = "#111111"
_PAGE_OF = "page-of-"


def bound(
    first: Document, rest: Iterable[Document], paper: str, watcher: Callable[[int], None] | None
) -> bytes:
    """The first part is laid out last, when its contents are complete."""
    calls = (_call_for(part, paper, part is first) for part in chain(rest, [first]))
    workers = min(usable_cores(), _MOST_WORKERS)
    results = _from_workers(calls, workers) if watcher and workers > 1 else (c() for c in calls)
    binding = Binding()
    with closing(results):
        for part in results:
            binding.add(part)
            if watcher:
                watcher(len(binding.pages))
    if watcher:
        watcher(0)
    return binding.finish(numbered=False)


def _call_for(part: Document, paper: str, is_first: bool) -> Callable[[], PdfPart]:
    markup, drawings = markup_with_empty_figures(part, paper)
    return partial(make_part, markup.replace("</style>", _WITHOUT_NUMBERS, 1), drawings, is_first)


def _from_workers(
    calls: Iterable[Callable[[], PdfPart]], workers: int
) -> Generator[PdfPart, None, None]:
    with closing(Pool(workers)) as pool:
        for _ in range(workers):  # they start while the first parts are worded
            pool.submit(get_ready)
        pending: deque[Callable[[], PdfPart]] = deque()
        for call in calls:
            pending.append(pool.submit_with_retries(call))
            if len(pending) >= 2 * workers:
                yield pending.popleft()()
        yield from (wait() for wait in pending)


class Binding:
    """Takes the parts as they come."""

    def __init__(self) -> None:
        self._writer: Any = PdfWriter()
        self.pages: list[PdfPage] = []

    def add(self, part: PdfPart) -> None:
        writer, reader = self._writer, PdfReader(BytesIO(part.pdf))
        start = 0 if part.is_first else len(self.pages)
        self.pages[start:start] = part.pages
        for index, pdf_page in enumerate(reader.pages, start):
            writer.insert_page(pdf_page, index)
        writer.pdf_header, writer.metadata = reader.pdf_header, reader.metadata
        writer.root_object[NameObject("/Lang")] = reader.root_object["/Lang"]
        writer.reset_translation(reader)  # or the writer would keep every reader
        gc.collect(0)

    def finish(self, numbered: bool) -> bytes:
        """Pages that are not `numbered` yet get their numbers, as a report's styles place them."""
        writer, pages = self._writer, self.pages
        # An anchor that runs over several pages counts on the first.
        index_of = {name: i for i, page in reversed([*enumerate(pages)]) for name in page.anchors}
        for index, page in enumerate(() if numbered else pages):
            numbers = _numbers(page, f"{index + 1} / {len(pages)}", index_of)
            spare = writer.pages[index]["/Contents"][-1].get_object()
            spare.set_data("\n".join(map(label_operators, numbers)).encode())
        _add_links(writer, pages, index_of)
        _add_bookmarks(writer, pages)
        output = BytesIO()
        writer.write(output)
        return output.getvalue()


def _numbers(page: PdfPage, folio: str, index_of: Mapping[str, int]) -> Iterator[Label]:
    """The page's own number, and those that its table of contents lacks."""
    yield _in_line(page.width - _FOLIO_RIGHT, page.height - _FOLIO_BOTTOM, folio, _FOLIO_FONT)
    for name, (_, top, right, bottom) in page.anchors.items():
        if name.startswith(_PAGE_OF):
            font = Font((bottom - top) / _LINE_HEIGHT, colour=_CONTENTS_INK, anchor="end")
            number = index_of[name.removeprefix(_PAGE_OF)] + 1
            yield _in_line(right, (top + bottom) / 2, str(number), font)


def _in_line(x: float, middle: float, text: str, font: Font) -> Label:
    """A label centres its digits; a line of text centres the whole face, which sets them lower."""
    return Label(x, middle + 0.03 * font.size, text, font)


def _add_links(writer: Any, pages: Sequence[PdfPage], index_of: Mapping[str, int]) -> None:
    for index, page in enumerate(pages):
        for target, (left, top, right, bottom) in page.links:
            if (there := index_of.get(target)) is not None:
                fit = Fit.xyz(*pages[there].point(*pages[there].anchors[target]))
                box = (*page.point(left, bottom), *page.point(right, top))
                writer.add_annotation(index, Link(rect=box, target_page_index=there, fit=fit))


def _add_bookmarks(writer: Any, pages: Sequence[PdfPage]) -> None:
    above: list[tuple[int, Any]] = [(0, None)]
    for index, page in enumerate(pages):
        for level, label, place in page.bookmarks:
            while above[-1][0] >= level:
                above.pop()
            fit = Fit.xyz(*page.point(*place))
            item = writer.add_outline_item(
                title=label, page_number=index, parent=above[-1][1], fit=fit
            )
            above.append((level, item))
