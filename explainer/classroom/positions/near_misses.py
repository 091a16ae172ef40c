"""Things that learners say, each found in a real position and proven wrong there.

A builder looks at a position from one candidate. So the same builder finds a near miss, and finds
it again in a disguise.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from explainer.classroom.positions import pattern_slips, single_slips
from explainer.classroom.positions.focus import FocusedPosition, NearMiss
from explainer.generating.clues import solution_of
from explainer.model.bits import members
from explainer.model.disguise import Disguise
from explainer.model.geometry import CandidateSet, Geometry, Grid
from explainer.model.position import Position

Builder: TypeAlias = Callable[[FocusedPosition], NearMiss | None]

_BY_OVERSIGHT_ALONE = (
    *("pointing", "claiming", "naked-triple", "hidden-triple", "naked-quad", "hidden-quad"),
    *("x-wing", "swordfish", "jellyfish", "xy-wing", "xyz-wing"),
    *("skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle"),
)
BUILDERS: dict[str, tuple[Builder, ...]] = {
    "full-house": (single_slips.second_gap,),
    "hidden-single": (single_slips.second_place, single_slips.other_candidates),
    "naked-single": (single_slips.second_digit,),
    "pencil-marks": (single_slips.pencil_blocks, single_slips.forgotten_digit),
    "naked-pair": (pattern_slips.overlooked, pattern_slips.unshared_house),
    "hidden-pair": (pattern_slips.overlooked, pattern_slips.own_cells),
    **dict.fromkeys(_BY_OVERSIGHT_ALONE, (pattern_slips.overlooked,)),
}
"""The first of each topic goes on the pupils' sheets."""


def near_misses(
    technique: str, build: Builder, positions: Iterable[tuple[Grid, Position]]
) -> Iterator[NearMiss]:
    """At most one from each puzzle."""
    used = set()
    for givens, position in positions:
        if givens in used:
            continue
        truth = _truth(position.geometry, givens)
        views = (
            FocusedPosition(technique, givens, position, truth, focus)
            for focus in members(position.candidates)
        )
        if miss := next(filter(None, map(build, views)), None):
            used.add(givens)
            yield miss


def disguised_miss(miss: NearMiss, disguise: Disguise) -> NearMiss | None:
    at = miss.focused
    givens, position = disguise.grid(at.givens), disguise.position(at.position)
    focus = disguise.candidate(at.geometry, at.focus)
    again = FocusedPosition(at.technique, givens, position, _truth(at.geometry, givens), focus)
    found = (build(again) for build in BUILDERS[at.technique])
    return next((each for each in found if each and each.kind == miss.kind), None)


@lru_cache(maxsize=16)
def _truth(geometry: Geometry, givens: Grid) -> CandidateSet:
    return geometry.candidates_of(solution_of(geometry, givens))
