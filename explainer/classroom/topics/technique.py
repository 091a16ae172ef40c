"""The lesson on one technique of the ladder."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, cycle
from random import Random

from explainer.classroom.positions.copies import exhibit_copies
from explainer.classroom.positions.exhibits import (
    Exhibit,
    Ranking,
    as_example,
    as_line_example,
    as_search,
    as_task,
)
from explainer.classroom.positions.material import is_single
from explainer.classroom.tasks import Drill, Level, Task
from explainer.classroom.topics import technique_tasks as asking
from explainer.classroom.topics.slides import example_frames, mistake_frames
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.classroom.topics.technique_drills import drill
from explainer.classroom.topics.technique_pages import teaching_pages
from explainer.classroom.topics.technique_questions import question
from explainer.model.message import Message
from explainer.rendering.document import Block, Panel, Paragraph
from explainer.rendering.names import about, technique_name
from explainer.rendering.steps.telling import Scene
from explainer.solving.ladder import LADDER, RANK, TECHNIQUES

_DRILLED_POSITIONS = 12
_EARLIER_NAMED = 3


class TechniqueLesson(SudokuLesson):
    section = "technique"

    @property
    def title(self) -> str:
        name = about(self.topic, "simple.name") if self.for_children else technique_name(self.topic)
        return self.words.phrase(name, "cap")

    @property
    def idea(self) -> str:
        if self.for_children:
            return self.words(about(self.topic, "simple.idea"))
        return self.words.idea(self.topic)

    @property
    def rules(self) -> str:
        if is_single(self.topic):
            return super().rules
        return self.words.paragraph([*self.naming, Message("classroom.rules.candidates")])

    @property
    def remarks(self) -> list[Message]:
        if is_single(self.topic):
            return []
        if source := self.material.source:
            return [] if source.origin == "search" else [Message("classroom.note.banked")]
        possible = self.size >= TECHNIQUES[self.topic].needed_from
        key = "classroom.note.none_found" if possible else "classroom.note.never_needed"
        return [Message(key, size=self.size)]

    def advice(self, part: str) -> str:
        rank = RANK[self.topic]
        earlier = [technique_name(each.name) for each in LADDER[:rank][-_EARLIER_NAMED:]]
        kind = "single" if is_single(self.topic) else "pattern"
        entry = "advice.first_of_all" if part == "first" and not rank else f"advice.{kind}.{part}"
        name, idea = technique_name(self.topic), self.words.idea(self.topic)
        return self.say(entry, technique=name, idea=idea, earlier=earlier)

    @cached_property
    def _in_lines(self) -> bool:
        """Whether finding it in a row or column is a skill apart from finding it in a box."""
        return self.topic in ("full-house", "hidden-single")

    @cached_property
    def shown(self) -> list[Exhibit]:
        """The worked examples: one in each form that the sheets ask for."""
        light = TECHNIQUES[self.topic].marks == "notes"
        first = self.material.choose(as_example, fresh=light).led_by(False)
        if self._in_lines:
            return [first, self.material.choose(as_line_example, [first]).led_by(True)]
        return [first, first] if first.light_scene.by_notes and first.steps[0].reach else [first]

    @cached_property
    def scenes(self) -> list[Scene]:
        """A pattern that needs no pencil marks is shown without them, and then among them."""
        first, *others = self.shown
        return [first.light_scene, *(each.scene for each in others)]

    @cached_property
    def examples(self) -> list[Task]:
        worked = [asking.guided(self, each, "core") for each in self.shown[: 1 + self._in_lines]]
        return [*worked, *self.miss_examples]

    def handouts(self) -> Iterator[list[Block]]:
        return teaching_pages(self, self.scenes)

    def slides(self) -> list[Panel]:
        kicker, figure = self.words.say("classroom.slide.idea"), self.scenes[0].position
        idea = Panel(self.board(figure), kicker, self.title, [Paragraph(self.idea)], style="slide")
        examples = (example_frames(self, scene) for scene in self.scenes)
        mistakes = (mistake_frames(self, found[0]) for found in self.mistakes)
        return [idea, *chain(*examples, *mistakes)]

    def tasks(self, level: Level) -> list[Iterator[Task]]:
        used = list(self.shown)

        def copies(order: Ranking, light: bool = False) -> Iterator[Exhibit]:
            used.append(self.material.choose(order, used, fresh=light))
            return exhibit_copies(used[-1], self.random(level, len(used)))

        def guided(second: bool) -> Iterator[Task]:
            in_line = second and self._in_lines
            light = not second and self.scenes[0].by_notes
            found = copies(as_line_example if in_line else as_example, light)
            return (asking.guided(self, each.led_by(in_line), level, light) for each in found)

        def unguided(tip: bool) -> Iterator[Task]:
            return (asking.unguided(self, each, tip) for each in copies(as_task))

        if level == "stretch":
            order = as_search if is_single(self.topic) else as_task
            finds = [unguided(False), (asking.in_full(self, each) for each in copies(order))]
        else:
            finds = [guided(False), guided(True) if level == "support" else unguided(True)]
        rest = [self.miss_tasks(level)] if self.mistakes else []
        rest += [self.puzzle_tasks(level)] if self.material.puzzles else []
        for _ in range(2 - len(rest)):  # another position stands in for what was not found
            finds.append(guided(True) if level == "support" else unguided(level == "core"))
        return finds + rest

    def _best_tasks(self, count: int) -> list[Exhibit]:
        chosen: list[Exhibit] = []
        for _ in range(count):
            chosen.append(self.material.choose(as_task, chosen))
        return chosen

    def question(self, number: int, taught: Sequence[str], random: Random) -> Iterator[Task]:
        copies = exhibit_copies(self._best_tasks(number + 1)[-1], random)
        return (question(self, each, taught) for each in copies)

    def drills(self) -> Iterator[Drill]:
        random = self.random("practice")
        copies = [exhibit_copies(each, random) for each in self._best_tasks(_DRILLED_POSITIONS)]
        return (drill(self, next(each)) for each in cycle(copies))
