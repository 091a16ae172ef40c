"""One puzzle a row, under a header that names the columns."""

import csv
import re
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.model.rules import Rules
from explainer.readers import cells, one_line, records
from explainer.readers.faults import Item, Origin, broken
from explainer.readers.titles import is_total
from explainer.readers.variants.bare_grid import read_bare_grid
from explainer.readers.variants.own import is_rules
from explainer.readers.workbook import UNSAVED

DELIMITERS = "\t;,|"

_DIALECTS = {d: csv.reader((), delimiter=d, skipinitialspace=True).dialect for d in DELIMITERS}
"""Made once, since that costs more than reading a line."""
_GUARDED = re.compile(r"""'(\s*[-=+@'#＝＋－＠].*|\s*(?i:true|false)\s*|.*\d.*(?<!'))|="(.*)\"""")
"""Text that is kept from becoming a formula or a number: as our CSV does it, and as Excel's."""
_ROUNDED_END = "0" * 64
"""A spreadsheet keeps some 15 digits of a number, and writes zeros for the rest."""


def split_fields(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader((text,), _DIALECTS[delimiter]), [])
    except csv.Error:  # A field past the csv module's own limit.
        return text.split(delimiter)


def lines_in_record(lines: list[str]) -> int:
    """More than one, if a quoted field runs on. A quote that never closes was a stray one."""
    for delimiter in DELIMITERS:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            if next(reader) and reader.line_num > 1:
                return reader.line_num
    return 1


def _fields(text: str, delimiter: str, origin: Origin) -> list[str]:
    fields = split_fields(text, delimiter)
    if origin.sheet is None and ("'" in text or "=" in text):
        return [m[m.lastindex or 0] if (m := _GUARDED.fullmatch(f)) else f for f in fields]
    return fields


class PuzzleTable(NamedTuple):
    layout: records.Layout
    delimiter: str
    origin: Origin
    line: int
    """Of the header."""

    def read_row(self, text: str, line: int) -> Item | None:
        """None for a line that is not a row of this table, such as a title or a new header."""
        layout, fields = self.layout, _fields(text, self.delimiter, self.origin)
        count = len(fields)
        fields += [""] * (len(layout.names) - count)
        value = fields[layout.puzzles[0]]
        is_usual = cells.PLAIN.fullmatch(value)
        is_variant = layout.may_name_variant and records.variant_of(layout.names, fields)
        if is_usual and layout.is_plain and not (is_variant or value.endswith(_ROUNDED_END)):
            return self.origin.plain(value, line, layout.notes(fields))
        if not is_usual and (count < 2 or not self._is_row(fields, value)):
            return None
        read = partial(layout.puzzle, fields, lambda n, rules: _read_field(fields[n], rules))
        return self.origin.item(read, line, layout.notes(fields))

    def _is_row(self, fields: list[str], value: str) -> bool:
        layout = self.layout
        filled = [field.strip() for field in fields if field.strip(" \t:-=")]
        if not filled or fields[0].lstrip().startswith("# ") or is_total(filled[0]):
            return False
        if (
            value == UNSAVED
            or _has_rules(layout.names, fields)
            or one_line.holds_puzzle(cells.plain_text(value), is_last_try=True)
        ):
            return True
        others = [field for n, field in enumerate(fields) if n != layout.solution]
        is_header = records.find_role(tuple(fields), "puzzle") is not None
        if is_header or any(map(one_line.holds_puzzle, others)):
            return False
        if len(fields) > len(layout.names) and all(len(field) < 2 for field in filled):
            return False  # A block of cells below the table.
        return len(filled) > 1 or filled[0].isdecimal() or (layout.puzzles[0] > 0 and bool(value))


def _has_rules(names: tuple[str, ...], fields: list[str]) -> bool:
    """A variant's givens may look like no puzzle: 25 dots, say."""
    place = records.find_role(names, "rules")
    return place is not None and place < len(fields) and is_rules(fields[place])


def _read_field(value: str, rules: Rules | None) -> Puzzle:
    if value.endswith(_ROUNDED_END) and re.fullmatch(r"[1-9]\d{11,15}[1-9]0+", value):
        raise broken("reading.cells.number", number=value[:20] + "…")
    if rules:
        return read_bare_grid(value, rules)
    is_usual = cells.PLAIN.fullmatch(value)
    return Puzzle(value.replace("0", BLANK)) if is_usual else one_line.read_value(value)


def find_table(
    lines: list[tuple[int, str]], origin: Origin
) -> tuple[PuzzleTable, list[Item]] | None:
    """If the last line has a grid in a field, and one before it is a header: the rows so far."""
    *earlier, (_, text) = lines
    for (line, header), delimiter in product(reversed(earlier), DELIMITERS):
        has_words = delimiter in text and delimiter in header and re.search(r"[^\W\d]|[#№]", header)
        if not has_words or not records.is_header(
            names := tuple(_fields(header, delimiter, origin))
        ):
            continue
        fields, named = _fields(text, delimiter, origin), records.find_role(names, "puzzle")
        grids = {
            n: field
            for n, field in enumerate(map(cells.plain_text, fields[: len(names)]))
            if one_line.holds_puzzle(field, is_last_try=n == named)
            or (n == named and (field == UNSAVED or _has_rules(names, fields)))
        }
        fits = named is not None or len(fields) >= len(names) - 1
        if grids and fits and (layout := records.layout_of(names, grids)):
            table = PuzzleTable(layout, delimiter, origin, line)
            items = [table.read_row(each, n) for n, each in lines if n > line]
            if items[-1]:
                return table, list(filter(None, items))
    return None
