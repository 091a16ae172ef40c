"""What pupils are asked, in finished words. Topics make these, and pages are set from them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from explainer.rendering.document import Figure

Level: TypeAlias = Literal["support", "core", "stretch"]
LEVEL_MARKS: dict[Level, str] = {"support": "◆", "core": "▲", "stretch": "■"}
"""Shapes have no order, so a pupil cannot read a rank from them."""
BLANK_LINES = ("", "")


class Answer(NamedTuple):
    figure: Figure
    text: str


class Task(NamedTuple):
    title: str
    ask: str
    figure: Figure
    answers: Sequence[Answer]
    """Any one of them will do."""
    lines: Sequence[str] = BLANK_LINES
    """The lines to write on, each with the words that start it."""
    scheme: Sequence[str] = ()
    """In a quiz, what earns each point."""
    tip: str = ""
    gist: object = None
    """In a quiz, the part of the answer that could be guessed, such as its digit."""


class PupilSheet(NamedTuple):
    number: int
    level: Level | None
    """None when the whole class has one level."""
    tasks: Sequence[Task]


class Taps(NamedTuple):
    """What a pupil has picked on a practice board."""

    cells: frozenset[int] = frozenset()
    digits: frozenset[int] = frozenset()


class Objection(NamedTuple):
    """Why a wrong answer is wrong, if it has all of `has`, none of `lacks`, and lies `within`."""

    text: str
    has: Taps = Taps()
    lacks: Taps = Taps()
    within: Sequence[int] = ()
    """Cells. Empty means anywhere."""


class Drill(NamedTuple):
    """A position of practice.html."""

    ask: str
    figure: Figure
    size: int
    """Cells a side."""
    digits: Sequence[int]
    answers: dict[Taps, Answer]
    """Every right answer."""
    objections: Sequence[Objection]
    """The first that applies is told, so the last applies always."""
    tip: str
    needed: tuple[int, int] = (1, 1)
    """How many cells and digits a pupil taps before being judged."""


def taps(cells: Sequence[int] = (), digits: Sequence[int] = ()) -> Taps:
    return Taps(frozenset(cells), frozenset(digits))
