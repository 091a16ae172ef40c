"""What a near miss is made of."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.geometry import Candidate, CandidateSet, Grid, House
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.rendering.marks import Marks
from explainer.rendering.names import about, house_name
from explainer.solving.ladder import TECHNIQUES


class FocusedPosition:
    """A position of a unique puzzle, seen from one of its candidates."""

    def __init__(
        self,
        technique: str,
        givens: Grid,
        position: Position,
        truth: CandidateSet,
        focus: Candidate,
    ) -> None:
        self.technique, self.givens, self.position = technique, givens, position
        self.truth = truth
        """The candidates that the solution makes true."""
        self.focus = focus
        self.geometry = geometry = position.geometry
        self.cell, self.digit = geometry.cell_of[focus], geometry.digit_of[focus]
        self.focus_is_true = bool(truth >> focus & 1)

    def places(self, house: House) -> CandidateSet:
        return self.position.options(self.geometry.house_fact(house, self.digit))

    def name(self, candidate: Candidate) -> str:
        return self.geometry.cell_names[self.geometry.cell_of[candidate]]

    def fields(self, house: House | None = None, **others: object) -> dict[str, object]:
        named = {} if house is None else {"house": house_name(self.geometry, house)}
        return {"cell": self.name(self.focus), "digit": self.digit, **named, **others}

    def steps(self, position: Position) -> Iterator[Step]:
        return TECHNIQUES[self.technique].find(position)


class NearMiss(NamedTuple):
    kind: str
    """Its table in classroom.toml, under `miss`."""
    focused: FocusedPosition
    fields: dict[str, object]
    shown: Marks
    revealed: Marks
    looks_right: bool = True
    """The pattern is a fake. Otherwise it is real, and the learner misuses it."""

    @property
    def question(self) -> Message:
        if self.looks_right:
            return about(self.focused.technique, "why_not")
        return Message("classroom.why_wrong")

    def part(self, name: str) -> Message:
        """The `claim`, the `answer`, or the `point` that it teaches."""
        return Message(f"classroom.miss.{self.kind}.{name}", **self.fields)
