"""Solutions and labels, which go with the puzzle beside them."""

from operator import add

import pytest

from tests.readers.examples import (
    SOLVED_A,
    SOLVED_B,
    A,
    B,
    block,
    read,
    results,
)
from tests.readers.writers import (
    beside,
    plain,
    rows_of,
    xlsx,
)

STATISTICS = "Number of Givens: 25\nNumber of Guesses: 0\nDifficulty: Easy\n"


@pytest.mark.parametrize(
    "content",
    [
        f"{A} {SOLVED_A}\n{B},{SOLVED_B}",
        f"{SOLVED_A};{A}\n{SOLVED_B};{B}",
        f"{' '.join(rows_of(A))},{SOLVED_A}\n{'/'.join(rows_of(B))} {SOLVED_B}",
        f"{A}\n{SOLVED_A}\n{STATISTICS}{B}\n{SOLVED_B}\n{STATISTICS}",
        f"{plain(A)}\n\n{plain(SOLVED_A)}\n\n{STATISTICS}{plain(B)}\n\n{plain(SOLVED_B)}",
        f"{A}\nSolution:\n{SOLVED_A}\n{beside(plain(B), plain(SOLVED_B))}",
        f"Puzzle,Solution,Difficulty,\n{A},{SOLVED_A},Easy,\n{B},{SOLVED_B},Easy,",
        xlsx(block(A), block(SOLVED_A), map(add, block(B), block(SOLVED_B, 1))),
        f"puzzle,solution\n{A},{SOLVED_A}.0\n{B},{SOLVED_B}.0",
    ],
    ids=range(9),
)  # fmt: skip
def test_a_solution_goes_with_its_puzzle(content):
    found = [(puzzle.givens, puzzle.claimed_solution) for puzzle in read(content)]
    assert found == [(A, SOLVED_A), (B, SOLVED_B)]


def test_a_wrong_solution_is_kept():
    assert read(f"puzzle,solution\n{A},{SOLVED_B}")[0].claimed_solution == SOLVED_B
    assert read(f"puzzle,solution\n{A},{SOLVED_A[:80]}")[0].claimed_solution == SOLVED_A[:80]


def test_one_full_grid_among_lines_is_a_puzzle():
    assert results(f"{A}\n{SOLVED_A}\n{B}") == [A, SOLVED_A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"Difficulty: Easy\n{plain(A)}\nDifficulty: Hard\n{plain(B)}",
        f"{A}\n{STATISTICS}{B}\nDifficulty: Hard",
        f"Easy {A}\nHard: {B}",
        f'{{"puzzle": "{A}", "difficulty": "Easy"}}\n{{"puzzle": "{B}", "label": "Hard"}}',
    ],
)
def test_labels_go_with_their_puzzles(text):
    assert [puzzle.label for puzzle in read(text)] == ["Easy", "Hard"]
