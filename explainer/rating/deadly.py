"""Unique rectangles and loops as the scale values them: by length, type and smallest set."""

from collections.abc import Iterator
from itertools import combinations

from explainer.model.bits import bits_of, digits_in, union
from explainer.model.evidence import DeadlyPattern
from explainer.model.geometry import CandidateSet, CellSet, DigitSet, House
from explainer.model.position import Position
from explainer.rating.finding import Finding
from explainer.techniques.uniqueness import DeadlyLoop, deadly_loops, naked_sets_with

_TENTHS_BY_LENGTH = {4: 45, 6: 46, 8: 47}
_LONG_LOOP = 50


def unique_loops(position: Position) -> list[Finding]:
    """Of the easiest, only the lowest type: one loop's move can destroy another loop."""
    found = []
    for loop, pair in deadly_loops(position, longest=2 * position.geometry.size):
        length = loop.bit_count()
        tenths = _TENTHS_BY_LENGTH.get(length, _LONG_LOOP)
        name = "unique-rectangle" if length == 4 else "unique-loop"
        for added, kind, removed in _arguments(
            position, DeadlyLoop(position, name, loop, pair), pair
        ):
            if removed:
                found.append(((tenths + added, kind), Finding(tenths + added, name, removed)))
    first = min((order for order, _ in found), default=None)
    return [finding for order, finding in found if order == first]


def naked_set_removes(
    position: Position, cells: CellSet, extra: DigitSet, size: int
) -> Iterator[CandidateSet]:
    """For naked sets made of some of `cells` and of a cell, seen by all, that holds `extra`."""
    for partners, digits in naked_sets_with(position, cells, extra, size):
        yield position.candidates_in(cells & ~partners, digits)


def _arguments(
    position: Position, loop: DeadlyLoop, pair: DigitSet
) -> Iterator[tuple[int, int, CandidateSet]]:
    """The tenths added, the type, and what is removed."""
    for step in loop.steps(with_sets=False):
        assert isinstance(step.evidence, DeadlyPattern)
        yield 0, step.evidence.type, step.eliminations(position)
    if loop.roof.bit_count() == 2 and loop.extra.bit_count() > 1:
        for house in position.geometry.shared_houses(loop.roof):
            for added, removed in _sets(position, house, loop.roof, pair, loop.extra):
                yield added, 3, removed


def _sets(
    position: Position, house: House, roof: CellSet, pair: DigitSet, extra: DigitSet
) -> Iterator[tuple[int, CandidateSet]]:
    """Type 3, with the roof as one cell. A large naked set is seen as the hidden set beside it."""
    geometry, cell_digits = position.geometry, position.cell_digits
    rest = bits_of(cell for cell in geometry.cells_in[house] if cell_digits[cell]) & ~roof
    empty = rest.bit_count() + 2
    for size in range(2, empty // 2 + 1):
        found = [(size - 1, each) for each in naked_set_removes(position, rest, extra, size)]
        if 2 * size < empty:
            found += [
                (size - 2, each) for each in _hidden_set_removes(position, rest, pair, extra, size)
            ]
        if useful := [each for each in found if each[1]]:
            yield from useful
            return


def _hidden_set_removes(
    position: Position, rest: CellSet, pair: DigitSet, extra: DigitSet, size: int
) -> Iterator[CandidateSet]:
    """The roof holds at most one of the pair, so the set's other digits fill its other cells."""
    geometry, places = position.geometry, position.places
    others = [d for d in digits_in(geometry.all_digits ^ pair ^ extra) if places[d] & rest]
    for chosen in combinations(others, size - 2):
        digits = pair | bits_of(chosen) >> 1
        cells = union(places[digit] for digit in digits_in(digits)) & rest
        if cells.bit_count() == size - 1:
            yield position.candidates_in(cells, geometry.all_digits ^ digits)
