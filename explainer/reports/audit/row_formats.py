"""Rows as JSON or CSV. Each is exactly one line, so that a torn file is easy to mend."""

import csv
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from explainer.rendering.formats import SCHEMA, json_line
from explainer.reports.audit.records import FIELDS, FIRST_FIELDS, Stored
from explainer.reports.records import AuditRow
from explainer.writers.spreadsheet import BYTE_ORDER_MARK, csv_line

MOST_COLUMNS = 200
"""Of the input's own that get a column each in a CSV file. `columns` holds them all."""
_OWN = ("schema", *FIELDS)
_PREFIX = "columns."
_ALWAYS = _OWN[: 1 + len(FIRST_FIELDS)]
_CELL_LISTS = ("spare_clues", "conflicts", "suspects")
_WRITTEN_AS_JSON = ("index", "clues", "rating", "effort", "duplicate_of", "rules")


class JsonRows:
    """One JSON object a line."""

    header = b""

    def __init__(self, columns: Iterable[str] = ()) -> None:
        """`columns` names the input's other columns."""

    def adopt(self, first_line: bytes) -> bool:
        """Goes on in the layout of a file that begins with this line, if it is of this format."""
        return True

    def write(self, row: AuditRow) -> bytes:
        return json_line(vars(row))

    def read(self, line: bytes) -> Stored:
        """Raises ValueError for a damaged line."""
        found = json.loads(line)
        if not isinstance(found, dict) or not found.keys() >= set(_ALWAYS):
            raise ValueError("not a row")
        return {name: tuple(v) if isinstance(v, list) else v for name, v in found.items()}


class CsvRows(JsonRows):
    """The fields, and then each of the input's other columns."""

    def __init__(self, columns: Iterable[str] = ()) -> None:
        self._names: Sequence[str] = list(dict.fromkeys([*_OWN, *map(_heading, columns)]))
        # Excel needs the byte order mark. It sticks to the first name, which is the least needed.
        self.header = BYTE_ORDER_MARK + csv_line(self._names)

    def adopt(self, first_line: bytes) -> bool:
        with suppress(ValueError):
            names = _cells(first_line.removeprefix(BYTE_ORDER_MARK))
            if first_line.endswith(b"\n") and tuple(names[: len(_ALWAYS)]) == _ALWAYS:
                self._names, self.header = names, first_line
                return True
        return False

    def write(self, row: AuditRow) -> bytes:
        others = {_heading(name): text for name, text in row.columns.items()}
        cells = {"schema": SCHEMA, **vars(row), **others}
        return csv_line(_flat(cells.get(name)) for name in self._names)

    def read(self, line: bytes) -> Stored:
        cells = zip(self._names, _cells(line), strict=True)
        return {name: _value(name, text) for name, text in cells}


ROW_FORMATS: dict[str, type[JsonRows]] = {"json": JsonRows, "csv": CsvRows}


def _heading(column: str) -> str:
    """The readers take the prefix off again."""
    is_taken = column.casefold() in _OWN or column.startswith(_PREFIX)
    return _PREFIX + column if is_taken else column


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False) if value else None
    return value


def _value(name: str, text: str) -> object:
    if name in _CELL_LISTS:
        return tuple(text.split())
    return json.loads(text) if text and name in _WRITTEN_AS_JSON else text or None


def _cells(line: bytes) -> list[str]:
    try:
        return [cell.removeprefix("'") for cell in next(csv.reader([line.decode()], strict=True))]
    except csv.Error as error:
        raise ValueError(error) from error
