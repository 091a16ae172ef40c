"""Positions of new killers. Their printed digits and sums explain everything, without marks."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from explainer.classroom.positions.exhibits import Exhibit
from explainer.errors import ExplainerError
from explainer.generating.layouts import filled_layout, random_cages, with_sums
from explainer.model.bits import union
from explainer.model.evidence import Sum
from explainer.model.geometry import BLANK, CandidateSet, Geometry, Grid, geometry_for, geometry_of
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.rules import CLASSIC
from explainer.model.step import Step
from explainer.model.sums import combinations_of, remainder
from explainer.rendering.names import technique_name
from explainer.solving.counting import count_solutions
from explainer.solving.edits import edited
from explainer.solving.ladder import TECHNIQUES
from explainer.techniques.cages import cage_fitting, last_in_cage

_SHARES_PRINTED = (0.45, 0.15, 0.35, 0.25)
_MOST_STEPS = 12
_PATIENCE = 8
"""Positions to try, for each point by which a form may then be missed."""
_MOST_POSITIONS = 2000
_UNFIT = 40
_LISTED_ANSWERS = range(2, 5)


class Form(NamedTuple):
    """How much a sum asks of a pupil."""

    cells: int
    gaps: int
    ways: int = 1
    """To make what is left of the total, before any is ruled out."""
    houses: int = 0
    outside: bool = False


FORMS: dict[str, tuple[Form, Form, Form]] = {
    "last-in-cage": (Form(2, 1), Form(3, 1), Form(4, 1)),
    "cage-combinations": (Form(2, 2), Form(2, 2, 2), Form(3, 3, 3)),
    "rule-of-45": (Form(1, 1, 1, 1), Form(1, 1, 1, 1, True), Form(1, 1, 1, 2)),
    "cage-fitting": (Form(2, 2), Form(2, 2, 2), Form(3, 3, 2)),
    "cage-overlap": (Form(2, 2), Form(3, 3), Form(3, 3, 2)),
    "innies-outies": (Form(2, 2, 1, 1), Form(2, 2, 1, 1, True), Form(2, 2, 2, 2)),
}
"""The killer's techniques in order, each with its forms from the plainest."""


def random_killer(size: int, random: Random) -> tuple[Geometry, Grid]:
    """Cages and a solution. It may take some printed digits to make that the only one."""
    plain = geometry_for(size)
    rules, solution = filled_layout(CLASSIC[size], False, random)
    cages = random_cages(plain, solution, plain.all_cells, random)
    return geometry_of(with_sums(rules, solution, cages)), solution


def killer_positions(size: int, random: Random) -> Iterator[tuple[Position, Grid]]:
    """With their solutions. A cage of one cell would show its answer, so it is filled."""
    for _ in range(_MOST_POSITIONS // len(_SHARES_PRINTED)):
        geometry, solution = random_killer(size, random)
        alone = [cage.cells[0] for cage in geometry.rules.cages if len(cage.cells) == 1]
        for share in _SHARES_PRINTED:
            cells = [*alone, *random.sample(geometry.cells, round(share * len(solution)))]
            grid = edited(BLANK * len(solution), {cell: solution[cell] for cell in cells})
            yield Position.from_grid(geometry, grid), solution


def is_a_puzzle(position: Position) -> bool:
    return count_solutions(position.geometry, position.grid)[0] == "unique"


def sum_of(step: Step) -> Sum:
    assert isinstance(step.evidence, Sum)
    return step.evidence


def killer_exhibits(
    technique: str, size: int, tier: int, random: Random, listed: bool = False
) -> Iterator[Exhibit]:
    """Each is from a puzzle of its own, so none shows another's answer.

    With `listed`, it has a few steps, which are all that the technique has there.
    """
    while True:
        best: tuple[int, Exhibit] | None = None
        for tried, (position, _) in enumerate(killer_positions(size, random)):
            steps = list(islice(TECHNIQUES[technique].find(position), _MOST_STEPS))
            if steps and (not listed or len(steps) in _LISTED_ANSWERS):
                gaps = [_distance(position, step, FORMS[technique][tier]) for step in steps]
                gap, steps = min(gaps), [steps.pop(gaps.index(min(gaps))), *steps]
                if gap < (best[0] if best else _UNFIT) and is_a_puzzle(position):
                    own = steps if listed else steps[:1]
                    best = gap, Exhibit(position.grid, position, tuple(own))
            # The longer it has looked, the less it insists on the form.
            if best and best[0] <= tried // _PATIENCE:
                break
        if best is None:
            name = technique_name(technique)
            raise ExplainerError(Message("classroom.error.no_position", technique=name, size=size))
        yield best[1].checked()


def _distance(position: Position, step: Step, wanted: Form) -> int:
    geometry, (cells, total, _, houses, _) = position.geometry, sum_of(step)
    left = remainder(position.grid, cells, total)
    ways = len(combinations_of(geometry.size, len(left.cells), left.total))
    outside = bool(houses) and not cells & geometry.cells_covered(houses)
    form = Form(cells.bit_count(), len(left.cells), ways, len(houses), outside)
    # Leftovers take long to search, and their question does not depend on their ways.
    shape = zip(form._replace(ways=wanted.ways), wanted, strict=True)
    gap = 3 * sum(abs(own - other) for own, other in shape)
    gap += (1 if houses else 3) * abs(ways - wanted.ways)
    return gap + _UNFIT * _is_unfit(position, step)


def _is_unfit(position: Position, step: Step) -> bool:
    """Whether another technique gives the step's answer, or a better one."""
    geometry, cells = position.geometry, sum_of(step).cells
    forced = position.singles()
    if step.technique != "last-in-cage":
        forced |= union(1 << (each.placement or 0) for each in last_in_cage(position))
    if geometry.cells_of(forced) & cells:
        return True
    if digit := sum_of(step).digit:  # with one place in the cage, it would simply be written
        return (position.places[digit] & cells).bit_count() == 1
    if step.technique == "cage-combinations":  # a keen pupil would then find more than the key
        after = step.apply(position)
        return any(sum_of(each).cells == cells for each in cage_fitting(after))
    if step.technique != "cage-fitting":
        return False
    kept = set(geometry.digits_of(kept_by(position, step)))
    return kept.isdisjoint(geometry.digits_of(step.eliminations(position)))


def kept_by(position: Position, step: Step) -> CandidateSet:
    """What the gaps of a sum can be, after its step."""
    if step.placement is not None:
        return 1 << step.placement
    return position.candidates_in(sum_of(step).cells) & ~step.reach
