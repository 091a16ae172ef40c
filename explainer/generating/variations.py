"""New puzzles from old ones, for goals that a search from nothing takes long to meet."""

from random import Random

from explainer.generating.clues import neighbour, stall_of, with_clues_removed
from explainer.generating.goals import MET, Goal
from explainer.generating.search import WORK_A_NEIGHBOUR, Tries
from explainer.model.disguise import random_disguise
from explainer.model.geometry import BLANK, Geometry, Grid, clue_count
from explainer.model.symmetry import HALF_TURN, NO_SYMMETRY, orbits, symmetry_of
from explainer.solving.edits import differing_cells

_WORK_TO_RESTATE = 20
_DISGUISES_TRIED = 20


def variations(goal: Goal, source: Grid, random: Random, symmetry: str, far: bool) -> Tries:
    """Wanders for ever from a promising puzzle, and hands out some of those it meets.

    Each differs from the one before in half a row's worth of cells. If it must be `far`, it
    differs in a whole row's worth, and its singles end in a new position.
    """
    geometry = goal.geometry
    while not (
        grid := _restated(goal, _disguise(geometry, source, symmetry, random), random, symmetry)
    ):
        yield None
    score, last = goal.score(grid), grid
    stalls = {stall_of(geometry, grid)}
    while True:
        yield None
        goal.work += WORK_A_NEIGHBOUR
        other = neighbour(geometry, grid, random, symmetry)
        if other == grid or (other_score := goal.score(other)) < score:
            continue
        grid, score = other, other_score
        restated = _restated(goal, grid, random, symmetry) or grid
        if (restated_score := goal.score(restated)) >= score:
            grid, score = restated, restated_score
        stall = stall_of(geometry, grid)
        changed = len(differing_cells(grid, last))
        is_far = changed >= geometry.size and (stall not in stalls or BLANK not in stall)
        if score == MET and (is_far if far else changed >= geometry.size // 2):
            stalls.add(stall)
            last = grid
            yield disguised(goal, grid, random, symmetry)


def disguised(goal: Goal, grid: Grid, random: Random, symmetry: str) -> Grid | None:
    """A disguise that still meets the goal: it may be solved in another order, so it is checked."""
    geometry = goal.geometry
    for _ in range(_DISGUISES_TRIED):
        disguise = random_disguise(geometry, random, symmetry == HALF_TURN)
        if symmetry not in (HALF_TURN, NO_SYMMETRY):  # moving the lines would spoil it
            disguise = disguise._replace(cells=tuple(geometry.cells))
        if goal.holds(other := disguise.grid(grid)):
            return other
    return None


def _disguise(geometry: Geometry, grid: Grid, symmetry: str, random: Random) -> Grid:
    """The grid itself if it has the symmetry; or else a disguise, which may lend itself to it."""
    if symmetry in (NO_SYMMETRY, symmetry_of(geometry, grid)):
        return grid
    return random_disguise(geometry, random).grid(grid)


def _restated(goal: Goal, grid: Grid, random: Random, symmetry: str) -> Grid | None:
    """Other clues, with this symmetry, from which the singles lead to the same position."""
    geometry, stall = goal.geometry, stall_of(goal.geometry, grid)
    filled, fewest = clue_count(stall), goal.fewest_clues(random)

    def leads_there(clues: Grid) -> bool:
        return clue_count(stall_of(geometry, clues)) == filled

    fullest = "".join(
        symbol if all(stall[cell] != BLANK for cell in orbit) else BLANK
        for symbol, orbit in zip(stall, orbits(geometry.size, symmetry), strict=True)
    )
    goal.work += 3
    if not leads_there(fullest):
        return None
    goal.work += _WORK_TO_RESTATE
    return with_clues_removed(geometry, fullest, random, symmetry, leads_there, fewest)
