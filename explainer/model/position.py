"""A board in the middle of a solve."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from explainer.model.bits import bits_of, members
from explainer.model.geometry import (
    BLANK,
    Candidate,
    CandidateSet,
    Cell,
    CellSet,
    Digit,
    DigitSet,
    Fact,
    Geometry,
    Grid,
    House,
)


@dataclass
class Position:
    """Digits and candidates. It is never changed: a move returns a new position.

    `packed` holds the candidates again, as a field of options for each fact, and `unmet` flags
    the facts that no placed digit meets. With them, all singles are found in one operation.
    """

    geometry: Geometry
    grid: Grid
    candidates: CandidateSet
    packed: int
    unmet: int

    @classmethod
    def from_grid(cls, geometry: Geometry, grid: Grid, marks: Sequence[str] = ()) -> "Position":
        """The grid with complete candidates, or with just its marks where a cell has any."""
        first = geometry.first_of_symbol
        placed = [first[symbol] + cell for cell, symbol in enumerate(grid) if symbol != BLANK]
        empty = geometry.all_candidates, geometry.all_packed, geometry.fields.flags
        position = cls(geometry, grid, *_left_after(geometry, placed, *empty))
        if not marks:
            return position
        erased = bits_of(
            geometry.candidate(cell, digit)
            for cell, marked in enumerate(marks)
            if marked
            for digit in geometry.digits
            if str(digit) not in marked
        )
        return position.eliminate(erased)

    @cached_property
    def complete(self) -> "Position":
        """The same digits, with every candidate that they allow."""
        return Position.from_grid(self.geometry, self.grid)

    def place(self, candidate: Candidate) -> "Position":
        geometry = self.geometry
        cell = geometry.cell_of[candidate]
        return Position(
            geometry,
            f"{self.grid[:cell]}{geometry.digit_of[candidate]}{self.grid[cell + 1 :]}",
            self.candidates & geometry.candidates_after[candidate],
            self.packed & geometry.packed_after[candidate],
            self.unmet & geometry.unmet_after[candidate],
        )

    def with_placed(self, placed: Sequence[Candidate]) -> "Position":
        left = _left_after(self.geometry, placed, self.candidates, self.packed, self.unmet)
        return Position(self.geometry, self.grid_with(placed), *left)

    def grid_with(self, placed: Iterable[Candidate]) -> Grid:
        grid, cell_of, symbol_of = list(self.grid), self.geometry.cell_of, self.geometry.symbol_of
        for candidate in placed:
            grid[cell_of[candidate]] = symbol_of[candidate]
        return "".join(grid)

    def eliminate(self, candidates: CandidateSet) -> "Position":
        present = candidates & self.candidates
        packed = self.packed
        for candidate in members(present):
            packed ^= self.geometry.packed_bits[candidate]
        return Position(self.geometry, self.grid, self.candidates ^ present, packed, self.unmet)

    @property
    def solved(self) -> bool:
        return not self.unmet

    def digit(self, cell: Cell) -> Digit:
        """The digit in the cell, or 0."""
        symbol = self.grid[cell]
        return 0 if symbol == BLANK else int(symbol)

    def holders(self, digit: Digit) -> CellSet:
        """The cells in which the digit is written."""
        wanted = str(digit)
        return bits_of([cell for cell, symbol in enumerate(self.grid) if symbol == wanted])

    def gaps(self, house: House) -> CellSet:
        return bits_of(cell for cell in self.geometry.cells_in[house] if self.grid[cell] == BLANK)

    def fullest_house(self, cell: Cell) -> House:
        return min(reversed(self.geometry.houses_of[cell]), key=lambda h: self.gaps(h).bit_count())

    def options(self, fact: Fact) -> CandidateSet:
        return self.candidates & self.geometry.fact_options[fact]

    def candidates_in(self, cells: CellSet, digits: DigitSet = -1) -> CandidateSet:
        """For those digits, or for all."""
        return self.candidates & self.geometry.candidates_for(cells, digits)

    def forced_facts(self) -> int:
        """Flags of the facts with one option: the singles."""
        return self.geometry.fields.with_one(self.packed)

    def singles(self, facts: int = -1) -> CandidateSet:
        """Those of the flagged facts, all at once and without their steps."""
        geometry, placed = self.geometry, 0
        options = facts and geometry.fields.contents(self.forced_facts() & facts) & self.packed
        while options:
            candidate = geometry.packed_candidate[options.bit_length() - 1]
            options &= ~geometry.packed_bits[candidate]
            placed |= 1 << candidate
        return placed

    def broken_facts(self) -> int:
        """Flags of the facts that can no longer be met."""
        return self.unmet ^ self.geometry.fields.nonempty(self.packed)

    @cached_property
    def either_or_facts(self) -> list[Fact]:
        """The facts with exactly two options."""
        fields = self.geometry.fields
        return fields.indexes(fields.with_two(self.packed))

    @cached_property
    def fact_slots(self) -> list[int]:
        """For each fact, which of `geometry.fact_members[fact]` remain, as bits."""
        geometry = self.geometry
        full, width = geometry.all_digits, geometry.fields.width
        # Cutting the long integer into pieces first keeps the many shifts short.
        span = width * geometry.size
        whole_piece = (1 << span) - 1
        starts = range(0, len(geometry.fact_members) * width, span)
        pieces = [self.packed >> start & whole_piece for start in starts]
        shifts = range(0, span, width)
        return [piece >> shift & full for piece in pieces for shift in shifts]

    @cached_property
    def cell_digits(self) -> list[DigitSet]:
        """The candidates of each cell."""
        return self.fact_slots[self.geometry.first_cell_fact :]

    @cached_property
    def house_slots(self) -> list[tuple[int, ...]]:
        """For each house, the `fact_slots` of its digits."""
        slots, size = tuple(self.fact_slots), self.geometry.size
        return [slots[n : n + size] for n in range(0, self.geometry.first_cell_fact, size)]

    @cached_property
    def house_digits(self) -> list[tuple[DigitSet, ...]]:
        """For each house, the candidates of its cells."""
        digits = self.cell_digits
        return [pick(digits) for pick in self.geometry.house_pickers]

    @cached_property
    def places(self) -> list[CellSet]:
        """For each digit, the cells where it is a candidate. Index 0 is empty."""
        count, cells = self.geometry.cell_count, self.geometry.all_cells
        return [0] + [self.candidates >> (d - 1) * count & cells for d in self.geometry.digits]


def _left_after(
    geometry: Geometry, placed: Iterable[Candidate], candidates: int, packed: int, unmet: int
) -> tuple[CandidateSet, int, int]:
    both_after, candidates_after = geometry.both_after, geometry.candidates_after
    both = packed | unmet
    for candidate in placed:
        candidates &= candidates_after[candidate]
        both &= both_after[candidate]
    return candidates, both & geometry.all_packed, both & geometry.fields.flags
