"""All that can be learnt from one grid alone. This is the part that workers do."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from explainer.auditing.technique_rules import GradingRule, RuleSet, finishing_rules
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import Cell, Geometry, Grid, clue_count
from explainer.model.puzzle import Puzzle, Verdict
from explainer.model.symmetry import symmetry_of
from explainer.rating.difficulty import Difficulty, Unrated, count_and_rate
from explainer.solving.ambiguity import spare_clues
from explainer.solving.counting import UndecidedError
from explainer.solving.diagnosis import Diagnosis
from explainer.solving.following import technique_needed


class Extras(NamedTuple):
    """What is measured only on request, since it takes time."""

    minimal: bool = False
    needs: bool = False
    stated_rules: tuple[GradingRule, ...] | None = None
    """Tried on each labelled puzzle, with the other known rules. None tries no rule at all."""


NO_EXTRAS = Extras()


class Measure(NamedTuple):
    verdict: Verdict
    fingerprint: Grid
    symmetry: str | None
    """None for a variant without clues."""
    solutions: tuple[Grid, ...]
    """At most two."""
    difficulty: Difficulty | Unrated | None = None
    spare_clues: tuple[Cell, ...] | None = None
    """None unless they were looked for, or if the search reached its limit."""
    diagnosis: Diagnosis | None = None
    """For any verdict but "unique"."""
    needs: str | None = None
    finishing: RuleSet = 0
    """The known rules that finish it, if they were tried."""

    @property
    def rated(self) -> Difficulty | None:
        """Of a sound classic puzzle."""
        return self.difficulty if isinstance(self.difficulty, Difficulty) else None


class Batch(NamedTuple):
    measures: list[Measure]
    seconds: float


def measure_batch(puzzles: Sequence[Puzzle], extras: Extras) -> Batch:
    start = time.perf_counter()
    measures = {puzzle: measure(puzzle, extras) for puzzle in set(puzzles)}
    return Batch([measures[puzzle] for puzzle in puzzles], time.perf_counter() - start)


def measure(puzzle: Puzzle, extras: Extras = NO_EXTRAS) -> Measure:
    geometry, grid = puzzle.geometry, puzzle.givens
    count, difficulty = count_and_rate(geometry, grid)
    common = (
        count.verdict,
        fingerprint(geometry, grid),
        symmetry_of(geometry, grid) if geometry.rules.is_classic or clue_count(grid) else None,
        count.solutions,
    )
    if difficulty is None:
        diagnosis = Diagnosis(geometry, grid, count, puzzle.claimed_solution)
        return Measure(*common, diagnosis=diagnosis.worked_out())
    spares = _spares(geometry, grid) if extras.minimal else None
    if isinstance(difficulty, Unrated):
        needs = difficulty.hardest if extras.needs else None
        return Measure(*common, difficulty, spares, needs=needs)
    stated = extras.stated_rules
    return Measure(
        *common,
        difficulty,
        spares,
        needs=technique_needed(geometry, grid) if extras.needs else None,
        finishing=finishing_rules(puzzle, stated) if puzzle.label and stated is not None else 0,
    )


def _spares(geometry: Geometry, grid: Grid) -> tuple[Cell, ...] | None:
    try:
        return tuple(spare_clues(geometry, grid))
    except UndecidedError:
        return None
