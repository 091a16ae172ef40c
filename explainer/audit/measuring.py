"""All that can be learnt from one grid alone. This is the part that workers do."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from explainer.audit.duplicates import fingerprint
from explainer.model.geometry import Cell, Grid
from explainer.model.message import Message
from explainer.model.puzzle import Verdict
from explainer.model.symmetry import symmetry_of
from explainer.rating import Difficulty, rate_grid
from explainer.reports.verdict_words import in_brief
from explainer.solving.ambiguity import spare_clues
from explainer.solving.clashes import clashing_cells
from explainer.solving.diagnosis import Diagnosis


class Fault(NamedTuple):
    sentences: list[Message]
    conflicts: list[Cell]
    suspects: list[Cell]
    """Likeliest first."""


class Measure(NamedTuple):
    verdict: Verdict
    fingerprint: Grid
    symmetry: str
    solutions: tuple[Grid, ...]
    """At most two."""
    difficulty: Difficulty | None = None
    spare_clues: tuple[Cell, ...] | None = None
    """None unless they were looked for."""
    fault: Fault | None = None


class Batch(NamedTuple):
    measures: list[Measure]
    seconds: float


def measure_batch(grids: Sequence[Grid], minimal: bool) -> Batch:
    start = time.perf_counter()
    measures = {grid: measure(grid, minimal) for grid in set(grids)}
    return Batch([measures[grid] for grid in grids], time.perf_counter() - start)


def measure(grid: Grid, minimal: bool = False) -> Measure:
    diagnosis = Diagnosis(grid)
    common = (diagnosis.verdict, fingerprint(grid), symmetry_of(grid), diagnosis.solutions)
    if diagnosis.verdict == "unique":
        return Measure(*common, rate_grid(grid), tuple(spare_clues(grid)) if minimal else None)
    fault = Fault(in_brief(diagnosis), clashing_cells(diagnosis.clashes), diagnosis.suspects)
    return Measure(*common, fault=fault)
