"""`explain`: the walkthrough of a unique puzzle, or the verdict on any other."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import Move
from explainer.rating import Difficulty, rate_grid
from explainer.rendering.document import Block, Group, Heading, Panel, Paragraph
from explainer.rendering.mark_key import mark_key
from explainer.rendering.steps import step_record
from explainer.reports.opening import overview, puzzle_panel
from explainer.reports.report import FAULT_FIELDS, Report
from explainer.reports.walkthrough import Pages, scenes_of
from explainer.solving.counting import count_solutions
from explainer.solving.ladder import Ladder
from explainer.solving.mistakes import find_mistakes
from explainer.solving.trace import Trace, trace_from
from explainer.wording import Language

EXAMPLE = "...7..21..87...6.9..1.3..8..59.67...............32.45..6..7.1..1.8...97..75..4..."
TITLE = Message("walkthrough.title")
EMPTY_FIELDS: dict[str, Any] = {**FAULT_FIELDS, "solution": None, "steps": []}


def explain_puzzle(
    puzzle: Puzzle,
    ladder: Ladder,
    all_steps: bool = False,
    on_move: Callable[[Move], None] | None = None,
) -> Report:
    count = count_solutions(puzzle.givens)
    if count.verdict != "unique" or find_mistakes(puzzle, count):
        from explainer.reports.check import NoWalkthroughReport  # late, to keep start-up short

        return NoWalkthroughReport(puzzle, count)
    start = Position.from_grid(puzzle.filled, puzzle.marks)
    return WalkthroughReport(puzzle, trace_from(start, ladder, all_steps, on_move), all_steps)


class WalkthroughReport(Report):
    origin: Puzzle
    default_title = TITLE

    def __init__(self, puzzle: Puzzle, trace: Trace, all_steps: bool) -> None:
        self.origin = puzzle
        self.trace = trace
        self._all_steps = all_steps

    @property
    def ok(self) -> bool:
        return True

    @property
    def fills_pages(self) -> bool:
        return True

    @cached_property
    def _difficulty(self) -> Difficulty:
        return rate_grid(self.origin.givens)

    def record(self, words: Language) -> dict[str, Any]:
        scenes = zip(scenes_of(self.trace), self.trace.moves, strict=True)
        return {
            "puzzle": self.origin.givens,
            "verdict": "unique",
            **FAULT_FIELDS,
            "givens_uncertain": self.origin.givens_uncertain,
            "solution": self.trace.solution,
            "steps": [step_record(words, scene, move.depth) for scene, move in scenes],
        }

    def summary(self, words: Language) -> str:
        return overview(words, self.origin, self.trace, self._difficulty)

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        pages = self._pages(words)
        panels = list(pages.panels(anchor))
        key: list[Block] = [
            Heading(words.say("walkthrough.key.title"), 2),
            Paragraph(words.say("walkthrough.key.notation", size=self.origin.size)),
            mark_key(words, pages.marks),
            Paragraph(words.say("walkthrough.key.text_marks"), "text-only"),
        ]
        opening = self._puzzle_panel(words, pages, anchor)
        return [Paragraph(self.summary(words), "lead"), opening, Group(key, "reading"), *panels]

    def frames(self, words: Language) -> list[Panel]:
        pages = self._pages(words)
        return [self._puzzle_panel(words, pages, None), *pages.frames()]

    def _pages(self, words: Language) -> Pages:
        return Pages(words, self.trace, self.origin.givens, summarise=not self._all_steps)

    def _puzzle_panel(self, words: Language, pages: Pages, anchor: str | None) -> Panel:
        shown = (part.start for part in pages.parts())
        return puzzle_panel(words, self.origin, self.trace, shown, anchor)
