"""Squares from typed text, or from the bytes of a text, CSV or xlsx file."""

import os
import re
from math import isqrt, lcm

from explainer.errors import ExplainerError, Unreadable
from explainer.magic.layouts import CellBlock, is_blank, sheet_grids, sheet_text, text_grids
from explainer.magic.model import MAX_ORDER, Number, NumberRules, Square, cell_name
from explainer.magic.notation import (
    MOST_DIGITS,
    check_count,
    is_decimal,
    is_mixed,
    join_mixed,
    mixed_places,
    parse_number,
)
from explainer.magic.sheet_blocks import corners, extent, spots_of, starts, window
from explainer.model.message import Message
from explainer.readers.decoding import decode
from explainer.readers.faults import STANDARD_INPUT, BrokenPuzzleError, Origin, excerpt
from explainer.readers.limits import WORKBOOK_BYTES
from explainer.readers.opening import opened
from explainer.readers.workbook import SIGNATURE, UNSAVED, SheetRow, read_sheets

MOST_CHARACTERS = 200_000
MOST_SQUARES = 200
MOST_DENOMINATOR_DIGITS = 500

_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_FILE_NAME = re.compile(r".*\.[A-Za-z]{2,5}|[^\s,;|]*[A-Za-z][^\s,;|]*")


def read_input(
    argument: str, rules: NumberRules, encoding: str | None = None
) -> list[Square | Unreadable]:
    """What was typed on the command line: "-" for standard input, a path or a square."""
    piped = argument == STANDARD_INPUT
    # Unlike Path.exists, this is False for a typed square too long to be a name.
    if not (piped or os.path.exists(argument) or _FILE_NAME.fullmatch(argument)):  # noqa: PTH110
        return read_text(argument, rules)
    with opened(argument, piped) as stream:
        data = stream.read(WORKBOOK_BYTES + 1)
    return read_bytes(data, rules, None if piped else argument, encoding)


def read_text(
    text: str, rules: NumberRules, source: str | None = None
) -> list[Square | Unreadable]:
    """At least one of the results is a square; otherwise raises ExplainerError."""
    origin = Origin(source)
    if len(text) > MOST_CHARACTERS:
        raise origin.error(Message("magic.error.long_text", limit=MOST_CHARACTERS))
    return _squares([(origin, grid) for grid in text_grids(text)], rules, origin)


def read_bytes(
    data: bytes, rules: NumberRules, source: str | None = None, encoding: str | None = None
) -> list[Square | Unreadable]:
    if not data.startswith(SIGNATURE):
        return read_text(decode(data, source, encoding), rules, source)
    sheets = read_sheets(data, source, sheet_text)
    grids = [(Origin(source, sheet.name), grid) for sheet in sheets for grid in sheet_grids(sheet)]
    return _squares(grids, rules, Origin(source))


def _squares(
    grids: list[tuple[Origin, CellBlock]], rules: NumberRules, whole: Origin
) -> list[Square | Unreadable]:
    if not grids:
        raise whole.error(Message("magic.error.no_square"))
    if len(grids) > MOST_SQUARES:
        raise whole.error(Message("magic.error.many_squares", limit=MOST_SQUARES))
    typed_on_one_line = whole.source is None and grids[-1][1].rows[-1].line == 1
    items: list[Square | Unreadable] = []
    for origin, grid in grids:
        try:
            items.append(_square(grid, rules))
        except BrokenPuzzleError as fault:
            line = None if typed_on_one_line else fault.line or grid.rows[0].line
            items.append(Unreadable(origin.locate(fault.cause, line), origin.source, line))
    if isinstance(items[0], Unreadable) and not any(isinstance(item, Square) for item in items):
        raise ExplainerError(items[0].message)
    return items


def _square(grid: CellBlock, rules: NumberRules) -> Square:
    rows, remark = _located(grid, rules) if grid.from_table else (_with_mixed(grid.rows), None)
    order = _order(rows)
    try:
        check_count(rules, order)
    except ExplainerError as error:
        raise BrokenPuzzleError(error.message) from error
    texts = [text for row in rows for text in row.cells]
    values = [
        _value(text, order, cell, rows[cell // order].line) for cell, text in enumerate(texts)
    ]
    _refuse_thousands(texts)
    numbers = filter(None, [*values, *(rules.numbers or ()), rules.constant])
    if lcm(*(number.denominator for number in numbers)) >= 10**MOST_DENOMINATOR_DIGITS:
        raise BrokenPuzzleError(Message("reading.magic.denominator", limit=MOST_DENOMINATOR_DIGITS))
    stock = rules.stock(order)
    if stock is not None and 0 not in stock:
        values = [value or None for value in values]
    decimal = rules.decimal or any(map(is_decimal, texts))
    return Square(
        order,
        tuple(values),
        rules,
        decimal and not any("/" in text for text in texts),
        remark,
        any(map(is_mixed, texts)),
    )


def _with_mixed(rows: list[SheetRow]) -> list[SheetRow]:
    """Between spaces, 1 1/2 is one number only if that alone gives its row the right length."""
    joined = []
    for line, cells in rows:
        places, spare = mixed_places(cells), len(cells) - len(rows)
        if 0 < spare < len(places):
            whole, part = cells[places[0] : places[0] + 2]
            raise BrokenPuzzleError(Message("reading.magic.mixed", whole=whole, part=part), line)
        joined.append(SheetRow(line, join_mixed(cells, places) if spare == len(places) else cells))
    return joined


def _order(rows: list[SheetRow]) -> int:
    order = len(rows)
    if order == 1:
        raise BrokenPuzzleError(Message("magic.error.one_row"))
    widths = [len(row.cells) for row in rows]
    if len(set(widths)) == 1 and widths[0] != order:
        raise BrokenPuzzleError(Message("magic.error.not_square", rows=order, columns=widths[0]))
    usual = order if order in widths else max(widths, key=widths.count)
    for number, row in enumerate(rows, 1):
        if len(row.cells) != usual:
            cause = Message(
                "magic.error.uneven_row", row=number, found=len(row.cells), needed=usual
            )
            raise BrokenPuzzleError(cause, row.line)
    if order > MAX_ORDER:
        raise BrokenPuzzleError(Message("magic.error.too_large", order=order, limit=MAX_ORDER))
    return order


def _value(text: str, order: int, cell: int, line: int) -> Number | None:
    value = parse_number(text)
    if value is None and not is_blank(text):
        name, shown = cell_name(order, cell), excerpt(text)
        if text == UNSAVED:
            cause = Message("reading.cells.formula", cell=name)
        elif re.fullmatch(r"[-+.,/_ 0-9]+", text) and re.search(
            f"[0-9]{{{MOST_DIGITS + 1}}}", text
        ):
            cause = Message("reading.magic.long_number", cell=name, limit=MOST_DIGITS)
        elif re.fullmatch(r"\d+([-/.])\d+\1\d+|\d+[-. ][^\W\d]{3,4}", text):
            cause = Message("magic.error.date", text=shown, cell=name)
        else:
            cause = Message("magic.error.bad_cell", text=shown, cell=name)
        raise BrokenPuzzleError(cause, line)
    return value


def _refuse_thousands(texts: list[str]) -> None:
    """1,250 and 1.250 are decimals, unless the other cells make a thousand as likely."""
    marked = [text for text in texts if re.fullmatch("[^.,]+[.,][^.,]+", text)]
    if not marked or not all(map(_THOUSANDS.fullmatch, marked)):
        return
    if any(re.fullmatch(r"-?[0-9]{3,}|.*[.,]000|.*,.*[,.][0-9]+", text) for text in texts):
        raise BrokenPuzzleError(Message("magic.error.thousands", text=marked[0]))


def _located(grid: CellBlock, rules: NumberRules) -> tuple[list[SheetRow], Message | None]:
    """The square within a table whose outer cells are empty, and how it was told if in doubt."""
    rows = grid.rows
    down, across = extent(spots_of(rows))
    height, width = len(down), len(across)
    widths = {len(row.cells) for row in rows}
    if widths == {len(rows)} and len(rows) ** 2 == len(rules.numbers or range(len(rows) ** 2)):
        # Saved as a square. It may yet be a smaller one below and beside a margin.
        is_margin = (
            height == width > 2 and down.stop == across.stop == len(rows) and not rules.numbers
        )
        if not is_margin or height == len(rows):
            return rows, None
    order = max(height, width, _least_order(rows, rules))
    if order > MAX_ORDER:
        raise BrokenPuzzleError(Message("magic.error.too_large", order=order, limit=MAX_ORDER))
    if height < order and not grid.is_alone:
        raise BrokenPuzzleError(Message("magic.error.unclear_extent"))
    # Empty rows that were saved after the numbers show where the square ends. Failing that, it
    # begins at the sheet's edge; but a gap under a title is not known to be its top row.
    evidence = (
        lambda top, _: down.stop < len(rows) == top + order,
        lambda top, _: top == 0 and rows[0].line == 1,
        lambda _, left: left == 0,
    )
    found = corners(starts(down, order), starts(across, order), evidence)
    if len(found) > 1:
        raise BrokenPuzzleError(Message("magic.error.unclear_extent"))
    top, left = found[0]
    cut = window(rows, top, left, order)
    is_plain = height == width == order and not (
        top and left and any("" in row.cells for row in cut)
    )
    return cut, None if is_plain else Message(
        "magic.solve.extent", order=order, row=cut[0].line, column=left + 1
    )


def _least_order(rows: list[SheetRow], rules: NumberRules) -> int:
    if rules.numbers:
        return isqrt(len(rules.numbers))
    if rules.normal:
        largest = max(parse_number(cell) or 0 for row in rows for cell in row.cells)
        if 9 < largest <= MAX_ORDER**2 and not all(all(row.cells) for row in rows):
            return isqrt(int(largest) - 1) + 1
    return 3
