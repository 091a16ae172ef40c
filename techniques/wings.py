"""A pivot cell that forces a digit into one of two pincers, or holds it itself."""

from collections.abc import Iterator
from itertools import combinations

from explainer.model.bits import bits_of, members
from explainer.model.evidence import Wing
from explainer.model.position import Position
from explainer.model.step import Step


def xy_wings(position: Position) -> Iterator[Step]:
    return _wings(position, "xy-wing", pivot_size=2)


def xyz_wings(position: Position) -> Iterator[Step]:
    return _wings(position, "xyz-wing", pivot_size=3)


def _wings(position: Position, technique: str, pivot_size: int) -> Iterator[Step]:
    geometry = position.geometry
    digits = position.cell_digits
    two_candidates = bits_of(cell for cell in geometry.cells if digits[cell].bit_count() == 2)
    for pivot in geometry.cells:
        if digits[pivot].bit_count() != pivot_size:
            continue
        for first, second in combinations(members(geometry.peers[pivot] & two_candidates), 2):
            shared = digits[first] & digits[second]
            united = digits[first] | digits[second]
            if shared.bit_count() != 1 or digits[pivot] not in (united, united ^ shared):
                continue
            holders = 1 << first | 1 << second | (1 << pivot if digits[pivot] & shared else 0)
            digit = shared.bit_length()
            reach = geometry.candidates_at(geometry.common_peers(holders), digit)
            if reach & position.candidates:
                basis = tuple(map(geometry.cell_fact, (pivot, first, second)))
                yield Step(technique, Wing(pivot, (first, second), digit), basis, reach=reach)
