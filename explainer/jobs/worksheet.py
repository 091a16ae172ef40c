"""The job `worksheet`."""

from collections.abc import Iterable
from typing import NamedTuple

from explainer.classroom.worksheet import (
    DEFAULT_PER_PAGE,
    NumberedPuzzle,
    has_small_sums,
    puzzle_pages,
    solution_pages,
)
from explainer.errors import ExplainerError, Unreadable
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers.faults import Item
from explainer.readers.items import with_a_puzzle
from explainer.reports.report import Content
from explainer.solving.counting import count_solutions
from explainer.wording import Language

MOST_PUZZLES = 5000


class PuzzleSheets(NamedTuple):
    printed: int
    faults: list[Message]
    """Why each of the other puzzles is left out."""
    sheet: Content
    key: Content


def puzzle_worksheet(
    items: Iterable[Item], per_page: int | None, paged: bool, words: Language, title: str | None
) -> PuzzleSheets:
    """Without `per_page`, as many as leave a killer's sums readable."""
    entries, faults = _sort_out(with_a_puzzle(items))
    fitting = 2 if has_small_sums(entries) else DEFAULT_PER_PAGE
    heading = title or words.say("classroom.sheet.title")
    return PuzzleSheets(
        len(entries),
        faults,
        Content(lambda: puzzle_pages(words, entries, per_page or fitting, heading, paged)),
        Content(lambda: solution_pages(words, entries, faults, heading)),
    )


def _sort_out(items: Iterable[Item]) -> tuple[list[NumberedPuzzle], list[Message]]:
    """The puzzles with one solution, and why each of the others is left out."""
    entries, faults = [], []
    for number, item in enumerate(items, 1):
        if number > MOST_PUZZLES:
            raise ExplainerError(Message("classroom.error.too_many", limit=MOST_PUZZLES))
        if isinstance(item, Unreadable):
            faults.append(
                Message("classroom.left_out.unreadable", number=number, cause=item.message)
            )
            continue
        verdict, solutions = count_solutions(item.geometry, item.givens)
        if verdict == "unique":
            entries.append(NumberedPuzzle(number, item, solutions[0]))
        else:
            faults.append(Message(f"classroom.left_out.{verdict}", puzzle=_place(item, number)))
    return entries, faults


def _place(puzzle: Puzzle, number: int) -> Message:
    if puzzle.line is None:
        return Message("page.puzzle", number=number)
    return Message("classroom.left_out.at_line", number=number, line=puzzle.line)
