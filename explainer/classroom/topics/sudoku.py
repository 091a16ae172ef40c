"""What the lessons on a Sudoku grid share: boards, near misses and whole puzzles."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from explainer.classroom.lesson import Lesson
from explainer.classroom.positions.copies import miss_copies, puzzle_copies
from explainer.classroom.positions.focus import NearMiss
from explainer.classroom.positions.material import Material, is_single
from explainer.classroom.positions.puzzles import WorkedPuzzle
from explainer.classroom.tasks import BLANK_LINES, Answer, Level, Objection, Task, taps
from explainer.classroom.topics.prompts import plain_reason, prompt
from explainer.model.geometry import BLANK, Candidate, Geometry, Grid, clue_count, geometry_for
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Figure, Key, Panel, Paragraph
from explainer.rendering.mark_key import mark_key
from explainer.rendering.marks import NO_MARKS, Marks
from explainer.rendering.names import about, cell_and_digit, house_name
from explainer.rendering.steps import step_text, tell
from explainer.rendering.steps.telling import Scene
from explainer.solving.ladder import ladder_up_to

_STARTS = {
    "second_gap": "gap",
    "pencil_blocks": "mark",
    **dict.fromkeys(("second_digit", "extra_candidate", "loose_wing"), "digit"),
    **dict.fromkeys(("second_place", "extra_place", "outside_overlap"), "place"),
    **dict.fromkeys(("outside_cover", "loose_link"), "place"),
    **dict.fromkeys(("missed_way", "not_needed"), "way"),
    "missed_cell": "cage",
    "second_leftover": "leftover",
}
"""By the kind of a near miss: how a support sheet starts the reason."""


class SudokuLesson(Lesson):
    @property
    def technique(self) -> str:
        """The hardest that its puzzles need."""
        return self.topic

    @property
    def geometry(self) -> Geometry:
        return geometry_for(self.size)

    @cached_property
    def material(self) -> Material:
        return Material(self.technique, self.geometry, self.seed)

    @cached_property
    def mistakes(self) -> list[list[NearMiss]]:
        """Of each kind, one for the handout and one for the sheets."""
        return self.material.mistakes(self.topic)

    @property
    def grid_rules(self) -> list[Message]:
        return [Message("classroom.rules.one_size", size=self.size)]

    @property
    def naming(self) -> list[Message]:
        """How cells and boxes are named. Some languages call a box a square, even at 6×6."""
        oblong = [Message("classroom.rules.oblong")] * (self.size == 6)
        return [self.words.notation, *oblong, Message("classroom.rules.boxes")]

    @property
    def rules(self) -> str:
        return self.words.paragraph([*self.grid_rules, *self.naming])

    @property
    def when(self) -> str:
        """How to find the technique, in a child's words."""
        return self.words(about(self.topic, "simple.when"))

    def board(self, shown: Position | Grid, marks: Marks = NO_MARKS) -> Figure:
        """To the pupil, every digit is a clue."""
        if isinstance(shown, Position):
            return board_figure(self.words, shown.geometry, shown.grid, shown.grid, marks)
        return board_figure(self.words, self.geometry, shown, shown, marks)

    def legend(self, scenes: Sequence[Scene]) -> Key:
        """Every digit is a clue here, and a child is spoken to as on the sheets."""
        say, marks = self.words.say, [tell(scene).marks for scene in scenes]
        samples = mark_key(self.words, scenes[0].geometry, marks).samples
        captions = {say(f"walkthrough.key.{name}"): "" for name in ("given", "solved")}
        for name in ("framed", "shaded") if self.for_children else ():
            captions[say(f"walkthrough.key.{name}")] = say(f"classroom.simple.key.{name}")
        named = (one._replace(caption=captions.get(one.caption, one.caption)) for one in samples)
        return Key([each for each in named if each.caption])

    def reason(self, scene: Scene) -> str:
        if self.for_children and is_single(scene.step.technique):
            return self.words.paragraph(plain_reason(scene))
        return step_text(self.words, scene)

    def placed(self, candidate: Candidate) -> Message:
        return Message("classroom.key.placed", **cell_and_digit(self.geometry, candidate))

    def briefly(self, scene: Scene) -> Message:
        """A digit to write, with its reason in one line."""
        assert scene.step.placement is not None
        placed = self.placed(scene.step.placement)
        return Message("classroom.key.single", placed=placed, reason=tell(scene).brief)

    def blocked_digits(self, position: Position) -> Iterator[Objection]:
        """Against a digit in a house or cage that has it already."""
        geometry = position.geometry
        for house, cells in enumerate(geometry.cells_in):
            for digit in filter(None, map(position.digit, cells)):
                name = house_name(geometry, house)
                text = self.words.say("steps.excluded.has", house=name, digits=[digit])
                yield Objection(text, taps(digits=[digit]), within=cells)

    def miss_task(self, miss: NearMiss, level: Level = "core") -> Task:
        say, position = self.words.say, miss.focused.position
        lines: Sequence[str] = BLANK_LINES
        if level == "support":
            start = _STARTS.get(miss.kind, "other")
            lines = say(f"classroom.start.miss.{start}", **miss.fields), ""
        # On the key's small grid, only the marks that the mistake is about can be read.
        shaded = self.geometry.candidates_for(miss.revealed.shaded)
        in_sight = miss.revealed.candidates & shaded
        return Task(
            say("classroom.why_wrong") if self.for_children else self.words(miss.question),
            say("classroom.says", claim=miss.part("claim")),
            self.board(position, miss.shown),
            [
                Answer(
                    self.board(position, miss.revealed._replace(candidates=in_sight)),
                    self.words(miss.part("answer")),
                )
            ],
            lines,
        )

    @property
    def miss_examples(self) -> list[Task]:
        tasks = (self.miss_task(found[0]) for found in self.mistakes)
        return [each._replace(ask=f"{each.ask} {each.title}") for each in tasks]

    def miss_tasks(self, level: Level) -> Iterator[Task]:
        copies = miss_copies(self.mistakes[0][-1], self.random(level, "miss"))
        return (self.miss_task(each, level) for each in copies)

    def miss_panel(self, miss: NearMiss) -> Panel:
        task, say = self.miss_task(miss), self.words.say
        figure = self.board(miss.focused.position, miss.revealed)
        answer = task.answers[0].text
        body: list[Block] = [Paragraph(task.ask), Paragraph(answer, "action")]
        if miss.revealed.discs:
            small = ["small_digits"] * self.for_children
            legend = (say(f"classroom.example.{name}") for name in (*small, "disc"))
            body.append(Paragraph(" ".join(legend), "legend"))
        kicker = say(f"classroom.{'simple' if self.for_children else 'example'}.mistake")
        point = self.words(miss.part("point"))
        return Panel(figure._replace(alt=answer), kicker, point, body, style="mistake")

    def puzzle_tasks(self, level: Level) -> Iterator[Task]:
        copies = puzzle_copies(self.material.puzzles[level], self.random(level, "puzzle"))
        return (self.puzzle_task(each, level) for each in copies)

    def puzzle_task(self, puzzle: WorkedPuzzle, level: Level) -> Task:
        """Support shades where to start. Stretch asks for a reason too."""
        words, single, unfinished = self.words, is_single(self.technique), BLANK in puzzle.end
        ask = [Message("classroom.puzzle.fill" if single else "classroom.puzzle.needs")]
        key = [words.say("classroom.key.solution")]
        if unfinished:
            number = clue_count(puzzle.end) - clue_count(puzzle.grid)
            ask = [Message("classroom.puzzle.run", digits=number)]
            key = [words.say("classroom.key.run", digits=number)]
        if puzzle.needed and not single:
            key.append(words.say("classroom.key.needed", step=step_text(words, puzzle.needed)))
        marks = NO_MARKS
        lines: Sequence[str] = ()
        if level == "support":
            first = puzzle.first
            own = self.geometry.cells_of(first.step.options(first.position))
            marks = Marks(shaded=prompt(first).marks.shaded or own)
            ask.append(Message("classroom.puzzle.start_here"))
        elif level == "stretch":
            ask.append(Message(f"classroom.puzzle.{'first_digit' if single else 'where_needed'}"))
            lines = BLANK_LINES
            key += [self._openings(puzzle.first.position)] if single else []
        solved = board_figure(words, puzzle.first.geometry, puzzle.end, puzzle.grid)
        return Task(
            words.say(f"classroom.puzzle.{'run_title' if unfinished else 'title'}"),
            words.paragraph(ask),
            self.board(puzzle.first.position, marks),
            [Answer(solved, " ".join(key))],
            lines,
        )

    def _openings(self, position: Position) -> str:
        steps = (step for each in ladder_up_to(self.technique) for step in each.find(position))
        found = {step.placement: step for step in reversed(list(steps))}
        reasons = sorted(self.words(self.briefly(Scene(position, step))) for step in found.values())
        return " ".join([self.words.say("classroom.key.openings"), *reasons])
