"""Sheets with several blocks, which must never be sliced into puzzles that they do not hold."""

from random import Random

import pytest

from tests.readers.examples import FOUR, HOLLOW, NO_END, SIX, A, B, results
from tests.readers.writers import cut, numbers, xlsx


def sheet(grids, captions, across=1, gap=1, column=0):
    """Each caption stands above its block, in this column of it."""
    blocks = []
    for grid, caption in zip(grids, captions, strict=True):
        rows = numbers(grid, None)
        top = [caption if n == column else None for n in range(len(rows))]
        blocks.append([top] * (caption is not None) + rows + [[None] * len(rows)] * gap)
    bands = (zip(*band, strict=True) for band in cut(blocks, across))
    return [[cell for row in rows for cell in [*row, None]] for band in bands for rows in band]


def as_csv(rows):
    return "\n".join(",".join(str(cell or "") for cell in row) for row in rows).encode()


@pytest.mark.parametrize("save", [as_csv, xlsx])
@pytest.mark.parametrize("across", [1, 2, 4])
@pytest.mark.parametrize(("gap", "column", "first"), [(1, 0, 1), (2, 0, 1), (2, 2, 8)])
@pytest.mark.parametrize("grids", [[A, B, HOLLOW, A], [SIX] * 4, [FOUR] * 4])
def test_blocks_under_bare_numbers_are_read(grids, gap, column, first, across, save):
    rows = sheet(grids, range(first, first + 4), across, gap, column)
    assert results(save(rows)) == grids


def test_a_number_does_not_take_the_place_of_an_empty_last_row():
    assert results(as_csv(sheet([A, NO_END, B], [1, 2, 3]))) == [A, NO_END, B]


def test_a_long_sheet_under_a_year_keeps_its_place():
    grids = [A, B, HOLLOW] * 40
    assert results(as_csv([[2026] + [None] * 9, *sheet(grids, range(1, 121))])) == grids


@pytest.mark.parametrize("save", [as_csv, xlsx])
def test_top_rows_that_happen_to_count_up_stay_in_their_grids(save):
    grids = [FOUR, "2.....1..3.....4", "3.....2..1.....4"]
    assert results(save(sheet(grids, [None] * 3))) == grids


@pytest.mark.parametrize("save", [as_csv, xlsx])
@pytest.mark.parametrize("gap", [1, 2])
def test_blocks_with_a_row_too_many_are_reported_and_not_sliced(gap, save):
    found = results(save(sheet([A, B, A, B], [5, 2, 9, 4], gap=gap)))
    assert len(found) == 4
    assert all("10 rows" in each for each in found)


def test_a_digit_within_a_blocks_columns_is_not_dropped_as_a_stray():
    found = results(as_csv([[None] * 5] * 2 + sheet([FOUR], [1], column=2)))
    assert len(found) == 1
    assert "5 rows" in found[0]


@pytest.mark.parametrize("save", [as_csv, xlsx])
@pytest.mark.parametrize("grid", [A, NO_END, HOLLOW, SIX])
def test_stacked_blocks_with_a_typo_each_are_read(grid, save):
    grids = [grid[0] * 2 + grid[2:]] * 3
    assert results(save(sheet(grids, [None] * 3, gap=0))) == grids


def test_a_sheet_of_other_data_is_not_sliced_into_puzzles():
    rng = Random(1)
    rows = [rng.choices([None, None, None, 3, 5], k=36) for _ in range(36)]
    assert all(" " in each for each in results(as_csv(rows)))


@pytest.mark.parametrize("save", [as_csv, xlsx])
@pytest.mark.parametrize("value", ["#N/A", "#DIV/0!", "n/a", "NaN"])
@pytest.mark.parametrize("cell", [4, 36, 44, 76])
def test_a_lost_value_alone_on_an_edge_does_not_move_the_block(cell, value, save):
    row, column = divmod(cell, 9)
    rows = numbers(A, None)
    for n in range(9):
        rows[n if row == 4 else row][column if row == 4 else n] = None
    rows[row][column] = value
    margin = [[None] * 13] * 2
    (found,) = results(save(margin + [[None, None, *each, None, None] for each in rows] + margin))
    assert (f"“{value}” at r{row + 1}c{column + 1}" if row else "cannot tell where") in found


@pytest.mark.parametrize("save", [as_csv, xlsx])
def test_an_error_value_beside_a_whole_block_is_a_note(save):
    assert results(save([[*row, "#REF!"] for row in numbers(A, None)])) == [A]
