"""What a figure shows: a square's numbers and the marks on them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

from explainer.magic.model import MagicLine, lines_of
from explainer.magic.solving.constructions import Visit
from explainer.model.cell_name import column_letter

Place: TypeAlias = tuple[int, int]
"""A row and a column from 0, which may lie outside the square."""
EntryStyle: TypeAlias = Literal["given", "earlier", "new", "unknown", "wrong"]

_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Entry(NamedTuple):
    text: str
    style: EntryStyle = "earlier"


class CellArrow(NamedTuple):
    start: Place
    end: Place
    is_blocked: bool = False


class Neighbour(NamedTuple):
    """An imaginary copy of the square, and the number that lands in it."""

    place: Place
    text: str


class Board(NamedTuple):
    order: int
    entries: Mapping[int, Entry]
    widest: int = 1
    """The longest number in the whole report, so that the type keeps one size."""
    shaded: Sequence[int] = ()
    dashed: Sequence[MagicLine] = ()
    boxed: Sequence[int] = ()
    tried: Sequence[int] = ()
    circled: Sequence[int] = ()
    corner_notes: Mapping[int, str] = _NOTHING
    tags: Mapping[MagicLine, Entry] = _NOTHING
    """Written where each line leaves the square."""
    arrows: Sequence[CellArrow] = ()
    neighbour: Neighbour | None = None
    room: int = 0
    """How many cells of a neighbour to draw. The figure is that much wider, with one or not."""
    block: int = 0
    """The side of the blocks to rule off."""
    block_labels: Mapping[int, str] = _NOTHING
    """By each block's top left cell."""
    has_coordinates: bool = True
    letters_columns: bool = False


def walk_arrows(order: int, walk: Sequence[Visit]) -> list[CellArrow]:
    """For the moves of a Siamese walk that stay inside the square."""
    return [
        CellArrow(divmod(before.cell, order), divmod(after.cell, order))
        for before, after in pairwise(walk)
        if after.turn in ("up-right", "taken", "corner")
    ]


def board_text(board: Board) -> str:
    """New numbers are in [brackets], and wrong ones between !marks!."""
    order, lines = board.order, lines_of(board.order)
    entries = {**{c: Entry(text) for c, text in board.block_labels.items()}, **board.entries}
    marked = set(board.shaded) if board.block == 4 and not board.boxed else set()
    cells = [_cell_text(entries.get(cell), cell in marked) for cell in range(order * order)]
    tags = [_cell_text(board.tags[line]) if line in board.tags else "" for line in lines]
    numbers, letters = range(1, order + 1), board.letters_columns
    rows = [["", *(f"{column_letter(n)} " if letters else f"c{n} " for n in numbers)]]
    rows += [[f"{n}" if letters else f"r{n}", *cells[(n - 1) * order : n * order]] for n in numbers]
    if not board.has_coordinates:
        rows = [row[1:] for row in rows[1:]]
    elif board.tags:
        rows.append(["", *tags[order : 2 * order]])
        for row, tag in zip(rows, [tags[-1], *tags[:order], tags[-2]], strict=True):
            row.append(tag)
    width = max(len(text) for row in rows for text in row)
    laid = [" ".join(text.rjust(width) for text in row) for row in rows]
    if board.tags:
        laid = [f"{line[:-width]}|{line[-width:]}" for line in laid]
        laid.insert(-1, "-" * (len(laid[0]) - width - 1) + "+" + "-" * width)
    return "\n".join(line.rstrip() for line in laid).replace("−", "-")


def _cell_text(entry: Entry | None, is_marked: bool = False) -> str:
    if entry is None:
        return " . "
    around = {"new": "[]", "wrong": "!!"}.get(entry.style, "()" if is_marked else "  ")
    return f"{around[0]}{entry.text}{around[1]}"
