"""What the JSON of every magic command has in common."""

from collections.abc import Sequence

from explainer.magic.model import Cells, MagicLine, Number, Placement, Square, cell_name
from explainer.magic.reports.writer import STYLESHEETS
from explainer.magic.solving.solver import SolvedSquare
from explainer.model.puzzle import Verdict
from explainer.reports.report import Report, ReportKind


def json_number(value: Number | None) -> int | str | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else str(value)


def json_rows(order: int, cells: Cells) -> list[list[int | str | None]]:
    return [list(map(json_number, cells[row * order : (row + 1) * order])) for row in range(order)]


def line_code(line: MagicLine) -> str:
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


def report_kind(title: str, footer: str = "") -> ReportKind:
    unreadable: dict[str, object] = {"constant": None, "solution": None, "steps": []}
    return ReportKind(title, unreadable, STYLESHEETS, footer, "magic.square_number")


class SquareReport(Report):
    def __init__(self, result: SolvedSquare) -> None:
        self.result = result
        self.solution = result.solutions[0] if result.solutions else None
        self.ok = result.verdict == "unique"
