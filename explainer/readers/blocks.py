"""Places the grids that stand side by side in as many rows as a grid has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, partial

from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.model.rules import Rules
from explainer.readers import cells
from explainer.readers.cutting import Cost, Cutter, Line, Option
from explainer.readers.faults import Origin, broken, refusing
from explainer.readers.rows import NO_VALUE, Row
from explainer.readers.workbook import Spot

STRAY_CELLS = 2
"""A page number or a mark beside the grid is no broken puzzle."""
STRAY, SPACE = Option(Cost(doubts=1)), Option(Cost())

_WORD_BEFORE = re.compile(r"^[^\W\d]+\s?(?=\d$)")
_SERIES = ("123456789", "012345678", "abcdefghi", "abcdefghj", "абвгдежзи")
_BEGINNINGS = {(text[0], text[1]) for each in _SERIES for text in (each, each.upper())}


def is_header(texts: Sequence[str]) -> bool:
    """Whether they count up, as 1, 0, A or "Row 1" and so on."""
    if len(texts) not in cells.SIZES or (texts[0][-1:], texts[1][-1:]) not in _BEGINNINGS:
        return False
    said = [_WORD_BEFORE.sub("", text).lower() for text in texts]
    return any(said == list(series[: len(texts)]) for series in _SERIES)


def columns_of(rows: Iterable[Row]) -> range:
    filled = frozenset().union(*(row.filled for row in rows))
    return range(min(filled, default=0), max(filled, default=-1) + 1)


@dataclass
class Strip:
    rows: list[Row]
    header: Row | None
    origin: Origin
    ruled: Set[Spot]
    is_open: bool
    """Whether a grid may reach past the cells that were saved."""
    is_bounded: bool
    """Whether the text shows that these rows belong together."""

    def cut(self) -> Option:
        rows, size, columns = self.rows, len(self.rows), columns_of(self.rows)
        width = columns.stop + size if self.is_open else self._usual_width
        lines = self._lines(width)
        cutter = Cutter(lines, {size: Rules(size).box_width}, self._as_grid, self._as_rest)
        whole = cutter.cut(most_slips=size)  # So a wide sheet of other data is soon given up.
        if odd := [n for n, row in enumerate(rows) if self._is_shifted(row, columns)]:
            found = max(1, size + rows[odd[0]].width - width)
            return self._row_length(odd[0], found, whole.cost.slips + len(odd))
        return whole

    def _lines(self, width: int) -> list[Line]:
        counts = self._counts
        apart = {n for n in counts if counts.keys().isdisjoint((n - 1, n + 1))}
        strays = {n for n in apart if counts[n] <= STRAY_CELLS and len(apart) < len(counts)}
        lines = []
        for n in range(width):
            heads = is_header([row.cell(n) for row in self.rows])
            skip = STRAY if heads or n in strays else None if n in counts else SPACE
            lines.append(Line(n in counts, heads, skip))
        return lines

    @cached_property
    def _counts(self) -> Counter[int]:
        return Counter(column for row in self.rows for column in row.filled)

    @cached_property
    def _usual_width(self) -> int:
        return cells.commonest([row.width for row in self.rows if row.cells])

    @cached_property
    def _empty_outer_rows(self) -> int:
        return _empty_ends(row.filled for row in self.rows)

    def _is_shifted(self, row: Row, columns: range) -> bool:
        """A row with a cell too few or too many has had its digits moved."""
        if self.is_open or row.width in (0, self._usual_width):
            return False
        # Pasting often strips the last line's trailing tabs.
        is_stripped = row is self.rows[-1] and "\t\t" in f"\t{row.text}"
        is_whole = row.width == columns.stop and len(columns) == len(self.rows)
        if is_whole and not (row.cells[-1] or row is self.rows[-1]):
            # The others are longer by their notes, or else by a last comma, which this one has too.
            is_whole = any(any(each.cells[columns.stop :]) for each in self.rows)
        has_note = any(text[1:] for text in row.cells[columns.stop :])
        has_note = has_note and max(row.filled, default=0) < self._usual_width
        return not (has_note or is_whole or (is_stripped and row.width < self._usual_width))

    def _as_grid(self, columns: Sequence[int], has_header: bool) -> Option | None:
        rows, size = self.rows, len(self.rows)
        if all(row.filled.isdisjoint(columns) for row in rows):
            return None
        grid = [[row.cell(column) for column in columns] for row in rows]
        texts, turned = [text for row in grid for text in row], list(zip(*grid, strict=True))
        if not set(texts).isdisjoint(cells.BLANKS):
            # Where blanks are written out, an empty line or a row's empty end was left out.
            if not all(map(any, grid + turned)):
                return None
            if texts.count("") == turned[-1].count("") == 1:
                short = turned[-1].index("")
                if self.is_open or rows[short].width < self._usual_width:
                    return self._row_length(short, size - 1)
        down, across = self._unshown_lines(grid, columns, has_header)
        typos = cells.typos_in(texts)
        # An empty outer row looks like a deleted one, most of all in a workbook.
        if max(down, across) > size // 3 or (self.origin.sheet and down > 1):
            return None
        if down and typos and not any(map(_has_twins, grid + turned)):
            return None  # Below a deleted row, digits clash in boxes and never in lines.
        if down and typos and set(texts).isdisjoint(cells.DIGITS[size - 2 : size]):
            return None  # It lacks the digits of this size, so it is a smaller grid, padded.
        slips = cells.misfits((t for t in set(texts) if not re.fullmatch(NO_VALUE, t)), size)
        slips += typos > 0 and any(map(is_header, grid + turned))
        is_unsure, is_offset = bool(down or across), (rows[0].line, columns[0]) != (1, 0)
        read = partial(_read_grid, grid, [row.line for row in rows])
        offsets = (is_unsure and is_offset) or (has_header and not any(turned[-1]))
        cost = Cost(slips, is_unsure, typos=typos, offsets=offsets)
        return Option(cost, lambda: [self.origin.item(read, rows[0].line)])

    def _unshown_lines(
        self, grid: list[list[str]], columns: Sequence[int], has_header: bool
    ) -> tuple[int, int]:
        """The empty outer rows, and columns, that no header, border or end of the text shows."""
        if {(self.rows[n].line, columns[m]) for n in (0, -1) for m in (0, -1)} <= self.ruled:
            return 0, 0
        has_top = self.header and is_header([self.header.cell(n) for n in columns])
        is_whole = not self.is_open and len(grid) + has_header == self._usual_width
        down = _empty_ends(map(any, grid), bool(self.header))
        across = _empty_ends(map(any, zip(*grid, strict=True)), has_header)
        return 0 if has_header or self.is_bounded else down, 0 if has_top or is_whole else across

    def _as_rest(self, span: range) -> Option:
        used = [n for n in span if n in self._counts] or span
        size, count = len(self.rows), used[-1] - used[0] + 1
        key = "edges" if count <= size <= len(span) else "column_count"
        slips = (abs(count - size) or size) + self._empty_outer_rows
        return self._fault(Cost(slips, unplaced=1), self.rows[0], key, count=count, expected=size)

    def _row_length(self, index: int, found: int, slips: int = 1) -> Option:
        fields = {"row": index + 1, "found": found, "expected": len(self.rows)}
        return self._fault(Cost(slips), self.rows[index], "row_length", **fields)

    def _fault(self, cost: Cost, row: Row, key: str, /, **fields: int) -> Option:
        read = refusing(f"reading.grid.{key}", **fields)
        return Option(cost, lambda: [self.origin.item(read, row.line)])


def _empty_ends(lines: Iterable[object], has_header: bool = False) -> int:
    used = "".join("x" if line else " " for line in lines)
    return len(used) - len(used.rstrip() if has_header else used.strip())


def _has_twins(line: Sequence[str]) -> bool:
    return any(line.count(digit) > 1 for digit in cells.DIGITS)


def _read_grid(rows: list[list[str]], lines: list[int]) -> Puzzle:
    puzzle = cells.from_rows(rows, lines)
    if is_header(rows[0]) and BLANK in puzzle.givens and cells.typos_in(puzzle.givens):
        raise broken("reading.grid.header", count=len(rows) - 1, expected=len(rows))
    return puzzle
