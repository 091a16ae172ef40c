"""Which technique a puzzle needs.

A puzzle needs a technique when the ladder up to it finishes the puzzle, and the ladder before it
does not.
"""

from collections.abc import Iterator

from explainer.model.geometry import Geometry, Grid
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.solving.choosing import next_step
from explainer.solving.counting import after_singles
from explainer.solving.following import follow
from explainer.solving.ladder import (
    SINGLES,
    Ladder,
    ladder_up_to,
)


def moves(geometry: Geometry, grid: Grid, ladder: Ladder) -> Iterator[tuple[Position, Step]]:
    """Each step of a walkthrough with its position, until the grid is full or the ladder stuck."""
    position = Position.from_grid(geometry, grid)
    while not position.solved and (step := next_step(position, ladder)):
        yield position, step
        position = step.apply(position)


def finishes(geometry: Geometry, grid: Grid, ladder: Ladder) -> bool:
    start = Position.from_grid(geometry, grid)
    return (after_singles(start) if ladder == SINGLES else follow(start, ladder).position).solved


def needs(geometry: Geometry, grid: Grid, technique: str) -> bool:
    """For a unique puzzle. The last technique is used only where all before it are stuck."""
    ladder = ladder_up_to(technique, geometry.rules)
    position, used = follow(Position.from_grid(geometry, grid), ladder)
    return position.solved and technique in used
