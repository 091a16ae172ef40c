"""ipuz, which holds one puzzle a file."""

import json
from collections.abc import Iterator, Sequence

from explainer.model.geometry import BLANK, Grid
from explainer.writers.entry import ExportedPuzzle


def write_ipuz(entries: Sequence[ExportedPuzzle]) -> Iterator[tuple[bytes]]:
    for puzzle, solution, *_ in entries:
        fields = {
            "version": "http://ipuz.org/v2",
            "kind": ["http://ipuz.org/sudoku#1"],
            "title": puzzle.id,
            "difficulty": puzzle.label,
            "charset": "".join(map(str, puzzle.geometry.digits)),
            "boxes": True,
            "puzzle": _rows(puzzle.givens, puzzle.size),
            "solution": _rows(solution, puzzle.size),
        }
        text = json.dumps({name: value for name, value in fields.items() if value is not None})
        yield (f"{text}\n".encode(),)


def _rows(grid: Grid, size: int) -> list[list[int]]:
    digits = list(map(int, grid.replace(BLANK, "0")))
    return [digits[start : start + size] for start in range(0, len(digits), size)]
