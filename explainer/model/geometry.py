"""The shape of a board, as tables.

Glossary. All of these are plain integers, so that sets of them are bits (see `bits`).

cell       counted row by row from 0
digit      from 1; in a digit set, bit 0 is the digit 1
house      holds every digit once: the rows, columns and boxes, then any windows and diagonals
line       a row or a column
group      holds no digit twice: a house, or a cage. Cages are numbered after the houses.
candidate  one digit in one cell
fact       "this digit takes one place in this house", "this cell holds one digit", or
           "this cage has its sum"
option     a candidate that would meet a fact; a cage's sum has none
rivals     two candidates that cannot both be true: of one cell, or of one digit in one group
grid       a string, row by row, with "." for a blank
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import TypeAlias

from explainer.model.bits import Fields, bits_of, members, union
from explainer.model.cell_name import CellName, ColumnNumber
from explainer.model.rules import CLASSIC, HouseKind, Rules

Cell: TypeAlias = int
Digit: TypeAlias = int
House: TypeAlias = int
Candidate: TypeAlias = int
Fact: TypeAlias = int
CellSet: TypeAlias = int
DigitSet: TypeAlias = int
CandidateSet: TypeAlias = int
Grid: TypeAlias = str

BLANK = "."


class Geometry:
    """Get one from `geometry_of`, which builds the tables once for each set of rules."""

    def __init__(self, rules: Rules) -> None:
        assert not rules.cages, "cages are added by `with_cages`"
        self.rules = rules
        self.box_height, self.box_width = rules.box_height, rules.box_width
        self.size = size = rules.size
        self.cell_count = size * size
        self.cells = range(self.cell_count)
        self.digits = range(1, size + 1)
        self.rows = range(size)
        self.columns = range(size, 2 * size)
        self.lines = range(2 * size)
        self.boxes = range(2 * size, 3 * size)
        self.all_digits: DigitSet = (1 << size) - 1
        self.all_cells: CellSet = (1 << self.cell_count) - 1
        self._build_houses()
        self._build_facts()
        self._build_packing()

    def __reduce__(self) -> tuple[object, tuple[Rules]]:
        """Only the rules travel to a worker process."""
        return geometry_of, (self.rules,)

    def _build_houses(self) -> None:
        size, by_kind = self.size, self.rules.houses()
        self.cells_in = [cells for houses in by_kind.values() for cells in houses]
        """Of every group, as are `house_cells`."""
        self._labels = [(kind, n) for kind, own in by_kind.items() for n in range(1, len(own) + 1)]
        self.houses = range(len(self.cells_in))
        self.blocks = range(2 * size, 3 * size + len(by_kind["window"]))
        """The boxes and windows."""
        self.diagonals = range(self.blocks.stop, self.houses.stop)
        self.cages = range(self.houses.stop, self.houses.stop)
        self.houses_of = [
            tuple(house for house in self.houses if cell in self.cells_in[house])
            for cell in self.cells
        ]
        self.groups_of = self.houses_of
        self.house_pickers = [itemgetter(*cells) for cells in self.cells_in]
        """Each takes its house's part from a list by cells."""
        self.house_cells: list[CellSet] = [bits_of(cells) for cells in self.cells_in]
        self.crossing: list[list[House]] = [
            [
                other
                for other in self.houses
                if 1 < (self.house_cells[other] & own).bit_count() < size
            ]
            for own in self.house_cells
        ]
        """For each house, the others with which it shares two cells or more."""
        self.peers: list[CellSet] = [
            self.cells_covered(self.houses_of[cell]) ^ 1 << cell for cell in self.cells
        ]
        self.cell_names: list[str] = [CellName.at(*divmod(cell, size)) for cell in self.cells]

    def _build_facts(self) -> None:
        self.cell_of: list[Cell] = [cell for _ in self.digits for cell in self.cells]
        self.digit_of: list[Digit] = [digit for digit in self.digits for _ in self.cells]
        self.symbol_of = [str(digit) for digit in self.digit_of]
        self.first_of_symbol = {str(digit): self.candidate(0, digit) for digit in self.digits}
        self.all_candidates: CandidateSet = (1 << len(self.cell_of)) - 1
        self.first_cell_fact: Fact = len(self.houses) * self.size
        self.fact_members: list[list[Candidate]] = [
            [self.candidate(cell, digit) for cell in cells]
            for cells in self.cells_in
            for digit in self.digits
        ] + [[self.candidate(cell, digit) for digit in self.digits] for cell in self.cells]
        self.first_cage_fact: Fact = len(self.fact_members)
        self.fact_options: list[CandidateSet] = [bits_of(each) for each in self.fact_members]
        self.facts_of: list[list[Fact]] = [[] for _ in self.cell_of]
        for fact, options in enumerate(self.fact_members):
            for candidate in options:
                self.facts_of[candidate].append(fact)
        self.rivals: list[CandidateSet] = [
            union(self.fact_options[fact] for fact in facts) ^ 1 << candidate
            for candidate, facts in enumerate(self.facts_of)
        ]
        self.candidates_after: list[CandidateSet] = [
            self.all_candidates ^ (rivals | 1 << placed)
            for placed, rivals in enumerate(self.rivals)
        ]

    def _build_packing(self) -> None:
        """Tables for the packed view of a position, in which each fact has a field of options."""
        width = self.size + 1
        self.fields = fields = Fields(len(self.fact_members), width)
        self.house_fields = Fields(len(self.houses), width * self.size)
        self.packed_candidate: dict[int, Candidate] = {}
        self.packed_bits = [0] * len(self.cell_of)
        for fact, options in enumerate(self.fact_members):
            for bit, candidate in enumerate(options, fact * width):
                self.packed_candidate[bit] = candidate
                self.packed_bits[candidate] |= 1 << bit
        self.all_packed = fields.contents(fields.flags)
        cleared = [union(self.packed_bits[c] for c in each) for each in self.fact_members]
        self.packed_after = [
            self.all_packed ^ union(cleared[fact] for fact in facts) for facts in self.facts_of
        ]
        self.unmet_after = [
            fields.flags ^ union(fields.flag(fact) for fact in facts) for facts in self.facts_of
        ]
        self.both_after = [a | b for a, b in zip(self.packed_after, self.unmet_after, strict=True)]
        """Options and flags share no bit, so one operation can update both."""
        self.house_flags = fields.flags & (1 << self.first_cell_fact * width) - 1
        self.line_flags = fields.flags & (1 << len(self.lines) * self.size * width) - 1
        self.box_flags = self.house_flags ^ self.line_flags
        self.cell_flags = fields.flags ^ self.house_flags

    def with_cages(self, rules: Rules) -> "Geometry":
        """A copy that shares the tables which cages do not change.

        A cage need not hold every digit, so it has no fields in the packed view: it adds rivals.
        """
        caged = object.__new__(Geometry)
        vars(caged).update(vars(self))
        caged.rules = rules
        caged.cages = range(self.houses.stop, self.houses.stop + len(rules.cages))
        caged.cells_in = self.cells_in + [cage.cells for cage in rules.cages]
        caged.house_cells = list(map(bits_of, caged.cells_in))
        caged.fact_options = self.fact_options + [0] * len(rules.cages)
        caged._labels = self._labels + [("cage", n + 1) for n in range(len(rules.cages))]
        caged.groups_of, caged.peers = self.groups_of.copy(), self.peers.copy()
        caged.rivals, caged.packed_after = self.rivals.copy(), self.packed_after.copy()
        caged.candidates_after = self.candidates_after.copy()
        caged.both_after = self.both_after.copy()
        for cage in caged.cages:
            for cell in caged.cells_in[cage]:
                caged.groups_of[cell] += (cage,)
                for other in members(caged.house_cells[cage] & ~caged.peers[cell] ^ 1 << cell):
                    caged._add_peer(cell, other)
        return caged

    def _add_peer(self, cell: Cell, other: Cell) -> None:
        self.peers[cell] |= 1 << other
        for digit in self.digits:
            own, rival = self.candidate(cell, digit), self.candidate(other, digit)
            self.rivals[own] |= 1 << rival
            self.candidates_after[own] &= ~(1 << rival)
            self.packed_after[own] &= ~self.packed_bits[rival]
            self.both_after[own] &= ~self.packed_bits[rival]

    def candidate(self, cell: Cell, digit: Digit) -> Candidate:
        return (digit - 1) * self.cell_count + cell

    def candidates_at(self, cells: CellSet, digit: Digit) -> CandidateSet:
        return cells << (digit - 1) * self.cell_count

    def candidates_for(self, cells: CellSet, digits: DigitSet = -1) -> CandidateSet:
        """For those digits, or for all."""
        return union(cells << n * self.cell_count for n in members(digits & self.all_digits))

    def candidates_of(self, grid: Grid) -> CandidateSet:
        """Those that the grid's digits make true."""
        return bits_of(self.candidate(c, int(each)) for c, each in enumerate(grid) if each != BLANK)

    def cells_of(self, candidates: CandidateSet) -> CellSet:
        return bits_of(self.cell_of[candidate] for candidate in members(candidates))

    def digits_of(self, candidates: CandidateSet) -> list[Digit]:
        return sorted({self.digit_of[candidate] for candidate in members(candidates)})

    def cells_covered(self, groups: Iterable[House]) -> CellSet:
        return union(self.house_cells[group] for group in groups)

    def house_fact(self, house: House, digit: Digit) -> Fact:
        return house * self.size + digit - 1

    def cell_fact(self, cell: Cell) -> Fact:
        return self.first_cell_fact + cell

    def is_cell_fact(self, fact: Fact) -> bool:
        return self.first_cell_fact <= fact < self.first_cage_fact

    def cage_fact(self, cage: House) -> Fact:
        return self.first_cage_fact + cage - self.cages.start

    def is_cage_fact(self, fact: Fact) -> bool:
        return fact >= self.first_cage_fact

    def fact_cage(self, fact: Fact) -> House:
        return self.cages[fact - self.first_cage_fact]

    def cage_total(self, cage: House) -> int:
        return self.rules.cages[cage - self.cages.start].total

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Those that share a side with it."""
        size, column = self.size, cell % self.size
        beside = [cell + way for way in (-1, 1) if 0 <= column + way < size]
        return beside + [cell + way for way in (-size, size) if cell + way in self.cells]

    def box_of(self, cell: Cell) -> House:
        return self.houses_of[cell][2]

    def fact_cell(self, fact: Fact) -> Cell:
        return fact - self.first_cell_fact

    def fact_house(self, fact: Fact) -> House:
        return fact // self.size

    def fact_digit(self, fact: Fact) -> Digit:
        return fact % self.size + 1

    def house_kind(self, house: House) -> HouseKind:
        return self._labels[house][0]

    def house_number(self, house: House) -> int:
        number = self._labels[house][1]
        return ColumnNumber(number) if house in self.columns else number

    def house_name(self, house: House) -> str:
        """The name used in JSON: r1, c1, b1, w1 or d1."""
        return f"{self.house_kind(house)[0]}{self.house_number(house)}"

    def shared_houses(self, cells: CellSet) -> list[House]:
        """The houses that hold all the cells, lines first."""
        houses = self.houses_of[cells.bit_length() - 1]
        return [house for house in houses if self.house_cells[house] & cells == cells]

    def shared_groups(self, cells: CellSet) -> list[House]:
        """The same, and then their cage if they have one."""
        groups = self.groups_of[cells.bit_length() - 1]
        return [group for group in groups if self.house_cells[group] & cells == cells]

    def common_peers(self, cells: CellSet) -> CellSet:
        seeing = self.all_cells
        for cell in members(cells):
            seeing &= self.peers[cell]
        return seeing

    def common_rivals(self, candidates: CandidateSet) -> CandidateSet:
        """What is false whichever of the candidates is true."""
        rivals = self.all_candidates
        for candidate in members(candidates):
            rivals &= self.rivals[candidate]
        return rivals


@lru_cache(maxsize=32)  # nearly every jigsaw and killer has rules of its own
def geometry_of(rules: Rules) -> Geometry:
    if rules.is_classic:
        return _classic(rules.size)
    return (
        geometry_of(rules._replace(cages=())).with_cages(rules) if rules.cages else Geometry(rules)
    )


@cache
def _classic(size: int) -> Geometry:
    return Geometry(Rules(size))


def geometry_for(size: int) -> Geometry:
    """Of the classic puzzle."""
    return geometry_of(CLASSIC[size])


def clue_count(grid: Grid) -> int:
    return len(grid) - grid.count(BLANK)
