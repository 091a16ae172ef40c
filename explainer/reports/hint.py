"""`hint`: a player's mistakes or, if there are none, the next move."""

from collections.abc import Sequence
from typing import Any

from explainer.model.message import Message
from explainer.model.position import Position
from explainer.rendering.document import Block, Fold, Line, Lines, Panel, Paragraph
from explainer.reports.check import VerdictReport
from explainer.reports.hint_levels import LEVELS, HintLevel, HintWriter
from explainer.reports.mistake_blocks import player_figure
from explainer.reports.records import NO_FAULTS, Step
from explainer.reports.report import ReportKind
from explainer.reports.verdict_blocks import size_and_clues
from explainer.solving.diagnosis import Examination
from explainer.solving.hints import OpenMove
from explainer.solving.ladder import LADDER, Ladder
from explainer.wording import Language

HINT = ReportKind("hint.title", {"error": None, **NO_FAULTS, "text": None, "steps": []})


class HintReport(VerdictReport):
    """`hints` is empty when the grid is faulty or finished, or no allowed technique applies."""

    kind = HINT
    fills_pages = True

    def __init__(
        self,
        examination: Examination,
        position: Position,
        hints: Sequence[OpenMove],
        ladder: Ladder,
        level: int,
    ) -> None:
        super().__init__(examination)
        self.position, self.hints, self.level = position, hints, level
        self.tells_digits = level == LEVELS[-1]
        self._ladder = ladder

    def steps(self, words: Language) -> tuple[Step, ...]:
        writer = HintWriter(words, self.puzzle, self.hints)
        return tuple(writer.step(self.level, hint) for hint in self.hints)

    def levels(self, words: Language) -> list[HintLevel]:
        """Up to the one asked for."""
        writer = HintWriter(words, self.puzzle, self.hints)
        return list(map(writer.level, LEVELS[: self.level] if self.hints else ()))

    def record(self, words: Language) -> dict[str, Any]:
        writer = HintWriter(words, self.puzzle, self.hints)
        steps = [writer.record(self.level, hint) for hint in self.hints]
        return {**self._record(), "text": self.summary(words), "steps": steps}

    def summary(self, words: Language) -> str:
        """Gives nothing away."""
        if not self.diagnosis.solutions:
            return super().summary(words)
        several = [Message("hint.several.brief")] if self.diagnosis.verdict == "multiple" else []
        return self._with_mistakes(words, several if self.mistakes else [*several, self._outcome()])

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        if not self.diagnosis.solutions:
            opening = [Paragraph(words.say("hint.faulty"), "lead")]
            if not (self.puzzle.entries or self.puzzle.givens_uncertain):
                opening.append(Paragraph(words.say("hint.own_digits")))
            return [*opening, *self._findings(words)]
        if self.mistakes:
            return self._mistake_blocks(words)
        folds = [Fold(level.label, level.blocks) for level in self.levels(words)]
        return [self._position_panel(words), *folds]

    def _outcome(self) -> Message:
        if self.hints:
            several = len(self.hints) > 1
            return Message(
                "hint.found.many" if several else "hint.found.one", count=len(self.hints)
            )
        if self.position.solved:
            return Message("hint.found.solved")
        if self._ladder != LADDER:
            return Message("hint.found.none_allowed")
        several = self.diagnosis.verdict == "multiple"
        return Message("hint.found.none_of_several" if several else "hint.found.none")

    def _several_warning(self, words: Language) -> list[Block]:
        if self.diagnosis.verdict != "multiple":
            return []
        sentences = ["hint.several.warning", *(["hint.several.sound"] if self.hints else [])]
        if self.puzzle.givens_uncertain:
            sentences.append("check.brief.uncertain")
        return [Paragraph(" ".join(map(words.say, sentences)), "warning")]

    def _position_panel(self, words: Language) -> Panel:
        puzzle = self.puzzle
        played = bool(puzzle.entries or puzzle.marks)
        body = [*self._several_warning(words), Paragraph(words(self._outcome()))]
        if self.hints:
            body += self._how_to_read(words)
        title = words.say("check.progress.sound" if played else "hint.sheet.unplayed")
        figure = player_figure(words, puzzle)
        return Panel(
            figure, size_and_clues(words, puzzle.geometry, puzzle.givens), title, body, style="bare"
        )

    def _how_to_read(self, words: Language) -> list[Block]:
        if self.level == 3:
            notes = [
                Paragraph(words.say("check.notation", cells=words.notation), "small"),
                Paragraph(words.say("walkthrough.key.text_marks"), "text-only"),
            ]
        else:
            notes = [Paragraph(words.say("hint.sheet.numbering"), "small")]
            if self.puzzle.marks:
                notes.append(Paragraph(words.say("hint.sheet.text_marks"), "text-only"))
            notes.append(Paragraph(words.say("hint.sheet.more", level=self.level + 1), "small"))
        return [*notes, Paragraph(words.say("hint.sheet.folding"), "legend")]

    def _mistake_blocks(self, words: Language) -> list[Block]:
        """The digits that the marks lack are answers, so they go under a fold."""
        closing = [Paragraph(words.say("hint.mistakes.ask_again"))]
        panel = self._mistakes_panel(words, closing, tell_digits=False)
        blocks = [*self._several_warning(words), panel._replace(style="bare")]
        withheld = self.mistake_texts(tell_digits=False)
        told = [Line("•", words(text)) for text in self.mistake_texts() if text not in withheld]
        if told and self.level == 3:
            blocks.append(Fold(words.say("hint.mistakes.digits"), [Lines(told)]))
        return blocks
