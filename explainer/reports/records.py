"""Steps, mistakes and audit rows as programs get them: typed for Python, and from that as JSON.

Cells are plain strings here, since some serialisers refuse a subclass.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from explainer.model.bits import bits_of, members
from explainer.model.evidence import Sum
from explainer.model.geometry import Cell, CellSet, Geometry, clue_count
from explainer.model.puzzle import Puzzle, Verdict
from explainer.rating.difficulty import Difficulty, Unrated
from explainer.rendering.names import cell_names
from explainer.rendering.steps import step_text, tell
from explainer.rendering.steps.telling import Scene
from explainer.wording import Language

NO_FAULTS: dict[str, Any] = {
    "conflicts": [],
    "suspects": [],
    "mistakes": [],
    "givens_uncertain": None,
    "entries": None,
    "doubtful": [],
    "rules": None,
}
"""The JSON fields that every Sudoku job has, as they are when nothing is known to be wrong."""


class CellDigit(NamedTuple):
    cell: str
    digit: int


class NamedFact(NamedTuple):
    """A cell, or a digit in a house; the other fields are None."""

    cell: str | None = None
    digit: int | None = None
    house: str | None = None


class NamedCage(NamedTuple):
    """A cage's sum, as a fact. Cages count from 1, in the order of the puzzle's rules."""

    cage: int


class NamedMistake(NamedTuple):
    cell: str
    digit: int | None
    """None when a hint below level 3 withholds it."""
    kind: str


@dataclass(frozen=True)
class Step:
    technique: str | None
    """None in a hint of level 1."""
    text: str
    depth: int
    placements: tuple[CellDigit, ...]
    eliminations: tuple[CellDigit, ...]
    basis: tuple[NamedFact | NamedCage, ...]
    cue: str | None = None
    blockers: tuple[str, ...] = ()
    relies_on: tuple[int, ...] = ()
    pencil: tuple[CellDigit, ...] = ()


@dataclass(frozen=True, kw_only=True)
class AuditRow:
    """The fields are in the order of the CSV's columns, so new ones go last."""

    index: int
    source: str | None
    line: int | None
    id: str | None
    label: str | None
    puzzle: str | None = None
    verdict: Verdict | Literal["unreadable"] = "unreadable"
    error: str | None = None
    clues: int | None = None
    rating: float | None = None
    band: str | None = None
    hardest: str | None = None
    effort: float | None = None
    symmetry: str | None = None
    duplicate_of: int | None = None
    solution_correct: bool | None = None
    spare_clues: tuple[str, ...] | None = None
    diagnosis: str | None = None
    conflicts: tuple[str, ...] = ()
    suspects: tuple[str, ...] = ()
    suggested_label: str | None = None
    needs: str | None = None
    sheet: str | None
    page: int | None
    entries: str | None = None
    doubtful: tuple[str, ...] = ()
    rules: dict[str, Any] | None = field(default=None, hash=False)
    columns: dict[str, str] = field(hash=False)


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    """What any job's JSON says of the puzzle itself, beyond its givens."""
    return {
        "entries": puzzle.entries or None,
        "doubtful": tuple(map(str, puzzle.doubtful)),
        "rules": rules_record(puzzle.geometry),
    }


def measures(puzzle: Puzzle, difficulty: Difficulty | Unrated) -> dict[str, object]:
    """What an editor is told of a puzzle's difficulty."""
    return {
        "clues": clue_count(puzzle.givens),
        "rating": difficulty.rating,
        "band": difficulty.band,
        "hardest": difficulty.hardest,
        "effort": difficulty.effort,
    }


def rules_record(geometry: Geometry) -> dict[str, Any] | None:
    rules = geometry.rules
    if rules.is_classic:
        return None
    return {
        "regions": "".join(ascii_uppercase[region] for region in rules.regions) or None,
        "diagonals": rules.diagonals,
        "windows": rules.windows,
        "cages": [
            {"sum": total, "cells": list(plain_names(geometry, cells))}
            for total, cells in rules.cages
        ],
    }


def public_step(words: Language, scene: Scene, depth: int = 0) -> Step:
    geometry, step, context, cue = scene.geometry, scene.step, scene.context, tell(scene).cue
    summed = step.evidence.cells if isinstance(step.evidence, Sum) else 0
    added_up = bits_of(cell for cell in members(summed) if scene.position.digit(cell))
    return Step(
        step.technique,
        step_text(words, scene),
        depth,
        cell_digits(geometry, 0 if step.placement is None else 1 << step.placement),
        cell_digits(geometry, scene.eliminations),
        tuple(_named_fact(geometry, fact) for fact in step.basis),
        words(cue) if cue else None,
        plain_names(geometry, bits_of(context.blockers) | added_up),
        tuple(context.relies_on),
        cell_digits(geometry, context.pencil),
    )


def step_record(step: Step) -> dict[str, Any]:
    return {
        name: [_json_value(each) for each in value] if isinstance(value, tuple) else value
        for name, value in vars(step).items()
    }


def plain_names(geometry: Geometry, cells: CellSet | Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(str, cell_names(geometry, cells)))


def cell_digits(geometry: Geometry, candidates: int) -> tuple[CellDigit, ...]:
    names, cell_of, digit_of = geometry.cell_names, geometry.cell_of, geometry.digit_of
    return tuple(
        CellDigit(str(names[cell_of[each]]), digit_of[each]) for each in members(candidates)
    )


def _named_fact(geometry: Geometry, fact: int) -> NamedFact | NamedCage:
    if geometry.is_cage_fact(fact):
        return NamedCage(geometry.house_number(geometry.fact_cage(fact)))
    if geometry.is_cell_fact(fact):
        return NamedFact(str(geometry.cell_names[geometry.fact_cell(fact)]))
    return NamedFact(
        None, geometry.fact_digit(fact), geometry.house_name(geometry.fact_house(fact))
    )


def _json_value(item: object) -> object:
    if isinstance(item, CellDigit | NamedFact | NamedCage):
        return {name: value for name, value in item._asdict().items() if value is not None}
    return item
