"""One move of a solve, and a solve as a list of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from explainer.model.bits import bits_of, union
from explainer.model.evidence import Evidence, Subset, Sum
from explainer.model.geometry import Candidate, CandidateSet, Fact
from explainer.model.position import Position

GUESS = "guess"
CONTRADICTION = "contradiction"
BACKTRACK = "backtrack"


class Step(NamedTuple):
    technique: str
    evidence: Evidence
    basis: tuple[Fact, ...]
    """The facts that the conclusion rests on."""
    placement: Candidate | None = None
    reach: CandidateSet = 0
    """All that the argument rules out, whether or not it is still a candidate."""

    def eliminations(self, position: Position) -> CandidateSet:
        return self.reach & position.candidates

    def effect(self, position: Position) -> CandidateSet:
        """Its placement, or else its eliminations."""
        return self.eliminations(position) if self.placement is None else 1 << self.placement

    def made_false(self, position: Position) -> CandidateSet:
        """Its eliminations, or the rivals of its placement."""
        reach = self.reach if self.placement is None else position.geometry.rivals[self.placement]
        return reach & position.candidates

    def options(self, position: Position) -> CandidateSet:
        """The candidates of its basis."""
        return union(map(position.options, self.basis))

    def notes(self, position: Position) -> CandidateSet:
        """The few marks that record it: its options, and for a sum what its cells can still be."""
        noted = self.options(position)
        if isinstance(self.evidence, Sum) and self.placement is None:
            digits = 1 << self.evidence.digit - 1 if self.evidence.digit else -1
            noted |= position.candidates_in(self.evidence.cells, digits) & ~self.reach
        return noted

    def listed(self, position: Position) -> CandidateSet:
        """In a killer, the notes of those cells in which it notes all that is left."""
        geometry = position.geometry
        if not geometry.cages or self.placement is not None:
            return 0
        cells = bits_of(map(geometry.fact_cell, filter(geometry.is_cell_fact, self.basis)))
        match self.evidence:
            case Subset(cells=own) | Sum(cells=own, digit=0):
                cells |= own
        return position.candidates_in(cells) & ~self.reach

    def apply(self, position: Position) -> Position:
        if self.placement is not None:
            return position.place(self.placement)
        return position.eliminate(self.reach)


class Move(NamedTuple):
    """A step in its place in a trace."""

    step: Step
    before: Position
    """The position it acts on: for a backtrack, the one that its guess saved."""
    depth: int
    """How many guesses are open once it is made."""


def replay(start: Position, steps: Iterable[Step]) -> Iterator[Move]:
    position = start
    saved: list[Position] = []
    for step in steps:
        if step.technique == GUESS:
            saved.append(position)
        elif step.technique == BACKTRACK:
            position = saved.pop()
        yield Move(step, position, len(saved))
        position = step.apply(position)
