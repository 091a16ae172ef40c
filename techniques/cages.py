"""What a killer's sums give: within a cage, around it, and by the rule of 45."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from explainer.model.bits import bits_of, digits_in, union
from explainer.model.evidence import Sum
from explainer.model.geometry import CandidateSet, CellSet, DigitSet, Geometry
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.model.sums import Remainder, combinations_of, fit, others_than, remainder
from explainer.techniques.areas import leftover_sums

_MOST_LEFTOVER_CELLS = 4
_MOST_SPARE_DIGITS = 2

_Reach = Callable[[Position, Remainder, tuple[DigitSet, ...]], CandidateSet]
"""What a sum rules out, given the digits that are open to each of its empty cells."""


@lru_cache(maxsize=8)
def cage_sums(geometry: Geometry) -> list[Sum]:
    return [Sum(geometry.house_cells[c], geometry.cage_total(c), (c,)) for c in geometry.cages]


def last_in_cage(position: Position) -> Iterator[Step]:
    return _last_cells(position, "last-in-cage", cage_sums(position.geometry))


def rule_of_45(position: Position) -> Iterator[Step]:
    return _last_cells(position, "rule-of-45", leftover_sums(position.geometry))


def _last_cells(position: Position, technique: str, sums: Iterable[Sum]) -> Iterator[Step]:
    geometry = position.geometry
    for each in _with_gaps(position, sums, range(1, 2)):
        (cell,), digit, _ = remainder(position.grid, each.cells, each.total)
        if digit in geometry.digits and position.places[digit] >> cell & 1:
            basis = tuple(map(geometry.cage_fact, each.cages))
            yield Step(technique, each, basis, geometry.candidate(cell, digit))


def cage_combinations(position: Position) -> Iterator[Step]:
    """A cage that would still need many notes is left until the easier ways run out."""
    steps = _within(position, "cage-combinations", cage_sums(position.geometry), _by_digits)
    return (step for step in steps if _leaves_few(position, step))


def _leaves_few(position: Position, step: Step) -> bool:
    geometry, notes = position.geometry, step.notes(position) & ~step.reach
    return (
        len(geometry.digits_of(notes)) <= geometry.cells_of(notes).bit_count() + _MOST_SPARE_DIGITS
    )


def cage_fitting(position: Position) -> Iterator[Step]:
    return _within(position, "cage-fitting", cage_sums(position.geometry), _cell_by_cell)


def innies_and_outies(position: Position) -> Iterator[Step]:
    few = _with_gaps(position, leftover_sums(position.geometry), range(_MOST_LEFTOVER_CELLS + 1))
    return _within(position, "innies-outies", few, _cell_by_cell)


def _within(
    position: Position, technique: str, sums: Iterable[Sum], rule: _Reach
) -> Iterator[Step]:
    """Those that leave the fewest candidates go first."""
    found = []
    for each in _with_gaps(position, sums, range(2, position.geometry.size + 1)):
        left = remainder(position.grid, each.cells, each.total)
        digits = tuple(position.cell_digits[cell] for cell in left.cells)
        if removed := rule(position, left, digits) & position.candidates:
            kept = sum(own.bit_count() for own in digits) - removed.bit_count()
            found.append((kept / len(digits), each, left))
    for _, each, left in sorted(found, key=lambda entry: entry[0]):
        yield _step(position, technique, each, left, rule)


def cage_overlaps(position: Position) -> Iterator[Step]:
    geometry = position.geometry
    for each in _with_gaps(position, cage_sums(geometry), range(2, geometry.size + 1)):
        left = remainder(position.grid, each.cells, each.total)
        digits = tuple(position.cell_digits[cell] for cell in left.cells)
        for digit in digits_in(fit(geometry, left.cells, digits, left.total).needed):
            if _around(digit)(position, left, digits) & position.candidates:
                evidence = each._replace(digit=digit)
                yield _step(position, "cage-overlap", evidence, left, _around(digit))


def _with_gaps(position: Position, sums: Iterable[Sum], counts: range) -> Iterator[Sum]:
    empty: CellSet = union(position.places)
    return (each for each in sums if (each.cells & empty).bit_count() in counts)


def _by_digits(position: Position, left: Remainder, digits: tuple[DigitSet, ...]) -> CandidateSet:
    """Only the plainest failures count: a digit that no cell can take, or a cell with none."""
    geometry, anywhere = position.geometry, union(digits)
    ways = combinations_of(geometry.size, len(digits), left.total)
    used = union(way for way in ways if way & anywhere == way and all(way & own for own in digits))
    return geometry.candidates_for(bits_of(left.cells), geometry.all_digits ^ used)


def _cell_by_cell(
    position: Position, left: Remainder, digits: tuple[DigitSet, ...]
) -> CandidateSet:
    kept = fit(position.geometry, left.cells, digits, left.total).digits
    return 0 if kept == digits else others_than(position.geometry, left.cells, kept)


def _around(digit: int) -> _Reach:
    def reach(position: Position, left: Remainder, digits: tuple[DigitSet, ...]) -> CandidateSet:
        geometry, flag = position.geometry, 1 << digit - 1
        if not fit(geometry, left.cells, digits, left.total).needed & flag:
            return 0
        places = bits_of(cell for cell, own in zip(left.cells, digits, strict=True) if own & flag)
        return geometry.candidates_at(geometry.common_peers(places) & ~bits_of(left.cells), digit)

    return reach


def _step(position: Position, technique: str, each: Sum, left: Remainder, rule: _Reach) -> Step:
    """A cell is in the basis only if what earlier steps removed from it matters."""
    geometry, facts = position.geometry, []
    digits = [position.cell_digits[cell] for cell in left.cells]
    removed = rule(position, left, tuple(digits)) & position.candidates
    for index, cell in enumerate(left.cells):
        own, digits[index] = digits[index], position.complete.cell_digits[cell]
        if own != digits[index] and removed & ~rule(position, left, tuple(digits)):
            digits[index] = own
            facts.append(geometry.cell_fact(cell))
    basis = (*map(geometry.cage_fact, each.cages), *facts)
    return Step(technique, each, basis, reach=rule(position, left, tuple(digits)))
