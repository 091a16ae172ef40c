"""Puzzles that took the search long to find. `python -m benchmarks.make_bank` fills the file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from explainer.model.geometry import Grid, geometry_of

BANK_FILE = Path(__file__).with_name("bank.tsv")
_HEADER = "# explainer bank, version 1: a technique or a band, then a puzzle"

Shelves: TypeAlias = Mapping[tuple[int, str], Sequence[Grid]]
"""By size, and by the name of a technique or band."""


def parse_bank(text: str) -> Shelves:
    shelves: dict[tuple[int, str], list[Grid]] = defaultdict(list)
    for line in text.splitlines()[1:]:
        name, grid = line.split("\t")
        shelves[geometry_of(grid).size, name].append(grid)
    return dict(shelves)


def bank_text(shelves: Shelves) -> str:
    rows = [f"{name}\t{grid}" for (_, name), grids in shelves.items() for grid in grids]
    return "\n".join([_HEADER, *rows, ""])


@cache
def bank() -> Shelves:
    return parse_bank(BANK_FILE.read_text(encoding="utf-8"))


def shelf(size: int, name: str) -> Sequence[Grid]:
    return bank().get((size, name), ())
