"""How many swapped labels the audit flags, and how many other puzzles with them.

    python -m benchmarks.labels [DATA_FOLDER] [--seed N]

Each collection has three labels, given by a rule of techniques, by rating or by effort. A tenth of
its hardest label is drawn from the middle one's puzzles. Then 20 pairs exchange their labels.
DATA_FOLDER holds rated.tsv, whose published ratings label one more collection, and human.csv,
whose players' times give labels that are right but follow no rule.
"""

import argparse
import csv
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from benchmarks.measuring import classic, report
from explainer.auditing.measuring import Batch, Extras, Measure, measure
from explainer.auditing.workers import Pending, Workers
from explainer.generating.clues import is_unique, random_solution, with_clues_removed
from explainer.jobs.audit import AuditReport
from explainer.model.geometry import Grid, clue_count, geometry_for
from explainer.model.puzzle import Puzzle
from explainer.model.symmetry import HALF_TURN
from explainer.rating.difficulty import Difficulty
from explainer.solving.following import finishes
from explainer.solving.ladder import select
from explainer.wording import language

LABELS = ("one", "two", "three")
"""Names that tell the audit nothing."""
PAIRS = 20
SIZES = (100, 250, 750)
DRAWS = 10
Pools = Sequence[Sequence[Grid]]


@cache
def measured(grid: Grid) -> Measure:
    return measure(Puzzle(grid, label=LABELS[0]), Extras(stated_rules=()))


class Remembering(Workers):
    """The collections share their puzzles, so each is measured once."""

    def submit(self, puzzles: Sequence[Puzzle], extras: Extras) -> Pending:
        return lambda: Batch([measured(each.givens) for each in puzzles], 0)


def difficulty(grid: Grid) -> Difficulty:
    found = measured(grid).difficulty
    assert found
    return found


def made(count: int, fewest_clues: int, random: Random) -> list[Grid]:
    geometry = geometry_for(9)

    def allowed(grid: Grid) -> bool:
        return clue_count(grid) >= fewest_clues and is_unique(geometry, grid)

    solutions = (random_solution(geometry, random) for _ in range(count))
    return [with_clues_removed(geometry, each, random, HALF_TURN, allowed) for each in solutions]


def parted(grids: Sequence[Grid], *tests: Callable[[Grid], bool]) -> list[list[Grid]]:
    """By the first test that each passes. The last part passes none."""
    parts: list[list[Grid]] = [[] for _ in range(len(tests) + 1)]
    for grid in grids:
        parts[next((i for i, test in enumerate(tests) if test(grid)), len(tests))].append(grid)
    return parts


def finished_by(names: str) -> Callable[[Grid], bool]:
    return lambda grid: finishes(*classic(grid), select(names))


def by_value(grids: Sequence[Grid], value: Callable[[Grid], float], cuts: Sequence[float]) -> Pools:
    return parted(grids, *(partial(lambda cut, grid: value(grid) <= cut, cut) for cut in cuts))


def schemes(random: Random, data: Path | None) -> Iterator[tuple[str, Pools]]:
    roomy, lean = made(800, 38, random), made(3000, 0, random)
    easy = parted(roomy, finished_by("singles"))[0]
    for names in ("singles,pointing", "singles,naked-pair", "basic"):
        yield f"38 clues | {names} | more", [easy, *parted(lean, finished_by(names))]
    rules = finished_by("singles"), finished_by("basic")
    yield "singles | basic | more", parted(lean, *rules)
    for cuts in ((1.5, 2.8), (2.0, 4.2)):
        yield f"rating cut at {cuts}", by_value(lean, lambda g: difficulty(g).rating or 12, cuts)
    thirds = quantiles((difficulty(grid).effort for grid in lean), n=3)
    yield "effort in thirds", by_value(lean, lambda grid: difficulty(grid).effort, thirds)
    if data:
        with (data / "rated.tsv").open() as file:
            rated = {x["puzzle"]: float(x["rating"]) for x in csv.DictReader(file, delimiter="\t")}
        grids = [grid for grid, rating in rated.items() if rating <= 6.0]
        yield "published rating cut at (2.3, 3.8)", by_value(grids, rated.__getitem__, (2.3, 3.8))


def flagged_in(grids: Sequence[Grid], labels: Sequence[str]) -> set[int]:
    puzzles = [Puzzle(grid, label=label) for grid, label in zip(grids, labels, strict=True)]
    rows = AuditReport(puzzles, workers=Remembering()).rows(language())
    return {place for place, row in enumerate(rows) if row.suggested_label}


def by_players(data: Path) -> None:
    with (data / "human.csv").open() as file:
        rows = sorted(csv.DictReader(file), key=lambda row: float(row["D_TO"]))
    for parts in (2, 3):
        labels = [LABELS[place * parts // len(rows)] for place in range(len(rows))]
        flagged = flagged_in([row["Sudoku Puzzle"] for row in rows], labels)
        report(f"players' times in {parts} parts, % flagged", 100 * len(flagged) / len(rows), 5)


def trial(pools: Pools, size: int, random: Random) -> tuple[int, float]:
    """How many of the swapped are flagged, and what share of the others."""
    size = min(size, len(pools[0]), len(pools[1]) * 10 // 11, len(pools[2]))
    grids = random.sample(pools[0], size) + random.sample(pools[1], size + size // 10)
    grids += random.sample(pools[2], size - size // 10)
    labels = [label for label in LABELS for _ in range(size)]
    lower, upper = (random.sample(range(part * size, (part + 1) * size), PAIRS) for part in (1, 2))
    for first, second in zip(lower, upper, strict=True):
        labels[first], labels[second] = labels[second], labels[first]
    flagged = flagged_in(grids, labels)
    swapped = {*lower, *upper}
    return len(flagged & swapped), len(flagged - swapped) / (len(grids) - len(swapped))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER")
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    for name, pools in schemes(random, arguments.data):
        print(f"{name}: pools of {[len(each) for each in pools]}")
        for size in SIZES:
            caught, others = zip(*(trial(pools, size, random) for _ in range(DRAWS)), strict=True)
            missed, shares = [2 * PAIRS - each for each in caught], [100 * each for each in others]
            for what, values, target in (("missed", missed, 10), ("% of others", shares, 5)):
                detail = f"mean {mean(values):.1f}"
                report(f"  up to {size} a label, {what}, at worst", max(values), target, detail)
    if arguments.data:
        by_players(arguments.data)


if __name__ == "__main__":
    main()
