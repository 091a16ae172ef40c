"""Puzzles on one line, in parts or not, among ids, ratings, solutions and titles."""

from itertools import product

import pytest

from tests.readers.examples import FOUR, SIX, SOLVED_A, ZEROS_A, A, B, assert_matches, read, results
from tests.readers.writers import cut, rows_of

SOLUTIONS = {FOUR: "1243342143122134", SIX: "123456456123214365365214531642642531", A: SOLVED_A}
SEPARATORS = [(" ", ","), (",", ";"), ("|", " "), ("/", "\t"), (" | ", ": ")]
NOTES = [("", ""), ("7", "easy"), ("p12", "2.6"), ("2026-03-01", "# from the book")]


def lines(grid, damage=lambda rows: rows, solution=""):
    """In cells, rows and one word, with each kind of blank, separator and note."""
    rows = damage(rows_of(grid))
    spellings = product((list("".join(rows)), rows, ["".join(rows)]), ".0_", SEPARATORS, NOTES)
    for parts, blank, (between, delimiter), (name, label) in spellings:
        text = between.join(parts).replace(".", blank)
        yield delimiter.join(filter(None, [name, text, solution, label]))


@pytest.mark.parametrize("grid", SOLUTIONS)
@pytest.mark.parametrize("is_solved", [False, True])
def test_a_puzzle_is_found_among_its_notes(grid, is_solved):
    solution = SOLUTIONS[grid] if is_solved else None
    for line in lines(grid, solution=solution):
        assert [(it.givens, it.claimed_solution) for it in read(line)] == [(grid, solution)], line


SLIPS = {
    "a lost cell": lambda rows: [rows[0], rows[1][1:], *rows[2:]],
    "a cell too many": lambda rows: [rows[0], rows[1] + ".", *rows[2:]],
    "a lost row": lambda rows: [rows[0], *rows[2:]],
    "a row twice": lambda rows: [rows[0], rows[1], *rows[1:]],
    "a letter": lambda rows: [rows[0], "S" + rows[1][1:], *rows[2:]],
}


@pytest.mark.parametrize("grid", SOLUTIONS)
@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("is_solved", [False, True])
def test_a_slip_is_reported_and_no_note_or_solution_takes_its_place(grid, slip, is_solved):
    for line in lines(grid, SLIPS[slip], SOLUTIONS[grid] * is_solved):
        first, broken, last = results(f"{B}\n{line}\n{B}")
        assert (first, broken[:7], last) == (B, "line 2:", B), line


@pytest.mark.parametrize("grid", SOLUTIONS)
def test_a_solution_in_parts_goes_with_its_puzzle(grid):
    (puzzle,) = read(f"1,{' '.join(rows_of(grid))},{' '.join(rows_of(SOLUTIONS[grid]))},easy")
    assert (puzzle.givens, puzzle.claimed_solution) == (grid, SOLUTIONS[grid])
    assert (puzzle.id, puzzle.label) == ("1", "easy")


TITLES = [
    "Exported 202401011030", "Exported 20260101000000", "Printed 01.02.2024 10:00:00",
    "2022-01-13 10:30:00 solver started", "From 05.01.2020 to 05.01.2020",
    "Pages 1, 2, 3, 4 and 10, 11, 12", "Levels 3.7, 4.9, 2.6, 3.8, 6.2, 1.2",
    "Hard " + "." * 50 + " 112", "Hard" + "." * 42 + "38", "Tel 010 200 300 400",
    "Hard " + "." * 16 + " 78", "Hard" + " ." * 16 + " 19", "-" * 17 + " 12 " + "-" * 17,
    "Version 1.0.0.1348, build 2026.02.03.0", "Seed: 6556954899712678425", "Tel. +44 20 4000 0395",
]  # fmt: skip


@pytest.mark.parametrize("title", TITLES)
def test_numbers_in_a_title_are_no_puzzle(title):
    assert results(f"{title}\n{A}\n{title}\n{FOUR}") == [A, FOUR]


LOW_SIX = SIX.replace("5", ".").replace("6", ".")
CLASHING = "55" + A[2:]
CASES = {
    "counts after a puzzle": (f"{A},25,0,0,0,3,0,0,1,0,0,0,0,2,0,0", [A]),
    "counts like a 4×4 after a puzzle": (f"{A},{','.join(FOUR.replace('.', '0'))}", [A]),
    "a time after a 4×4": (f"{FOUR} 1700000000000000", [FOUR]),
    **{
        f"the id {name} before {len(grid)} cells": (f"{name},{grid},{SOLUTIONS[grid]}", [grid])
        for name, grid in [
            ("2024_01_01_0001", FOUR), ("2024_01_01_0001", A), ("0000-0001-0002-0003-0004", A),
            ("00000000-0000-0000-0000-000000000012", A),
        ]
    },
    "a dash for a lost cell": (f"{SIX[1:]} - hard", ["35 cells, not 36"]),
    "an id like a 4×4 before a broken one": (f"1000000000000234; {SIX[1:]}", ["35 cells"]),
    "counts after a 6×6 in rows": (f"1,{' '.join(rows_of(SIX))},25,0,0,0,3,0,0,1,0,0,0,0", [SIX]),
    "a letter after a long id": (f"2024_01_01_0001; ..323g4.2....32.\n{A}", ["letter g", A]),
    "five rows and a solution are no 6×6": (
        f"{' '.join(cut(FOUR + FOUR[:4], 4))},{' '.join(rows_of(SOLUTIONS[FOUR]))}", ["20 cells"]
    ),
    "a 6×6 of low digits": (f"p1,{','.join(LOW_SIX)},easy", [LOW_SIX]),
    "two sizes on a line": (f"{FOUR} {A}", [FOUR, A]),
    "a 6×6 in bands": (f"p1,{' '.join(cut(SIX, 12))},easy", [SIX]),
    "a 4×4 in halves before its solution": (f"{' '.join(cut(FOUR, 8))},{SOLUTIONS[FOUR]}", [FOUR]),
    "an id as long as a part": (f"p1 {' '.join(cut(FOUR, 2))}", [FOUR]),
    "a rating after a typo": (f"{' '.join(rows_of(CLASHING))} 3", [CLASHING]),
    "a digit after shifted cells": (" ".join(cut("3" + SOLVED_A, 9)), ["82 cells"]),
    "a row after three bands": (" ".join(cut(A + A[:9], 27)), ["90 cells"]),
    "cut short before its solution": (f"{ZEROS_A[:45]},{SOLVED_A}", ["45 cells"]),
    "an id for a lost cell of a 4×4": ("2,_2__ 3__4 1__2 __4", ["15 cells, not 16"]),
    "an id for a lost cell of a 6×6": (f"2,{' '.join(SIX[1:])}", ["35 cells, not 36"]),
    "notes for two lost rows": (f"101 {SIX[:30]} 2.6", ["30 cells, not 36"]),
    "a short 4×4 in pairs": (f"1 10|00|00|20|00|20 easy\n{A}", ["12 cells, not 16", A]),
    "a long 4×4 in fields": (f"p1;02,00,02,00,30,04,10,02,00,40;2.6\n{A}", ["20 cells", A]),
    "a time for a lost row": (f"2024-01-02 10:00:00\t{SIX[:30]}", ["30 cells, not 36"]),
    "a time and a colon": (f"2024-01-01T10:00:00: {FOUR.replace('.', '0')}", [FOUR]),
    "a time alone in a row": (f"2024-01-01 10:00:00,\n\n{A}", [A]),
    "seconds since 1970": (f"1700000000000\n{A}", [A]),
    "an id column like a 4×4": (f"id,data\n1000000000000234,{FOUR}", [FOUR]),
    "an id field like a 4×4": ('{"id": 1000000000000234, "puzzle": "soon"}', ["“soon”"]),
    "a short 4×4 in a table": (
        f"id,puzzle\n1,{FOUR}\n1000000000000234,0010 3002 0001 023", [FOUR, "15 cells"]
    ),
    "a broken first row is reported once": (
        f"| Sudoku | id |\n|---|---|\n| 3__1___44_ | p0 |\n| {FOUR} | p1 |", ["line 3", FOUR]
    ),
    "ids and no wrapped line": ("1; ..1.1432, ........; 3\n" * 2, ["..1.1432........"] * 2),
    "thousands of numbers": ("1 " * 2000 + "22 " * 1500, ["cells"]),
    "a short 4×4 like a number": (f"430200003100\n{A}", ["12 cells, not 16", A]),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_cases(name):
    assert_matches(*CASES[name])
