"""Direct steps: a pattern that at once yields a hidden single. Only the single is kept.

The scale's direct claiming never gets a turn: where it applies, so does direct pointing.
"""

from collections.abc import Iterator
from functools import lru_cache

from explainer.model.evidence import Intersection
from explainer.model.geometry import CandidateSet
from explainer.model.position import Position
from explainer.techniques.intersections import pointing
from explainer.techniques.locking import locked_sets


def direct_pointing(position: Position) -> Iterator[CandidateSet]:
    """The single is in another box on the line."""
    geometry = position.geometry
    for step in pointing(position):
        assert isinstance(step.evidence, Intersection)
        for box in geometry.boxes:
            options = position.options(geometry.house_fact(box, step.evidence.digit))
            if (left := options & ~step.reach).bit_count() == 1:
                yield left


def direct_hidden_sets(position: Position, size: int) -> Iterator[CandidateSet]:
    """The single is in the same house."""
    geometry, slots = position.geometry, position.fact_slots
    for first in range(0, geometry.first_cell_fact, geometry.size):
        for index, slot in _singles_beside_sets(tuple(slots[first : first + geometry.size]), size):
            yield 1 << geometry.fact_members[first + index][slot]


@lru_cache(maxsize=256)  # most houses are the same from one round to the next
def _singles_beside_sets(places: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    if len(places) - places.count(0) <= size:
        return []
    return [
        (index, left.bit_length() - 1)
        for _, taken in locked_sets(places, size)
        for index, slots in enumerate(places)
        if (left := slots & ~taken).bit_count() == 1
    ]
