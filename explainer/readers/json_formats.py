"""ipuz, and other JSON that holds puzzles, such as this program's own output."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers import cells, limits, one_line, progress
from explainer.readers.faults import BrokenPuzzleError, Item, Origin, excerpt
from explainer.readers.tables import find_role
from explainer.readers.titles import declared_variant, refusal, variant_in

_VARIANT_FIELDS = ("cages", "killer", "zones", "jigsaw", "diagonal")


def read_json_line(text: str, origin: Origin, line: int) -> list[Item]:
    """Nothing for a list that is not JSON, since it may be a row of a grid."""
    try:
        return _Document(text.removesuffix(","), origin, line).read(is_line=True)
    except BrokenPuzzleError as fault:
        return [origin.unreadable(fault, line)] if text.startswith("{") else []


def read_json(text: str, origin: Origin) -> list[Item]:
    """Raises BrokenPuzzleError if the text is not JSON."""
    wrapped = re.fullmatch(r"(\s*)ipuz\((.*)\)[;\s]*", text, re.DOTALL)
    return _Document(wrapped[1] + wrapped[2] if wrapped else text, origin, 1).read(is_line=False)


class _Document:
    def __init__(self, text: str, origin: Origin, line: int) -> None:
        self._text = text.replace("\xa0", " ")  # As copied from a web page.
        self._origin = origin
        self._line = line
        self._offset = 0

    def read(self, is_line: bool) -> list[Item]:
        self._check_nesting()
        try:
            # Numbers stay text, so that 81 digits without quotes lose none.
            value = json.loads(self._text, parse_int=str, parse_float=str, strict=False)
        except json.JSONDecodeError as error:
            cause = Message("reading.file.bad_json", column=error.colno)
            raise BrokenPuzzleError(cause, self._line + error.lineno - 1) from error
        if is_line and isinstance(value, list) and not _is_whole(value):
            return []
        return list(self._search(value))

    def _check_nesting(self) -> None:
        brackets = re.sub(r'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', "", self._text)
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
        if any(depth > limits.NESTING for depth in depths):
            cause = Message("reading.limit.nesting", limit=limits.NESTING)
            raise self._origin.error(cause, self._line)

    def _search(self, value: Any) -> Iterator[Item]:
        if isinstance(value, dict):
            key = _key(value, "puzzle")
            if key is not None and not _is_collection(value[key]):
                yield self._read_record(value, value[key])
            elif variant := _variant(value):
                yield self._origin.unreadable(BrokenPuzzleError(variant), self._line)
            else:
                solution = _key(value, "solution")
                for name, each in value.items():
                    yield from self._search(each) if name != solution else ()
        elif _is_grid(value) or (isinstance(value, str) and one_line.holds_puzzle(value)):
            yield self._read_record({}, value)
        elif isinstance(value, list):
            for each in value:
                yield from self._search(each)

    def _read_record(self, record: dict[str, Any], grid: Any) -> Item:
        line = self._line_of(grid)
        name = _note(record, "id")
        if "schema" in record:
            # This program's own output, where a rating is a result and not the collection's label.
            record = {key: record.get(key) for key in ("label", "solution")}
        label = _note(record, "label")
        try:
            if variant := _variant(record):
                raise BrokenPuzzleError(variant)
            empty = record.get("empty", "0")
            puzzle = _read_grid(grid, empty)
            if isinstance(record.get("saved"), list):
                puzzle = progress.with_state(puzzle, _read_grid(record["saved"], empty).givens)
        except BrokenPuzzleError as fault:
            return self._origin.unreadable(fault, line, name, label)
        solution = cells.claimed(_flattened(record.get(_key(record, "solution") or "solution")))
        source = self._origin.source
        return replace(
            puzzle, source=source, line=line, id=name, label=label, claimed_solution=solution
        )

    def _line_of(self, grid: Any) -> int:
        """The json module keeps no places, so a puzzle's text is looked for after the last one."""
        if isinstance(grid, str) and grid:
            found = self._text.find(grid, self._offset, self._offset + 100_000)
            if found >= 0:
                self._line += self._text.count("\n", self._offset, found)
                self._offset = found + len(grid)
        return self._line


def _key(record: dict[str, Any], role: str) -> str | None:
    names = [name for name, value in record.items() if value is not None or role == "puzzle"]
    index = find_role(names, role)
    return None if index is None else names[index]


def _note(record: dict[str, Any], role: str) -> str | None:
    value = record.get(_key(record, role) or role)
    return cells.note(value) if isinstance(value, str) else None


def _variant(record: dict[str, Any]) -> Message | None:
    kinds = record.get("kind")
    if isinstance(kinds, list) and kinds and "sudoku" not in str(kinds).lower():
        return Message("reading.code.other_kind", kind=excerpt(str(kinds[0])))
    for name in _VARIANT_FIELDS:
        if record.get(name) and record[name] not in ("0", "false"):
            return refusal(name)
    declared = _note(record, "kind")
    return (declared_variant(declared) if declared else None) or variant_in(
        str(record.get("title", ""))
    )


def _is_cell(value: Any) -> bool:
    if isinstance(value, dict):
        return "cell" in value or "value" in value or "style" in value
    return value is None or (isinstance(value, str) and len(value) < 10)


def _is_grid(value: Any) -> bool:
    """Rows of cells, rows as strings, or all the cells in one list."""
    if not isinstance(value, list) or len(value) < 3:
        return False
    if all(isinstance(row, list) for row in value):
        return all(2 < len(row) < 30 and all(map(_is_cell, row)) for row in value) and (
            sum(len(_cell_text(each, "0")) < 3 for each in value[0]) > 2
        )
    if all(isinstance(row, str) and 2 < len(row) < 13 for row in value):
        return sum(map(cells.SYMBOLS.issuperset, value)) > len(value) / 2
    return len(value) > 14 and all(_is_cell(each) and len(str(each)) < 5 for each in value)


def _is_whole(value: list[Any]) -> bool:
    """False for a list that may be one row or one band of a grid typed over several lines."""
    return len(value) > 9 or not all(map(_is_cell, value)) or len(str(value[0])) > 3


def _is_collection(value: Any) -> bool:
    if isinstance(value, list) and value and not _is_grid(value):
        return isinstance(value[0], dict | str) or _is_grid(value[0])
    return isinstance(value, dict)


def _cell_text(value: Any, empty: Any) -> str:
    if isinstance(value, dict):
        value = value.get("value", value.get("cell"))
    if value is None or value == empty:
        return ""
    return re.sub(r"^(\d)\.0+$", r"\1", cells.plain_text(str(value)).strip())


def _read_grid(grid: Any, empty: Any) -> Puzzle:
    if not isinstance(grid, list):
        return one_line.read_value("" if grid is None else str(grid))
    if not grid or not all(isinstance(row, list) or len(str(row or "")) > 2 for row in grid):
        return Puzzle(cells.to_grid([_cell_text(each, empty) for each in grid]))
    rows = [row if isinstance(row, list) else list(str(row)) for row in grid]
    cells.checked_size([len(row) for row in rows])
    return cells.to_puzzle([_cell_text(each, empty) for row in rows for each in row])


def _flattened(value: Any) -> str:
    if isinstance(value, list):
        return "".join(_flattened(each) or "." for each in value)
    return _cell_text(value, None)
