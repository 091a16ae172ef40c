"""The jobs `check`, `solve`, `hint` and `rate`."""

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.rating.difficulty import count_and_rate
from explainer.reports.check import CheckReport
from explainer.reports.hint import HintReport
from explainer.reports.hint_levels import LEVELS
from explainer.reports.solve import SolveReport
from explainer.results import Rating
from explainer.solving.diagnosis import examine
from explainer.solving.hints import find_hints
from explainer.solving.ladder import LADDER, Ladder
from explainer.solving.pencil import is_light


def check_puzzle(puzzle: Puzzle) -> CheckReport:
    return CheckReport(examine(puzzle))


def solve_puzzle(puzzle: Puzzle, keep_entries: bool = False) -> SolveReport:
    """With `keep_entries`, it chooses among several solutions one with the player's digits."""
    examination = examine(puzzle)
    first = next(iter(examination.diagnosis.solutions), None)
    return SolveReport(examination, examination.solution_with_entries() if keep_entries else first)


def hint_puzzle(
    puzzle: Puzzle,
    ladder: Ladder = LADDER,
    level: int = 3,
    every: bool = False,
    marks: str = "full",
) -> HintReport:
    if level not in LEVELS:
        raise ExplainerError(Message("errors.unknown_level", name=repr(level), known=list(LEVELS)))
    light = is_light(marks)
    _, diagnosis, mistakes = examination = examine(puzzle, marks_are_notes=light)
    position = Position.from_grid(puzzle.geometry, puzzle.filled, () if light else puzzle.marks)
    hints = []
    # A move from a position with a mistake would build on it, or give away its correction.
    if diagnosis.solutions and not mistakes:
        unique, solution = diagnosis.verdict == "unique", examination.solution_with_entries()
        hints = find_hints(position, ladder, unique, every, puzzle.marked, light, solution or "")
    return HintReport(examination, position, hints, ladder, level)


def rate_puzzle(puzzle: Puzzle) -> Rating:
    count, found = count_and_rate(puzzle.geometry, puzzle.givens)
    if found is None:
        return Rating(puzzle.givens, count.verdict)
    return Rating(
        puzzle.givens, count.verdict, found.rating, found.band, found.hardest, found.effort
    )
