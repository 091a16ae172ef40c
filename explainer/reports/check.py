"""`check`: the verdict on a puzzle's givens and, apart from it, on a player's own cells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from explainer.model.clashes import Clash, clashing_cells, find_clashes
from explainer.model.geometry import BLANK
from explainer.model.message import Message
from explainer.rendering.document import Block, Panel, Paragraph
from explainer.rendering.names import cell_and_digit, cell_names
from explainer.reports.mistake_blocks import (
    mistake_sentence,
    mistakes_panel,
    sound_panel,
    unjudged_block,
)
from explainer.reports.reading import reading_blocks
from explainer.reports.records import NO_FAULTS, NamedMistake, plain_names, puzzle_fields
from explainer.reports.report import Report, ReportKind, name_of
from explainer.reports.verdict_blocks import verdict_blocks
from explainer.reports.verdict_words import in_brief, repair_advice
from explainer.solving.diagnosis import Examination
from explainer.solving.mistakes import look_like_notes
from explainer.wording import Language

_LISTS = ("solutions", "clashes", "entry_clashes", "repairs", "differing", "clues_to_add")
CHECK = ReportKind("check.title", {"error": None, **NO_FAULTS, **{name: [] for name in _LISTS}})


class VerdictReport(Report):
    """The part that `explain`, `check`, `solve` and `hint` share."""

    tells_digits = True
    """Whether to name the true digits that the player's marks lack."""

    def __init__(self, examination: Examination) -> None:
        self.puzzle, self.diagnosis, self.mistakes = examination
        self.name = name_of(self.puzzle.id, self.puzzle.label)
        self.ok = examination.sound

    @property
    def conflicts(self) -> tuple[str, ...]:
        return plain_names(self.puzzle.geometry, clashing_cells(self.diagnosis.clashes))

    @property
    def suspects(self) -> tuple[str, ...]:
        return plain_names(self.puzzle.geometry, self.diagnosis.suspects)

    @property
    def named_mistakes(self) -> tuple[NamedMistake, ...]:
        names = self.puzzle.geometry.cell_names
        return tuple(
            NamedMistake(
                str(names[cell]),
                digit if self.tells_digits or kind == "wrong-entry" else None,
                kind,
            )
            for cell, digit, kind, _ in self.mistakes
        )

    @cached_property
    def entry_clashes(self) -> list[Clash]:
        """The clashes in which a player's digit takes part."""
        givens = self.puzzle.givens
        clashes = (
            find_clashes(self.puzzle.geometry, self.puzzle.filled) if self.puzzle.entries else []
        )
        return [each for each in clashes if any(givens[cell] == BLANK for cell in each.cells)]

    def preface(self, words: Language) -> list[Block]:
        return reading_blocks(words, self.puzzle)

    def summary(self, words: Language) -> str:
        sentences = [*self.valid_grid_sentences(), *in_brief(self.diagnosis)]
        if self.puzzle.givens_uncertain and self.diagnosis.verdict != "unique":
            sentences.append(Message("check.brief.uncertain"))
        return self._with_mistakes(words, sentences)

    def valid_grid_sentences(self) -> list[Message]:
        """For a player who has finished a puzzle with several solutions, and broken no rule."""
        finished = BLANK not in self.puzzle.filled and not self.mistakes
        several = self.diagnosis.verdict == "multiple"
        return [Message("check.brief.valid")] if finished and several else []

    def _valid_grid(self, words: Language) -> list[Block]:
        return [Paragraph(words(each), "lead") for each in self.valid_grid_sentences()]

    def _findings(self, words: Language) -> list[Block]:
        return [*self.verdict_blocks(words), *self._progress_blocks(words)]

    def mistake_texts(self, tell_digits: bool = True) -> list[Message]:
        unique = self.diagnosis.verdict == "unique"
        return [
            mistake_sentence(self.puzzle, each, self.entry_clashes, unique, tell_digits)
            for each in self.mistakes
        ]

    def _with_mistakes(self, words: Language, sentences: list[Message]) -> str:
        if self.mistakes:
            sentences = [*sentences, Message("check.brief.mistakes", count=len(self.mistakes))]
            sentences += self._if_notes()
        return words.paragraph(sentences)

    def _if_notes(self) -> list[Message]:
        lacking = any(each.kind == "missing-candidate" for each in self.mistakes)
        return [Message("hint.marks.notes")] if lacking and look_like_notes(self.puzzle) else []

    def _record(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle.givens,
            "verdict": self.diagnosis.verdict,
            "conflicts": self.conflicts,
            "suspects": self.suspects,
            "mistakes": [each._asdict() for each in self.named_mistakes],
            "givens_uncertain": self.puzzle.givens_uncertain,
            **puzzle_fields(self.puzzle),
        }

    def verdict_blocks(self, words: Language) -> list[Block]:
        return verdict_blocks(words, self.diagnosis, self.puzzle.givens_uncertain)

    def _progress_blocks(self, words: Language) -> list[Block]:
        puzzle = self.puzzle
        if not (puzzle.entries or puzzle.marks):
            return []
        if not self.diagnosis.solutions:
            return [unjudged_block(words, puzzle, self.entry_clashes)]
        if self.mistakes:
            return [self._mistakes_panel(words)]
        return [sound_panel(words, puzzle, self.diagnosis.verdict == "unique")]

    def _mistakes_panel(
        self, words: Language, closing: Sequence[Block] = (), tell_digits: bool = True
    ) -> Panel:
        texts = self.mistake_texts(tell_digits)
        closing = [*(Paragraph(words(each), "warning") for each in self._if_notes()), *closing]
        return mistakes_panel(words, self.puzzle, self.mistakes, texts, closing)


class CheckReport(VerdictReport):
    kind = CHECK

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
                    "cells": cell_names(geometry, repair.cells),
                    "text": words.say(
                        "check.repairs.advice",
                        repair=repair_advice(geometry, diagnosis.givens, repair),
                    ),
                    "puzzle": repair.grid,
                    "verdict": "unique" if repair.unique else "multiple",
                }
                for repair in diagnosis.repairs
            ],
            "differing": cell_names(geometry, diagnosis.differing),
            "clues_to_add": [cell_and_digit(geometry, each) for each in clues],
        }

    def _clash_records(self, clashes: Sequence[Clash]) -> list[dict[str, Any]]:
        geometry = self.diagnosis.geometry
        return [
            {
                "digit": digit,
                "house": geometry.house_name(house),
                "cells": cell_names(geometry, cells),
            }
            for digit, cells, houses in clashes
            for house in houses
        ]

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        return [*self._valid_grid(words), *self._findings(words)]
