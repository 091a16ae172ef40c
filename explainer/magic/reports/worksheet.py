"""The pupil's pages and the teacher's key, as two documents."""

from collections.abc import Iterator

from explainer.magic.model import Position
from explainer.magic.reports.board import Board
from explainer.magic.reports.step_words import tell, tell_briefly
from explainer.magic.reports.writer import STYLESHEETS, Writer
from explainer.magic.solving.solver import SolvedSquare
from explainer.magic.solving.worksheet import Worksheet
from explainer.rendering.document import (
    Block,
    Document,
    Gallery,
    Group,
    Heading,
    Line,
    Lines,
    Paragraph,
)
from explainer.wording import Language


def sheet_document(sheet: Worksheet, words: Language, title: str | None = None) -> Document:
    title = title or words.say("magic.worksheet.title")
    square = sheet.results[0].square
    writer = Writer(words, square)
    figures = []
    for number, result in enumerate(sheet.results, 1):
        cells = result.square.cells
        board = Board(square.order, writer.entries(cells, cells), 2, has_coordinates=False)
        key = "magic.worksheet.caption" if square.rules.constant is None else "magic.square_number"
        figures.append(
            writer.figure(
                board,
                words.say("magic.square_number", number=number),
                words.say(key, number=number),
            )
        )
    tip = f"magic.worksheet.tip.level_{sheet.level}" + (
        "_centre" if (sheet.level, square.order) == (2, 3) else ""
    )
    task = [words.say("magic.worksheet.task"), *writer.rule_sentences(square.rules)]
    per_page, columns, style = (6, 2, "six-up") if square.order <= 6 else (2, 1, "two-up")
    pages: list[Block] = [
        Group(
            [
                Heading(title),
                Paragraph(words.say("magic.worksheet.name"), "name-line"),
                Paragraph(" ".join(task)),
                Paragraph(words.say(tip), "small"),
                Gallery(figures[start : start + per_page], columns, style),
            ],
            "new-page" if start else "",
        )
        for start in range(0, len(figures), per_page)
    ]
    return Document(title, words.code, pages, _footer(sheet, words, title), STYLESHEETS)


def key_document(sheet: Worksheet, words: Language, title: str | None = None) -> Document:
    title = words.say(
        "magic.worksheet.key_title", title=title or words.say("magic.worksheet.title")
    )
    panels = [_answer(result, number, words) for number, result in enumerate(sheet.results, 1)]
    legend = Paragraph(Writer(words, sheet.results[0].square).notation, "small")
    return Document(
        title,
        words.code,
        [Heading(title), legend, *panels],
        _footer(sheet, words, title),
        STYLESHEETS,
    )


def _footer(sheet: Worksheet, words: Language, title: str) -> str:
    return words.say("magic.worksheet.footer", title=title, level=sheet.level, seed=sheet.seed)


def _answer(result: SolvedSquare, number: int, words: Language) -> Block:
    square = result.square
    writer = Writer(words, square)
    entries = writer.entries(result.solutions[0], square.cells, Position.start(square).blanks)
    title = words.say("magic.worksheet.answer", sum=writer.number(result.constant))
    body = [Lines(list(_working(result, writer)), "dense")]
    return writer.panel(
        Board(square.order, entries, 2),
        words.say("magic.square_number", number=number),
        title,
        body,
        "answer",
    )


def _working(result: SolvedSquare, writer: Writer) -> Iterator[Line]:
    for number, move in enumerate(result.moves(), 1):
        lead, text = (
            tell_briefly(writer, move)
            if move.step.reason == "one-gap"
            else ("", tell(writer, move).text)
        )
        yield Line(str(number), text, lead)
