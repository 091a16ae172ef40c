"""Every line's sum, with those that differ marked."""

from collections.abc import Iterator

from explainer.magic.model import (
    NumberRules,
    Square,
    cell_name,
    conflicts,
)
from explainer.magic.reports.board import Board, Entry
from explainer.magic.reports.marks import with_conflicts
from explainer.magic.reports.records import (
    SquareReport,
    json_number,
    line_code,
    record,
    report_kind,
    step_record,
)
from explainer.magic.reports.verdict_words import verdict_blocks
from explainer.magic.reports.writer import Writer
from explainer.magic.solving.solver import SolvedSquare
from explainer.magic.solving.sums import LineSum, Sums, line_sums
from explainer.rendering.document import Block, Paragraph, Table
from explainer.wording import Language


class MagicCheckReport(SquareReport):
    kind = report_kind("magic.check.title")

    def record(self, words: Language) -> dict[str, object]:
        result, square = self.result, self.result.square
        writer, sums = Writer(words, square), line_sums(square)
        steps = []
        for each in sums.lines:
            name, working, remark = _row(writer, each)
            text = words.say("magic.check.sentence", line=name, working=working, remark=remark)
            steps.append(step_record(square.order, "line-sum", text, ()))
        constant = result.constant if self.solution else sums.constant
        return record(square, result.verdict, constant, self.solution, steps) | {
            "lines": [
                {
                    "line": line_code(each.line),
                    "sum": json_number(sum(each.known)),
                    "gaps": each.gaps,
                    "differs": each.excess != 0,
                }
                for each in sums.lines
            ],
            "conflicts": [cell_name(square.order, cell) for cell in conflicts(square)],
            "suspects": [cell_name(square.order, cell) for cell in sums.suspects],
            "remark": square.remark and words(square.remark),
        }

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        result, square = self.result, self.result.square
        writer, sums = Writer(words, square), line_sums(square)
        wrong = [each.line for each in sums.lines if each.excess]
        tags = {
            each.line: Entry(writer.number(sum(each.known)), "wrong" if each.excess else "earlier")
            for each in sums.lines
            if not each.gaps
        }
        board = Board(square.order, writer.entries(square.cells, square.cells), tags=tags)
        board = board._replace(shaded=sorted({cell for line in wrong for cell in line.cells}))
        board = with_conflicts(board, square)
        is_full = None not in square.cells
        if is_full and result.verdict == "unique":
            title = "magic.check.magic"
        else:
            title = (
                "magic.check.not_magic"
                if result.verdict in ("conflict", "unsolvable")
                else "magic.check.unfinished"
            )
        body = list(_findings(result, sums, writer))
        if tags:
            body.append(Paragraph(words.say("magic.check.legend"), "small"))
        panel = writer.panel(
            board._replace(circled=board.circled or sums.suspects),
            "",
            words.say(title),
            body,
            "bare",
        )
        head = [words.say(f"magic.check.column.{name}") for name in ("line", "sum", "remark")]
        return [panel, Table(head, [_row(writer, each) for each in sums.lines], "sums")]


def _findings(result: SolvedSquare, sums: Sums, writer: Writer) -> Iterator[Block]:
    square, say = result.square, writer.say
    wrong = [writer.line(each.line) for each in sums.lines if each.excess]
    if square.remark:
        yield Paragraph(writer.words(square.remark))
    if wrong:
        is_told = square.rules._replace(decimal=False) != NumberRules()
        yield Paragraph(
            say(
                "magic.check.required" if is_told else "magic.check.commonest",
                sum=writer.number(sums.constant),
            )
        )
        yield Paragraph(say("magic.check.differ", lines=wrong, count=len(wrong)), "warning")
        yield from _advice(square, sums, writer)
        if result.verdict != "conflict":
            return
    if result.verdict != "unique" or None in square.cells:
        yield from verdict_blocks(result, writer)
        return
    yield Paragraph(say("magic.solve.sums", sum=writer.number(result.constant)), "action")
    if not conflicts(square._replace(rules=NumberRules(normal=True))):
        yield Paragraph(say("magic.check.normal", last=square.order**2))


def _advice(square: Square, sums: Sums, writer: Writer) -> Iterator[Block]:
    cells = [writer.cell(cell) for cell in sums.suspects]
    if len(cells) == 2:
        yield Paragraph(writer.say("magic.check.swap", cells=cells))
    elif cells:
        value = square.cells[sums.suspects[0]] or 0
        right = value - next(each.excess for each in sums.lines if each.excess)
        yield Paragraph(
            writer.say(
                "magic.check.typo",
                cell=cells[0],
                value=writer.number(value),
                right=writer.number(right),
            )
        )


def _row(writer: Writer, each: LineSum) -> tuple[str, str, str]:
    if each.gaps:
        remark = writer.say("magic.check.gaps", count=each.gaps)
    elif each.excess:
        key = "magic.check.too_much" if each.excess > 0 else "magic.check.too_little"
        remark = writer.say(key, amount=writer.number(max(each.excess, -each.excess)))
    else:
        remark = writer.say("magic.check.agrees")
    return writer.line_name(each.line), writer.total(each.known), remark
