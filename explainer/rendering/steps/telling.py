"""What each family's module is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.model.account import Removal
from explainer.model.bits import bits_of, digit_set_of
from explainer.model.context import Context
from explainer.model.geometry import Candidate, CandidateSet, Cell, CellSet, Digit, Fact, House
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.rendering.board_highlights import uses_beads
from explainer.rendering.marks import Marks, Written
from explainer.rendering.names import (
    cell_names,
    house_name,
    house_names,
    kind_name,
    parallel_lines_name,
)


class Scene:
    """A step in its position. Without a context, the reader has every candidate on paper."""

    def __init__(self, position: Position, step: Step, context: Context | None = None) -> None:
        self.position = position
        self.geometry = position.geometry
        self.step = step
        self.context = context or Context.alone(position, step)
        self.by_notes = self.context.style == "notes"
        self.eliminations = step.eliminations(position)
        self.telling: Telling | None = None
        """Kept by `tell`, so that a step is worded once."""

    def cell(self, cell: int) -> str:
        return self.geometry.cell_names[cell]

    def cells(self, cells: CellSet) -> list[str]:
        return cell_names(self.geometry, cells)

    def places(self, candidates: CandidateSet) -> list[str]:
        return self.cells(self.geometry.cells_of(candidates))

    def digits(self, candidates: CandidateSet) -> list[Digit]:
        return self.geometry.digits_of(candidates)

    def house(self, house: House) -> Message:
        return house_name(self.geometry, house)

    def houses(self, houses: Sequence[House]) -> list[Message]:
        return house_names(self.geometry, houses)

    def own_house(self, house: House) -> Message:
        """Of a cell just named. "Its region" is found faster than "the region at r4c3"."""
        kind = kind_name(self.geometry, house)
        is_plain = kind in ("region", "cage", "window")
        return Message(f"variants.its.{kind}") if is_plain else self.house(house)

    def house_set(self, houses: Sequence[House]) -> list[Message]:
        """Such as "rows 1, 2 and 3". Any lines must come first."""
        geometry = self.geometry
        if len(houses) > 1 and {kind_name(geometry, house) for house in houses} == {"region"}:
            firsts = self.cells(bits_of(geometry.cells_in[house][0] for house in houses))
            return [Message("grammar.houses.region", cells=firsts)]
        lines = [house for house in houses if house in geometry.lines]
        if len(lines) < 2:
            return self.houses(houses)
        return [parallel_lines_name(geometry, lines), *self.houses(houses[len(lines) :])]

    def at(self, cells: CellSet, *digits: Digit) -> CandidateSet:
        """The candidates for those digits, or for all, that the cells have."""
        return self.position.candidates_in(cells, digit_set_of(digits) or -1)

    def fact_cells(self, fact: Fact) -> CellSet:
        return self.geometry.cells_of(self.geometry.fact_options[fact])

    def listing(self, cell: Cell) -> Removal | None:
        """The latest step that noted all that the cell could be, in a killer."""
        options = self.geometry.fact_options[self.geometry.cell_fact(cell)]
        listings = (each for each in reversed(self.context.history) if each.listed & options)
        return next(listings, None)

    def is_noted(self, cell: Cell) -> bool:
        """Whether the reader's notes for the cell are whole, and just its candidates."""
        return bool(self.listing(cell)) and not self.at(1 << cell) & ~self.context.notes

    def highlights(self, name: str, **fields: object) -> Message:
        """A legend that says how cells are set apart, which depends on the rules."""
        file = "variants" if uses_beads(self.geometry.rules) else "steps"
        return Message(f"{file}.legend.{name}", **fields)

    def marks(self, only: Digit = 0) -> Marks:
        """What every elimination shows: the marks of one digit or of all, and the strikes."""
        context = self.context
        marks = Marks(notes=self.step.notes(self.position), struck=self.eliminations)
        if context.style != "full":
            marks = marks._replace(notes=marks.notes | context.notes)
        if not only:
            return marks._replace(
                candidates=self.position.candidates if context.style == "full" else 0
            )
        # A reader who is marking the digit's places just now needs to see where it stands.
        return marks._replace(
            candidates=self.at(self.geometry.all_cells, only),
            circled=self.position.holders(only)
            if context.pencil and context.style == "digit"
            else 0,
            one_digit=only,
        )

    def with_new_digit(self, marks: Marks, placement: Candidate) -> Marks:
        """It takes the whole cell, so the cell's old marks are left to the words."""
        geometry = self.geometry
        elsewhere = ~geometry.fact_options[geometry.cell_fact(geometry.cell_of[placement])]
        return marks._replace(
            candidates=marks.candidates & elsewhere,
            notes=marks.notes & elsewhere,
            rings=marks.rings & elsewhere,
            struck=marks.struck & elsewhere,
            written=[Written(placement)],
        )


class Reason(NamedTuple):
    """Sentences that make one paragraph, then numbered lines."""

    sentences: Sequence[Message]
    lines: Sequence[Message] = ()


class Telling(NamedTuple):
    title: Message
    reasons: Sequence[Reason]
    marks: Marks
    cue: Message | None
    """How a person would have spotted it. It names no cell, since a first hint says it too."""
    legend: Sequence[Message] = ()
    """What the marks stand for here. It is shown only beside a drawn figure."""
    brief: Message | None = None
    """The reason in one line, for a step that shares a figure."""
