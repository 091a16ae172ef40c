"""Aligned exclusion: a few cells cannot take digits that would empty a cell they all see."""

from collections.abc import Iterator, Sequence

from explainer.model.bits import bits_of, members, union
from explainer.model.geometry import CandidateSet, Cell, CellSet, DigitSet
from explainer.model.position import Position


def aligned_exclusions(position: Position, size: int) -> Iterator[CandidateSet]:
    geometry, cell_digits = position.geometry, position.cell_digits
    for cells, seen in _groups(position, size):
        digits = union(cell_digits[cell] for cell in cells)
        barred = {cell_digits[cell] for cell in members(seen) if not cell_digits[cell] & ~digits}
        if len(barred) < 2 or geometry.shared_houses(bits_of(cells) | seen):
            continue  # within one house, subsets have found all there is
        if _free_cells(position, cells, union(barred)) > 1:
            continue
        if removed := _in_no_filling(position, cells, barred):
            yield removed


def _free_cells(position: Position, cells: Sequence[Cell], contested: DigitSet) -> int:
    """Cells with a digit that nothing else wants. With two, a smaller group does as much."""
    wanted = 0
    for cell in cells:
        contested |= wanted & position.cell_digits[cell]
        wanted |= position.cell_digits[cell]
    return sum(1 for cell in cells if position.cell_digits[cell] & ~contested)


def _groups(position: Position, size: int) -> list[tuple[tuple[Cell, ...], CellSet]]:
    """Groups of cells that all see two or more cells which they could empty, with those cells."""
    peers, cell_digits = position.geometry.peers, position.cell_digits
    empty = [cell for cell, digits in enumerate(cell_digits) if digits]
    small = bits_of(cell for cell in empty if cell_digits[cell].bit_count() <= size)
    later = {cell: empty[index + 1 :] for index, cell in enumerate(empty)}
    groups: list[tuple[tuple[Cell, ...], CellSet]] = [((c,), small & peers[c]) for c in empty]
    for _ in range(size - 1):
        groups = [
            ((*cells, cell), common)
            for cells, seen in groups
            for cell in later[cells[-1]]
            if (common := seen & peers[cell]) & common - 1
        ]
    return groups


def _in_no_filling(
    position: Position, cells: Sequence[Cell], barred: set[DigitSet]
) -> CandidateSet:
    geometry = position.geometry
    options = [position.options(geometry.cell_fact(cell)) for cell in cells]
    fillings = [(0, 0)]
    for own in options:
        choices = [
            (1 << c, 1 << geometry.digit_of[c] - 1, geometry.rivals[c]) for c in members(own)
        ]
        fillings = [
            (chosen | candidate, digits | digit)
            for chosen, digits in fillings
            for candidate, digit, rivals in choices
            if not chosen & rivals
        ]
    possible = 0
    for chosen, digits in fillings:
        if chosen & ~possible and all(each & ~digits for each in barred):
            possible |= chosen
    return union(options) ^ possible
