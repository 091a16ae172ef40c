"""Chooses what a lesson on a technique shows and asks, before any disguise or wording."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from random import Random

from explainer.classroom.positions.exhibits import (
    OPEN_ENDED,
    Exhibit,
    Ranking,
    exhibit,
    random_positions,
    where_needed,
)
from explainer.classroom.positions.focus import NearMiss
from explainer.classroom.positions.near_misses import BUILDERS, Builder, near_misses
from explainer.classroom.positions.puzzles import (
    BEGINNERS_CLUES,
    CLUES,
    RUN_LENGTHS,
    WorkedPuzzle,
    eased,
    run_of_full_houses,
    topped_up,
    worked_puzzle,
)
from explainer.classroom.tasks import Level
from explainer.errors import ExplainerError
from explainer.generating.bank import banked_puzzles
from explainer.generating.generator import BRISK, Generated, generate
from explainer.model.geometry import Geometry, Grid, clue_count
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.rendering.names import technique_name
from explainer.solving.ladder import BASIC, RANK, SINGLE_NAMES

_PUZZLES = 5
_MOST_POSITIONS = 5000
_FEWEST_EXHIBITS = 3
_ENOUGH_EXHIBITS = 60


def is_single(technique: str) -> bool:
    return technique in SINGLE_NAMES


class Material:
    """Each part is found when it is first asked for.

    Without a seed it is for the technique's own page: no search where the bank serves.
    """

    def __init__(self, technique: str, geometry: Geometry, seed: int | str | None) -> None:
        self.technique, self.geometry, self._seed = technique, geometry, seed

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {self.technique} {purpose}")

    @cached_property
    def _puzzles(self) -> list[Generated]:
        """Those that need the technique."""
        banked = banked_puzzles(self.geometry.size, self.technique)
        if self._seed is None and banked:
            most = 2 if self.technique in OPEN_ENDED else _PUZZLES
            return [Generated(grid, "bank") for grid in banked[:most]]
        return self._generated(self.technique)

    def _generated(self, technique: str) -> list[Generated]:
        # Singles cost next to nothing to find, and long chains a lot.
        wanted = 4 * _PUZZLES if is_single(technique) else _PUZZLES - (technique in OPEN_ENDED)
        budget = BRISK._replace(varies=self.geometry.size < 9)  # quick only on small grids
        found = generate(technique, self.geometry, self._random(technique), budget)
        return list(islice(found, wanted))

    @cached_property
    def pool(self) -> list[Exhibit]:
        """Where puzzles need the technique; without such puzzles, wherever it applies."""
        technique, geometry = self.technique, self.geometry
        # The puzzles that full houses finish are too full to be positions worth searching.
        puzzles = self._generated("hidden-single") if technique == "full-house" else self._puzzles
        most = 40 if is_single(technique) else 2
        pool = [each for p in puzzles for each in where_needed(geometry, technique, p.grid, most)]
        if len(pool) < (1 if self._seed is None else _FEWEST_EXHIBITS):
            found = (exhibit(technique, *each) for each in self._any_positions("pool"))
            expensive = technique in OPEN_ENDED and geometry.size == 9
            pool += islice(filter(None, found), _FEWEST_EXHIBITS if expensive else _ENOUGH_EXHIBITS)
        if not pool:
            name = technique_name(technique)
            raise ExplainerError(
                Message("classroom.error.no_position", technique=name, size=geometry.size)
            )
        return pool

    def _any_positions(self, purpose: str) -> Iterator[tuple[Grid, Position]]:
        return islice(random_positions(self.geometry, self._random(purpose)), _MOST_POSITIONS)

    def choose(
        self, order: Ranking, besides: Sequence[Exhibit] = (), fresh: bool = False
    ) -> Exhibit:
        """The best of the others while there are any, and from another puzzle if it is as good.

        With `fresh`, it matters most that the written digits explain every candidate.
        """
        used = {each.givens for each in besides}

        def rank(each: Exhibit) -> tuple[int, ...]:
            first, second, *rest = order(each)
            stale = fresh and not each.is_fresh
            return stale, besides.count(each), first, second, each.givens in used, *rest

        return min(self.pool, key=rank).checked()

    def mistakes(self, topic: str) -> list[list[NearMiss]]:
        """Up to two of each kind that turns up. The basic techniques get the longer search."""
        basic = RANK[self.technique] < len(BASIC)
        patience = _MOST_POSITIONS if basic else _MOST_POSITIONS // 20
        near = [(each.givens, each.position) for each in self.pool]
        random, suitable = self._random("mistakes"), BEGINNERS_CLUES[self.geometry.size]

        def search(build: Builder) -> list[NearMiss]:
            # Shuffled, so that the kinds are shown in different grids.
            shuffled = random.sample(near, len(near))
            shuffled.sort(key=lambda each: clue_count(each[1].grid) not in suitable)
            others = islice(self._any_positions(build.__name__), patience)
            return list(islice(near_misses(topic, build, chain(shuffled, others)), 2))

        return list(filter(None, map(search, BUILDERS.get(topic, ()))))

    @cached_property
    def source(self) -> Generated | None:
        """The puzzle that asks least besides the technique, if it can take enough clues."""

        def rank(each: Generated) -> tuple[bool, int, int]:
            puzzle = worked_puzzle(self.geometry, self.technique, each.grid)
            room = clue_count(puzzle.needed.position.grid) if puzzle.needed else 0
            return room < CLUES["stretch"][self.geometry.size], puzzle.burden, -room

        return min(self._puzzles, key=rank, default=None)

    @cached_property
    def puzzles(self) -> dict[Level, WorkedPuzzle]:
        """Empty if there is none. A single always has some, with a beginner's number of clues."""
        technique, geometry, random = self.technique, self.geometry, self._random("easing")
        worked = partial(worked_puzzle, geometry, technique)
        if technique == "full-house" and geometry.size == 9:
            grids = {k: run_of_full_houses(geometry, n, random) for k, n in RUN_LENGTHS.items()}
        elif is_single(technique):
            grid = (self.source or self._generated("hidden-single")[0]).grid
            grids = {
                level: topped_up(geometry, each, self._fewest_clues(level), random)
                for level, each in eased(worked(grid), random).items()
            }
        else:
            grids = eased(worked(self.source.grid), random) if self.source else {}
        return {level: worked(grid) for level, grid in grids.items()}

    def _fewest_clues(self, level: Level) -> int:
        """Support gets its clues even if the puzzle then no longer needs the technique."""
        return CLUES["support" if level == "support" else "stretch"][self.geometry.size]
