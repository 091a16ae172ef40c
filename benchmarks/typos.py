"""Plants slips of copying, and looks for them among the suspects.

python -m benchmarks.typos DATA_FOLDER [PUZZLES_A_SET] [SEED]

The ranking was fitted on the odd rows of the data files, so this takes the even rows.
"""

import csv
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.measuring import classic, grids
from explainer.generating.clues import is_unique, random_solution, with_clues_removed
from explainer.model.geometry import BLANK, Grid, geometry_for
from explainer.model.puzzle import Verdict
from explainer.model.symmetry import NO_SYMMETRY, is_symmetric
from explainer.solving.counting import count_solutions
from explainer.solving.diagnosis import Diagnosis
from explainer.solving.edits import differing_cells, edited, filled_cells

GEOMETRY = geometry_for(9)
DIGITS = "123456789"


def wrong_digits(grid: Grid) -> Iterator[Grid]:
    return (edited(grid, {cell: digit}) for cell in filled_cells(grid) for digit in DIGITS)


def moved_digits(grid: Grid) -> Iterator[Grid]:
    for cell in filled_cells(grid):
        for other in (cell - 9, cell - 1, cell + 1, cell + 9):
            if other >= 0 and GEOMETRY.peers[cell] >> other & 1 and grid[other] == BLANK:
                yield edited(grid, {cell: BLANK, other: grid[cell]})


def extra_clues(grid: Grid) -> Iterator[Grid]:
    empty = [cell for cell in GEOMETRY.cells if grid[cell] == BLANK]
    return (edited(grid, {cell: digit}) for cell in empty for digit in DIGITS)


def missing_clues(grid: Grid) -> Iterator[Grid]:
    return (edited(grid, {cell: BLANK}) for cell in filled_cells(grid))


def swapped_lines(grid: Grid) -> Iterator[Grid]:
    for first, second in [*combinations(GEOMETRY.rows, 2), *combinations(GEOMETRY.columns, 2)]:
        ours, theirs = GEOMETRY.cells_in[first], GEOMETRY.cells_in[second]
        yield edited(grid, {a: grid[b] for a, b in zip(ours + theirs, theirs + ours, strict=True)})


SLIPS: list[tuple[Callable[[Grid], Iterator[Grid]], Verdict]] = [
    (wrong_digits, "multiple"),
    (moved_digits, "multiple"),
    (missing_clues, "multiple"),
    (wrong_digits, "unsolvable"),
    (moved_digits, "unsolvable"),
    (extra_clues, "unsolvable"),
    (swapped_lines, "unsolvable"),
]


def puzzle_sets(data: Path, count: int, random: Random) -> dict[str, list[Grid]]:
    unique = partial(is_unique, GEOMETRY)
    bank = [grid for grid in grids(data / "rated.tsv")[1::2] if is_symmetric(GEOMETRY, grid)]
    generated = [
        with_clues_removed(GEOMETRY, random_solution(GEOMETRY, random), random, NO_SYMMETRY, unique)
        for _ in range(count)
    ]
    with (data / "human.csv").open(encoding="utf-8-sig") as file:
        played = [row["Sudoku Puzzle"] for row in csv.DictReader(file)][1::2]
    with (data / "photos" / "truth.tsv").open() as file:
        printed = sorted({row["givens"] for row in csv.DictReader(file, delimiter="\t")})[1::2]
    return {
        "symmetric": random.sample(bank, count),
        "asymmetric": [grid for grid in generated if not is_symmetric(GEOMETRY, grid)],
        "human.csv": list(filter(unique, played))[:count],
        "newspapers": list(filter(unique, printed)) * 3,  # They are few, so each gets three slips.
    }


def planted(copies: list[Grid], verdict: Verdict, random: Random) -> Grid | None:
    random.shuffle(copies)
    return next((c for c in copies if count_solutions(*classic(c)).verdict == verdict), None)


def rank_of(original: Grid, diagnosis: Diagnosis) -> int | None:
    """Where the slip stands in the list, from 1."""
    copy = diagnosis.givens
    changed = differing_cells(original, copy)
    cells = [cell for cell in changed if copy[cell] != BLANK] or changed
    if len(cells) == 1:
        hits = [suspect == cells[0] for suspect in diagnosis.suspects]
    else:
        hits = [repair.grid == original for repair in diagnosis.repairs]
    return hits.index(True) + 1 if any(hits) else None


def outcome(copies: list[tuple[Grid, Grid]]) -> str:
    """For pairs of an original and its copy."""
    ranks, seconds = [], []
    for grid, copy in copies:
        start = time.process_time()
        ranks.append(rank_of(grid, Diagnosis(*classic(copy))))
        seconds.append(time.process_time() - start)
    found, total = [rank for rank in ranks if rank], len(ranks)
    return (
        f"listed in {len(found)} of {total}, first in {found.count(1) / total:.0%}, "
        f"in the first three in {sum(rank <= 3 for rank in found) / total:.0%}, "
        f"{mean(seconds) * 1000:.0f} ms a puzzle, at most {max(seconds) * 1000:.0f}"
    )


def main(data: Path, count: int = 150, seed: int = 1) -> None:
    random = Random(seed)
    sets = puzzle_sets(data, count, random)
    for slips, verdict in SLIPS:
        for name, puzzles in sets.items():
            copies = [
                (grid, copy)
                for grid in puzzles
                if (copy := planted(list(slips(grid)), verdict, random))
            ]
            if copies:
                print(f"{slips.__name__}, {verdict}, {name}: {outcome(copies)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
