"""Every line's sum, with those that differ marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explainer.errors import Unreadable
from explainer.magic.board import Board, Entry
from explainer.magic.marks import with_conflicts
from explainer.magic.model import (
    Line,
    Number,
    Position,
    Rules,
    Square,
    conflicts,
    lines_of,
    quotient,
)
from explainer.magic.records import json_number, line_code, record, step_record
from explainer.magic.solve_report import chapters
from explainer.magic.solver import Result
from explainer.magic.verdict_words import verdict_blocks
from explainer.magic.writer import STYLESHEETS, Writer
from explainer.rendering.document import Block, Document, Heading, Paragraph, Table
from explainer.wording import Language


class LineSum(NamedTuple):
    line: Line
    known: list[Number]
    gaps: int
    excess: Number
    """Over the magic sum; 0 for a line with gaps."""


class Sums(NamedTuple):
    constant: Number | None
    """What the rules ask for, or else what most full lines make."""
    lines: list[LineSum]
    suspects: list[int]
    """One cell whose change, or two whose swap, would mend every line."""


def line_sums(square: Square) -> Sums:
    position = Position.start(square)
    known = {line: position.known(line) for line in lines_of(square.order)}
    full = {line: sum(values) for line, values in known.items() if len(values) == square.order}
    stock = square.rules.stock(square.order)
    constant = square.rules.constant
    if constant is None and stock:
        constant = quotient(sum(stock), square.order)
    elif constant is None and full:
        constant = Counter(full.values()).most_common(1)[0][0]
    lines = [
        LineSum(
            line,
            values,
            square.order - len(values),
            full[line] - (constant or 0) if line in full else 0,
        )
        for line, values in known.items()
    ]
    return Sums(constant, lines, [] if position.blanks else _suspects(square, lines))


def _suspects(square: Square, sums: list[LineSum]) -> list[int]:
    wrong = [each for each in sums if each.excess]
    cells = sorted({cell for each in wrong for cell in each.line.cells})
    if not 0 < len(wrong) <= 6:
        return []

    def mends(changes: dict[int, Number]) -> bool:
        return all(
            each.excess + sum(by for cell, by in changes.items() if cell in each.line.cells) == 0
            for each in sums
        )

    if single := [cell for cell in cells if mends({cell: -wrong[0].excess})]:
        return single
    values = [value or 0 for value in square.cells]
    swaps = [
        [one, other]
        for one in cells
        for other in cells
        if one < other
        and abs(step := values[other] - values[one]) == abs(wrong[0].excess)
        and mends({one: step, other: -step})
    ]
    return swaps[0] if len(swaps) == 1 else []


def check_document(
    results: Sequence[Result | Unreadable], words: Language, title: str | None = None
) -> Document:
    title = title or words.say("magic.check.title")
    parts = [_blocks(each, words) if isinstance(each, Result) else each for each in results]
    return Document(title, words.code, [Heading(title), *chapters(parts, words)], "", STYLESHEETS)


def check_record(result: Result, words: Language) -> dict[str, object]:
    square = result.square
    writer, sums = Writer(words, square.order, square.decimal), line_sums(square)
    steps = []
    for each in sums.lines:
        name, working, remark = _row(writer, each)
        text = words.say("magic.check.sentence", line=name, working=working, remark=remark)
        steps.append(step_record(square.order, "line-sum", text, ()))
    first = result.solutions[0] if result.solutions else None
    return record(
        square, result.verdict, result.constant if first else sums.constant, first, steps
    ) | {
        "lines": [
            {
                "line": line_code(each.line),
                "sum": json_number(sum(each.known)),
                "gaps": each.gaps,
                "differs": each.excess != 0,
            }
            for each in sums.lines
        ],
        "conflicts": [writer.cell(cell) for cell in conflicts(square)],
        "suspects": [writer.cell(cell) for cell in sums.suspects],
        "remark": square.remark and words(square.remark),
    }


def _blocks(result: Result, words: Language) -> list[Block]:
    square = result.square
    writer, sums = Writer(words, square.order, square.decimal), line_sums(square)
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
        board._replace(circled=board.circled or sums.suspects), "", words.say(title), body, "bare"
    )
    head = [words.say(f"magic.check.column.{name}") for name in ("line", "sum", "remark")]
    return [panel, Table(head, [_row(writer, each) for each in sums.lines], "sums")]


def _findings(result: Result, sums: Sums, writer: Writer) -> Iterator[Block]:
    square, say = result.square, writer.say
    wrong = [writer.line(each.line) for each in sums.lines if each.excess]
    if square.remark:
        yield Paragraph(writer.words(square.remark))
    if wrong:
        is_told = square.rules._replace(decimal=False) != Rules()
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
    if not conflicts(square._replace(rules=Rules(normal=True))):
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
