"""A player's progress, saved after the puzzle in .sdk and .ss files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explainer.model.geometry import BLANK, Grid
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers import cells
from explainer.readers.codes import without_candidates
from explainer.readers.faults import BrokenPuzzleError, excerpt

MOVE = re.compile(r"[IE]\d{3}(?:\d\d)?")
"""Insert or exclude: the cell from 00, and last the digit."""


def _updated(puzzle: Puzzle, entries: Grid, marks: Sequence[str]) -> Puzzle:
    new = cells.with_progress(puzzle.givens, dict(enumerate(entries)), dict(enumerate(marks)))
    return replace(puzzle, entries=new.entries, marks=new.marks)


def with_state(puzzle: Puzzle, state: Grid) -> Puzzle:
    """`state` holds the player's digits, with or without the givens."""
    if len(state) != len(puzzle.givens):
        raise BrokenPuzzleError(Message("reading.cells.progress_size"))
    for cell, (given, entry) in enumerate(zip(puzzle.givens, state, strict=True)):
        if BLANK not in (given, entry) and given != entry:
            name = cells.cell_name(cell, puzzle.size)
            cause = Message("reading.cells.changed_given", entry=entry, cell=name, given=given)
            raise BrokenPuzzleError(cause)
    return _updated(puzzle, state, puzzle.marks)


def with_pencil_marks(puzzle: Puzzle, lines: Sequence[tuple[int, str]]) -> Puzzle:
    """`lines` hold the cells' marks between commas: a row on each line, or all on one."""
    size = puzzle.size
    expected = size * size if len(lines) == 1 else size
    marks: list[str] = []
    for row, (line, text) in enumerate(lines, 1):
        fields = [cells.dotted(field).replace(" ", "").strip(BLANK) for field in text.split(",")]
        if len(fields) == expected + 1 and not fields[-1]:
            fields.pop()
        if len(fields) != expected:
            cause = Message(
                "reading.grid.row_length", row=row, found=len(fields), expected=expected
            )
            raise BrokenPuzzleError(cause, line)
        for field in fields:
            if not set(field) <= set(cells.DIGITS[:size]):
                name = cells.cell_name(len(marks), size)
                cause = Message("reading.cells.symbol", symbol=excerpt(field), cell=name)
                raise BrokenPuzzleError(cause, line)
            marks.append("".join(sorted(set(field))))
    if len(marks) != size * size:
        cause = Message("reading.grid.row_count", count=len(lines), expected=size)
        raise BrokenPuzzleError(cause, lines[0][0])
    return _updated(puzzle, puzzle.entries, marks)


def with_moves(puzzle: Puzzle, lines: Sequence[tuple[int, str]]) -> Puzzle:
    """Replays the moves in order. As in the game, a move on a given changes nothing."""
    entries = [BLANK] * len(puzzle.givens)
    removals = []
    for line, text in lines:
        cell, digit = int(text[1:3]), text[-1]
        if cell >= len(entries) or int(digit) > puzzle.size:
            raise BrokenPuzzleError(Message("reading.code.progress", text=text), line)
        if text[0] == "I":
            entries[cell] = cells.dotted(digit)
        else:
            removals.append((cell, digit))
    return without_candidates(_updated(puzzle, "".join(entries), ()), removals)
