"""Why each fact of a step lacks its other options: written digits first, then earlier steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from explainer.model.bits import members
from explainer.model.evidence import Sum
from explainer.model.geometry import BLANK, CandidateSet, Cell, Fact, House
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.model.sums import fit, remainder


class Removal(NamedTuple):
    """Candidates that were ruled out before now."""

    candidates: CandidateSet
    step: Step | None = None
    """None for what a player's own marks leave out."""
    number: int = 0
    """Of the step in its walkthrough, from 1. A step that a player has noted has none."""
    listed: CandidateSet = 0
    """What `Step.listed` gave for the step."""


class Exclusion(NamedTuple):
    fact: Fact
    blocks: Sequence[tuple[Cell, House]]
    """Filled cells, each with a group through which it rules out options."""
    removals: Sequence[Removal]
    """Cut down to the options of this fact that no filled cell rules out."""


Account: TypeAlias = Sequence[Exclusion]
"""One for each fact of a basis. A sum adds one for each of its other empty cells."""


def account_for(position: Position, step: Step, history: Sequence[Removal]) -> Account:
    geometry, account = position.geometry, []
    for fact in step.basis:
        if geometry.is_cage_fact(fact):
            account.append(Exclusion(fact, [], []))
            continue
        blocks, left = (_in_cell if geometry.is_cell_fact(fact) else _in_house)(position, fact)
        account.append(Exclusion(fact, blocks, cut_down(history, left)))
    if isinstance(step.evidence, Sum) and step.placement is None:
        account += (
            each for each in _around(position, step.evidence) if each.fact not in step.basis
        )
    return account


def cut_down(removals: Sequence[Removal], wanted: CandidateSet) -> list[Removal]:
    return [r._replace(candidates=part) for r in removals if (part := r.candidates & wanted)]


def _around(position: Position, evidence: Sum) -> Iterator[Exclusion]:
    """For each empty cell, the written digits that it sees and that the total could use."""
    geometry = position.geometry
    cells, total, _ = remainder(position.grid, evidence.cells, evidence.total)
    usable = fit(geometry, cells, (geometry.all_digits,) * len(cells), total).digits
    for fact, digits in zip(map(geometry.cell_fact, cells), usable, strict=True):
        blocks, _ = _in_cell(position, fact)
        yield Exclusion(fact, [b for b in blocks if digits >> position.digit(b[0]) - 1 & 1], [])


def _in_house(position: Position, fact: Fact) -> tuple[list[tuple[Cell, House]], CandidateSet]:
    """Each time, the block that closes the most cells still open; and the options left over."""
    geometry, cells = position.geometry, position.geometry.house_cells
    digit = geometry.fact_digit(fact)
    left = position.gaps(geometry.fact_house(fact)) & ~position.places[digit]
    holders = members(position.holders(digit)) if left else []
    blocks = [(cell, house) for cell in holders for house in geometry.groups_of[cell]]
    chosen = []
    while blocks := [block for block in blocks if cells[block[1]] & left]:
        chosen.append(max(blocks, key=lambda block: (cells[block[1]] & left).bit_count()))
        left &= ~cells[chosen[-1][1]]
    return sorted(chosen), geometry.candidates_at(left, digit)


def _in_cell(position: Position, fact: Fact) -> tuple[list[tuple[Cell, House]], CandidateSet]:
    """The fullest house goes first, so that the others have little to add."""
    geometry, cell = position.geometry, position.geometry.fact_cell(fact)
    left = geometry.fact_options[fact] & ~position.candidates
    chosen = []
    for house in sorted(geometry.groups_of[cell], key=lambda h: position.gaps(h).bit_count()):
        for other in geometry.cells_in[house]:
            if position.grid[other] != BLANK:
                option = 1 << geometry.candidate(cell, position.digit(other))
                if left & option:
                    left ^= option
                    chosen.append((other, house))
    return chosen, left
