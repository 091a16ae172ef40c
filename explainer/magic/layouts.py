"""Finds the grids of cells in text or on a sheet, before any cell is read as a number."""

import csv
import datetime
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from explainer.magic.notation import join_mixed, mixed_places, parse_number, tidy
from explainer.magic.sheet_blocks import extent, spots_of, stretches, window
from explainer.readers.workbook import Sheet, SheetRow, Spot

_BLANK = re.compile(r"[._?*·•□☐-]*|None|null")
_RULE = re.compile(r"(?=.*[-=]{2})(?:[-=+|:]+|[-+|: ]*\|[-+|: ]*)|[─-╿ ]+|```\w*|sep=.")
_ROW_BREAK = re.compile(r"\s+/(?=\s|$)|\]\s*,?\s*\[")
_TABLE_MARKS = ("\t", ";", ",")
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's #DIV/0!
_WORD = re.compile(r"[^\W\d_]{2}")


class CellBlock(NamedTuple):
    rows: list[SheetRow]
    from_table: bool = False
    """Spreadsheets save empty rows and columns around a square, and leave out its own."""
    is_alone: bool = True
    """If not, a missing row may be a title that was put in the middle of the square."""


def is_square(grid: CellBlock) -> bool:
    return len(grid.rows) > 1 and all(len(row.cells) == len(grid.rows) for row in grid.rows)


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell))


def is_cell(cell: str) -> bool:
    return is_blank(cell) or parse_number(cell) is not None


def text_grids(text: str) -> list[CellBlock]:
    """Squares are parted by an empty line or a title, or are typed one a line."""
    lines = [
        (number, line.strip(" \0\x1a"))
        for number, line in enumerate(re.split("\r\n|[\n\r\f\u2028\x85]", tidy(text)), 1)
        if not _RULE.fullmatch(line.strip()) and not _COMMENT.match(line)
    ]
    blocks = [list(group) for filled, group in groupby(lines, lambda each: bool(each[1])) if filled]
    grids = [grid for block in blocks for grid in _block_grids(block)]
    if len(blocks) > 1 and not all(map(is_square, grids)):
        # Some programs put an empty line after every row.
        joined = _block_grids([line for block in blocks for line in block])
        if all(map(is_square, joined)):
            return joined
        # Others write an empty row of a table as an empty line.
        span = [line for line in lines if blocks[0][0] <= line <= blocks[-1][-1]]
        delimiter = _delimiter([line for _, line in span])
        rows = [SheetRow(number, _split(line, delimiter)) for number, line in span]
        if delimiter in _TABLE_MARKS and max(len(row.cells) for row in rows) == len(rows):
            return _table_grids(rows)
    return grids


def sheet_grids(sheet: Sheet) -> list[CellBlock]:
    return _ruled_grids(sheet.rows, sheet.ruled) or _table_grids(sheet.rows)


def sheet_text(value: object) -> str:
    if isinstance(value, float) and len(f"{value:.15g}") > 12:
        # A sheet keeps 1/3 as 0.333333333333333.
        near = Fraction(value).limit_denominator(10_000)
        if abs(near - Fraction(value)) < abs(value) * 1e-13:
            return str(near)
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return tidy(text).strip().removeprefix("'")


def _ruled_grids(rows: list[SheetRow], ruled: set[Spot]) -> list[CellBlock]:
    """Borders show a square's extent even where its outer cells are empty."""
    lines, across = extent(ruled)
    if not 1 < len(lines) == len(across) <= len(rows):
        return []
    top = [row.line for row in rows].index(lines.start)
    inside = window(rows, top, across.start, len(across))
    filled = [
        sum(cell != "" for row in part if not _is_note(row.cells) for cell in row.cells)
        for part in (rows, inside)
    ]
    return [CellBlock(inside)] if filled[0] == filled[1] else []


def _block_grids(lines: list[tuple[int, str]]) -> list[CellBlock]:
    body = [line for _, line in lines if not _is_note(_loose_cells(line))]
    if not body:
        return []
    if len(body) == 1 or all(_ROW_BREAK.search(line.rstrip("/ ")) for line in body):
        return [_one_line(number, line) for number, line in lines if line in body]
    delimiter = _delimiter(body)
    rows = [SheetRow(number, _split(line, delimiter)) for number, line in lines]
    notes = {number for number, line in lines if line not in body}
    if delimiter in _TABLE_MARKS and not any("[" in line for line in body):
        return _table_grids(rows)
    runs = groupby(rows, lambda row: row.line in notes)
    return [grid for is_note, run in runs if not is_note for grid in _stacked(list(run))]


def _stacked(rows: list[SheetRow]) -> list[CellBlock]:
    """Several squares may follow each other with nothing between them."""
    width = len(rows[0].cells)
    if width > 2 and all(len(row.cells) == width for row in rows):
        return [CellBlock(rows[n.start : n.stop]) for n in stretches(range(len(rows)), width)]
    return [CellBlock(rows)]


def _one_line(number: int, line: str) -> CellBlock:
    line = re.sub(r"^[^\W\d_][^:]*: +", "", line.strip())
    if line[:1] in "\"'“" and line[-1:] in "\"'”" and _ROW_BREAK.search(line):
        line = line[1:-1]
    for row_break in (_ROW_BREAK, re.compile(r";"), re.compile(r"\|"), re.compile(r", ")):
        parts = [part for part in row_break.split(line) if part.strip()]
        delimiter = _delimiter(parts)
        grid = CellBlock([SheetRow(number, _split(part, delimiter)) for part in parts])
        if len(parts) > 1 and (row_break is _ROW_BREAK or is_square(grid)):
            return grid
    cells = _split(line, _delimiter([line]))
    if isqrt(len(cells)) ** 2 != len(cells):
        cells = join_mixed(cells, mixed_places(cells))
    order = isqrt(len(cells))
    if order < 3 or order * order != len(cells):
        return CellBlock([SheetRow(number, cells)])
    return CellBlock(
        [SheetRow(number, cells[start : start + order]) for start in range(0, len(cells), order)]
    )


def _delimiter(lines: Sequence[str]) -> str:
    """A comma parts cells unless something else does: then 0,5 is a decimal."""
    text = "\n".join(
        line.rstrip(";") if " " in line.strip() and line.count(";") == 1 else line for line in lines
    )
    for mark in ";", "\t", "|":
        if mark in re.sub("[│┃║]", "|", text):
            splits = [_split(line, mark) for line in lines]
            if not any(" " in cell and not is_cell(cell) for row in splits for cell in row):
                return mark
    if "," not in text:
        return " "
    if '"' in text:
        return ","
    spaced = [_split(line, " ") for line in lines]
    return " " if all(len(row) > 1 and all(map(is_cell, row)) for row in spaced) else ","


def _split(line: str, delimiter: str) -> list[str]:
    line = re.sub("[│┃║]", "|", line).strip(" ").removesuffix(" /")
    if re.search(r"[\[\]]", line):
        line = line.strip("[], \t")
    if delimiter == " ":
        return line.replace("|", " ").rstrip(";").split()
    if delimiter == "|":
        line = line.removeprefix("|").removesuffix("|")
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", cell.strip()).strip() for cell in cells]


def _loose_cells(line: str) -> list[str]:
    return re.split(r"""[\s,;|"\[\]]+""", line)


def _is_note(cells: Sequence[str]) -> bool:
    """A title or a header, as opposed to a row with a typo in it."""
    words = [word for cell in cells for word in _loose_cells(cell) if word and word != "/"]
    others = [word for word in words if not is_cell(word)]
    if not others or is_cell(words[0]):
        return False
    if any(map(_WORD.search, others)):
        return 2 * len(others) >= len(words)
    return len(set(others)) == len(words) > 2 and all(
        word[0].isupper() or (word[1:].isdigit() and word[0].isalpha()) for word in words
    )


def _is_table_note(row: SheetRow) -> bool:
    return _is_note(row.cells) and not any(cell and is_cell(cell) for cell in row.cells)


def _table_grids(rows: list[SheetRow]) -> list[CellBlock]:
    plain = [row for row in rows if not _is_table_note(row)]
    if is_square(CellBlock(rows)) and plain and not _fills_a_square(plain):
        # No row is to spare for a title, so a word here is a bad cell.
        return [CellBlock(rows, from_table=any(any(row.cells) for row in rows))]
    runs = [list(run) for is_note, run in groupby(rows, _is_table_note) if not is_note]
    filled = [run for run in runs if any(any(row.cells) for row in run)]
    if not filled:
        return [CellBlock(run) for run in runs if is_square(CellBlock(run))]
    return [grid._replace(is_alone=len(filled) == 1) for run in filled for grid in _parted(run)]


def _parted(rows: list[SheetRow]) -> list[CellBlock]:
    """A table that is higher than it is wide holds several squares, if each part is one."""
    spots = spots_of(rows)
    across = extent(spots)[1]
    parts = stretches((row for row, _ in spots), len(across))
    if len(parts) > 1 and len(across) > 2 and all(len(part) == len(across) for part in parts):
        return [CellBlock(window(rows, part.start, across.start, len(part))) for part in parts]
    return [CellBlock(rows, from_table=True)]


def _fills_a_square(rows: list[SheetRow]) -> bool:
    down, across = extent(spots_of(rows))
    return len(down) == len(across) > 2
