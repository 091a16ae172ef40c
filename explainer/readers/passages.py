"""What each of the rows that came together may be: cells, a header, a title or a stray."""

import re
from collections.abc import Callable, Set
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from explainer.readers import cells, one_line
from explainer.readers.blocks import STRAY, STRAY_CELLS, columns_of, is_header
from explainer.readers.cutting import Cost, Line, Option
from explainer.readers.rows import ROW_NAME, WIDEST_ROW, Row
from explainer.readers.titles import Title, is_total

_NUMBER = re.compile(r"[(A-Za-z-]?\s?\d+(?:[./-]\d+){0,2}\s?[.):-]?")
_WORD = re.compile(rf"(?!{ROW_NAME}$).*?[^\W\d_]{{2}}")
_NEAR = 12
"""Rows further apart than this are not of one grid, even with its borders."""


class Passage(NamedTuple):
    rows: list[Row]
    lines: list[Line]
    """One for each row."""
    is_typed: bool
    is_open: bool
    """Whether a grid may reach past the cells that were saved."""


def typed_passage(rows: list[Row]) -> Passage:
    rows = _without_rules(rows)
    return Passage(rows, _lines(rows, _is_caption), is_typed=True, is_open=False)


def sheet_passage(rows: list[Row], is_workbook: bool) -> Passage:
    is_open = is_workbook or _is_trimmed(rows)
    if is_open:  # A grid may also reach below the last row.
        rows = _with_blank_lines([*rows, Row(rows[-1].line + 9, [], "", gap=8)])
    elif rows[-1].line + 1 - rows[0].line == rows[0].width in cells.SIZES:
        rows = _with_blank_lines([rows[0]._replace(gap=0), *rows[1:]])
    rows = _with_numbers_as_titles(_with_cells(rows))
    return Passage(rows, _lines(rows, partial(_is_stray, is_open)), False, is_open)


def _lines(rows: list[Row], is_stray: Callable[[Row, list[Row], list[Row]], bool]) -> list[Line]:
    """`is_stray` takes a row, the filled rows that touch it, and all the rows near it."""
    lines = []
    for index, row in enumerate(rows):
        above, below = rows[max(0, index - _NEAR) : index], rows[index + 1 : index + 1 + _NEAR]
        touching = above[-1:] * (not row.gap) + [each for each in below[:1] if not each.gap]
        beside, heads = [each for each in touching if each.filled], _holds_headers(row)
        may_go = heads or (row.filled and is_stray(row, beside, above + below))
        skip = STRAY if may_go else None if row.filled else Option(Cost(), partial(_titles, row))
        is_wide = row.width > WIDEST_ROW
        lines.append(Line(bool(row.filled), heads, skip, row.gap, _is_rule(row), is_wide))
    return lines


def _titles(row: Row) -> list[Title]:
    return [Title(" ".join(filter(None, row.cells)))] if row.is_title else []


def _is_caption(row: Row, beside: list[Row], near: list[Row]) -> bool:
    """A number, such as a year or an id, or an ornament, unless it is like the rows around it."""
    if set(row.cells).isdisjoint(cells.DIGITS):
        # Dashes above a grid and below it are a frame. One such line is a row of blanks.
        is_frame = _is_rule(row) and any(each.cells == row.cells for each in near)
        return is_frame or all(each.width != row.width for each in near)
    if not _is_number(row):
        return False
    if row.width in cells.SIZES:
        is_alone = all(each.width != row.width for each in beside)
        return is_alone or cells.misfits(row.cells, row.width) > 0
    is_ragged = any(_is_number(each) and each.width not in cells.SIZES for each in beside)
    return not (is_ragged or one_line.holds_puzzle(row.text, is_last_try=True))


def _is_number(row: Row) -> bool:
    return row.width < 4 or (row.width != 9 and bool(_NUMBER.fullmatch(row.text)))


def _is_stray(is_open: bool, row: Row, beside: list[Row], near: list[Row]) -> bool:
    """A cell or two outside the grids' columns, or one that touches none of their rows."""
    columns = columns_of(near)
    # A grid with an empty outer column reaches further than its other rows show.
    lacking = min((size - len(columns) for size in cells.SIZES if size >= len(columns)), default=0)
    if not columns or row.filled.isdisjoint(range(columns.start - lacking, columns.stop + lacking)):
        return len(row.filled) <= STRAY_CELLS
    # Above a row's name, or a header, a digit cannot be the grid's.
    is_apart = all(_holds_headers(each) or each.cell(min(row.filled))[1:] for each in beside)
    return (len(row.filled) == 1 and is_apart) or (row.width == 1 and not is_open)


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


def _with_numbers_as_titles(rows: list[Row]) -> list[Row]:
    """Numbers that count up above the blocks, if one of them would make a row too many."""
    tops = [n for n, row in enumerate(rows) if not n or row.gap or not rows[n - 1].filled]
    runs = [rows[top:end] for top, end in pairwise([*tops, len(rows)])]
    digits = {text for run in runs for row in run[1:] for text in row.cells}
    size = next(size for size in cells.SIZES if digits.isdisjoint(cells.DIGITS[size:]))
    series: list[int] = []
    titles, heights = {}, set()
    for run in runs:
        numbers = _numbers_apart(top := run[0], size)
        counts_up = all(b == a + 1 for a, b in pairwise(series[-1:] + numbers))
        if numbers and counts_up and (series or top.filled):  # A year begins no series.
            series += numbers
            titles[top.line] = Row(top.line, [t and f"{t}." for t in top.cells], top.text, top.gap)
            heights.add(sum(bool(row.filled) for row in run))
    is_numbered = len(series) > 1 and size + 1 in heights
    return [titles.get(row.line, row) for row in rows] if is_numbered else rows


def _numbers_apart(row: Row, size: int) -> list[int]:
    """Those of a row that has only numbers, too far apart for two to be in one grid."""
    said = {column: text for column, text in enumerate(row.cells) if text}
    are_numbers = all(re.fullmatch(r"\d{1,4}", text) for text in said.values())
    are_apart = all(right - left > size for left, right in pairwise(said))
    return list(map(int, said.values())) if are_numbers and are_apart else []


def _is_title(row: Row, filled: Set[int]) -> bool:
    """Letters; words with no digit but their own number, as in "Puzzle", "1"; or totals."""
    if all(row.cells[n].isalpha() and row.cells[n] not in cells.BLANKS for n in filled):
        return True
    words = [n for n, text in enumerate(row.cells) if text[1:] and _WORD.match(text)]
    return bool(words) and (all(n - 1 in words for n in filled) or is_total(row.cells[words[0]]))


def _holds_headers(row: Row) -> bool:
    """Whether the row numbers columns, and has no other cells but the corners before them."""
    covered: set[int] = set()
    for left, size in product(range(row.width), reversed(cells.SIZES)):
        texts = row.cells[left : left + size]
        if len(texts) == size and is_header(texts):
            covered.update(range(left - 1, left + size))
    return bool(covered) and covered >= row.filled
