"""`explain`: the walkthrough of a unique puzzle, or the verdict on any other."""

from bisect import bisect_left
from functools import cached_property
from typing import Any, NamedTuple

from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.rating.difficulty import Difficulty, rate_grid
from explainer.rendering.document import Block, Document, Group, Heading, Panel, Paragraph
from explainer.rendering.layout import BoardLayout
from explainer.rendering.mark_key import mark_key
from explainer.rendering.steps.telling import Scene
from explainer.reports.check import VerdictReport
from explainer.reports.detail import Detail
from explainer.reports.opening import how_to_read, overview, puzzle_panel
from explainer.reports.records import NO_FAULTS, Step, public_step, step_record
from explainer.reports.report import ReportKind
from explainer.reports.verdict_blocks import claimed_blocks
from explainer.reports.walkthrough import Pages
from explainer.solving.diagnosis import Examination
from explainer.solving.ladder import Ladder, for_rules
from explainer.solving.pencil import contexts_of
from explainer.solving.trace import Trace
from explainer.wording import Language

EXPLAIN = ReportKind(
    "walkthrough.title", {"error": None, **NO_FAULTS, "solution": None, "steps": []}
)
_LARGEST_SMALL_GRID = 6


class ExplainReport(VerdictReport):
    """By itself, it says why faulty givens, or a player's grid with mistakes, have no steps."""

    kind = EXPLAIN
    solution: Grid | None = None

    def steps(self, words: Language) -> tuple[Step, ...]:
        return ()

    def record(self, words: Language) -> dict[str, Any]:
        steps = list(map(step_record, self.steps(words)))
        return {**self._record(), "solution": self.solution, "steps": steps}

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        if self.diagnosis.verdict == "unique":
            lead = Paragraph(words.say("check.no_walkthrough.mistakes"), "lead")
            return [lead, self._mistakes_panel(words)]
        lead = Paragraph(words.say("check.no_walkthrough.verdict"), "lead")
        return [lead, *self._findings(words)]


class Presentation(NamedTuple):
    """How a walkthrough is shown. None of it changes the steps."""

    light: bool = True
    detail: Detail = Detail()
    most_pages: int | None = None
    summarise_guesses: bool = True
    known: Ladder = ()


class WalkthroughReport(ExplainReport):
    fills_pages = True

    def __init__(self, examination: Examination, trace: Trace, presentation: Presentation) -> None:
        super().__init__(examination)
        self.trace, self.solution = trace, trace.solution
        known = for_rules(presentation.known, self.puzzle.rules)
        detail = presentation.detail._replace(known=frozenset(each.name for each in known))
        self._presentation = presentation._replace(detail=detail)
        contexts = contexts_of(trace.start, trace.moves, presentation.light, self.puzzle.marked)
        self.scenes = [
            Scene(move.before, move.step, context)
            for move, context in zip(trace.moves, contexts, strict=True)
        ]

    @cached_property
    def _difficulty(self) -> Difficulty | None:
        """None for a variant, since the scale is for classic puzzles."""
        puzzle = self.puzzle
        return rate_grid(puzzle.geometry, puzzle.givens) if puzzle.rules.is_classic else None

    def steps(self, words: Language) -> tuple[Step, ...]:
        scenes = zip(self.scenes, self.trace.moves, strict=True)
        return tuple(public_step(words, scene, move.depth) for scene, move in scenes)

    def summary(self, words: Language) -> str:
        return overview(words, self.puzzle, self.trace, self._difficulty)

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        return self._blocks(words, anchor, self._presentation.detail)

    def blocks_under(
        self, heading: Heading, words: Language, anchor: str, paper: str
    ) -> list[Block]:
        """With a limit on pages, the fullest version that keeps within it."""
        most, asked = self._presentation.most_pages, self._presentation.detail
        if most is None:
            return self.blocks(words, anchor)
        from explainer.rendering.pdf import page_count

        details = [asked, *asked.condensed({scene.step.technique for scene in self.scenes})]
        condensed = Paragraph(words.say("walkthrough.pages.condensed", count=most), "small")

        def version(index: int, remark: Paragraph = condensed) -> list[Block]:
            lead, *rest = self._blocks(words, anchor, details[index])
            return [lead, remark, *rest] if index else [lead, *rest]

        top = [heading, *self.preface(words)]

        def length(blocks: list[Block]) -> int:
            return page_count(Document("", words.code, [*top, *blocks]), paper)

        best = bisect_left(range(len(details)), True, key=lambda i: length(version(i)) <= most)
        if best < len(details):
            return version(best)
        too_long = Message("walkthrough.pages.too_long", count=most)
        if self.on_remark:
            self.on_remark(too_long)
        return version(len(details) - 1, Paragraph(words(too_long), "warning"))

    def frames(self, words: Language) -> list[Panel]:
        pages = self._pages(words, self._presentation.detail)
        return [puzzle_panel(words, self.puzzle, self.trace, pages, {}), *pages.frames()]

    def _blocks(self, words: Language, anchor: str, detail: Detail) -> list[Block]:
        pages = self._pages(words, detail)
        steps = list(pages.blocks(anchor))
        starts = (block.anchor for block in steps if isinstance(block, Panel | Group))
        anchors = {int(name.rpartition("-")[2]) - 1: name for name in starts if name}
        key = how_to_read(words, self.puzzle)
        if pages.marks:
            title = Heading(words.say("walkthrough.key.title"), 2)
            text_marks = Paragraph(words.say("walkthrough.key.text_marks"), "text-only")
            key = [title, *key, mark_key(words, self.puzzle.geometry, pages.marks), text_marks]
        opening = puzzle_panel(words, self.puzzle, self.trace, pages, anchors)
        reading = [] if detail.bare else [Group(key, "reading")]
        body = [*claimed_blocks(words, self.diagnosis), opening, *reading, *steps]
        layouts = (BoardLayout(self.puzzle.geometry, True, marks) for marks in pages.marks)
        is_large_killer = self.puzzle.rules.cages and self.puzzle.size > _LARGEST_SMALL_GRID
        wide = is_large_killer and any(layout.is_crowded for layout in layouts)
        return [Paragraph(self.summary(words), "lead"), *([Group(body, "caged")] if wide else body)]

    def _pages(self, words: Language, detail: Detail) -> Pages:
        summarise = self._presentation.summarise_guesses
        return Pages(words, self.trace, self.scenes, self.puzzle.givens, detail, summarise)
