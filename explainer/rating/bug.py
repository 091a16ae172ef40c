"""The bivalue universal grave: but for a few candidates, every fact has exactly two options."""

from collections.abc import Iterator

from explainer.model.bits import bits_of, members
from explainer.model.geometry import CandidateSet
from explainer.model.position import Position
from explainer.rating.deadly import naked_set_removes
from explainer.rating.finding import Finding

_NAME = "bug-plus-one"
_TYPE_1 = 56
_OTHER_TYPES = 57
_LARGEST_SET = 6


def bug_patterns(position: Position) -> Iterator[Finding]:
    """One of the spare candidates must be true."""
    if spare := _spare_candidates(position):
        for tenths, removed in _arguments(position, spare):
            if removed:
                yield Finding(tenths, _NAME, removed)


def _spare_candidates(position: Position) -> CandidateSet:
    """The candidates without which every fact has two options, if some house shows each."""
    geometry, slots = position.geometry, position.fact_slots
    crowded = bits_of(c for c, digits in enumerate(position.cell_digits) if digits.bit_count() > 2)
    in_crowded = position.candidates_in(crowded)
    spare = 0
    for fact in range(geometry.first_cell_fact):
        if slots[fact].bit_count() > 2:
            suspects = geometry.fact_options[fact] & in_crowded
            if not suspects:
                return 0
            if suspects.bit_count() == 1:
                spare |= suspects
    is_bug = geometry.fields.with_two(position.eliminate(spare).packed) == position.unmet
    return spare if is_bug else 0


def _arguments(position: Position, spare: CandidateSet) -> Iterator[tuple[int, CandidateSet]]:
    geometry = position.geometry
    cells = geometry.cells_of(spare)
    digits = bits_of(geometry.digit_of[candidate] - 1 for candidate in members(spare))
    kept = position.candidates_in(cells) & ~spare
    if cells.bit_count() == 1:
        yield _TYPE_1, kept
        return
    if digits.bit_count() == 1:
        yield _OTHER_TYPES, geometry.common_rivals(spare) & position.candidates
    for house in geometry.shared_houses(cells):
        if cells.bit_count() == 2:
            for digit in geometry.digits:
                locked = geometry.candidates_at(cells, digit)
                if locked & kept == locked and not digits >> digit - 1 & 1:
                    yield _OTHER_TYPES, kept ^ locked
        if digits.bit_count() > 1:
            rest = geometry.house_cells[house] & ~cells
            for size in range(2, _LARGEST_SET + 1):
                for removed in naked_set_removes(position, rest, digits, size):
                    yield _OTHER_TYPES + size - 1, removed
