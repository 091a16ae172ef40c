"""Proves what the page tells the reader: why options are gone, and which marks to write."""

from collections.abc import Sequence
from math import inf
from typing import TypeAlias

from explainer.model.bits import members, union
from explainer.model.context import Context
from explainer.model.evidence import Sum
from explainer.model.geometry import CandidateSet, Cell, House
from explainer.model.position import Position
from explainer.model.step import BACKTRACK, GUESS, Move, Step
from explainer.solving.checker.logic import UnprovenStepError, require
from explainer.solving.checker.sums import sum_proves

_Standing: TypeAlias = dict[int, tuple[Step | None, CandidateSet]]
"""The eliminations in force, by their numbers. Number 0 holds a player's own erasures."""


def check_contexts(
    start: Position,
    marked: CandidateSet,
    moves: Sequence[Move],
    contexts: Sequence[Context],
    made: float = inf,
) -> None:
    """The moves must have passed the step checker. `marked` is what the reader began with.

    The moves after the first `made` are alternatives: none may rely on another.
    """
    geometry = start.geometry
    erased = Position.from_grid(geometry, start.grid).candidates & ~start.candidates
    standing: _Standing = {0: (None, erased)}
    saved: list[tuple[_Standing, CandidateSet]] = []
    for number, ((step, before, _), context) in enumerate(zip(moves, contexts, strict=True), 1):
        if step.technique == BACKTRACK:
            standing, marked = saved.pop()
        try:
            _check_account(before, step, context, standing)
            require(not context.pencil & ~before.candidates, "it asks for a mark that cannot be")
            needed = step.options(before) if step.eliminations(before) else 0
            asked = marked | context.pencil
            require(not needed & ~asked, "it uses a mark that was never asked for")
        except UnprovenStepError as error:
            raise error.about(step, before) from None
        if number > made:
            continue
        marked = asked
        if step.technique == GUESS:
            saved.append((standing, marked))
        elif step.reach:
            standing = standing | {number: (step, step.eliminations(before))}


def _check_account(
    position: Position,
    step: Step,
    context: Context,
    standing: _Standing,
) -> None:
    geometry = position.geometry
    of_basis, others = context.account[: len(step.basis)], context.account[len(step.basis) :]
    cited = tuple(exclusion.fact for exclusion in of_basis)
    require(cited == step.basis, "the account is not of the basis")
    for fact, blocks, removals in of_basis:
        explained = position.candidates | _blocked(position, blocks)
        explained |= union(removal.candidates for removal in removals)
        for candidates, earlier, number, _ in removals:
            its_step, removed = standing.get(number, (None, 0))
            require(earlier == its_step and not candidates & ~removed, "no such step removed that")
        lacking = members(geometry.fact_options[fact] & ~explained)
        in_filled_cells = all(position.digit(geometry.cell_of[option]) for option in lacking)
        require(in_filled_cells, "an option is gone without a reason")
    if isinstance(step.evidence, Sum):
        gone = union(geometry.fact_options[fact] for fact in step.basis) & ~position.candidates
        gone |= union(_blocked(position, blocks) for _, blocks, _ in others)
        proves = sum_proves(position, step, step.evidence, geometry.all_candidates & ~gone)
        require(proves, "the sum needs a digit that is not named")


def _blocked(position: Position, blocks: Sequence[tuple[Cell, House]]) -> CandidateSet:
    geometry, blocked = position.geometry, 0
    for cell, group in blocks:
        digit = position.digit(cell)
        require(digit and group in geometry.groups_of[cell], "a blocker blocks nothing there")
        blocked |= geometry.candidates_at(geometry.house_cells[group], digit or 1)
    return blocked
