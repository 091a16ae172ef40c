"""Positions in which a technique can be shown or looked for."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from explainer.classroom.positions.puzzles import BEGINNERS_CLUES
from explainer.generating.clues import is_unique, random_solution, with_clues_removed
from explainer.model.bits import lowest
from explainer.model.disguise import Disguise
from explainer.model.evidence import Single
from explainer.model.geometry import Candidate, Geometry, Grid, clue_count
from explainer.model.position import Position
from explainer.model.step import Move, Step
from explainer.model.symmetry import NO_SYMMETRY
from explainer.rendering.steps.instructions import payoff
from explainer.rendering.steps.telling import Scene
from explainer.solving.checker import check_step
from explainer.solving.choosing import length
from explainer.solving.following import moves
from explainer.solving.ladder import BASIC, LADDER, SINGLES, TECHNIQUES, ladder_up_to
from explainer.solving.pencil import contexts_of

OPEN_ENDED = {technique.name for technique in LADDER if technique.open_ended}
_ANSWERS_TO_FIND = 3
_GAPS_IN_AN_EXAMPLE = 4


class Exhibit(NamedTuple):
    """A position of a unique puzzle, with every step of one technique that the task admits."""

    givens: Grid
    position: Position
    steps: tuple[Step, ...]
    """The plainest first."""
    target: Candidate | None = None

    @property
    def scene(self) -> Scene:
        return Scene(self.position, self.steps[0])

    @property
    def outcomes(self) -> set[tuple[Candidate | None, int]]:
        return {(step.placement, step.eliminations(self.position)) for step in self.steps}

    @property
    def is_fresh(self) -> bool:
        """No candidate was crossed out before, so the written digits explain everything."""
        return self.position.candidates == self.position.complete.candidates

    @property
    def light_scene(self) -> Scene:
        """For a reader with no pencil marks, if the technique is found without them."""
        step = self.steps[0]
        if not self.is_fresh or TECHNIQUES[step.technique].marks != "notes":
            return self.scene
        (context,) = contexts_of(self.position, [Move(step, self.position, 0)], light=True)
        return Scene(self.position, step, context._replace(purpose=None))

    def led_by(self, in_line: bool) -> "Exhibit":
        """With its plainest single in a line, or in a box, first. Patterns keep their order."""
        steps = sorted(self.steps, key=lambda step: _plainness(self.position, step, in_line))
        return self._replace(steps=tuple(steps))

    def checked(self) -> "Exhibit":
        for step in self.steps:
            check_step(self.position, step)
        return self

    def disguised(self, disguise: Disguise) -> "Exhibit | None":
        geometry, target = self.position.geometry, self.target
        return exhibit(
            self.steps[0].technique,
            disguise.grid(self.givens),
            disguise.position(self.position),
            None if target is None else disguise.candidate(geometry, target),
        )


def exhibit(
    technique: str, givens: Grid, position: Position, target: Candidate | None = None
) -> Exhibit | None:
    # Some finders reach one pattern from both its ends.
    found = TECHNIQUES[technique].find(position)
    distinct = {(frozenset(step.basis), step.eliminations(position)): step for step in found}
    steps = sorted(distinct.values(), key=length)
    if steps and technique in OPEN_ENDED:
        target = lowest(steps[0].eliminations(position)) if target is None else target
        steps = [step for step in steps if step.reach >> target & 1][:1]
    return Exhibit(givens, position, tuple(steps), target) if steps else None


def where_needed(geometry: Geometry, technique: str, grid: Grid, most: int) -> list[Exhibit]:
    """The positions of a walkthrough in which nothing easier is open."""
    found = []
    for position, step in moves(
        Position.from_grid(geometry, grid), max(SINGLES, ladder_up_to(technique), key=len)
    ):
        if step.technique == technique and (each := exhibit(technique, grid, position)):
            found.append(each)
            if len(found) == most:
                break
    return found


def random_positions(geometry: Geometry, random: Random) -> Iterator[tuple[Grid, Position]]:
    """Those that the basic techniques pass through, in one sparse puzzle after another."""
    while True:
        full, allowed = random_solution(geometry, random), partial(is_unique, geometry)
        grid = with_clues_removed(geometry, full, random, NO_SYMMETRY, allowed)
        yield from (
            (grid, position) for position, _ in moves(Position.from_grid(geometry, grid), BASIC)
        )


Ranking: TypeAlias = Callable[[Exhibit], tuple[int, ...]]
"""Sorts the most suitable exhibit first."""


def as_task(each: Exhibit) -> tuple[int, ...]:
    """Few distractions and few answers."""
    return _distractions(each), len(each.outcomes), length(each.steps[0]), *as_example(each)


def as_search(each: Exhibit) -> tuple[int, ...]:
    """A few answers, for a pupil who is to find them all."""
    return _distractions(each), abs(len(each.outcomes) - _ANSWERS_TO_FIND), length(each.steps[0])


def as_example(each: Exhibit) -> tuple[int, ...]:
    """The clearest."""
    position, step = each.position, each.steps[0]
    if isinstance(step.evidence, Single):
        return _distractions(each), *_plainness(position, each.led_by(False).steps[0], False)
    return _distractions(each), length(step), not each.is_fresh, not payoff(each.scene)


def as_line_example(each: Exhibit) -> tuple[int, ...]:
    """A single that shows in a row or column, if possible where no box shows any."""
    in_boxes = each.position.forced_facts() & each.position.geometry.box_flags
    plainness = _plainness(each.position, each.led_by(True).steps[0], True)
    return _distractions(each), plainness[0], bool(in_boxes), *plainness[1:]


def _plainness(position: Position, step: Step, in_line: bool) -> tuple[int, ...]:
    """Of a single: in the right kind of house, with enough gaps to be worth the reasoning."""
    house = step.evidence.house if isinstance(step.evidence, Single) else None
    if house is None:
        return 0, 0
    gaps = position.gaps(house).bit_count()
    return (house in position.geometry.lines) != in_line, abs(gaps - _GAPS_IN_AN_EXAMPLE)


def _distractions(each: Exhibit) -> int:
    """For a single, a grid that suits no beginner; for a pattern, the singles beside it."""
    position = each.position
    if isinstance(each.steps[0].evidence, Single):
        return clue_count(position.grid) not in BEGINNERS_CLUES[position.geometry.size]
    return position.forced_facts().bit_count()
