"""What a search looks for, and how near a puzzle comes to it."""

from functools import lru_cache
from random import Random

from explainer.generating.clues import is_unique, stall_of
from explainer.model.bits import members, union
from explainer.model.geometry import BLANK, Geometry, Grid, clue_count
from explainer.model.position import Position
from explainer.rating.difficulty import BAND_LIMITS, BANDS, rate_below, rate_grid
from explainer.solving.counting import after_singles, place_singles
from explainer.solving.following import finishes, needs
from explainer.solving.ladder import (
    BASIC,
    LADDER,
    RANK,
    SINGLE_NAMES,
    SINGLES,
    TECHNIQUES,
    ladder_up_to,
)

MET = 1.0
ANY = "any"
UNIQUE = "unique"
_SPARSE = 0.34


class Goal:
    """By itself, any unique puzzle.

    Searches are bounded by `work`, not by the clock, so that a seed fixes their result.
    """

    def __init__(self, name: str, geometry: Geometry) -> None:
        self.name = name
        self.geometry = geometry
        self.work = 0
        """One unit is about one run of a simple finder."""

    @property
    def possible(self) -> bool:
        return True

    def fewest_clues(self, random: Random) -> int:
        """Where the removal of clues stops."""
        return 0

    def is_promising(self, grid: Grid) -> bool:
        """Whether a puzzle from this goal's part of the bank is worth varying."""
        return True

    def allows(self, grid: Grid) -> bool:
        """Whether the removal of clues may go this far. It implies one solution."""
        return is_unique(self.geometry, grid)

    def score(self, grid: Grid) -> float:
        """From 0 to MET, for a unique puzzle."""
        return MET

    def holds(self, grid: Grid) -> bool:
        """The exact test, made before a puzzle is handed out."""
        return self.score(grid) == MET


class Basic(Goal):
    """Any puzzle that the basic techniques finish."""

    def allows(self, grid: Grid) -> bool:
        return is_unique(self.geometry, grid) and finishes(self.geometry, grid, BASIC)

    def score(self, grid: Grid) -> float:
        return float(finishes(self.geometry, grid, BASIC))


class Needs(Goal):
    def __init__(self, name: str, geometry: Geometry) -> None:
        super().__init__(name, geometry)
        self._recent_score = lru_cache(maxsize=4096)(self._score_and_work)

    @property
    def possible(self) -> bool:
        return self.geometry.size >= TECHNIQUES[self.name].needed_from

    def holds(self, grid: Grid) -> bool:
        return needs(self.geometry, grid, self.name)

    def allows(self, grid: Grid) -> bool:
        if self.name in SINGLE_NAMES:
            return finishes(self.geometry, grid, ladder_up_to(self.name))
        return is_unique(self.geometry, grid)

    def score(self, grid: Grid) -> float:
        if self.name in SINGLE_NAMES:
            self.work += 5
            return MET if self.holds(grid) else _promise(grid, False)
        stall = stall_of(self.geometry, grid)
        # Neighbours often stall alike. The work is counted anew, so that it bounds the search.
        score, work = self._recent_score(stall)
        self.work += work
        return score or _promise(grid, BLANK in stall)

    def _score_and_work(self, stall: Grid) -> tuple[float, int]:
        before = self.work
        score = self._nearness(Position.from_grid(self.geometry, stall))
        work, self.work = self.work - before, before
        return score, work

    def _nearness(self, position: Position) -> float:
        """Below a half: how far up the ladder the pattern survives. Above: how far it leads."""
        target = RANK[self.name]
        cheap, expensive = (
            range(len(SINGLES), min(target + 1, len(BASIC))),
            range(len(BASIC), target + 1),
        )
        survived = 0
        while not position.solved:
            rank, removed = self._easiest(position, cheap)
            # Expensive finders run only while the pattern shows, or once it has been needed.
            shows = survived == target or self._shows(position)
            if not removed and shows:
                rank, removed = self._easiest(position, expensive)
            if not removed:
                break
            survived = max(survived, rank * shows)
            position = after_singles(position.eliminate(removed))
        if survived == target:
            return (1 + clue_count(position.grid) / len(position.grid)) / 2
        return survived / target / 2

    def _shows(self, position: Position) -> bool:
        if self.name == LADDER[-1].name:  # nearly every position has a forcing chain
            return True
        self.work += TECHNIQUES[self.name].work
        return any(TECHNIQUES[self.name].find(position))

    def _easiest(self, position: Position, ranks: range) -> tuple[int, int]:
        for rank in ranks:
            self.work += LADDER[rank].work
            if removed := union(step.reach for step in LADDER[rank].find(position)):
                return rank, removed
        return 0, 0


def _promise(grid: Grid, beyond_singles: bool) -> float:
    """Without a better lead, a search stays among sparse puzzles: the hard ones are there."""
    return 0.02 if beyond_singles else 0.01 * (clue_count(grid) <= _SPARSE * len(grid))


class InBand(Goal):
    @property
    def possible(self) -> bool:
        return self.geometry.size != 4 or self.name == BANDS[0]

    def allows(self, grid: Grid) -> bool:
        if self.name == BANDS[0]:
            return rate_below(self.geometry, grid, BAND_LIMITS[self.name]) is not None
        return is_unique(self.geometry, grid)

    def score(self, grid: Grid) -> float:
        self.work += 20
        if self.name == "diabolical":  # rating long chains is slow, and seldom needed to tell
            if rate_below(self.geometry, grid, BAND_LIMITS["hard"]):
                return _promise(grid, not finishes(self.geometry, grid, SINGLES))
            self.work += 200
            return float(rate_grid(self.geometry, grid).band == self.name)
        difficulty = rate_below(self.geometry, grid, BAND_LIMITS[self.name])
        if difficulty is not None and difficulty.band == self.name:
            return MET
        return _promise(grid, False)


class BeyondTheLadder(Goal):
    """The last band. Its puzzles are those in which supposing a digit leads almost nowhere."""

    @property
    def possible(self) -> bool:
        return self.geometry.size != 4

    def score(self, grid: Grid) -> float:
        position = after_singles(Position.from_grid(self.geometry, grid))
        tried = position.candidates.bit_count()
        if tried < 2 * len(grid):
            return 0
        refuted, followed = self._suppose_each(position)
        # The weights were found by trial.
        nearness = 1 / ((followed + 30 * refuted.bit_count()) / tried + 0.2 * clue_count(grid) + 1)
        if refuted.bit_count() > tried / 8:
            return nearness
        while refuted:
            position = after_singles(position.eliminate(refuted))
            refuted, _ = self._suppose_each(position)
        if position.solved:
            return nearness
        self.work += 3000
        return nearness if finishes(self.geometry, grid, LADDER) else MET

    def holds(self, grid: Grid) -> bool:
        return rate_grid(self.geometry, grid).band == self.name

    def _suppose_each(self, position: Position) -> tuple[int, int]:
        """The candidates that singles refute, and how many singles follow in all."""
        self.work += 20
        geometry, refuted = position.geometry, 0
        placed: list[int] = []
        for candidate in members(position.candidates):
            packed = position.packed & geometry.packed_after[candidate]
            unmet = position.unmet & geometry.unmet_after[candidate]
            packed, unmet = place_singles(geometry, packed, unmet, placed)
            if geometry.fields.nonempty(packed) != unmet:
                refuted |= 1 << candidate
        return refuted, len(placed)


def goal_named(name: str, geometry: Geometry) -> Goal:
    """The name is a technique's, a band's, ANY or UNIQUE."""
    if name == UNIQUE:
        return Goal(name, geometry)
    if name == ANY:
        return Basic(name, geometry)
    if name in RANK:
        return Needs(name, geometry)
    return InBand(name, geometry) if name in BAND_LIMITS else BeyondTheLadder(name, geometry)
