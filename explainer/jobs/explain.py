"""The job `explain`."""

from collections.abc import Callable, Iterable

from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import Move
from explainer.reports.detail import Detail
from explainer.reports.explain import ExplainReport, Presentation, WalkthroughReport
from explainer.solving.diagnosis import examine
from explainer.solving.ladder import Ladder, select
from explainer.solving.mistakes import look_like_notes
from explainer.solving.pencil import is_light
from explainer.solving.trace import trace_from

EXAMPLE = "...7..21..87...6.9..1.3..8..59.67...............32.45..6..7.1..1.8...97..75..4..."
_FEWEST_LACKING_IN_NOTES = 3


def presentation(
    marks: str = "light",
    known: str | Iterable[str] = (),
    pages: int | None = None,
    large: bool = False,
) -> Presentation:
    names = known if isinstance(known, str) else ",".join(known)
    chosen = select(names, variants=True) if names else ()
    return Presentation(is_light(marks), Detail(large=large), pages, known=chosen)


def explain_puzzle(
    puzzle: Puzzle,
    ladder: Ladder,
    all_steps: bool = False,
    on_move: Callable[[Move], None] | None = None,
    shown: Presentation | None = None,
) -> ExplainReport:
    """A player's marks are complete lists, unless that is plainly not what they are."""
    shown = (shown or Presentation())._replace(summarise_guesses=not all_steps)
    examination, marks = examine(puzzle), puzzle.marks
    lacking = sum(each.kind == "missing-candidate" for each in examination.mistakes)
    if shown.light and lacking >= _FEWEST_LACKING_IN_NOTES and look_like_notes(puzzle):
        examination, marks = examine(puzzle, marks_are_notes=True), ()
    if not examination.sound:
        return ExplainReport(examination)
    start = Position.from_grid(puzzle.geometry, puzzle.filled, marks)
    return WalkthroughReport(examination, trace_from(start, ladder, all_steps, on_move), shown)
