"""Squares, their lines, and the rules for filling them. Cells count row by row from 0."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from explainer.model.cell_name import CellName
from explainer.model.message import Message

MAX_ORDER = 30

Number: TypeAlias = int | Fraction
Cells: TypeAlias = tuple[Number | None, ...]
Filled: TypeAlias = tuple[Number, ...]
Placement: TypeAlias = tuple[int, Number]


class MagicLine(NamedTuple):
    kind: Literal["row", "column", "falling", "rising"]
    """The falling diagonal starts at the top left, the rising one ends at the top right."""
    number: int
    cells: tuple[int, ...]


class NumberRules(NamedTuple):
    """By default any numbers may be used, repeats included."""

    normal: bool = False
    numbers: Filled | None = None
    """Each is used as often as it is listed."""
    constant: Number | None = None
    decimal: bool = False
    """Whether these numbers were written as decimals."""

    def stock(self, order: int) -> Filled | None:
        """The numbers that fill a square, in ascending order; None if any will do."""
        if self.normal:
            return tuple(range(1, order * order + 1))
        return None if self.numbers is None else tuple(sorted(self.numbers))


class Square(NamedTuple):
    order: int
    cells: Cells
    rules: NumberRules = NumberRules()
    decimal: bool = False
    """Whether to write halves as 0.5 rather than 1/2."""
    remark: Message | None = None
    """How a file that could be read in two ways was read."""
    mixed: bool = False
    """Whether to write 1 1/2 rather than 3/2."""


class Position(NamedTuple):
    """A square part of the way through."""

    order: int
    cells: Cells
    constant: Number | None = None
    unused: Filled | None = None
    """In ascending order; None if any numbers will do."""

    @classmethod
    def start(cls, square: Square) -> "Position":
        stock = square.rules.stock(square.order)
        givens = [value for value in square.cells if value is not None]
        return cls(
            square.order, square.cells, None, None if stock is None else _less(stock, givens)
        )

    @property
    def blanks(self) -> tuple[int, ...]:
        return tuple(cell for cell, value in enumerate(self.cells) if value is None)

    def gaps(self, line: MagicLine) -> list[int]:
        return [cell for cell in line.cells if self.cells[cell] is None]

    def known(self, line: MagicLine) -> list[Number]:
        return [value for cell in line.cells if (value := self.cells[cell]) is not None]

    def need(self, line: MagicLine) -> Number:
        """What the line's gaps must add up to."""
        assert self.constant is not None
        return self.constant - sum(self.known(line))

    def with_placed(self, placements: Sequence[Placement]) -> "Position":
        cells = list(self.cells)
        for cell, value in placements:
            cells[cell] = value
        unused = self.unused and _less(self.unused, [value for _, value in placements])
        return self._replace(cells=tuple(cells), unused=unused)


def _less(numbers: Filled, taken: Iterable[Number]) -> Filled:
    left = list(numbers)
    for value in taken:
        if value in left:
            left.remove(value)
    return tuple(left)


@cache
def lines_of(order: int) -> tuple[MagicLine, ...]:
    span = range(order)
    return (
        *(MagicLine("row", r + 1, tuple(r * order + c for c in span)) for r in span),
        *(MagicLine("column", c + 1, tuple(r * order + c for r in span)) for c in span),
        MagicLine("falling", 1, tuple(i * order + i for i in span)),
        MagicLine("rising", 2, tuple((order - 1 - i) * order + i for i in span)),
    )


def cell_name(order: int, cell: int) -> str:
    return CellName.at(*divmod(cell, order))


def quotient(dividend: Number, divisor: Number) -> Number:
    """Exact, and a plain int when whole, since those are many times faster."""
    value = Fraction(dividend) / divisor
    return value.numerator if value.denominator == 1 else value


def normal_constant(order: int) -> int:
    return order * (order * order + 1) // 2


def conflicts(square: Square) -> tuple[int, ...]:
    """The givens that are not among the allowed numbers, or are used too often."""
    stock = square.rules.stock(square.order)
    if stock is None:
        return ()
    excess = Counter(value for value in square.cells if value is not None) - Counter(stock)
    return tuple(cell for cell, value in enumerate(square.cells) if value in excess)
