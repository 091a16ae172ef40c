"""Places the grids that stand side by side in some rows of a sheet."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import partial
from math import inf
from operator import attrgetter
from typing import NamedTuple

from explainer.model.rules import Rules
from explainer.readers import cells
from explainer.readers.cutting import (
    HINT,
    SLIP,
    Option,
    closed_up,
    doubt_in,
    fault,
    is_header,
    misfit,
    read_grid,
)
from explainer.readers.faults import Origin
from explainer.readers.rows import ROW_NAME, Row
from explainer.readers.sheet_blocks import Spot, starts, stretches

STRAY_CELLS = 2
"""A page number or a mark beside the grid is no broken puzzle."""

Filled = dict[int, str]
"""By column, a row's digits, blanks and single wrong characters."""


def _lacking(lines: Iterable[object]) -> int:
    """How many outer rows, or columns, are empty."""
    used = "".join("x" if line else " " for line in lines)
    return len(used) - len(used.strip())


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < row.width else ""


class Strip(NamedTuple):
    """As many rows as a grid has."""

    rows: list[Row]
    filled: list[Filled]
    origin: Origin
    ruled: Set[Spot]
    is_open: bool
    """Whether a grid may reach past the cells that were saved."""
    is_bounded: bool
    """Whether the text shows that these rows belong together."""

    def read(self, headers: Mapping[int, str], cost: float) -> Option:
        """`headers` has the column and the text of the first cell of each header above."""
        blocks = list(self._blocks(headers))
        cost += max((each.cost for each in blocks), default=inf)
        return Option(cost, lambda: [event for each in blocks for event in each.read()])

    def _blocks(self, headers: Mapping[int, str]) -> Iterator[Option]:
        rows, size, lefts = self.rows, len(self.rows), set(headers)
        filled = Counter(column for own in self.filled for column in own)
        # Digits may be the puzzle's own. They are a header opposite another, or if one too many.
        has_top = not all(map(str.isdigit, headers.values()))
        for column, text in enumerate(rows[0].cells):
            beyond = [column + n in filled for n in (-1, size, size + 1)]
            is_spare = not text.isdigit() or column + 1 in lefts or beyond == [False, True, False]
            if text and is_spare and is_header([_cell(row, column) for row in rows]):
                del filled[column]
                lefts, has_top = {*lefts, column + 1}, True
        if not has_top and any(re.fullmatch(ROW_NAME, text) for row in rows for text in row.cells):
            return  # The names of these rows do not count from the first to the last.
        extent = range(min(filled, default=0), max(filled, default=-1) + 1)
        if len(closed := closed_up(extent, size, Rules(size).box_width, filled)) < len(extent):
            yield self._placed(closed, has_top, True)
            return
        end = None if self.is_open else self._usual_width
        for span in stretches(filled, size):
            if sum(filled[column] for column in span) <= STRAY_CELLS and span != extent:
                continue
            found = starts(span, size, end)
            shown = [left for left in found if left in lefts or end == size]
            options = [
                self._placed(range(n, n + size), has_top, bool(shown)) for n in shown or found
            ]
            options = options or [self._shifted(span.start) or self._miscounted(len(span))]
            best, *others = sorted(options, key=attrgetter("cost"))
            if others and others[0].cost == best.cost:
                best = fault(best.cost, self.origin, rows[0].line, "reading.grid.edges")
            yield best

    def _placed(self, columns: Sequence[int], has_top: bool, has_left: bool) -> Option:
        """An empty outer row or column needs something that shows the edge, or sound digits."""
        rows, size = self.rows, len(self.rows)
        grid = [[_cell(row, column) for column in columns] for row in rows]
        texts = [text for row in grid for text in row]
        corners = {(rows[n].line, columns[m]) for n in (0, -1) for m in (0, -1)}
        is_ruled, has_blanks = corners <= self.ruled, not set(texts).isdisjoint(cells.BLANKS)
        has_title = any(any(rows[n].cells) and not self.filled[n] for n in (0, -1))
        has_top = has_top or is_ruled or self.is_bounded
        down = 0 if has_top else _lacking(own.keys() & columns for own in self.filled)
        across = 0 if has_left or is_ruled else _lacking(map(any, zip(*grid, strict=True)))
        doubt = doubt_in(grid) + misfit(set(texts) - cells.SYMBOLS, size)
        spare = 0 if has_blanks else size // 3
        # A workbook does not tell an empty row from a deleted one.
        most = 0 if has_title or doubt else min(spare, 1) if self.origin.sheet else spare
        if down > most or (has_blanks and not all(self.filled)):
            return Option(inf, list)
        if shifted := self._shifted(columns[0]):
            return shifted
        if across > spare:
            return self._miscounted(size - across)
        ends = [row[-1] for row in grid]
        if self.is_open and has_blanks and texts.count("") == ends.count("") == 1:
            return self._row_length(ends.index(""), size - 1)  # All other blanks are written out.
        doubt += (down + across) * HINT * (1 if (1, 0) in corners else 2)
        read = partial(read_grid, grid, [row.line for row in rows])
        return Option(doubt, lambda: [self.origin.item(read, rows[0].line)])

    @property
    def _usual_width(self) -> int:
        return cells.commonest([row.width for row in self.rows if row.cells] or [0])

    def _shifted(self, left: int) -> Option | None:
        """A row with a delimiter too few or too many has had its digits moved."""
        size, usual = len(self.rows), self._usual_width
        for index, row in enumerate(() if self.is_open else self.rows):
            has_note = any(text[1:] for text in row.cells[left + size :])
            # Pasting often strips the last line's trailing tabs.
            is_stripped = index == size - 1 and "\t\t" in f"\t{row.text}" and row.width < usual
            if row.width not in (0, usual, left + size) and not has_note and not is_stripped:
                return self._row_length(index, row.width - max(left, usual - size))
        return None

    def _row_length(self, index: int, found: int) -> Option:
        fields = {"row": index + 1, "found": found, "expected": len(self.rows)}
        return fault(SLIP, self.origin, self.rows[index].line, "reading.grid.row_length", **fields)

    def _miscounted(self, count: int) -> Option:
        size, line = len(self.rows), self.rows[0].line
        cost = SLIP * max(1, abs(count - size))
        return fault(
            cost, self.origin, line, "reading.grid.column_count", count=count, expected=size
        )
