"""Puzzles on demand: new ones while the search finds them quickly, then from the bank."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random, SystemRandom
from typing import Literal, NamedTuple

from explainer.generating.bank import bank, banked_puzzles
from explainer.generating.clues import keeps_half_turn
from explainer.generating.goals import UNIQUE, Goal, goal_named
from explainer.generating.ranges import Ranges, Within
from explainer.generating.search import attempts
from explainer.generating.variations import disguised, variations
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import Geometry, Grid
from explainer.model.symmetry import HALF_TURN, NO_SYMMETRY, symmetry_of

_MOST_SOURCES = 8


class Generated(NamedTuple):
    grid: Grid
    origin: Literal["search", "bank", "variation"]
    """From the bank means a disguise of one of its puzzles; a variation has other clues."""


class WorkBudget(NamedTuple):
    """In units of `Goal.work`, of which a core does about 10,000 a second."""

    to_begin: int
    for_each_find: int
    varies: bool = True
    """Whether to make variations of the bank's puzzles."""
    bank_first: bool = False
    """Disguises are quick, but every seed gives the same ones. So they come last, unless told."""


PATIENT = WorkBudget(20_000, 7_000)
BRISK = WorkBudget(8_000, 2_500, varies=False, bank_first=True)
_LAST_RESORT = WorkBudget(60_000, 30_000)
_NO_RANGES = Ranges()


def new_seed() -> int:
    """Short enough to copy from a printed key."""
    return SystemRandom().randrange(100_000, 1_000_000)


def generate(
    name: str,
    geometry: Geometry,
    random: Random,
    budget: WorkBudget = PATIENT,
    ranges: Ranges = _NO_RANGES,
    symmetry: str | None = None,
) -> Iterator[Generated]:
    """Puzzles that meet the goal of that name, none a disguise of another, until work runs out.

    Without a `symmetry`, clues keep the half turn wherever that does not make the search slow.
    """
    goal = goal_named(name, geometry)
    if goal.possible:
        limited = goal if ranges == _NO_RANGES else Within(goal, ranges)
        yield from _Run(limited, random, symmetry).puzzles(budget)


class _Run:
    def __init__(self, goal: Goal, random: Random, symmetry: str | None) -> None:
        self._goal, self._random, self._symmetry = goal, random, symmetry
        self._seen: set[Grid] = set()

    def puzzles(self, budget: WorkBudget) -> Iterator[Generated]:
        goal, random, size = self._goal, self._random, self._goal.geometry.size
        stock = _stock(size, goal.name)
        # Symmetric 6×6 puzzles that need more than singles are too rare to find quickly.
        symmetries = [HALF_TURN] if stock and size == 9 else [HALF_TURN, NO_SYMMETRY]
        for symmetry in [self._symmetry] if self._symmetry else symmetries:
            for grid in self._until(budget, attempts(goal, random, symmetry)):
                yield Generated(grid, "search")
        # Symmetric puzzles go first.
        shuffled = sorted(random.sample(stock, len(stock)), key=keeps_half_turn, reverse=True)
        sources = list(islice(filter(goal.is_promising, shuffled), _MOST_SOURCES))
        if budget.bank_first:
            yield from self._disguises(sources)
        distances = (False,) if budget.bank_first else (True, False)
        for far in distances if budget.varies and sources else ():
            walks = [variations(goal, g, random, self._symmetry_for(g), far) for g in sources]
            for grid in self._until(_LAST_RESORT, chain.from_iterable(zip(*walks, strict=True))):
                yield Generated(grid, "variation")
        if budget.varies and size == 9 and (self._symmetry or isinstance(goal, Within)):
            climbs = attempts(goal, random, self._symmetry or HALF_TURN)
            yield from (Generated(grid, "search") for grid in self._until(_LAST_RESORT, climbs))
        if not budget.bank_first:
            yield from self._disguises(sources)

    def _symmetry_for(self, source: Grid) -> str:
        return self._symmetry or (HALF_TURN if keeps_half_turn(source) else NO_SYMMETRY)

    def _disguises(self, sources: Sequence[Grid]) -> Iterator[Generated]:
        for source in sources:
            grid = disguised(self._goal, source, self._random, self._symmetry_for(source))
            if grid and self._is_wanted(grid):
                yield Generated(grid, "bank")

    def _until(self, budget: WorkBudget, tries: Iterable[Grid | None]) -> Iterator[Grid]:
        goal = self._goal
        limit = goal.work + budget.to_begin
        for grid in tries:
            if grid and self._is_wanted(grid):
                yield grid
                limit = min(limit + budget.for_each_find, goal.work + 2 * budget.to_begin)
            if goal.work > limit:
                return

    def _is_wanted(self, grid: Grid) -> bool:
        """Whether it is new, and has just the symmetry asked for. Chance can give it more."""
        geometry, known = self._goal.geometry, len(self._seen)
        if self._symmetry in (None, symmetry_of(geometry, grid)):
            self._seen.add(fingerprint(geometry, grid))
        return len(self._seen) > known


def _stock(size: int, name: str) -> Sequence[Grid]:
    if name != UNIQUE:
        return banked_puzzles(size, name)
    return [grid for (own, _), grids in bank().items() if own == size for grid in grids]
