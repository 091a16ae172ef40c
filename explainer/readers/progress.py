"""A player's progress, saved after the puzzle: as a grid, as pencil marks or as moves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.model.geometry import BLANK, Grid, clue_count
from explainer.model.puzzle import Puzzle
from explainer.readers import cells
from explainer.readers.faults import Item, amended, broken
from explainer.readers.titles import Title

MOVE = re.compile(r"[IE]\d{3}(?:\d\d)?")
"""Insert or exclude: the cell from 00, and last the digit."""


def with_state(puzzle: Puzzle, state: Grid, marks: Sequence[str] = ()) -> Puzzle:
    """`state` holds the player's digits, with or without the givens."""
    new = cells.with_progress(puzzle.givens, state, marks or puzzle.marks, puzzle.rules)
    for cell, (given, entry) in enumerate(zip(puzzle.givens, state, strict=True)):
        if BLANK not in (given, entry) and given != entry:
            name = cells.cell_name(cell, puzzle.size)
            raise broken("reading.cells.changed_given", entry=entry, cell=name, given=given)
    return replace(puzzle, entries=new.entries, marks=new.marks)


def with_pencil_marks(puzzle: Puzzle, lines: Sequence[tuple[int, str]]) -> Puzzle:
    """`lines` hold the cells' marks between commas: a row on each line, or all on one."""
    height = 1 if len(lines) == 1 else puzzle.size
    width = len(puzzle.givens) // height
    rows = [[cells.dotted(f).replace(" ", "").strip(BLANK) for f in t.split(",")] for _, t in lines]
    rows = [row[:width] if row[width:] == [""] else row for row in rows]
    cells.check_shape(rows, [line for line, _ in lines], height, width)
    return with_state(puzzle, puzzle.filled, [marks for row in rows for marks in row])


def with_moves(puzzle: Puzzle, lines: Sequence[tuple[int, str]]) -> Puzzle:
    """Replays the moves in order. As in the game, a move on a given changes nothing."""
    entries, removals = list(puzzle.givens), []
    for line, text in lines:
        cell, digit = int(text[1:3]), text[-1]
        if cell >= len(entries) or int(digit) > puzzle.size:
            raise broken("reading.code.progress", line, text=text)
        if text[0] == "E":
            removals.append((cell, digit))
        elif puzzle.givens[cell] == BLANK:
            entries[cell] = cells.dotted(digit)
    return without_candidates(with_state(puzzle, "".join(entries)), removals)


def without_candidates(puzzle: Puzzle, removals: list[tuple[int, str]]) -> Puzzle:
    """Marks each empty cell that loses a digit with the candidates that it has left."""
    filled, allowed = puzzle.filled, cells.open_digits(puzzle)
    marks = [""] * len(filled)
    for cell, digit in removals:
        if filled[cell] == BLANK:
            marks[cell] = (marks[cell] or allowed[cell]).replace(digit, "")
            if not marks[cell]:
                raise broken("reading.cells.no_candidate", cell=cells.cell_name(cell, puzzle.size))
    return with_state(replace(puzzle, marks=()), filled, marks)


def join_games(items: Iterable[Item | Title]) -> Iterator[Item | Title]:
    """Simple Sudoku and HoDoKu copy a game as its givens, then with entries, then with marks."""
    run: list[Puzzle] = []
    for item in items:
        follows = bool(run) and _continues(run[-1], item)
        if follows and isinstance(item, Puzzle) and item.marks:
            # A lone digit among the marks is a mark, unless the grid before has it too.
            marks = [a or b.strip(BLANK) for a, b in zip(item.marks, item.filled, strict=True)]
            yield amended(run[0], partial(with_state, state=run[-1].givens, marks=marks))
            run = []
        elif isinstance(item, Puzzle) and not (item.marks or item.entries):
            yield from run[:-1] if follows else run
            run = [run[-1], item] if follows else [item]
        else:
            yield from (*run, item)
            run = []
    yield from run


def _continues(earlier: Puzzle, later: Item | Title) -> bool:
    if not isinstance(later, Puzzle) or not later.size == earlier.size <= clue_count(
        earlier.givens
    ):
        return False
    return all(a in (BLANK, b) for a, b in zip(earlier.givens, later.givens, strict=True))
