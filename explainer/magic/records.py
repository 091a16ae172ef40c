"""What the JSON of every magic command has in common."""

from collections.abc import Sequence

from explainer.errors import Unreadable
from explainer.magic.model import Cells, Line, Number, Placement, Square, Verdict, cell_name
from explainer.wording import Language


def json_number(value: Number | None) -> int | str | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else str(value)


def json_rows(order: int, cells: Cells) -> list[list[int | str | None]]:
    return [list(map(json_number, cells[row * order : (row + 1) * order])) for row in range(order)]


def line_code(line: Line) -> str:
    return {"row": "r", "column": "c"}.get(line.kind, "d") + str(line.number)


def step_record(
    order: int, technique: str, text: str, placements: Sequence[Placement]
) -> dict[str, object]:
    placed = [{"cell": cell_name(order, cell), "value": json_number(v)} for cell, v in placements]
    return {"technique": technique, "text": text, "depth": 0, "placements": placed}


def record(
    square: Square,
    verdict: Verdict,
    constant: Number | None,
    solution: Cells | None,
    steps: list[dict[str, object]],
) -> dict[str, object]:
    return {
        "puzzle": json_rows(square.order, square.cells),
        "verdict": verdict,
        "constant": json_number(constant),
        "solution": solution and json_rows(square.order, solution),
        "steps": steps,
    }


def unreadable_record(item: Unreadable, words: Language) -> dict[str, object]:
    empty: dict[str, object] = {"constant": None, "solution": None, "steps": []}
    return {"puzzle": None, "verdict": "unreadable", **empty, "error": words(item.message)}
