"""An xlsx file's sheets, as rows of cell values."""

import io
import warnings
from dataclasses import dataclass, field
from typing import Any

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.readers import limits
from explainer.readers.faults import Origin


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[tuple[object, ...]] = field(default_factory=list)
    """From cell A1, of uneven length. An empty cell is None; a formula is its saved result."""
    ruled: set[tuple[int, int]] = field(default_factory=set)
    """The row and column, from 0, of each cell that has a border."""


def is_workbook(data: bytes) -> bool:
    """Whether the bytes begin as every xlsx file does."""
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes, source: str | None = None) -> list[Sheet]:
    """Every sheet, in order. Raises ExplainerError for a damaged file or one past the limits."""
    origin = Origin(source)
    try:
        _check_archive(data, origin)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles that it does not keep.
            return _load(data, origin)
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
        parts = archive.infolist()
    # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
    if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
        raise too_large
    if not any(part.filename.startswith("xl/") for part in parts):
        raise origin.error(Message("reading.file.other_zip"))


def _load(data: bytes, origin: Origin) -> list[Sheet]:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = []
    cell_count = 0
    for page in book.worksheets:
        sheet = Sheet(page.title)
        page.reset_dimensions()  # Some programs declare a wrong extent.
        for row, cells in enumerate(page.iter_rows()):
            cell_count += len(cells) or 1
            if cell_count > limits.WORKBOOK_CELLS:
                raise origin.error(Message("reading.limit.cells", limit=limits.WORKBOOK_CELLS))
            sheet.rows.append(tuple(cell.value for cell in cells))
            sheet.ruled.update((row, n) for n, cell in enumerate(cells) if _has_border(cell))
        sheets.append(sheet)
    return sheets


def _has_border(cell: Any) -> bool:
    if not getattr(cell, "has_style", False):
        return False
    border = cell.border
    sides = (border.left, border.right, border.top, border.bottom)
    return any(side is not None and side.style for side in sides)
