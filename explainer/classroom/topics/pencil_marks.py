"""The lesson on pencil marks: working them out, keeping them right, and how many to write."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import cycle
from random import Random

from explainer.classroom.positions.copies import miss_copies
from explainer.classroom.positions.exhibits import Exhibit, as_task
from explainer.classroom.tasks import Answer, Drill, Level, Objection, Task, taps
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.generating.clues import solution_of
from explainer.model.bits import bits_of, digits_in, members
from explainer.model.disguise import random_disguise
from explainer.model.geometry import BLANK, CandidateSet, Cell, Grid
from explainer.model.position import Position
from explainer.rendering.document import Block, Gallery, Group, Heading, Paragraph
from explainer.rendering.marks import Marks, Written
from explainer.rendering.names import cell_names, house_name

_CELLS_ASKED: dict[Level, int] = {"support": 1, "core": 2, "stretch": 4}
_MARKS_TO_CROSS_OUT: dict[Level, int] = {"support": 2, "core": 3, "stretch": 5}
_POSITIONS = 6


class PencilLesson(SudokuLesson):
    section = "pencil"

    @property
    def technique(self) -> str:
        return "naked-single"

    def _positions(self, random: Random) -> Iterator[Position]:
        """Beginners' grids in which many cells have several candidates, in disguise."""

        def order(each: Exhibit) -> tuple[int, ...]:
            open_cells = sum(digits.bit_count() > 1 for digits in each.position.cell_digits)
            return as_task(each)[0], -open_cells

        best = sorted(self.material.pool, key=order)[:_POSITIONS]
        for each in cycle(best):
            yield random_disguise(self.geometry, random).position(each.position.complete)

    def _endless(self, make: Callable[[Position, Level], Task], level: Level) -> Iterator[Task]:
        random = self.random(level, make.__name__)
        return (make(position, level) for position in self._positions(random))

    @cached_property
    def examples(self) -> list[Task]:
        positions = self._positions(self.random("examples"))
        first = self._work_out(next(positions), "support")._replace(lines=())
        worked_out = [
            first,
            self._update(next(positions), "core"),
            self._note(next(positions), "core"),
        ]
        return [*worked_out, *self.miss_examples]

    @property
    def reminder(self) -> Task:
        return self.examples[1]

    def handouts(self) -> Iterator[list[Block]]:
        position = next(self._positions(self.random("light and full")))
        light = Marks(notes=self._light_notes(position))
        full = Marks(candidates=position.candidates)
        pictures = [
            self.board(position, marks)._replace(caption=self.say(f"how_many.{name}"))
            for name, marks in (("light", light), ("full", full))
        ]
        compared: list[Block] = [
            Heading(self.say("how_many.title"), 2),
            Gallery(pictures, 2, "compared"),
        ]
        opening: list[Block] = [Paragraph(self.idea, "lead"), *map(self.worked, self.examples[:2])]
        panels = [self.miss_panel(found[0]) for found in self.mistakes]
        for count in (2, 1):
            yield [*opening, Group(compared, "together"), *panels[:count]]

    def _light_notes(self, position: Position) -> CandidateSet:
        """In each of a few boxes, one digit that has just two places."""
        pairs = {
            self.geometry.fact_house(f): position.options(f) for f in self._two_places(position)
        }
        return sum(list(pairs.values())[:3])

    def _two_places(self, position: Position) -> list[int]:
        geometry = self.geometry
        facts = (f for f in position.either_or_facts if not geometry.is_cell_fact(f))
        return [fact for fact in facts if geometry.fact_house(fact) in geometry.boxes]

    def tasks(self, level: Level) -> list[Iterator[Task]]:
        misses, puzzles = self.miss_tasks(level), self.puzzle_tasks(level)
        if level == "stretch":
            copies = miss_copies(self.mistakes[-1][-1], self.random(level, "miss"))
            misses = map(self.miss_task, copies)
        else:
            advice = self.say("in_a_puzzle")
            puzzles = (each._replace(ask=f"{each.ask} {advice}") for each in puzzles)
        return [
            self._endless(self._work_out, level),
            self._endless(self._update, level),
            misses,
            puzzles,
        ]

    def _cells_to_mark(self, position: Position, count: int) -> list[Cell]:
        gaps = [cell for cell, symbol in enumerate(position.grid) if symbol == BLANK]
        gaps.sort(key=lambda cell: abs(position.cell_digits[cell].bit_count() - 2.6))
        return sorted(gaps[:count])

    def _marks_of(self, position: Position, cells: Sequence[Cell]) -> Answer:
        geometry, sentences = self.geometry, []
        for cell in cells:
            digits = digits_in(position.cell_digits[cell])
            seen = [digit for digit in geometry.digits if digit not in digits]
            name = geometry.cell_names[cell]
            sentences.append(self.say("work_out.answer", cell=name, seen=seen, digits=digits))
        own = bits_of(cells)
        marks = Marks(shaded=own, notes=position.candidates_in(own))
        return Answer(self.board(position, marks), " ".join(sentences))

    def _work_out(self, position: Position, level: Level) -> Task:
        geometry, cells = self.geometry, self._cells_to_mark(position, _CELLS_ASKED[level])
        marks, lines = Marks(shaded=bits_of(cells)), []
        if level == "support":
            marks = Marks(shaded=geometry.peers[cells[0]] | marks.shaded, outlined=[marks.shaded])
            lines = [self.say("work_out.first"), self.say("work_out.then")]
        elif level == "stretch":
            marks = Marks()
        ask = self.say("work_out.ask", cells=cell_names(geometry, cells))
        figure, answer = self.board(position, marks), self._marks_of(position, cells)
        return Task(self.say("work_out.title"), ask, figure, [answer], lines)

    def _update(self, position: Position, level: Level) -> Task:
        geometry, grid = self.geometry, position.grid
        solution: Grid = solution_of(geometry, grid)

        def struck(cell: Cell) -> CandidateSet:
            digit = int(solution[cell])
            return geometry.candidates_at(geometry.peers[cell] & position.places[digit], digit)

        gaps = [cell for cell, symbol in enumerate(grid) if symbol == BLANK and struck(cell)]
        cell = min(
            gaps, key=lambda each: abs(struck(each).bit_count() - _MARKS_TO_CROSS_OUT[level])
        )
        new = geometry.candidate(cell, int(solution[cell]))
        left = position.candidates & ~geometry.fact_options[geometry.cell_fact(cell)]
        marks = Marks(candidates=left, written=[Written(new)])
        fields = {"cell": geometry.cell_names[cell], "digit": solution[cell]}
        cells = cell_names(geometry, geometry.cells_of(struck(cell)))
        ask, text = (
            [self.say("update.ask", **fields)],
            [self.say("update.answer", cells=cells, **fields)],
        )
        answer = self.board(grid, marks._replace(struck=struck(cell)))
        lines = []
        if level == "support":
            marks = marks._replace(shaded=geometry.peers[cell] | 1 << cell)
            lines = [self.say("update.start", digit=solution[cell])]
        elif level == "stretch":
            lone = members(position.place(new).singles(geometry.cell_flags))
            ask.append(self.say("update.further"))
            text.append(
                self.say(
                    f"update.{'lone' if lone else 'none'}", placed=list(map(self.placed, lone))
                )
            )
            lines = ["", ""]
        answers = [Answer(answer, " ".join(text))]
        return Task(
            self.say("update.title"), " ".join(ask), self.board(grid, marks), answers, lines
        )

    def _note(self, position: Position, level: Level) -> Task:
        geometry, fact = self.geometry, self._two_places(position)[0]
        box, places = geometry.fact_house(fact), position.options(fact)
        fields = {"digit": geometry.fact_digit(fact), "house": house_name(geometry, box)}
        marks = Marks(shaded=geometry.house_cells[box])
        text = self.say(
            "note.answer", cells=cell_names(geometry, geometry.cells_of(places)), **fields
        )
        answer = Answer(self.board(position, marks._replace(notes=places)), text)
        ask = self.say("note.ask", **fields)
        return Task(self.say("note.title"), ask, self.board(position, marks), [answer], ())

    def question(self, number: int, taught: Sequence[str], random: Random) -> Iterator[Task]:
        make = (self._work_out, self._note)[number % 2]
        scheme = [self.say("points.complete"), self.say("points.sound")]
        return (make(each, "core")._replace(scheme=scheme) for each in self._positions(random))

    def drills(self) -> Iterator[Drill]:
        for position in self._positions(self.random("practice")):
            (cell,) = self._cells_to_mark(position, 1)
            digits, name = digits_in(position.cell_digits[cell]), self.geometry.cell_names[cell]
            blocked = (each for each in self.blocked_digits(position) if cell in each.within)
            yield Drill(
                self.say("practice.ask", cell=name),
                self.board(position, Marks(shaded=1 << cell)),
                self.size,
                self.geometry.digits,
                {taps([cell], digits): self._marks_of(position, [cell])},
                [
                    Objection(self.say("practice.other_cell", cell=name), lacks=taps([cell])),
                    *blocked,
                    Objection(self.say("practice.other_cell", cell=name)),
                ],
                self.say("practice.tip"),
            )
