"""What a sheet's rows can be, where an empty cell is a blank and an edge may not show."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import product

from explainer.model.rules import Rules
from explainer.readers import cells
from explainer.readers.cutting import (
    DOUBT,
    HINT,
    SLIP,
    Option,
    closed_up,
    fault,
    is_header,
    misfit,
    read_cheapest,
    spacing,
)
from explainer.readers.faults import Item, Origin
from explainer.readers.rows import ROW_NAME, Row
from explainer.readers.sheet_blocks import Spot
from explainer.readers.strips import STRAY_CELLS, Filled, Strip
from explainer.readers.titles import Title, is_total

_WORD = re.compile(rf"(?!{ROW_NAME}$).*?[^\W\d_]{{2}}")
_REACH = 19
"""A header and nine rows, with a blank line between each two."""


def read_sheet(rows: list[Row], ruled: Set[Spot], origin: Origin) -> Iterator[Item | Title]:
    sheet = _Sheet(rows, ruled, origin)
    return read_cheapest([_REACH] * len(sheet.rows), sheet.options)


def _is_trimmed(rows: list[Row]) -> bool:
    """Whether the empty cells at the ends of rows were left out, so that a blank line is a row."""
    texts, width = {text for row in rows for text in row.cells}, max(row.width for row in rows)
    # Editors trim tabs. One short row of commas is more likely a slip.
    ends_vary = sum(row.width < width or "\t" in row.text for row in rows) > 1
    has_gaps = "" in texts and texts.isdisjoint(cells.BLANKS)
    return ends_vary and has_gaps and all(row.cells[-1] for row in rows)


def _filled(rows: list[Row]) -> dict[int, Filled]:
    """The rows that are no titles and have digits or blanks."""
    texts = [(n, m, text) for n, row in enumerate(rows) for m, text in enumerate(row.cells) if text]
    # Longer numbers along an edge are totals or years. Elsewhere they are marks, or a 16×16.
    long = {each for each in texts if re.fullmatch(r"u?(?!45$)\d{2,9}", each[2])}
    are_marks = min(len({each[axis] for each in long}) for axis in (0, 1)) > 2
    found: dict[int, Filled] = defaultdict(dict)
    for row, column, text in texts:
        if len(text) == 1 or (are_marks and text.lstrip("u").isdecimal()):
            found[row][column] = text
    return {n: own for n, own in found.items() if not _is_title(rows[n], own)}


def _is_title(row: Row, filled: Filled) -> bool:
    """Letters; words with no digit but their own number, as in "Puzzle", "1"; or totals."""
    if all(text.isalpha() and text not in cells.BLANKS for text in filled.values()):
        return True
    words = [n for n, text in enumerate(row.cells) if text[1:] and _WORD.match(text)]
    return bool(words) and (all(n - 1 in words for n in filled) or is_total(row.cells[words[0]]))


def _headers(row: Row, filled: Filled) -> list[range]:
    """The columns of each, if the row has no other cells but their corners."""
    found: list[range] = []
    for left, size in product(range(row.width), reversed(cells.SIZES)):
        is_new = not found or left >= found[-1].stop
        if is_new and left + size <= row.width and is_header(row.cells[left : left + size]):
            found.append(range(left, left + size))
    covered = {column for each in found for column in (each.start - 1, *each)}
    return found if covered.issuperset(filled) else []


class _Sheet:
    def __init__(self, rows: list[Row], ruled: Set[Spot], origin: Origin) -> None:
        self._ruled, self._origin = ruled, origin
        self._is_open = origin.sheet is not None or _is_trimmed(rows)
        self.rows: list[Row] = []
        """With one for each blank line, and with room below if grids may reach past the end."""
        for row in rows:
            gap = min(row.gap, 9) if self._is_open or self.rows else 0
            self.rows += [*(Row(n, [], "") for n in range(row.line - gap, row.line)), row]
        self.rows += [Row(rows[-1].line + n, [], "") for n in range(1, 9) if self._is_open]
        self._filled = _filled(self.rows)
        found = (_headers(row, self._filled.get(n, {})) for n, row in enumerate(self.rows))
        self._headers = {n: each for n, each in enumerate(found) if each}

    def options(self, start: int, end: int) -> Iterator[Option]:
        if end == start + 1 and self._is_stray(start):
            words = " ".join(filter(None, self.rows[start].cells))
            cost = DOUBT * len(self._filled.get(start, ()))
            yield Option(cost, lambda: [Title(words)] if words[1:] else [])
        below = start + (start in self._headers)
        if not (used := [n for n in range(below, end) if n in self._filled]):
            return
        columns = set().union(*(self._filled[n] for n in used))
        texts = cells.SYMBOLS & set().union(*(self._filled[n].values() for n in used))
        highest = int(max(texts.intersection(cells.DIGITS), default=0))
        width, is_bounded = max(columns) - min(columns) + 1, self._is_bounded(start, end)
        height = end - below if is_bounded else used[-1] - used[0] + 1
        # A broken grid takes in no more than it must, and least of all the next one's header.
        excess = HINT * (end - below - height) + sum(n in self._headers for n in range(below, end))
        line = self.rows[used[0]].line
        for size in cells.SIZES:
            # A small grid is likelier than a large one that lacks its high digits.
            doubt = misfit(texts, size) + DOUBT * (4 < size >= 1.5 * highest)
            for top in {start, below}:
                for cost, body in self._bodies(range(top, end), size):
                    yield self._read_strip(body, start if top > start else None, doubt + cost)
            may_lack = height < size and not is_bounded and texts.isdisjoint(cells.BLANKS)
            # More rows than a grid has are read together when it fits them in several places.
            is_tie = height == size or (may_lack and end - below > size)
            key = "edges" if is_tie else "short_block" if may_lack else "row_count"
            slips = max(height - size, min(size - height, 3)) or size  # A cut is one accident.
            cost = SLIP * slips + HINT * max(0, size - width) + excess
            fields = {"count": height, "expected": size}
            yield fault(cost + doubt, self._origin, line, f"reading.grid.{key}", **fields)
        if width == end - start in cells.LARGE_SIZES:
            yield fault(SLIP, self._origin, line, "reading.cells.size", size=width)

    def _is_bounded(self, start: int, end: int) -> bool:
        """Whether these rows of a CSV lie between titles, blank lines or the ends of the text."""
        ends = [self._is_divider(n) for n in (start - 1, start, end - 1, end)]
        # An empty row before a title may be only a space.
        has_next = end < len(self.rows) and any(self.rows[end].cells)
        is_spaced = has_next and end - 1 not in self._filled
        return ends == [True, False, False, True] and not (self._is_open or is_spaced)

    def _is_divider(self, row: int) -> bool:
        """A title, a blank line, or a place beyond the text."""
        texts = self.rows[row].cells if 0 <= row < len(self.rows) else []
        is_title = row not in self._filled and row not in self._headers and any(texts)
        return is_title or not texts

    def _is_stray(self, row: int) -> bool:
        """Whether it has no cells but a grid's number, or one or two that touch no grid."""
        own = self._filled.get(row, {})
        if not own or (self.rows[row].width == 1 and not self._is_open):
            return True
        touches = any(n in self._filled and n not in self._headers for n in (row - 1, row + 1))
        near = [m for n in range(row - 9, row + 10) if n != row for m in self._filled.get(n, ())]
        is_apart = not touches or max(own) < min(near) or min(own) > max(near)
        return len(own) <= STRAY_CELLS and is_apart

    def _bodies(self, places: range, size: int) -> Iterator[tuple[float, Sequence[int]]]:
        """The rows that a grid could have among these, with the cost of each choice."""
        body = closed_up(places, size, Rules(size).box_height, self._filled)
        written = [n for n in places if self.rows[n].cells or self._is_open]
        has_start = places[0] in written or places[0] - 1 in self._headers
        if len(body) == size and all(n in written for n in body):
            yield HINT * (len(places) > size), body
        elif len(body) == size and body[0] in written and body[-1] in written:
            yield (SLIP + DOUBT) / 2, body  # A blank line stands for a row of blanks.
        elif len(written) == size and places[-1] in written and has_start:
            yield spacing([self.rows[n] for n in written], size), written

    def _read_strip(self, body: Sequence[int], header: int | None, cost: float) -> Option:
        cost += DOUBT * any(self._is_divider(n) and any(self.rows[n].cells[:1]) for n in body[1:-1])
        strip = Strip(
            [self.rows[n] for n in body],
            [self._filled.get(n, {}) for n in body],
            self._origin,
            self._ruled,
            self._is_open,
            self._is_bounded(body[0] if header is None else header, body[-1] + 1),
        )
        if header is None:
            return strip.read({}, cost)
        texts, spans = self.rows[header].cells, self._headers[header]
        return strip.read({s.start: texts[s.start] for s in spans if len(s) == len(body)}, cost)
