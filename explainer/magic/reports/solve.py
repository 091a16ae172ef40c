"""The walkthrough of a square, as a document and as a JSON record."""

from collections.abc import Iterator, Sequence

from explainer.magic.model import Cells, cell_name, conflicts
from explainer.magic.reports.board import Board
from explainer.magic.reports.marks import marked, with_conflicts
from explainer.magic.reports.records import (
    SquareReport,
    json_number,
    json_rows,
    line_code,
    record,
    report_kind,
    step_record,
)
from explainer.magic.reports.step_words import tell, tell_briefly
from explainer.magic.reports.verdict_words import verdict_blocks
from explainer.magic.reports.writer import Writer
from explainer.magic.solving.solver import SolvedSquare
from explainer.rendering.document import (
    Block,
    Line,
    Lines,
    Panel,
    Paragraph,
)
from explainer.wording import Language

_IDEAS = {
    "constant-normal": "constant_normal",
    "constant-centre": "centre",
    "centre": "centre",
    "centre-between": "centre",
    "one-gap": "one_gap",
    "shared-gap": "shared_gap",
    "only-fit": "only_fit",
    "equations": "equations",
    "lines-disagree": "equations",
    "guess": "guess",
}
_LONGEST_RUN = 8
_MOST_FRAME_CELLS = 10_000
"""Past this, the player shows runs as the page does, to keep the file small."""


class MagicSolveReport(SquareReport):
    kind = report_kind("magic.solve.title", "magic.solve.footer")

    def record(self, words: Language) -> dict[str, object]:
        result, square = self.result, self.result.square
        writer = Writer(words, square)
        steps = [
            step_record(
                square.order, move.step.technique, tell(writer, move).text, move.step.placements
            )
            | {
                "depth": move.step.depth,
                "constant": json_number(move.step.constant),
                "lines": [line_code(line) for line in move.step.lines],
            }
            for move in result.moves()
        ]
        return record(square, result.verdict, result.constant, self.solution, steps) | {
            "solutions": [json_rows(square.order, each) for each in result.solutions],
            "conflicts": [cell_name(square.order, cell) for cell in conflicts(square)],
            "suggest_normal": result.suggests_normal,
            "remark": square.remark and words(square.remark),
        }

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        return _Panels(self.result, words).blocks()

    def frames(self, words: Language) -> list[Panel]:
        return _Panels(self.result, words).frames()


class _Panels:
    def __init__(self, result: SolvedSquare, words: Language) -> None:
        self._result = result
        self._square = square = result.square
        self._writer = writer = Writer(words, square)
        self._moves = result.moves()
        numbers = [v for cells in (square.cells, *result.solutions) for v in cells if v is not None]
        self._widest = max(map(len, writer.numbers(numbers)), default=1)
        self._first_use: dict[str, int] = {}
        for index, step in enumerate(result.steps):
            self._first_use.setdefault(_IDEAS.get(step.reason, step.reason), index)

    def blocks(self) -> list[Block]:
        return [self._opening(), *map(self._panel, self._runs()), *self._ending()]

    def frames(self) -> list[Panel]:
        singles = [range(index, index + 1) for index in range(len(self._moves))]
        is_small = len(singles) * self._square.order**2 <= _MOST_FRAME_CELLS
        ending = [block for block in self._ending() if isinstance(block, Panel)]
        return [self._opening(), *map(self._panel, singles if is_small else self._runs()), *ending]

    def _board(self, cells: Cells, new: Sequence[int] = ()) -> Board:
        entries = self._writer.entries(cells, self._square.cells, new)
        return Board(self._square.order, entries, self._widest)

    def _opening(self) -> Panel:
        writer, square, say = self._writer, self._square, self._writer.say
        rules = writer.rule_sentences(square.rules)
        if square.rules.stock(square.order) is None:
            rules.insert(0, say("magic.rules.any"))
        body = [
            Paragraph(" ".join([say("magic.rules.magic"), *rules])),
            *([Paragraph(writer.words(square.remark))] if square.remark else []),
            *verdict_blocks(self._result, writer),
            Paragraph(writer.notation, "small"),
            Paragraph(say("magic.solve.legend"), "legend"),
        ]
        board = with_conflicts(self._board(square.cells), square)
        heading = say("magic.solve.heading", order=square.order)
        return writer.panel(board, say("magic.solve.kicker"), heading, body, "bare")

    def _runs(self) -> Iterator[range]:
        """Routine steps share a figure once their idea is known. A 3×3 is short enough as it is."""
        order = self._square.order
        routine = ("one-gap", "choice") if order > 6 else ("one-gap",) if order > 3 else ()
        firsts = self._first_use.values()
        joins = [
            step.reason in routine and not step.fails and index not in firsts
            for index, step in enumerate(self._result.steps)
        ]
        start = 0
        for end in range(1, len(joins) + 1):
            if (
                end == len(joins)
                or not (joins[start] and joins[end])
                or end - start == _LONGEST_RUN
            ):
                yield range(start, end)
                start = end

    def _panel(self, span: range) -> Panel:
        if len(span) > 1:
            return self._run_panel(span)
        writer, move = self._writer, self._moves[span.start]
        step, told = move.step, tell(writer, move)
        body = told.blocks
        if step.reason in _IDEAS and self._first_use[_IDEAS[step.reason]] == span.start:
            body.append(writer.idea(_IDEAS[step.reason]))
        name = writer.say(f"magic.name.{step.technique.replace('-', '_')}")
        kicker = self._kicker(span, name)
        board = marked(self._board(move.after.cells, [c for c, _ in step.placements]), writer, move)
        return writer.panel(board, kicker, told.title, body)

    def _kicker(self, span: range, name: str) -> str:
        step = self._moves[span.start].step
        if step.depth and step.reason != "guess":
            name = self._writer.say("magic.kicker.inside_guess", name=name)
        return self._writer.kicker(span.start + 1, span.stop, name)

    def _run_panel(self, span: range) -> Panel:
        writer, moves = self._writer, self._moves[span.start : span.stop]
        lines = []
        for number, move in enumerate(moves, span.start + 1):
            lead, text = tell_briefly(writer, move)
            lines.append(Line(str(number), text, lead))
        new = [cell for move in moves for cell, _ in move.step.placements]
        notes = {
            move.step.placements[0][0]: line.label for move, line in zip(moves, lines, strict=True)
        }
        board = self._board(moves[-1].after.cells, new)._replace(corner_notes=notes)
        chooses = any(move.step.reason == "choice" for move in moves)
        kicker = self._kicker(
            span, writer.say("magic.run.mixed_name" if chooses else "magic.name.one_gap")
        )
        body: list[Block] = [Paragraph(writer.say("magic.run.follow"), "legend"), Lines(lines)]
        return writer.panel(board, kicker, writer.say("magic.run.title", count=len(span)), body)

    def _ending(self) -> list[Block]:
        solutions, writer, say = self._result.solutions, self._writer, self._writer.say
        if not solutions:
            return []
        body: list[Block] = [
            Paragraph(say("magic.solve.sums", sum=writer.number(self._result.constant))),
            *verdict_blocks(self._result, writer)[:1],
            *writer.typed(solutions[0]),
        ]
        title = say(
            "magic.solve.the_answer"
            if self._result.verdict == "unique"
            else "magic.solve.an_answer"
        )
        board = writer.with_sums(self._board(solutions[0]), solutions[0])
        panels: list[Block] = [writer.panel(board, say("magic.solve.result"), title, body)]
        for other in solutions[1:]:
            differing = [cell for cell, value in enumerate(other) if value != solutions[0][cell]]
            text = say(
                "magic.solve.other",
                count=len(differing),
                sum=writer.number(sum(other[: writer.order])),
            )
            board = writer.with_sums(self._board(other, differing), other)._replace(
                shaded=differing
            )
            panels.append(
                writer.panel(
                    board,
                    say("magic.solve.result"),
                    say("magic.solve.another_answer"),
                    [Paragraph(text)],
                )
            )
        return panels
