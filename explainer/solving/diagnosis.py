"""What is wrong with a puzzle's givens, and what would put it right.

`explainer.reports.verdict_words.in_brief` says a diagnosis in one line.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from explainer.model.clashes import Clash, find_clashes
from explainer.model.geometry import BLANK, Cell, Fact, Geometry, Grid, geometry_of
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.rules import WINDOW_STARTS
from explainer.solving.ambiguity import Ambiguity, find_ambiguity
from explainer.solving.counting import Count, count_solutions
from explainer.solving.edits import differing_cells, disagreeing_clues, filled_cells
from explainer.solving.mistakes import Mistake, find_mistakes
from explainer.solving.repairs import Repair
from explainer.solving.typos import find_repairs, repairs_of_ambiguous, repairs_towards

_MOST_SHOWN = 6


class Diagnosis:
    """The verdict is found at once, unless its `count` is passed; the rest on first use.

    `claimed` is the solution that came with the puzzle, as it was read.
    """

    def __init__(
        self,
        geometry: Geometry,
        givens: Grid,
        count: Count | None = None,
        claimed: str | None = None,
    ) -> None:
        self.givens = givens
        self.geometry = geometry
        self.verdict, self.solutions = count or count_solutions(geometry, givens)
        self.is_searched = not (
            geometry.rules.regions or geometry.cages or self.verdict == "undecided"
        )
        """Whether repairs are sought. In a jigsaw or killer the slip is as likely in an outline or
        a sum as in a clue, and each trial is far slower."""
        self.claimed = claimed or ""
        belongs = _belongs(geometry, givens, self.claimed)
        self.disagreeing = disagreeing_clues(givens, self.claimed) if belongs else []
        self.intended = self.claimed if belongs and _is_valid(geometry, self.claimed) else None
        if self.intended and not self.disagreeing:
            others = (each for each in self.solutions if each != self.intended)
            self.solutions = (self.intended, *others)[:2]

    def worked_out(self) -> "Diagnosis":
        """Does the slow searches now, so that a worker process can do them."""
        _ = self.suspects, self.ambiguity, self.unique_as
        return self

    @cached_property
    def clashes(self) -> list[Clash]:
        return find_clashes(self.geometry, self.givens) if self.verdict == "conflict" else []

    @cached_property
    def dead_end(self) -> Fact | None:
        """A cell that no digit fits, or a digit with no place, before anything is written."""
        if self.verdict != "unsolvable":
            return None
        broken = Position.from_grid(self.geometry, self.givens).broken_facts()
        first = broken & self.geometry.cell_flags or broken
        return self.geometry.fields.first(first) if first else None

    @cached_property
    def _all_repairs(self) -> list[Repair]:
        geometry, givens = self.geometry, self.givens
        if not self.is_searched:
            return []
        single_clues = self.ambiguity.single_clues if self.ambiguity else []
        if self.intended:
            return repairs_towards(geometry, givens, self.intended, single_clues)
        if self.ambiguity:
            return repairs_of_ambiguous(geometry, givens, single_clues)
        return [] if self.solutions else find_repairs(geometry, givens)

    @cached_property
    def repairs(self) -> list[Repair]:
        """Likeliest first: those that leave one solution or, failing any, those that leave more."""
        return [repair for repair in self._all_repairs if repair.unique] or self._all_repairs

    @cached_property
    def suspects(self) -> list[Cell]:
        """The cells that the repairs blame, likeliest first, less those of unlikely swaps."""
        of_one_clue = [repair for repair in self.repairs if len(repair.cells) == 1]
        blaming = [self.repairs[0], *of_one_clue] if of_one_clue else self.repairs
        return list(dict.fromkeys(cell for repair in blaming for cell in repair.cells))

    @cached_property
    def shortlist(self) -> list[Repair]:
        """The few repairs to show, in order. Each place gets one before any gets a second."""
        bests = {repair.cells: repair for repair in reversed(self.repairs)}.values()
        chosen = sorted(self.repairs, key=lambda repair: repair not in bests)[:_MOST_SHOWN]
        return [repair for repair in self.repairs if repair in chosen]

    @cached_property
    def marked(self) -> list[Cell]:
        """The suspects to mark on a board: every clue, but only the shortlist's empty cells."""
        shown = {cell for repair in self.shortlist for cell in repair.cells}
        return [cell for cell in self.suspects if self.givens[cell] != BLANK or cell in shown]

    @cached_property
    def long_shots(self) -> list[Cell]:
        """Other clues whose removal gives solutions, though no slip there leaves just one."""
        rest = (repair for repair in self._all_repairs if repair not in self.repairs)
        return sorted(repair.cells[0] for repair in rest if len(repair.cells) == 1)

    @cached_property
    def differing(self) -> list[Cell]:
        """Where the two solutions differ."""
        return differing_cells(*self.solutions) if self.verdict == "multiple" else []

    @cached_property
    def ambiguity(self) -> Ambiguity | None:
        if self.verdict != "multiple" or not self.is_searched:
            return None
        return find_ambiguity(self.geometry, self.givens, self.intended)

    @cached_property
    def unique_as(self) -> list[str]:
        """The variants under whose rules a plain grid with several solutions has just one."""
        rules = self.geometry.rules
        if self.verdict != "multiple" or not rules.is_classic:
            return []
        stricter = [rules._replace(diagonals=True)]
        stricter += [rules._replace(windows=True)] if rules.size in WINDOW_STARTS else []
        counts = ((each, count_solutions(geometry_of(each), self.givens)) for each in stricter)
        return [each.kinds[0] for each, count in counts if count.verdict == "unique"]


def solution_correct(puzzle: Puzzle) -> bool | None:
    """Whether the file's solution is a full grid that keeps the rules and the clues."""
    if not (claimed := puzzle.claimed_solution):
        return None
    geometry, givens = puzzle.geometry, puzzle.givens
    keeps_clues = _is_full(geometry, claimed) and not disagreeing_clues(givens, claimed)
    return keeps_clues and _is_valid(geometry, claimed)


def _is_full(geometry: Geometry, grid: str) -> bool:
    return len(grid) == geometry.cell_count and set(grid) <= geometry.first_of_symbol.keys()


def _is_valid(geometry: Geometry, grid: Grid) -> bool:
    return bool(count_solutions(geometry, grid).solutions)


def _belongs(geometry: Geometry, givens: Grid, claimed: str) -> bool:
    """Whether it is a full grid that keeps most clues. Another puzzle's keeps few."""
    most = max(len(filled_cells(givens)), 1) / 2
    return _is_full(geometry, claimed) and len(disagreeing_clues(givens, claimed)) < most


class Examination(NamedTuple):
    """What every job finds out first: the verdict on the givens, and the player's mistakes."""

    puzzle: Puzzle
    diagnosis: Diagnosis
    mistakes: Sequence[Mistake]

    @property
    def sound(self) -> bool:
        return self.diagnosis.verdict == "unique" and not self.mistakes

    def solution_with_entries(self) -> Grid | None:
        """One that keeps the player's digits, if any does. A unique puzzle is not solved again."""
        found = self.diagnosis.solutions
        if self.diagnosis.verdict != "unique":
            found = count_solutions(self.puzzle.geometry, self.puzzle.filled).solutions or found
        return found[0] if found else None


def examine(puzzle: Puzzle, marks_are_notes: bool = False) -> Examination:
    """A note does not claim to list all of a cell's digits, so it is never a mistake."""
    count = count_solutions(puzzle.geometry, puzzle.givens)
    diagnosis = Diagnosis(puzzle.geometry, puzzle.givens, count, puzzle.claimed_solution)
    judged = replace(puzzle, marks=()) if marks_are_notes else puzzle
    return Examination(puzzle, diagnosis, find_mistakes(judged, count))
