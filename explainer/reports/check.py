"""`check`: the verdict on a puzzle's givens and, apart from it, on a player's own cells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from explainer.model.geometry import BLANK
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import Block, Panel, Paragraph
from explainer.reports.mistake_blocks import (
    mistake_sentence,
    mistakes_panel,
    sound_panel,
    unjudged_block,
)
from explainer.reports.report import FAULT_FIELDS, Report
from explainer.reports.verdict_blocks import verdict_blocks
from explainer.reports.verdict_words import in_brief, named, repair_advice
from explainer.solving.clashes import Clash, clashing_cells, find_clashes
from explainer.solving.counting import Count
from explainer.solving.diagnosis import Diagnosis
from explainer.solving.mistakes import Mistake, find_mistakes
from explainer.wording import Language

TITLE = Message("check.title")
EMPTY_FIELDS: dict[str, Any] = {
    **FAULT_FIELDS,
    "solutions": [],
    "clashes": [],
    "entry_clashes": [],
    "repairs": [],
    "differing": [],
    "clues_to_add": [],
}


class VerdictReport(Report):
    """What `check`, `solve` and `hint` all find out first."""

    origin: Puzzle

    def __init__(self, puzzle: Puzzle, count: Count | None = None) -> None:
        self.origin = puzzle
        self.diagnosis = diagnosis = Diagnosis(puzzle.givens, count)
        self.mistakes = find_mistakes(puzzle, Count(diagnosis.verdict, diagnosis.solutions))

    @property
    def ok(self) -> bool:
        return self.diagnosis.verdict == "unique" and not self.mistakes

    @cached_property
    def entry_clashes(self) -> list[Clash]:
        """The clashes in which a player's digit takes part."""
        givens = self.origin.givens
        clashes = find_clashes(self.origin.filled) if self.origin.entries else []
        return [each for each in clashes if any(givens[cell] == BLANK for cell in each.cells)]

    def summary(self, words: Language) -> str:
        sentences = in_brief(self.diagnosis)
        if self.origin.givens_uncertain and self.diagnosis.verdict != "unique":
            sentences.append(Message("check.brief.uncertain"))
        return self._with_mistakes(words, sentences)

    def mistake_texts(self, tell_digits: bool = True) -> list[Message]:
        unique = self.diagnosis.verdict == "unique"
        return [
            mistake_sentence(self.origin, each, self.entry_clashes, unique, tell_digits)
            for each in self.mistakes
        ]

    def _with_mistakes(self, words: Language, sentences: list[Message]) -> str:
        if self.mistakes:
            sentences = [*sentences, Message("check.brief.mistakes", count=len(self.mistakes))]
        return " ".join(map(words, sentences))

    def _record(self, tell_digits: bool = True) -> dict[str, Any]:
        diagnosis, geometry = self.diagnosis, self.diagnosis.geometry
        return {
            "puzzle": diagnosis.givens,
            "verdict": diagnosis.verdict,
            "conflicts": named(geometry, clashing_cells(diagnosis.clashes)),
            "suspects": named(geometry, diagnosis.suspects),
            "mistakes": [self._mistake_record(each, tell_digits) for each in self.mistakes],
            "givens_uncertain": self.origin.givens_uncertain,
        }

    def _mistake_record(self, mistake: Mistake, tell_digit: bool) -> dict[str, Any]:
        return {
            "cell": self.diagnosis.geometry.cell_names[mistake.cell],
            "digit": mistake.digit if tell_digit or mistake.kind == "wrong-entry" else None,
            "kind": mistake.kind,
        }

    def _verdict_blocks(self, words: Language) -> list[Block]:
        return verdict_blocks(words, self.diagnosis, self.origin.givens_uncertain)

    def _progress_blocks(self, words: Language) -> list[Block]:
        puzzle = self.origin
        if not (puzzle.entries or puzzle.marks):
            return []
        if not self.diagnosis.solutions:
            return [unjudged_block(words, puzzle, self.entry_clashes)]
        return [self._mistakes_panel(words) if self.mistakes else sound_panel(words, puzzle)]

    def _mistakes_panel(
        self, words: Language, closing: Sequence[Block] = (), tell_digits: bool = True
    ) -> Panel:
        texts = self.mistake_texts(tell_digits)
        return mistakes_panel(words, self.origin, self.mistakes, texts, closing)


class CheckReport(VerdictReport):
    default_title = TITLE

    def record(self, words: Language) -> dict[str, Any]:
        diagnosis, geometry = self.diagnosis, self.diagnosis.geometry
        clues = diagnosis.ambiguity.clues if diagnosis.ambiguity else []
        return {
            **self._record(),
            "solutions": list(diagnosis.solutions),
            "clashes": self._clash_records(diagnosis.clashes),
            "entry_clashes": self._clash_records(self.entry_clashes),
            "repairs": [
                {
                    "kind": repair.slip,
                    "cells": named(geometry, repair.cells),
                    "text": words.say(
                        "check.repairs.advice", repair=repair_advice(diagnosis.givens, repair)
                    ),
                    "puzzle": repair.grid,
                    "verdict": "unique" if repair.unique else "multiple",
                }
                for repair in diagnosis.repairs
            ],
            "differing": named(geometry, diagnosis.differing),
            "clues_to_add": [
                {"cell": geometry.cell_names[geometry.cell_of[c]], "digit": geometry.digit_of[c]}
                for c in clues
            ],
        }

    def _clash_records(self, clashes: Sequence[Clash]) -> list[dict[str, Any]]:
        geometry = self.diagnosis.geometry
        return [
            {"digit": digit, "house": geometry.house_name(house), "cells": named(geometry, cells)}
            for digit, cells, houses in clashes
            for house in houses
        ]

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        return [*self._verdict_blocks(words), *self._progress_blocks(words)]


class NoWalkthroughReport(VerdictReport):
    """What `explain` gives for faulty givens, or for a player's grid with mistakes."""

    default_title = Message("walkthrough.title")

    def record(self, words: Language) -> dict[str, Any]:
        return {**self._record(), "solution": None, "steps": []}

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        if self.diagnosis.verdict == "unique":
            lead = Paragraph(words.say("check.no_walkthrough.mistakes"), "lead")
            return [lead, self._mistakes_panel(words)]
        lead = Paragraph(words.say("check.no_walkthrough.verdict"), "lead")
        return [lead, *self._verdict_blocks(words), *self._progress_blocks(words)]
