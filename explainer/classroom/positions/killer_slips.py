"""Near misses with sums. A builder yields each that it finds in a position with its solution."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from explainer.classroom.positions.focus import FocusedPosition, NearMiss
from explainer.classroom.positions.killers import is_a_puzzle, killer_positions, sum_of
from explainer.model.bits import digit_set_of, digits_in, members
from explainer.model.evidence import Sum
from explainer.model.geometry import Cell, DigitSet, Grid
from explainer.model.position import Position
from explainer.model.sums import Remainder, arranged, combinations_of, house_total, remainder
from explainer.rendering.marks import Marks
from explainer.rendering.names import cell_names, house_names
from explainer.rendering.steps.combinations import added, taken_off
from explainer.techniques.areas import leftover_sums
from explainer.techniques.cages import cage_fitting, cage_sums


class _SumMistake(NamedTuple):
    kind: str
    about: Sum
    cell: Cell
    fields: dict[str, object]
    overlooked: int = 0
    """The cells whose true digits the pupil has ruled out."""
    circled: int = 0


def _left(position: Position, each: Sum) -> Remainder:
    return remainder(position.grid, each.cells, each.total)


def _missed_cell(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    for each in cage_sums(position.geometry):
        gaps, total, written = _left(position, each)
        for missed in written if len(gaps) == 1 and len(written) > 1 else ():
            if total + missed in digits_in(position.cell_digits[gaps[0]]):
                (cell,) = members(each.cells & position.holders(missed))
                fields: dict[str, object] = {
                    "slip": taken_off(each.total, [d for d in written if d != missed]),
                    "wrong": total + missed,
                    "missed": missed,
                    "other": position.geometry.cell_names[cell],
                    "working": taken_off(each.total, written),
                }
                yield _SumMistake("missed_cell", each, gaps[0], fields, circled=1 << cell)


def _false_ways(position: Position, solution: Grid) -> Iterator[tuple[Sum, DigitSet, DigitSet]]:
    """Empty cages of two, each with a way that fits and with the true one."""
    for each in cage_sums(position.geometry):
        gaps, total, written = _left(position, each)
        true = digit_set_of(int(solution[cell]) for cell in gaps)
        ways = combinations_of(position.geometry.size, 2, total)
        for way in ways if len(gaps) == 2 and not written else ():
            if way != true and arranged(tuple(position.cell_digits[c] & way for c in gaps)):
                yield each, way, true


def _both(way: DigitSet, true: DigitSet) -> dict[str, object]:
    return {"slip": added(digits_in(way)), "working": added(digits_in(true))}


def _missed_way(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    for each, way, true in _false_ways(position, solution):
        fields = {**_both(way, true), "digits": digits_in(way)}
        yield _SumMistake("missed_way", each, members(each.cells)[0], fields, each.cells)


def _not_needed(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    for each, way, true in _false_ways(position, solution):
        for cell in members(position.geometry.common_peers(each.cells) & ~each.cells):
            if not position.digit(cell) and int(solution[cell]) in digits_in(way):
                yield _SumMistake("not_needed", each, cell, _both(way, true), each.cells)


def _whole_cage(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    geometry = position.geometry
    for step in cage_fitting(position):
        each = sum_of(step)
        gaps, total, written = _left(position, each)
        for cell, other in (gaps, gaps[::-1]) if len(gaps) == 2 and not written else ():
            digit = int(solution[cell])
            if step.eliminations(position) >> geometry.candidate(other, digit) & 1:
                fields = {"other": geometry.cell_names[other], "partner": total - digit}
                yield _SumMistake("whole_cage", each, cell, fields, 1 << cell)


def _pairs_left_over(
    position: Position, most_houses: int
) -> Iterator[tuple[Sum, tuple[Cell, ...]]]:
    for each in leftover_sums(position.geometry):
        if each.cells.bit_count() == 2 and len(each.houses) <= most_houses:
            gaps, _, written = _left(position, each)
            yield from () if written else [(each, gaps)]


def _second_leftover(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    geometry = position.geometry
    for each, (cell, other) in _pairs_left_over(position, 1):
        inside = each.cells & geometry.house_cells[each.houses[0]]
        if inside and each.total in digits_in(position.cell_digits[cell]):
            whole = house_total(geometry.size)
            fields = {"whole": whole, "caged": whole - each.total}
            yield _SumMistake(
                "second_leftover", each, cell, {**fields, "other": geometry.cell_names[other]}
            )


def _may_repeat(position: Position, solution: Grid) -> Iterator[_SumMistake]:
    for each, (cell, other) in _pairs_left_over(position, 2):
        if solution[cell] == solution[other]:
            yield _SumMistake("may_repeat", each, cell, {}, each.cells)


_BUILDERS: dict[str, Callable[[Position, Grid], Iterator[_SumMistake]]] = {
    "last-in-cage": _missed_cell,
    "cage-combinations": _missed_way,
    "rule-of-45": _second_leftover,
    "cage-fitting": _whole_cage,
    "cage-overlap": _not_needed,
    "innies-outies": _may_repeat,
}


def killer_misses(technique: str, size: int, random: Random) -> Iterator[NearMiss]:
    """Each from a puzzle of its own. They end only if none turns up."""
    while True:
        found = (
            _near_miss(technique, position, solution, slip)
            for position, solution in killer_positions(size, random)
            if (slip := next(_BUILDERS[technique](position, solution), None))
            and is_a_puzzle(position)
        )
        if (miss := next(found, None)) is None:
            return
        yield miss


def _near_miss(technique: str, position: Position, solution: Grid, slip: _SumMistake) -> NearMiss:
    geometry, each = position.geometry, slip.about

    focus = geometry.candidate(slip.cell, int(solution[slip.cell]))
    at = FocusedPosition(
        technique, position.grid, position, geometry.candidates_of(solution), focus
    )
    groups = each.houses or each.cages
    shown = Marks(shaded=geometry.cells_covered(groups))
    revealed = shown._replace(
        discs=at.truth & geometry.candidates_for(slip.overlooked),
        circled=slip.circled,
        outlined=[each.cells] if each.houses else (),
    )
    fields = at.fields(
        None, cells=cell_names(geometry, each.cells), total=each.total, **slip.fields
    )
    fields["house"] = house_names(geometry, groups)
    return NearMiss(slip.kind, at, fields, shown, revealed, looks_right=False)
