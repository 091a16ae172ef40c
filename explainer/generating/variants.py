"""Variant puzzles on demand. Each is a climb from a new layout towards a technique or a band."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from explainer.generating.clues import is_unique, neighbour, with_clues_removed
from explainer.generating.layouts import filled_layout, random_cages, recaged, with_sums
from explainer.generating.ranges import ANY_VALUE, Range
from explainer.model.bits import lowest
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import BLANK, Geometry, Grid, clue_count, geometry_of
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.rules import CLASSIC, JIGSAW_SIZES, WINDOW_STARTS, Cage, Rules
from explainer.model.symmetry import HALF_TURN, NO_SYMMETRY, symmetry_of
from explainer.solving.counting import UndecidedError, count_solutions
from explainer.solving.following import Reached, follow
from explainer.solving.ladder import ORDER, TECHNIQUES, Ladder, ladder_up_to

VARIANT_BANDS = {
    "easy": ("full-house", "rule-of-45"),
    "medium": ("naked-pair", "claiming"),
    "hard": ("cage-overlap", "x-wing"),
}
"""A puzzle's hardest technique lies between these two."""
_EVERYDAY = ("full-house", "claiming")
_MOST_WORK = 150_000
"""For one puzzle, in runs of a simple finder. The clock would not let a seed fix the result."""
_PATIENCE = 60


def sizes_for(kinds: Collection[str]) -> list[int]:
    sizes = JIGSAW_SIZES if "jigsaw" in kinds else CLASSIC
    return [size for size in sizes if "windoku" not in kinds or size in WINDOW_STARTS]


def _rules_like(kinds: Collection[str]) -> Rules:
    """With stand-ins for regions and cages: enough to tell which techniques apply."""
    regions, cages = (0,) * ("jigsaw" in kinds), (Cage(1, (0,)),) * ("killer" in kinds)
    return Rules(9, regions, "diagonal" in kinds, "windoku" in kinds, cages)


def applies(technique: str, kinds: Collection[str]) -> bool:
    return bool(TECHNIQUES[technique].applies(_rules_like(kinds)))


def variant_puzzles(
    kinds: Collection[str],
    size: int,
    random: Random,
    technique: str | None = None,
    band: str | None = None,
    clues: Range = ANY_VALUE,
    symmetry: str | None = None,
) -> Iterator[Puzzle]:
    """Unique puzzles with their solutions, none a disguise of another, until one takes too long.

    Each needs the technique and none harder; without one or a band, the basic set finishes it.
    The size is one of `sizes_for(kinds)`. A killer has no clues, so it ignores the last two.
    """
    if technique and not applies(technique, kinds):
        return
    easiest, hardest = (
        (technique, technique) if technique else VARIANT_BANDS.get(band or "", _EVERYDAY)
    )
    ladder = ladder_up_to(hardest, _rules_like(kinds))
    search = (
        _KillerSearch(ladder, ORDER[easiest], random)
        if "killer" in kinds
        else _ClueSearch(ladder, ORDER[easiest], random, clues, symmetry)
    )
    plain = Rules(size, diagonals="diagonal" in kinds, windows="windoku" in kinds)
    seen: set[str] = set()
    while search.work < _MOST_WORK:
        search.work += 10 * size**2
        with suppress(UndecidedError):
            puzzle = search.climb(*filled_layout(plain, "jigsaw" in kinds, random))
            if puzzle and (mark := fingerprint(puzzle.geometry, puzzle.givens)) not in seen:
                seen.add(mark)
                # Every other command counts, so a puzzle that counting cannot decide is no use.
                verdict, solutions = count_solutions(puzzle.geometry, puzzle.givens)
                if verdict == "unique":
                    search.work = 0
                    yield replace(puzzle, claimed_solution=solutions[0])


class _Search(ABC):
    def __init__(self, ladder: Ladder, easiest: int, random: Random) -> None:
        self.ladder, self.easiest, self.random = ladder, easiest, random
        self.work = 0

    @property
    def is_slow(self) -> bool:
        """From then on, a plainer puzzle will do."""
        return self.work > _MOST_WORK // 10

    @abstractmethod
    def climb(self, rules: Rules, solution: Grid) -> Puzzle | None:
        """None if it stops getting nearer."""

    def follow(self, geometry: Geometry, grid: Grid) -> Reached:
        reached = follow(Position.from_grid(geometry, grid), self.ladder)
        # Every finder before the one that gave a step has run in vain.
        lasts = [ORDER[name] for name in reached.used] + [len(ORDER)] * (
            not reached.position.solved
        )
        self.work += 5 + sum(
            each.work for last in lasts for each in self.ladder if ORDER[each.name] <= last
        )
        return reached

    def too_easy_by(self, reached: Reached) -> int:
        """In places on the ladder. Singles that were not told apart count as its foot."""
        return max(0, self.easiest - (ORDER[reached.hardest] if reached.hardest else 0))


class _KillerSearch(_Search):
    """Lays cages anew: where a cell is alone, else where the ladder is stuck, else anywhere."""

    def climb(self, rules: Rules, solution: Grid) -> Puzzle | None:
        random, empty, size = self.random, BLANK * len(solution), rules.size
        geometry = geometry_of(rules)
        cages = list(random_cages(geometry, solution, geometry.all_cells, random))
        # Without cage combinations, only cages of one cell give a start.
        needs_alone = TECHNIQUES["cage-combinations"] not in self.ladder
        most_alone = len(solution) if needs_alone else size // 4 if self.is_slow else 0
        best, idle, targets = (0, 0, 0), 0, list[int]()
        while idle < _PATIENCE and self.work < _MOST_WORK and (any(best) or not targets):
            other = geometry_of(with_sums(rules, solution, cages))
            reached = self.follow(other, empty)
            unsolved = [cell for cell in geometry.cells if reached.position.grid[cell] == BLANK]
            alone = [lowest(cage) for cage in cages if cage.bit_count() == 1]
            faults = len(unsolved) + size * len(alone[most_alone:])
            gap = faults, 0 if unsolved else self.too_easy_by(reached), len(alone) * needs_alone
            idle = 0 if gap < best else idle + 1
            if gap <= best or not targets:
                best, geometry = gap, other
                targets = alone if alone[most_alone:] else unsolved or list(geometry.cells)
            isolates = needs_alone and best[0] > 0
            cages = recaged(geometry, solution, random.choice(targets), random, isolates)
        return Puzzle(empty, rules=geometry.rules) if targets and not any(best[:2]) else None


class _ClueSearch(_Search):
    """Removes clues while the ladder still finishes, then trades some for others."""

    def __init__(
        self, ladder: Ladder, easiest: int, random: Random, clues: Range, symmetry: str | None
    ) -> None:
        super().__init__(ladder, easiest, random)
        self._clues, self._symmetry = clues, symmetry

    def climb(self, rules: Rules, solution: Grid) -> Puzzle | None:
        geometry, random = geometry_of(rules), self.random
        symmetry = self._symmetry or (NO_SYMMETRY if self.is_slow else HALF_TURN)
        fewest = self._clues.drawn(random, geometry.cell_count - 1)
        is_long = ORDER[self.ladder[-1].name] > ORDER["x-wing"]

        def finished(grid: Grid) -> bool:
            # Counting is quicker than a long ladder, some of which also assumes one solution.
            if is_long and not is_unique(geometry, grid):
                return False
            return self.follow(geometry, grid).position.solved

        def gap_of(grid: Grid) -> tuple[bool, int, float]:
            reached = self.follow(geometry, grid)
            outside = self._clues.gap(clue_count(grid)) + (BLANK not in grid)
            return not reached.position.solved, self.too_easy_by(reached), outside

        grid = with_clues_removed(geometry, solution, random, symmetry, finished, fewest)
        best, idle = gap_of(grid), 0
        while any(best) and idle < _PATIENCE and self.work < _MOST_WORK:
            self.work += 2 * rules.size
            gap = gap_of(other := neighbour(geometry, grid, random, symmetry))
            idle = 0 if gap < best else idle + 1
            if gap <= best:
                best, grid = gap, other
        # Chance can give the clues more symmetry than was asked for.
        fits = not any(best) and self._symmetry in (None, symmetry_of(geometry, grid))
        return Puzzle(grid, rules=rules) if fits else None
