"""Fills the bank of puzzles with the project's own search.

    python -m benchmarks.make_bank [--seed N] [--rounds N] [--size N] [--survey] [NAME...]

It keeps the puzzles that still meet their goal, and saves after every find, so it can be stopped
and run again with another seed.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.measuring import classic
from explainer.files import write_together
from explainer.generating.bank import BANK_FILE, Bank, parse_bank
from explainer.generating.clues import is_unique, neighbour, random_solution, with_clues_removed
from explainer.generating.goals import Goal, goal_named
from explainer.generating.search import attempt
from explainer.model.disguise import random_disguise
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import Grid, geometry_for
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.symmetry import HALF_TURN, NO_SYMMETRY
from explainer.rating.difficulty import rate_grid
from explainer.solving.following import finishes, moves
from explainer.solving.ladder import LADDER, RANK, SINGLES

SHELF_LENGTH = {9: 8, 6: 5}
WORK_A_ROUND = 20_000
PATIENCE = 300
NAMES = [*list(RANK)[RANK["naked-single"] :], "hard", "diabolical"]
_HEADER = "# explainer bank, version 1: a technique or a band, then a puzzle"


def bank_text(sections: Bank) -> str:
    rows = [f"{name}\t{grid}" for (_, name), grids in sections.items() for grid in grids]
    return "\n".join([_HEADER, *rows, ""])


def holds_in_disguise(goal: Goal, grid: Grid, random: Random) -> bool:
    """The order of the steps can matter, as for the uniqueness techniques."""
    disguises = (random_disguise(Puzzle(grid).geometry, random) for _ in range(3))
    return all(goal.holds(disguise.grid(grid)) for disguise in disguises)


def find(goal: Goal, size: int, random: Random, symmetric: bool, patience: int) -> Grid | None:
    """Each puzzle comes from a climb of its own, so that none is a near copy of another."""
    while goal.work < WORK_A_ROUND:  # a climb is never cut short: the long ones are the rare finds
        *_, grid = attempt(goal, random, HALF_TURN if symmetric else NO_SYMMETRY, patience)
        if grid and holds_in_disguise(goal, grid, random):
            return grid
    return None


def survey(size: int, random: Random, tries: int) -> Iterator[tuple[str, Grid]]:
    """Wanders among puzzles that singles do not finish, and tells what each needs.

    On a small grid the whole ladder is cheap, so one walk serves the whole bank, once each.
    """
    grid, told, geometry = "", set(), geometry_for(size)
    while not grid or finishes(*classic(grid), SINGLES):
        full, unique = random_solution(geometry, random), partial(is_unique, geometry)
        grid = with_clues_removed(geometry, full, random, NO_SYMMETRY, unique)
    rank = 0
    for _ in range(tries):
        other = neighbour(*classic(grid), random, NO_SYMMETRY)
        if other == grid or finishes(*classic(other), SINGLES):
            continue
        name = max(
            (step.technique for _, step in moves(Position.from_grid(*classic(other)), LADDER)),
            key=RANK.__getitem__,
            default="",
        )
        if name and name not in told:
            told.add(name)
            yield name, other
            yield rate_grid(*classic(other)).band, other
        if name and (RANK[name] >= rank or random.random() < 0.3):
            grid, rank = other, RANK[name]


def save(size: int, name: str, grids: list[Grid]) -> None:
    order = [(each, goal) for each in SHELF_LENGTH for goal in NAMES]
    sections = {**load(), (size, name): grids}
    write_together({BANK_FILE: bank_text({key: sections.get(key, []) for key in order}).encode()})


def load() -> Bank:
    return parse_bank(BANK_FILE.read_text(encoding="utf-8")) if BANK_FILE.exists() else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--size", type=int, choices=SHELF_LENGTH, default=9)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--patience", type=int, default=PATIENCE)
    parser.add_argument("--survey", action="store_true", help="one walk for all sections; for 6×6")
    arguments = parser.parse_args()
    size, random = arguments.size, Random(arguments.seed)
    sections = {
        name: [
            grid
            for grid in load().get((size, name), [])
            if goal_named(name, geometry_for(size)).holds(grid)
        ]
        for name in arguments.names
        if goal_named(name, geometry_for(size)).possible
    }
    for name, grids in sections.items():
        save(size, name, grids)

    def add(name: str, grid: Grid) -> None:
        grids = sections[name]
        if len(grids) < SHELF_LENGTH[size] and fingerprint(*classic(grid)) not in map(
            partial(fingerprint, geometry_for(size)), grids
        ):
            grids.append(grid)
            save(size, name, grids)

    for round_number in range(arguments.rounds):
        for name, grid in survey(size, random, 1500) if arguments.survey else ():
            if name in sections and holds_in_disguise(
                goal_named(name, geometry_for(size)), grid, random
            ):
                add(name, grid)
        for name, grids in () if arguments.survey else sections.items():
            if len(grids) >= SHELF_LENGTH[size]:
                continue
            # Symmetry is given up for a section that falls behind.
            symmetric = 2 * len(grids) >= round_number
            if found := find(
                goal_named(name, geometry_for(size)), size, random, symmetric, arguments.patience
            ):
                add(name, found)
        short = {
            name: len(grids) for name, grids in sections.items() if len(grids) < SHELF_LENGTH[size]
        }
        print(f"round {round_number + 1}: still short: {short}", flush=True)


if __name__ == "__main__":
    main()
