"""Random regions and cages, each with a solution that fits them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from explainer.generating.clues import scattered
from explainer.model.bits import bits_of, lowest, members, union
from explainer.model.geometry import Cell, CellSet, Geometry, Grid, geometry_of
from explainer.model.rules import CLASSIC, Rules
from explainer.solving.counting import UndecidedError, solutions

_TRIES_FOR_A_LAYOUT = 300
"""A layout that does not fill at once is dropped: many have no solution at all."""
_CAGE_SIZES = (2, 2, 2, 2, 3, 3, 3, 4, 4, 5)


def filled_layout(rules: Rules, jigsaw: bool, random: Random) -> tuple[Rules, Grid]:
    """The rules, with new regions for a jigsaw, and a full grid that keeps them."""
    while True:
        chosen = rules.with_regions(_random_regions(rules.size, random)) if jigsaw else rules
        position = scattered(geometry_of(chosen), rules.size, random)
        with suppress(UndecidedError, StopIteration):
            if jigsaw == bool(chosen.regions):
                return chosen, next(solutions(position, _TRIES_FOR_A_LAYOUT))


def _random_regions(size: int, random: Random) -> list[int]:
    """Starts from the boxes, or the rows, and trades cells between neighbours."""
    geometry = geometry_of(Rules(size).with_regions([cell // size for cell in range(size * size)]))
    start = geometry_of(CLASSIC[size]) if size in CLASSIC else geometry
    regions = [start.box_of(cell) for cell in geometry.cells]
    tries = geometry.cell_count * (1 if size in CLASSIC else size)
    while (tries := tries - 1) >= 0 or _has_a_line(geometry, regions):
        cell = random.choice(geometry.cells)
        own, other = regions[cell], regions[random.choice(geometry.neighbours(cell))]
        edge = [
            each
            for each in geometry.cells
            if regions[each] == other and own in (regions[n] for n in geometry.neighbours(each))
        ]
        if own != other:
            traded = regions.copy()
            traded[cell], traded[random.choice(edge)] = other, own
            changed = (bits_of(c for c in geometry.cells if traded[c] == r) for r in (own, other))
            if all(len(list(_pieces(geometry, cells))) == 1 for cells in changed):
                regions = traded
    return regions


def _has_a_line(geometry: Geometry, regions: list[int]) -> bool:
    """A region that is a whole row or column adds no rule."""
    return any(len({regions[cell] for cell in geometry.cells_in[n]}) == 1 for n in geometry.lines)


def _pieces(geometry: Geometry, cells: CellSet) -> Iterator[CellSet]:
    while cells:
        piece = [lowest(cells)]
        for cell in piece:
            piece += (n for n in geometry.neighbours(cell) if cells >> n & 1 and n not in piece)
        cells ^= bits_of(piece)
        yield bits_of(piece)


def with_sums(rules: Rules, solution: Grid, cages: Iterable[CellSet]) -> Rules:
    listed = sorted(map(members, cages))
    return rules.with_cages((sum(int(solution[cell]) for cell in each), each) for each in listed)


def recaged(
    geometry: Geometry, solution: Grid, cell: Cell, random: Random, alone: bool = False
) -> list[CellSet]:
    """The cages, with those around the cell laid anew. With `alone`, it gets one of its own."""
    cages = [geometry.house_cells[cage] for cage in geometry.cages]
    beside = geometry.neighbours(cell)
    near = bits_of([cell, *random.sample(beside, 0 if alone else random.randint(1, 2))])
    kept, freed = [c for c in cages if not c & near], union(c for c in cages if c & near)
    if alone:
        return [*kept, near, *_pieces(geometry, freed ^ near)]
    return [*kept, *random_cages(geometry, solution, freed, random)]


def random_cages(
    geometry: Geometry, solution: Grid, cells: CellSet, random: Random
) -> Iterator[CellSet]:
    """They cover the cells, and none holds a digit twice."""
    free = set(members(cells))

    def room(cell: Cell) -> tuple[int, float]:
        return len(free.intersection(geometry.neighbours(cell))), random.random()

    while free:  # hemmed-in cells go first, so that few are left alone
        cage = [min(sorted(free), key=room)]
        free.remove(cage[0])
        for _ in range(min(random.choice(_CAGE_SIZES), geometry.size - 1) - 1):
            digits = {solution[cell] for cell in cage}
            beside = (n for cell in cage for n in geometry.neighbours(cell) if n in free)
            if fitting := [cell for cell in beside if solution[cell] not in digits]:
                cage.append(min(fitting, key=room))
                free.remove(cage[-1])
        yield bits_of(cage)
