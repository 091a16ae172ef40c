"""A grid as it was seen in a picture or on a page, before it is known to be a puzzle."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from explainer.model.geometry import BLANK, Cell, Grid
from explainer.model.message import Message

Kind: TypeAlias = Literal["digits", "scratch", "hint", "refused"]
SIZES = (9, 6, 4)


class Box(NamedTuple):
    """y runs downwards."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def widened(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Phrase(NamedTuple):
    text: str
    box: Box


class Sighting(NamedTuple):
    box: Box
    kind: Kind = "digits"
    givens: Grid = ""
    """A refused grid may have them too, which tells an answer from a puzzle."""
    entries: Grid = ""
    """Or "" for none."""
    givens_uncertain: bool = False
    doubtful: tuple[Cell, ...] = ()
    handwritten: bool = False
    """Whether any entry is. A full grid is then a player's, and no printed answer."""
    picture: bytes | None = None
    cause: Message | None = None
    """Why it is refused."""
    page: int | None = None
    caption: tuple[str, ...] = ()
    """Its phrases, in reading order."""
    grade: str | None = None
    """What the heading of its page calls its difficulty."""
    answer: Grid | None = None

    @property
    def filled(self) -> Grid:
        pairs = zip(self.givens, self.entries or self.givens, strict=True)
        return "".join(entry if given == BLANK else given for given, entry in pairs)


class Contents(NamedTuple):
    sightings: list[Sighting]
    unseen_pages: list[int]
    """Those with pictures, when the libraries that read pictures are missing."""
    damaged_pages: Sequence[int] = ()


def refused(box: Box, key: str, **fields: object) -> Sighting:
    return Sighting(box, "refused", cause=Message(f"pictures.grid.{key}", **fields))


def only(grid: Grid, cells: set[Cell]) -> Grid:
    return "".join(symbol if cell in cells else BLANK for cell, symbol in enumerate(grid))


def in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Row by row. A grid joins a row if it starts above the middle of the row's first grid."""
    rows: list[list[Sighting]] = []
    for each in sorted(sightings, key=lambda each: each.box.top):
        if rows and each.box.top < rows[-1][0].box.middle[1]:
            rows[-1].append(each)
        else:
            rows.append([each])
    return [each for row in rows for each in sorted(row, key=lambda each: each.box.left)]
