"""What typed rows can be: grids, a line that was wrapped, or a caption."""

import re
from collections.abc import Iterator
from functools import partial

from explainer.model.rules import Rules
from explainer.readers import cells, one_line
from explainer.readers.cutting import (
    CLASH,
    DOUBT,
    HINT,
    SLIP,
    Option,
    closed_up,
    doubt_in,
    is_header,
    misfit,
    read_cheapest,
    read_grid,
    spacing,
)
from explainer.readers.faults import Item, Origin
from explainer.readers.rows import Row
from explainer.readers.titles import Title

WIDEST_ROW = 13
"""A longer one is a larger size, grids side by side, or a line that was wrapped."""
_NUMBER = re.compile(r"[(A-Za-z-]?\s?\d+(?:[./-]\d+){0,2}\s?[.):-]?")

_Rows = list[Row]


def read_grids(rows: _Rows, origin: Origin) -> Iterator[Item | Title]:
    rows = _without_rules(rows)
    # There is room for headers, and for borders that are made of the grid's own blank.
    reaches = [5 + (row.width if row.width in cells.LARGE_SIZES else 9) for row in rows]
    return read_cheapest(reaches, partial(_options, rows, origin))


def _options(passage: _Rows, origin: Origin, start: int, end: int) -> Iterator[Option]:
    rows, first = passage[start:end], passage[start]
    if len(rows) == 1 and _may_be_caption(passage, start):
        yield Option(DOUBT, list)
    if first.width > WIDEST_ROW and all(row.width >= first.width - 1 for row in rows[:-1]):
        symbols = "".join(text for row in rows for text in row.cells)
        is_whole = cells.is_grid(symbols) and (len(rows) == 1 or len(symbols) > 16)
        if is_whole or len(rows) == 1 or abs(len(symbols) - 81) <= 9:
            read = partial(one_line.read_symbols, symbols)
            cost = CLASH * cells.has_clash(symbols) if is_whole else SLIP
            yield Option(cost, lambda: [origin.item(read, first.line)])
    width = cells.commonest(row.width for row in rows)
    nearest = cells.nearest_size(width)
    for size in cells.SIZES:
        if size != nearest and len(rows) < size:
            continue
        is_abreast = len(rows) >= size and all(row.width == width for row in rows[-size:])
        count = max(1, width // size) if is_abreast else 1
        grids = [_tidy(grid, size) for grid in _side_by_side(rows, count)]
        # Numbers under a grid are more often the header of the next.
        has_footer = len(rows) > size and is_header(rows[-1].cells)
        cost = sum(_cost(grid, size) for grid in grids) + DOUBT * has_footer
        yield Option(cost, partial(_read, grids, origin))
    # Another size is refused once, and so are ragged rows, such as those with spaces for blanks.
    if width not in cells.SIZES and 2 * len(rows) > width > 4:
        yield Option(SLIP * (1 + abs(len(rows) - width)), partial(_read, [rows], origin))
    if 2 * sum(row.width == width for row in rows) < len(rows):
        yield Option(2 * SLIP, partial(_read, [rows], origin))


def _read(grids: list[_Rows], origin: Origin) -> Iterator[Item]:
    for rows in grids:
        read = partial(read_grid, [row.cells for row in rows], [row.line for row in rows])
        yield origin.item(read, rows[0].line)


def _may_be_caption(rows: _Rows, index: int) -> bool:
    """A number, such as a year or an id, or an ornament, unless it is like a row beside it."""
    row = rows[index]
    is_number = row.width < 4 or (row.width != 9 and _NUMBER.fullmatch(row.text))
    if not (is_number or set(row.cells).isdisjoint(cells.DIGITS)):
        return False
    above = rows[index - 1 : index] if not row.gap else []
    widths = {each.width for each in above + [r for r in rows[index + 1 : index + 2] if not r.gap]}
    if row.width in cells.SIZES:
        return row.width not in widths or misfit(set(row.cells), row.width) > 0
    return min(widths, default=4) >= 4 and not one_line.holds_puzzle(row.text)


def _cost(rows: _Rows, size: int) -> float:
    slips = abs(len(rows) - size) + sum(row.width != size for row in rows)
    uneven = spacing(rows, size)
    doubt = HINT * uneven if slips else uneven + doubt_in([row.cells for row in rows])
    return SLIP * slips + misfit({text for row in rows for text in row.cells}, size) + doubt


def _side_by_side(rows: _Rows, count: int) -> list[_Rows]:
    def part(row: Row, n: int) -> Row:
        return row._replace(cells=row.cells[n * row.width // count : (n + 1) * row.width // count])

    return [rows] if count == 1 else [[part(row, n) for row in rows] for n in range(count)]


def _tidy(rows: _Rows, size: int) -> _Rows:
    """Without the numbers of its columns and rows, and without borders."""
    if len(rows) > size and is_header(rows[0].cells):
        rows = rows[1 : -1 if len(rows) > size + 1 and is_header(rows[-1].cells) else None]
    spare = rows[-1].width - size
    ends = (0, -1)[:spare] if spare in (1, 2) and rows[0].width > 1 else ()
    if ends and all(is_header(["".join(row.cells[end:][:1]) for row in rows]) for end in ends):
        return [row._replace(cells=row.cells[1 : row.width + 1 - spare]) for row in rows]
    return _without_borders(rows, size)


def _without_borders(rows: _Rows, size: int) -> _Rows:
    """Those that are made of the grid's own blank are known by their places or their number."""
    filled = [n for n, row in enumerate(rows) if not _is_rule(row)]
    choices = [range(len(rows))]
    if filled and 0 < filled[0] <= filled[-1] < len(rows) - 1:
        choices.append(range(1, len(rows) - 1))  # Inside a frame.
    unruled = [closed_up(places, size, Rules(size).box_height, filled) for places in choices]
    unruled += [filled] if len(rows) > size + 1 else []
    return next(([rows[n] for n in each] for each in unruled if len(each) == size), rows)


def _is_rule(row: Row) -> bool:
    return len(set(row.cells)) == 1 and row.cells[0] in tuple("-–—−_*")


def _without_rules(rows: _Rows) -> _Rows:
    """A line of dashes is a row only in a grid of its width that has dashes for blanks."""
    used = {(text, row.width) for row in rows if not _is_rule(row) for text in row.cells}
    has_blanks = any(text in cells.BLANKS for text, _ in used)
    is_one_grid = not has_blanks and all(row.width == len(rows) for row in rows)
    kept: _Rows = []
    gap = 0
    for row in rows:
        is_tail = kept and not row.gap and kept[-1].width > max(row.width, WIDEST_ROW)
        if _is_rule(row) and not ((row.cells[0], row.width) in used or is_one_grid or is_tail):
            gap += row.gap + 1
        else:
            kept.append(row._replace(gap=row.gap + gap) if gap else row)
            gap = 0
    return kept
