"""Why a fact has lost its other options: the placed digits and earlier steps that removed them."""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple

from explainer.model.bits import bits_of, digits_in, members
from explainer.model.geometry import BLANK, CandidateSet, Cell, CellSet, Digit, Fact, House
from explainer.model.message import Message
from explainer.rendering.marks import Marks
from explainer.rendering.steps.telling import Scene


class Exclusions(NamedTuple):
    sentences: list[Message]
    causes: list[Message | str]
    """The same in brief, as the items of a list."""
    marks: Marks


def exclusions(scene: Scene, fact: Fact) -> Exclusions:
    geometry = scene.geometry
    if geometry.is_cell_fact(fact):
        return _from_cell(scene, geometry.fact_cell(fact))
    return _from_house(scene, geometry.fact_house(fact), geometry.fact_digit(fact))


def _from_house(scene: Scene, house: House, digit: Digit) -> Exclusions:
    geometry, grid, symbol = scene.geometry, scene.position.grid, str(digit)
    empty = bits_of(cell for cell in geometry.cells_in[house] if grid[cell] == BLANK)
    closed = left = empty & ~scene.position.places[digit]
    blocks = [
        (cell, crossing)
        for cell in geometry.cells
        if grid[cell] == symbol
        for crossing in geometry.houses_of[cell]
        if geometry.house_cells[crossing] & closed
    ]
    chosen: dict[Cell, dict[House, CellSet]] = defaultdict(dict)
    while blocks := [block for block in blocks if geometry.house_cells[block[1]] & left]:
        cell, crossing = max(blocks, key=lambda b: (geometry.house_cells[b[1]] & left).bit_count())
        chosen[cell][crossing] = geometry.house_cells[crossing] & closed
        left &= ~geometry.house_cells[crossing]

    sentences, sight_lines = [], []
    for cell, crossings in sorted(chosen.items()):
        houses = scene.houses(list(crossings))
        sentences.append(
            Message("steps.excluded.blocks", digit=digit, cell=scene.cell(cell), houses=houses)
        )
        sight_lines += [
            (cell, max(members(cells), key=lambda other: abs(other - cell)))
            for crossing, cells in crossings.items()
            if crossing in geometry.lines
        ]
    causes: list[Message | str] = [scene.cell(cell) for cell in sorted(chosen)]
    for number, crossed in _by_step(scene, geometry.candidates_at(left, digit)):
        sentences.append(_crossed_out(scene, number, crossed))
        causes.append(_step_name(number))
    marks = Marks(
        shaded=geometry.house_cells[house],
        circled=bits_of(chosen),
        sight_lines=sight_lines,
        blocked=closed,
    )
    return Exclusions(sentences, causes, marks)


def _from_cell(scene: Scene, cell: Cell) -> Exclusions:
    geometry, position = scene.geometry, scene.position
    left = set(digits_in(geometry.all_digits & ~position.cell_digits[cell]))
    holders = {
        house: {position.digit(other): other for other in geometry.cells_in[house]}
        for house in geometry.houses_of[cell]
    }
    sentences: list[Message] = []
    causes: list[Message | str] = []
    circled = shaded = 0
    for house in sorted(holders, key=lambda house: -len(holders[house])):
        if digits := sorted(left & holders[house].keys()):
            left.difference_update(digits)
            circled |= bits_of(holders[house][digit] for digit in digits)
            shaded |= geometry.house_cells[house]
            sentences.append(Message("steps.excluded.has", house=scene.house(house), digits=digits))
            causes.append(Message("steps.cause.house_has", house=scene.house(house), digits=digits))
    for number, crossed in _by_step(scene, bits_of(geometry.candidate(cell, d) for d in left)):
        sentences.append(_crossed_out(scene, number, crossed))
        key = "steps.cause.step_removed" if number else "steps.cause.marks_lack"
        causes.append(Message(key, number=number, digits=_digits(scene, crossed)))
    joined = reduce(lambda a, b: Message("steps.cause.joined", first=a, last=b), causes)
    return Exclusions(sentences, [joined], Marks(shaded=shaded, circled=circled))


def _by_step(scene: Scene, candidates: CandidateSet) -> list[tuple[int, CandidateSet]]:
    """Step 0 stands for the marks that the position came with."""
    removed: dict[int, CandidateSet] = defaultdict(int)
    for candidate in members(candidates):
        removed[scene.history.get(candidate, 0)] |= 1 << candidate
    return sorted(removed.items())


def _digits(scene: Scene, candidates: CandidateSet) -> list[Digit]:
    return sorted({scene.geometry.digit_of[candidate] for candidate in members(candidates)})


def _crossed_out(scene: Scene, number: int, candidates: CandidateSet) -> Message:
    key = "steps.excluded.by_step" if number else "steps.excluded.by_marks"
    return Message(
        key, number=number, digits=_digits(scene, candidates), cells=scene.places(candidates)
    )


def _step_name(number: int) -> Message:
    return Message("steps.cause.step", number=number) if number else Message("steps.cause.marks")
