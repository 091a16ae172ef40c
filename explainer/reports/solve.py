"""`solve`: a solution, and whether it is the only one."""

from typing import Any

from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Panel, Paragraph
from explainer.rendering.names import grid_in_words
from explainer.reports.check import VerdictReport
from explainer.reports.report import FAULT_FIELDS
from explainer.reports.verdict_blocks import size_and_clues
from explainer.wording import Language

TITLE = Message("check.solve_title")
EMPTY_FIELDS: dict[str, Any] = {**FAULT_FIELDS, "solution": None}


class SolveReport(VerdictReport):
    default_title = TITLE

    @property
    def solution(self) -> Grid | None:
        return next(iter(self.diagnosis.solutions), None)

    def record(self, words: Language) -> dict[str, Any]:
        return {**self._record(), "solution": self.solution}

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        blocks: list[Block] = [self._solution_panel(words, self.solution)] if self.solution else []
        if self.diagnosis.verdict != "unique":
            return [*blocks, *self._verdict_blocks(words), *self._progress_blocks(words)]
        return [*blocks, self._mistakes_panel(words)] if self.mistakes else blocks

    def _solution_panel(self, words: Language, solution: Grid) -> Panel:
        puzzle, verdict = self.origin, self.diagnosis.verdict
        body = [
            Paragraph(words.say(f"check.solution.{verdict}_text", size=puzzle.size)),
            Paragraph(words.say("check.legend.solution"), "legend"),
            Paragraph(solution, "text-only"),
        ]
        if puzzle.givens_uncertain and verdict == "unique":
            body.append(Paragraph(words.say("check.uncertain.sound"), "small"))
        figure = board_figure(solution, puzzle.givens, grid_in_words(words, solution))
        title = words.say(f"check.solution.{verdict}")
        return Panel(figure, size_and_clues(words, puzzle.givens), title, body, style="bare")
