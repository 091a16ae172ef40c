"""The reader of grids: what rows of cells can be, whether they were typed or are a sheet's."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import partial
from itertools import product
from typing import NoReturn

from explainer.model.rules import Rules
from explainer.readers import cells, one_line
from explainer.readers.blocks import STRAY, STRAY_CELLS, Strip, columns_of, is_header, misfits
from explainer.readers.cutting import Cost, Cutter, Line, Option
from explainer.readers.faults import Item, Origin, broken
from explainer.readers.rows import ROW_NAME, Row
from explainer.readers.titles import Title, is_total
from explainer.readers.workbook import Spot

WIDEST_ROW = 13
"""A longer one is a larger size, grids side by side, or a line that was wrapped."""
_NUMBER = re.compile(r"[(A-Za-z-]?\s?\d+(?:[./-]\d+){0,2}\s?[.):-]?")
_WORD = re.compile(rf"(?!{ROW_NAME}$).*?[^\W\d_]{{2}}")
_BANDS = {size: Rules(size).box_height for size in cells.SIZES}


class Passage:
    """Rows that came one after another, all typed or all of a sheet."""

    def __init__(self, rows: list[Row], is_typed: bool, ruled: Set[Spot], origin: Origin) -> None:
        self._is_typed, self._ruled, self._origin = is_typed, ruled, origin
        self._is_open = not is_typed and (origin.sheet is not None or _is_trimmed(rows))
        if self._is_open:  # A grid may also reach below the last row.
            rows = _with_blank_lines([*rows, Row(rows[-1].line + 9, [], "", gap=8)])
        elif not is_typed and rows[-1].line + 1 - rows[0].line == rows[0].width in cells.SIZES:
            rows = _with_blank_lines([rows[0]._replace(gap=0), *rows[1:]])
        self._rows = _without_rules(rows) if is_typed else _with_cells(rows)

    def read(self) -> Iterable[Item | Title]:
        lines = list(map(self._line, range(len(self._rows))))
        return Cutter(lines, _BANDS, self._as_grid, self._as_rest).cut().read()

    def _line(self, index: int) -> Line:
        row = self._rows[index]
        heads, is_rule = _holds_headers(row, self._is_typed), self._is_typed and _is_rule(row)
        if heads or (row.filled and self._is_stray(index)):
            return Line(bool(row.filled), heads, STRAY, row.gap, is_rule)
        if row.filled:
            return Line(True, False, None, row.gap, is_rule)
        words = " ".join(filter(None, row.cells))
        return Line(
            False, False, Option(Cost(), lambda: [Title(words)] if words[1:] else []), row.gap
        )

    def _is_stray(self, index: int) -> bool:
        """A number, such as a year or an id, or an ornament, unless it is like a row beside it."""
        rows, row = self._rows, self._rows[index]
        touching = (n for n in (index - 1, index + 1) if 0 <= n < len(rows))
        beside = [rows[n] for n in touching if rows[n].filled and not rows[max(n, index)].gap]
        if self._is_typed and set(row.cells).isdisjoint(cells.DIGITS):
            # Dashes above a grid and below it are a frame. One such line is a row of blanks.
            others = rows[max(0, index - 13) : index] + rows[index + 1 : index + 14]
            is_frame = _is_rule(row) and any(each.cells == row.cells for each in others)
            return is_frame or all(each.width != row.width for each in others)
        if self._is_typed:
            return _is_number(row) and _is_caption(row, beside)
        near = columns_of(rows[max(0, index - 9) : index] + rows[index + 1 : index + 10])
        if row.filled.isdisjoint(near):
            return len(row.filled) <= STRAY_CELLS
        # Above a row's name, or a header, a digit cannot be the grid's.
        is_apart = all(_holds_headers(each) or each.cell(min(row.filled))[1:] for each in beside)
        return (len(row.filled) == 1 and is_apart) or (row.width == 1 and not self._is_open)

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
        if not columns or misfits(digits, size) > 1:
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
        columns, digits, height = columns_of(rows), _digits(rows), len(rows)
        widths = [row.width if self._is_typed else len(columns) for row in rows]
        width = cells.commonest(widths)
        size = min(
            (9, 6, 4, *{width}.intersection(cells.LARGE_SIZES)),
            key=lambda n: (abs(width - n) + misfits(digits, n), abs(height - n)),
        )

        def read() -> NoReturn:
            across = range(columns.start, columns.start + size)
            grid = [row.cells if self._is_typed else list(map(row.cell, across)) for row in rows]
            has_blanks = self._is_typed or any(set(row).intersection(cells.BLANKS) for row in grid)
            if height < size <= 9 and not (has_blanks or self._is_bounded(used[0], used[-1] + 1)):
                key = "edges" if len(span) >= size else "short_block"
                raise broken(f"reading.grid.{key}", count=height, expected=size)
            cells.from_rows(grid, [row.line for row in rows])
            raise broken("reading.grid.edges")

        # However many rows are lost, one cut may have done it.
        slips = max(height - size, min(size - height, 3), 1)
        slips += (size <= 9) * (height - widths.count(width) + (height == size))
        slips += sum(row.is_title for row in rows)
        cost = Cost(slips, doubts=max([0, *(row.gap for row in rows[1:])]), unplaced=1)
        return Option(cost, lambda: [self._origin.item(read, rows[0].line)])


def _is_number(row: Row) -> bool:
    return row.width < 4 or (row.width != 9 and bool(_NUMBER.fullmatch(row.text)))


def _is_caption(row: Row, beside: list[Row]) -> bool:
    if row.width in cells.SIZES:
        return all(each.width != row.width for each in beside) or misfits(row.cells, row.width) > 0
    is_ragged = any(_is_number(each) and each.width not in cells.SIZES for each in beside)
    return not (is_ragged or one_line.holds_puzzle(row.text))


def _digits(rows: Iterable[Row]) -> set[str]:
    return set(cells.DIGITS) & set().union(*(row.cells for row in rows if row.filled))


def _as_wrapped(rows: list[Row], origin: Origin) -> Option | None:
    """One line that was broken into pieces of equal length, and a shorter last one."""
    width, texts = rows[0].width, [text for row in rows for text in row.cells]
    if width <= WIDEST_ROW or any(row.width < width - 1 for row in rows[:-1]):
        return None
    symbols = "".join(texts)
    is_whole = cells.is_grid(symbols) and (len(rows) == 1 or len(symbols) > 16)
    if len(symbols) > len(texts) or not (is_whole or len(rows) == 1 or abs(len(texts) - 81) <= 9):
        return None
    read = partial(one_line.read_symbols, symbols)
    cost = Cost(clashes=cells.has_clash(symbols)) if is_whole else Cost(slips=1)
    return Option(cost, lambda: [origin.item(read, rows[0].line)])


def _is_uneven(rows: list[Row]) -> bool:
    """A grid has one kind of gap between its rows, and one no smaller between its bands."""
    band = _BANDS[len(rows)]
    outer = {row.gap for row in rows[band::band]}
    inner = {row.gap for n, row in enumerate(rows) if n % band}
    return len(inner) > 1 or len(outer) > 1 or max(outer) < max(inner)


def _is_trimmed(rows: list[Row]) -> bool:
    """Whether the empty cells at the ends of rows were left out, so that a blank line is a row."""
    texts, width = {text for row in rows for text in row.cells}, max(row.width for row in rows)
    # Editors trim tabs. One short row of commas is more likely a slip.
    ends_vary = sum(row.width < width or "\t" in row.text for row in rows) > 1
    has_gaps = "" in texts and texts.isdisjoint(cells.BLANKS)
    return ends_vary and has_gaps and all(row.cells[-1] for row in rows)


def _with_blank_lines(rows: list[Row]) -> list[Row]:
    found = []
    for row in rows:
        found += [Row(n, [], "") for n in range(row.line - min(row.gap, 9), row.line)]
        found.append(row._replace(gap=0))
    return found


def _is_rule(row: Row) -> bool:
    return len(set(row.cells)) == 1 and row.cells[0] in tuple("-–—−_*")


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line of dashes is a row only in a grid of its width that has dashes for blanks."""
    used = {(text, row.width) for row in rows if not _is_rule(row) for text in row.cells}
    has_blanks = any(text in cells.BLANKS for text, _ in used)
    is_one_grid = not has_blanks and all(row.width == len(rows) for row in rows)
    kept: list[Row] = []
    gap = 0
    for row in rows:
        is_tail = kept and not row.gap and kept[-1].width > max(row.width, WIDEST_ROW)
        if _is_rule(row) and not ((row.cells[0], row.width) in used or is_one_grid or is_tail):
            gap += row.gap + 1
        else:
            kept.append(row._replace(gap=row.gap + gap, filled=frozenset(range(row.width))))
            gap = 0
    return kept


def _with_cells(rows: list[Row]) -> list[Row]:
    """A sheet's cell holds a digit, a blank or one wrong character. A title has none."""
    texts = [(n, m, text) for n, row in enumerate(rows) for m, text in enumerate(row.cells) if text]
    # Longer numbers along an edge are totals or years. Elsewhere they are marks, or a 16×16.
    long = [each for each in texts if re.fullmatch(r"u?(?!45$)\d{2,9}", each[2])]
    are_marks = min(len({each[axis] for each in long}) for axis in (0, 1)) > 2
    grammar = re.compile(rf".|{ROW_NAME}" + (r"|u?\d+" if are_marks else ""))
    found = []
    for row in rows:
        filled = {n for n, text in enumerate(row.cells) if text and grammar.fullmatch(text)}
        found.append(row if _is_title(row, filled) else row._replace(filled=frozenset(filled)))
    return found


def _is_title(row: Row, filled: Set[int]) -> bool:
    """Letters; words with no digit but their own number, as in "Puzzle", "1"; or totals."""
    if all(row.cells[n].isalpha() and row.cells[n] not in cells.BLANKS for n in filled):
        return True
    words = [n for n, text in enumerate(row.cells) if text[1:] and _WORD.match(text)]
    return bool(words) and (all(n - 1 in words for n in filled) or is_total(row.cells[words[0]]))


def _holds_headers(row: Row, is_typed: bool = False) -> bool:
    """Whether the row numbers columns, and has no other cells but the corners before them."""
    covered: set[int] = set()
    for left, size in product(range(row.width), reversed(cells.SIZES)):
        texts = row.cells[left : left + size]
        if left not in covered and len(texts) == size and is_header(texts):
            covered.update(range(left - (not is_typed), left + size))
    return bool(covered) and covered >= row.filled
