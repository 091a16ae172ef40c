"""An xlsx file's sheets, as rows of text."""

import io
import warnings
from collections.abc import Callable, Iterator
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.readers import limits
from explainer.readers.faults import Origin

SIGNATURE = b"PK\x03\x04"
UNSAVED = "\ue000"
"""The text of a formula that has no saved result."""
_LONGEST_GAP = 32
"""More empty rows than this cannot lie inside any square, so the rest are left out."""

Spot = tuple[int, int]
"""A row and a column."""


class SheetRow(NamedTuple):
    line: int
    cells: list[str]
    """Empty for a blank line."""


class Sheet(NamedTuple):
    name: str
    rows: list[SheetRow]
    """From cell A1, of uneven length. A formula is its saved result."""
    ruled: set[Spot]
    """The line, and the column from 0, of each cell that has a border."""


def read_sheets(data: bytes, source: str | None, text_of: Callable[[object], str]) -> list[Sheet]:
    """Every sheet, in order. Raises ExplainerError for a damaged file or one past the limits."""
    origin = Origin(source)
    try:
        _check_archive(data, origin)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles that it does not keep.
            return list(_sheets(data, origin, text_of))
    except ExplainerError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise.
        raise origin.error(Message("reading.file.damaged_workbook")) from error


def _check_archive(data: bytes, origin: Origin) -> None:
    import zipfile

    megabytes = limits.WORKBOOK_BYTES // limits.MEGABYTE
    too_large = origin.error(Message("reading.limit.workbook", megabytes=megabytes))
    if len(data) > limits.WORKBOOK_BYTES:
        raise too_large
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise too_large
        if "xl/workbook.xml" not in archive.namelist():
            raise origin.error(Message("reading.file.other_zip"))
        if b"purl.oclc.org/ooxml/spreadsheetml" in archive.read("xl/workbook.xml"):
            raise origin.error(Message("reading.file.strict_workbook"))


def _sheets(data: bytes, origin: Origin, text_of: Callable[[object], str]) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    # openpyxl gives either the formulas or their results, and an unsaved result as an empty cell.
    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    results: Any = None
    cell_count = 0
    for page in book.worksheets:
        sheet, formulas = Sheet(page.title, [], set()), {}
        for line, cells in _rows(page):
            cell_count += len(cells)
            if cell_count > limits.WORKBOOK_CELLS:
                raise origin.error(Message("reading.limit.cells", limit=limits.WORKBOOK_CELLS))
            after = sheet.rows[-1].line + 1 if sheet.rows else 1
            sheet.rows.extend(SheetRow(n, []) for n in range(max(after, line - _LONGEST_GAP), line))
            texts = ["" if cell.value is None else text_of(cell.value) for cell in cells]
            sheet.rows.extend([SheetRow(line, texts)] if cells else [])
            sheet.ruled.update((line, n) for n, cell in enumerate(cells) if _has_border(cell))
            if found := [n for n, cell in enumerate(cells) if cell.data_type == "f"]:
                formulas[line] = texts, found
        if formulas:
            results = results or load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for line, cells in _rows(results[page.title]):
                texts, found = formulas.get(line, ([], []))
                for n in found:
                    empty = "" if cells[n].data_type == "str" else UNSAVED
                    texts[n] = empty if cells[n].value is None else text_of(cells[n].value)
        yield sheet


def _rows(page: Any) -> Iterator[tuple[int, Any]]:
    """Those with cells, and an empty one after the last that was saved."""
    page.reset_dimensions()  # Some programs declare a wrong extent.
    lines = count(1)  # A million missing rows pass quickly, since no Python code looks at them.
    for cells, line in filter(itemgetter(0), zip(page.iter_rows(), lines, strict=False)):
        yield line, cells
    yield next(lines), ()


def _has_border(cell: Any) -> bool:
    sides = ("left", "right", "top", "bottom") if getattr(cell, "has_style", False) else ()
    return any(getattr(getattr(cell.border, side), "style", None) for side in sides)
