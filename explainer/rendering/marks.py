"""What a board figure points out. Each mark has its own shape, so none depends on colour."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.model.geometry import Candidate, CandidateSet, Cell, CellSet


class Written(NamedTuple):
    """A new digit, in italics: in a frame, or with its step number in the corner."""

    candidate: Candidate
    number: int | None = None


class Arrow(NamedTuple):
    """Strong is solid: if the start is false, the end is true. Weak is dotted: the converse."""

    start: CandidateSet
    end: CandidateSet
    strong: bool


class Marks(NamedTuple):
    candidates: CandidateSet = 0
    """The pencil marks to show. Those with a mark of their own are shown anyway."""
    shaded: CellSet = 0
    outlined: Sequence[CellSet] = ()
    """Dashed: around each set that is a rectangle, else around each of its cells."""
    written: Sequence[Written] = ()
    circled: CellSet = 0
    """Placed digits that the argument uses."""
    sight_lines: Sequence[tuple[Cell, Cell]] = ()
    blocked: CellSet = 0
    """Empty cells with a small cross."""
    faulty: CellSet = 0
    """Cells with filled corners: a clash, a mistake or a dead end."""
    discs: CandidateSet = 0
    rings: CandidateSet = 0
    squares: CandidateSet = 0
    struck: CandidateSet = 0
    arrows: Sequence[Arrow] = ()

    @property
    def pencilled(self) -> CandidateSet:
        return self.candidates | self.discs | self.rings | self.squares | self.struck


NO_MARKS = Marks()
