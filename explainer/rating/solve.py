"""Solves in rounds: every move of the easiest open kind at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explainer.model.bits import members, union
from explainer.model.geometry import Grid
from explainer.model.position import Position
from explainer.model.step import GUESS
from explainer.rating.finding import easiest
from explainer.rating.scale import SCALE, Row
from explainer.solving.ladder import RANK


class Round(NamedTuple):
    before: Position
    value: float | None
    """On the rating scale; None for a guess."""
    technique: str
    """A ladder name, or "guess"."""
    moves: int
    """How many different moves of this value were open."""
    placements: int = 0
    eliminations: int = 0


def rounds(grid: Grid, scale: Sequence[Row] = SCALE) -> Iterator[Round]:
    position = Position.from_grid(grid)
    while not position.solved:
        found = next(filter(None, (easiest(row.find(position)) for row in scale)), None)
        if not found:
            yield Round(position, None, GUESS, 1)
            return
        placements = union(each.placements for each in found)
        eliminations = union(each.eliminations for each in found)
        name = min((each.technique for each in found), key=RANK.__getitem__)
        yield Round(position, min(found).tenths / 10, name, len(found), placements, eliminations)
        position = position.eliminate(eliminations)
        for candidate in members(placements):
            position = position.place(candidate)
