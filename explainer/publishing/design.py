"""The sizes of a book's type and grids. All lengths are in points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.publishing.fitting import MOST_LINES, Arrangement, Text, arrange
from explainer.publishing.trim import INCH, OUTER_MARGIN, TOP_AND_BOTTOM, Trim

_LARGE = 16.2
"""A little over 16, so that no rounding takes it under."""
_ROOMY_GRID = 2.7 * INCH
_PUZZLES_A_PAGE = (4, 2, 1)
_SOLUTIONS_A_PAGE = (20, 12, 9, 6, 4, 2, 1)


class Type(NamedTuple):
    body: float
    small: float
    """For hints, references and the running head."""
    caption: float
    puzzle_digit: float
    """The least in a puzzle, as `solution_digit` is in a solution."""
    solution_digit: float

    @classmethod
    def of(cls, trim: Trim, large_print: bool) -> "Type":
        if large_print:
            return cls(_LARGE, _LARGE, 18, _LARGE, _LARGE)
        scale = min(max(trim.height / (9 * INCH), 1), 1.25)
        return cls(10.5 * scale**0.5, 9 * scale, 11 * scale, 8, 7 * scale)


class RoomNeeded(NamedTuple):
    """What must fit on the pages of grids."""

    captions: Sequence[str]
    reference: str
    """The longest line that can stand under a puzzle."""
    solution_caption: str
    side_a_point: float
    """How wide a grid must be for each point of its smallest type."""
    side_for_sums: float = 0
    """The same for the sums of a killer, which its solution lacks."""


class Design(NamedTuple):
    trim: Trim
    gutter: float
    type: Type
    puzzles: Arrangement
    solutions: Arrangement


def design_for(
    trim: Trim, gutter: float, large_print: bool, per_page: int | None, needs: RoomNeeded
) -> Design:
    type = Type.of(trim, large_print)
    area = (trim.width - gutter - OUTER_MARGIN, trim.height - 2 * TOP_AND_BOTTOM)

    def fullest(
        counts: Iterable[int], least: float, above: Text, below: Text
    ) -> Arrangement | None:
        found = (arrange(count, area, above, below) for count in counts)
        return next((each for each in found if each and each.side >= least), None)

    captions = Text(needs.captions, type.caption, "bold")
    lines = captions, Text([needs.reference], type.small, "regular")
    least = type.puzzle_digit * max(needs.side_a_point, needs.side_for_sums)
    usual = () if per_page or large_print else _PUZZLES_A_PAGE
    puzzles = fullest(usual, max(least, _ROOMY_GRID), *lines) or fullest(
        [per_page or 1], least, *lines
    )
    numbers = Text([needs.solution_caption], type.small, "bold")
    least_solution = type.solution_digit * needs.side_a_point
    solutions = fullest(_SOLUTIONS_A_PAGE, least_solution, numbers, numbers._replace(lines=()))
    if puzzles and solutions:
        return Design(trim, gutter, type, puzzles, solutions)
    if fullest([per_page or 1], least, numbers, lines[1]) and solutions:
        raise ExplainerError(Message("publishing.error.long_caption", limit=MOST_LINES))
    fewer = fullest(range((per_page or 1) - 1, 0, -1), least, *lines)
    size = int(type.puzzle_digit)
    sums = "_sums" if needs.side_for_sums > needs.side_a_point else ""
    if fewer and solutions:
        fields = {"given": per_page, "size": size, "most": len(fewer.corners)}
        raise ExplainerError(Message(f"publishing.error.crowded{sums}", **fields))
    raise ExplainerError(Message(f"publishing.error.small_page{sums}", size=size))
