"""How far a ladder gets without a guess."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.geometry import Geometry, Grid
from explainer.model.position import Position
from explainer.model.step import GUESS, Step
from explainer.solving.choosing import next_step
from explainer.solving.counting import after_singles
from explainer.solving.ladder import LADDER, ORDER, SINGLES, Ladder, for_rules, ladder_up_to


class Reached(NamedTuple):
    position: Position
    """Solved, or where the ladder is stuck."""
    used: list[str]
    """The technique of each step."""

    @property
    def hardest(self) -> str | None:
        return max(self.used, key=ORDER.__getitem__, default=None)


def follow(position: Position, ladder: Ladder) -> Reached:
    """Singles are told apart only while nothing harder is allowed, since that is slower."""
    hurried, used = ORDER[ladder[-1].name] > ORDER["naked-single"], []
    while not (position := after_singles(position) if hurried else position).solved:
        if (step := next_step(position, ladder)) is None:
            break
        used.append(step.technique)
        position = step.apply(position)
    return Reached(position, used)


def moves(position: Position, ladder: Ladder) -> Iterator[tuple[Position, Step]]:
    """Each step of a walkthrough with its position, until the grid is full or the ladder stuck."""
    while not position.solved and (step := next_step(position, ladder)):
        yield position, step
        position = step.apply(position)


def finishes(geometry: Geometry, grid: Grid, ladder: Ladder) -> bool:
    start = Position.from_grid(geometry, grid)
    return (after_singles(start) if ladder == SINGLES else follow(start, ladder).position).solved


def needs(geometry: Geometry, grid: Grid, technique: str) -> bool:
    """Whether the ladder up to it finishes a unique puzzle, and the ladder before it does not."""
    ladder = ladder_up_to(technique, geometry.rules)
    position, used = follow(Position.from_grid(geometry, grid), ladder)
    return position.solved and technique in used


def technique_needed(geometry: Geometry, grid: Grid) -> str | None:
    """The first with which the ladder finishes a unique puzzle, or GUESS; None for a full grid."""
    for ladder in (SINGLES, LADDER):
        reached = follow(Position.from_grid(geometry, grid), for_rules(ladder, geometry.rules))
        if reached.position.solved:
            return reached.hardest
    return GUESS
