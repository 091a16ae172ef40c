"""Direct steps: a pattern that at once yields a hidden single. Only the single is kept."""

from collections.abc import Iterator

from explainer.model.evidence import Intersection, Subset
from explainer.model.geometry import CandidateSet, Fact
from explainer.model.position import Position
from explainer.techniques.intersections import claiming, pointing
from explainer.techniques.subsets import hidden_subsets


def direct_pointing(position: Position) -> Iterator[CandidateSet]:
    """The single is in another box on the line."""
    geometry = position.geometry
    for step in pointing(position):
        assert isinstance(step.evidence, Intersection)
        facts = (geometry.house_fact(box, step.evidence.digit) for box in geometry.boxes)
        yield from _singles_left(position, facts, step.reach)


def direct_claiming(position: Position) -> Iterator[CandidateSet]:
    """The single is in a parallel line through the box."""
    geometry = position.geometry
    for step in claiming(position):
        assert isinstance(step.evidence, Intersection)
        lines = geometry.rows if step.evidence.source in geometry.rows else geometry.columns
        facts = (geometry.house_fact(line, step.evidence.digit) for line in lines)
        yield from _singles_left(position, facts, step.reach)


def direct_hidden_sets(position: Position, size: int) -> Iterator[CandidateSet]:
    """The single is in the same house."""
    geometry = position.geometry
    for step in hidden_subsets(position, size):
        assert isinstance(step.evidence, Subset)
        facts = (geometry.house_fact(step.evidence.houses[0], digit) for digit in geometry.digits)
        yield from _singles_left(position, facts, step.reach)


def _singles_left(
    position: Position, facts: Iterator[Fact], removed: CandidateSet
) -> Iterator[CandidateSet]:
    remaining = position.candidates & ~removed
    for fact in facts:
        left = remaining & position.geometry.fact_options[fact]
        if left.bit_count() == 1:
            yield left
