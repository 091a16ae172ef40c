"""Rows as CSV or xlsx, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from explainer.rendering.plain import printable

BYTE_ORDER_MARK = "\ufeff".encode()
"""Without it, Excel does not take a CSV file for UTF-8."""

_STARTS_FORMULA = re.compile(r"\s*[-=+@'#＝＋－＠]|\s*(true|false)\s*$", re.IGNORECASE)
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9][0-9]{0,10})(?:\.0|\.[0-9]{0,3}[1-9])?")
_PART_OF_A_NUMBER = re.compile(
    r"(?<=[\d.])[etz]|(?<=\d) ?(?:[ap]m?|г)\b"  # an exponent, or a mark in a time or a date
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])"
    r"|(?:ян[ву]|фев|мар|апр|ма[йя]|июн|июл|юни|юли|авг|се[нп]|окт|но[яе]|дек)[а-я]*",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_WIDEST_COLUMN = 84


def as_text_cell(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run, or turn into another value.

    Text that starts with an apostrophe gets one too, so a reader can always take one off.
    """
    text = printable(text)
    return f"'{text}" if _STARTS_FORMULA.match(text) or _would_be_converted(text) else text


def _would_be_converted(text: str) -> bool:
    """As 007, 1.10, 1E5, 1-2 and Mar 1 are. A plain number, such as 12 or 7.2, keeps its value."""
    if not _DIGIT.search(text) or _PLAIN_NUMBER.fullmatch(text):
        return False
    if len(text) >= 16 and not text.strip(".123456789"):
        return text.count(".") <= 1  # a grid with blanks is left alone, but not a full one
    return not _LETTER.search(_PART_OF_A_NUMBER.sub("", text))


def csv_cell(value: object) -> str:
    """What a CSV file holds for a value of JSON. A list of names is parted by spaces."""
    match value:
        case None:
            return ""
        case str():
            return as_text_cell(value)
        case bool():
            return "true" if value else "false"
        case tuple():
            return as_text_cell(" ".join(value))
    return str(value)


def csv_line(values: Iterable[object], delimiter: str = ",") -> bytes:
    """Always exactly one line."""
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(map(csv_cell, values))
    return line.getvalue().encode()


def csv_file(head: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return b"".join([BYTE_ORDER_MARK, csv_line(head), *map(csv_line, rows)])


def xlsx_file(head: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    """One sheet. A workbook knows each cell's type, so its text needs no apostrophe."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(head, *rows, strict=True), 1):
        width = min(max(len(str(value)) for value in column) + 2, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        typed = WriteOnlyCell(sheet, printable(value))
        typed.data_type = "s"  # or else "=1+1" is stored as a formula, and "#N/A" as an error
        typed.number_format = "@"  # it stays text when it is edited
        return typed

    for row in (head, *rows):
        sheet.append([cell(value) for value in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
