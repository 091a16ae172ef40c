"""A player's digits and pencil marks, held against the puzzle's solutions."""

from dataclasses import replace
from typing import Literal, NamedTuple

from explainer.errors import ExplainerError
from explainer.model.bits import bits_of, union
from explainer.model.geometry import BLANK, Cell, Digit, Geometry, Grid
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.solving.counting import Count, a_solution, solutions

_SHARE_IN_NOTES = 0.6


class Mistake(NamedTuple):
    cell: Cell
    digit: Digit
    """The wrong entry, or the true digit that the marks lack."""
    kind: Literal["wrong-entry", "missing-candidate"]
    alone: bool = True
    """False when some solution allows it, but none that also fits the player's other cells."""


def find_mistakes(puzzle: Puzzle, count: Count) -> list[Mistake]:
    """Wrong entries, then marks. Without a solution there is nothing to judge them by."""
    if not count.solutions or not (claims := _claims(puzzle)):
        return []
    if count.verdict == "unique":
        solution = count.solutions[0]
        wrong = {cell: True for cell, digits in claims.items() if solution[cell] not in digits}
    else:
        solution, wrong = _against_several(puzzle.geometry, puzzle.givens, claims)
    filled = puzzle.filled
    return [
        Mistake(cell, int(solution[cell]), "missing-candidate", wrong[cell])
        if filled[cell] == BLANK
        else Mistake(cell, int(filled[cell]), "wrong-entry", wrong[cell])
        for cell in claims
        if cell in wrong
    ]


def _claims(puzzle: Puzzle) -> dict[Cell, str]:
    """The digits that the player allows in each cell they have touched. Entries come first."""
    filled = puzzle.filled
    entries = {cell: digit for cell, digit in enumerate(filled) if digit != puzzle.givens[cell]}
    marks = {cell: each for cell, each in enumerate(puzzle.marks) if each and filled[cell] == BLANK}
    return entries | marks


def _against_several(
    geometry: Geometry, givens: Grid, claims: dict[Cell, str]
) -> tuple[Grid, dict[Cell, bool]]:
    """A solution that keeps all the claims it can; and the rest, each with whether none would."""
    position = start = Position.from_grid(geometry, givens)
    denials = {
        cell: bits_of(geometry.candidate(cell, d) for d in geometry.digits if str(d) not in digits)
        for cell, digits in claims.items()
    }
    if solution := a_solution(start.eliminate(union(denials.values()))):
        return solution, {}
    wrong = {}
    for cell, denied in denials.items():
        if a_solution(narrowed := position.eliminate(denied)):
            position = narrowed
        else:
            wrong[cell] = not a_solution(start.eliminate(denied))
    return next(solutions(position)), wrong


def with_progress(puzzle: Puzzle, progress: Puzzle) -> Puzzle:
    """The puzzle with the digits and marks of `progress`, which may repeat the givens."""
    if progress.size != puzzle.size:
        raise ExplainerError(Message("hint.progress.size", found=progress.size, size=puzzle.size))
    names = puzzle.geometry.cell_names
    entries, marks = [], []
    pencilled = progress.marks or ("",) * len(names)
    for name, given, digit, marked in zip(
        names, puzzle.givens, progress.filled, pencilled, strict=True
    ):
        written = marked if digit == BLANK else digit
        if given != BLANK and written and given not in written:
            cause = Message("hint.progress.changed", cell=name, found=written, given=given)
            raise ExplainerError(cause)
        entries.append(digit if given == BLANK else BLANK)
        marks.append(marked if given == digit == BLANK else "")
    return replace(
        puzzle,
        entries="".join(entries) if set(entries) != {BLANK} else "",
        marks=tuple(marks) if any(marks) else (),
    )


def look_like_notes(puzzle: Puzzle) -> bool:
    """Whether the marked cells hold so few of their candidates that they are hardly full lists."""
    geometry, marked = puzzle.geometry, puzzle.marked
    possible = Position.from_grid(geometry, puzzle.filled).candidates_in(geometry.cells_of(marked))
    return 0 < marked.bit_count() <= _SHARE_IN_NOTES * possible.bit_count()
