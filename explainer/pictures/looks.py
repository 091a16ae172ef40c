"""How a digit looks: its colour, ground, weight and size."""

from collections.abc import Mapping, Sequence
from math import dist, hypot, sqrt
from statistics import median
from typing import NamedTuple, TypeAlias

from explainer.model.geometry import Cell

Colour: TypeAlias = Sequence[float]
"""Red, green and blue, from 0 to 255."""

COLOUR_GAP = 38
"""The distance at which two colours are plainly different."""


class Look(NamedTuple):
    colour: Colour
    ground: Colour
    weight: float
    height: float
    level: float = 0
    """Of its middle, down the cell."""
    reach: float = 0
    """Its height, counting the faintest strokes too."""
    ink: float = 1
    """How much it has in all, which blur does not change."""
    shape: Sequence[float] = ()
    """A thumbnail of it."""
    sheen: float = 0
    """How much lighter its ground is at the top left than at the bottom right."""

    @property
    def contrast(self) -> float:
        """Negative for dark ink."""
        return perceived(self.colour)[0] - perceived(self.ground)[0]


def perceived(colour: Colour) -> tuple[float, float, float]:
    """Lightness, and two axes of hue."""
    red, green, blue = colour
    return 0.3 * red + 0.6 * green + 0.1 * blue, red - green, (red + green) / 2 - blue


def distance(first: Colour, second: Colour) -> float:
    return dist(perceived(first), perceived(second))


def plainness(look: Look) -> float:
    """Greatest for heavy black or white."""
    return look.weight * sqrt(abs(look.contrast)) / (1 + hypot(*perceived(look.colour)[1:]) / 60)


def hues(looks: Mapping[Cell, Look]) -> dict[Cell, float]:
    """Each digit's hue, along the line on which they differ most."""
    points = {cell: complex(*perceived(look.colour)[1:]) for cell, look in looks.items()}
    middle = sum(points.values()) / len(points)
    # Squaring makes opposite directions add up.
    axis = sum((point - middle) ** 2 for point in points.values()) ** 0.5 or 1
    return {cell: (point * abs(axis) / axis).real for cell, point in points.items()}


def off_colour(looks: Mapping[Cell, Look]) -> set[Cell]:
    """The digits whose hue is far from the usual one."""
    own = {cell: perceived(look.colour)[1:] for cell, look in looks.items()}
    usual = [median(axis) for axis in zip(*own.values(), strict=True)]
    gaps = {cell: dist(hue, usual) for cell, hue in own.items()}
    # Where the hues are steadier than a camera's, a smaller difference counts.
    least = min(1.3 * COLOUR_GAP, 20 + 15 * median(gaps.values() or [0]))
    return {cell for cell, gap in gaps.items() if gap > least}
