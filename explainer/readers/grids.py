"""The reader of grids: the ways to take a passage's rows, whether typed or a sheet's."""

from collections.abc import Iterable, Sequence, Set
from functools import partial
from typing import NoReturn

from explainer.model.rules import Rules
from explainer.readers import cells, one_line
from explainer.readers.blocks import Strip, columns_of
from explainer.readers.cutting import Cost, Cutter, Option
from explainer.readers.faults import Item, Origin, broken
from explainer.readers.passages import Passage
from explainer.readers.rows import WIDEST_ROW, Row
from explainer.readers.spellings import WORD
from explainer.readers.titles import Title
from explainer.readers.workbook import Spot

_BANDS = {size: Rules(size).box_height for size in cells.SIZES}
_CUT_SHORT = 3
"""In slips. However many rows are lost, one cut may have done it."""


class GridReader:
    def __init__(self, passage: Passage, ruled: Set[Spot], origin: Origin) -> None:
        self._rows, self._lines, self._is_typed, self._is_open = passage
        self._ruled, self._origin = ruled, origin

    def read(self) -> Iterable[Item | Title]:
        return Cutter(self._lines, _BANDS, self._as_grid, self._as_rest).cut().read()

    def _is_bounded(self, start: int, end: int) -> bool:
        """Whether these rows lie between titles, blank lines or the ends of the text."""
        rows = self._rows
        begins = start == 0 or rows[start].gap or rows[start - 1].is_title
        # An empty row before a title may be only a space.
        ends = end == len(rows) or rows[end].gap or (rows[end].is_title and rows[end - 1].filled)
        return bool(begins and ends)

    def _as_grid(self, numbers: Sequence[int], has_header: bool) -> Option | None:
        rows, size, top = [self._rows[n] for n in numbers], len(numbers), numbers[0]
        digits, columns = _digits(rows), columns_of(rows)
        if not columns or cells.misfits(digits, size) > 1:
            return None
        if any(row.is_title and any(row.cells[: columns[0] + size]) for row in rows):
            return None  # A title is no row, unlike a note to the right of an empty one.
        header = self._rows[top - 1] if has_header else None
        is_bounded = self._is_bounded(top - has_header, numbers[-1] + 1)
        cost, read = Strip(rows, header, self._origin, self._ruled, self._is_open, is_bounded).cut()
        if _is_uneven(rows):
            cost = cost.plus(Cost(doubts=1) if is_bounded else Cost(slips=1))
        # A puzzle lacks one digit at most, so a grid of low digits is likely to be small ones.
        return Option(cost.plus(Cost(doubts=max(0, size - 1 - int(max(digits, default=0))))), read)

    def _as_rest(self, span: range) -> Option:
        is_bounded = self._is_bounded(span.start, span.stop) and not self._is_open
        used = [n for n in span if is_bounded or self._rows[n].filled] or span
        rows = self._rows[used[0] : used[-1] + 1]
        if self._is_typed and (wrapped := _as_wrapped(rows, self._origin)):
            return wrapped
        digits, height = _digits(rows), len(rows)
        widths = [row.width for row in rows] if self._is_typed else [len(columns_of(rows))] * height
        width = cells.commonest(widths)
        size = min(
            (*reversed(cells.SIZES), *{width}.intersection(cells.LARGE_SIZES)),
            key=lambda n: (abs(width - n) + cells.misfits(digits, n), abs(height - n)),
        )
        slips = max(height - size, min(size - height, _CUT_SHORT), 1)
        slips += sum(row.is_title for row in rows)
        if size in cells.SIZES:  # With the right number of rows, `_as_grid` names the slip better.
            slips += height - widths.count(width) + (height == size)
        cost = Cost(slips, doubts=max([0, *(row.gap for row in rows[1:])]), unplaced=1)
        read = partial(self._refuse, range(used[0], used[-1] + 1), size, len(span) >= size)
        return Option(cost, lambda: [self._origin.item(read, rows[0].line)])

    def _refuse(self, span: range, size: int, has_room: bool) -> NoReturn:
        rows = self._rows[span.start : span.stop]
        grid, left = [row.cells for row in rows], columns_of(rows).start
        if not self._is_typed:
            grid = [list(map(row.cell, range(left, left + size))) for row in rows]
            has_blanks = any(set(row).intersection(cells.BLANKS) for row in grid)
            is_shown = has_blanks or self._is_bounded(span.start, span.stop)
            if size in cells.SIZES and len(rows) < size and not is_shown:
                key = "edges" if has_room else "short_block"
                raise broken(f"reading.grid.{key}", count=len(rows), expected=size)
        cells.from_rows(grid, [row.line for row in rows])
        raise broken("reading.grid.edges")  # The rows make a grid, but so do others.


def _digits(rows: Iterable[Row]) -> set[str]:
    return set(cells.DIGITS) & set().union(*(row.cells for row in rows if row.filled))


def _as_wrapped(rows: list[Row], origin: Origin) -> Option | None:
    """One line that was broken into pieces of equal length, and a shorter last one."""
    width, texts = rows[0].width, [text for row in rows for text in row.cells]
    if width <= WIDEST_ROW or any(row.width < width - 1 for row in rows[:-1]):
        return None
    symbols, line = "".join(texts), rows[0].line
    is_whole = cells.is_grid(symbols) and (len(rows) == 1 or len(symbols) > 16)
    cost = Cost(typos=cells.typos_in(symbols)) if is_whole else Cost(slips=1)
    if len(rows) == 1:
        items = one_line.read_line(rows[0].text, origin, line, is_last_try=True)
        return Option(cost, lambda: items) if items else None
    is_even = len({len(word) for row in rows for word in WORD.findall(row.text)}) == 1
    is_small = is_whole and (is_even or rows[0].text == "".join(rows[0].cells))
    if len(symbols) > len(texts) or not (is_small or abs(len(texts) - 81) <= 9):
        return None
    return Option(cost, lambda: [origin.item(partial(one_line.read_symbols, symbols), line)])


def _is_uneven(rows: list[Row]) -> bool:
    """A grid has one kind of gap between its rows, and one no smaller between its bands."""
    band = _BANDS[len(rows)]
    outer = {row.gap for row in rows[band::band]}
    inner = {row.gap for n, row in enumerate(rows) if n % band}
    return len(inner) > 1 or len(outer) > 1 or max(outer) < max(inner)
