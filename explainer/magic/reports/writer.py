"""Writes one square's numbers, cells, lines and figures in a chosen language."""

from collections.abc import Iterable, Sequence

from explainer.magic.model import (
    Cells,
    Filled,
    MagicLine,
    Number,
    NumberRules,
    Square,
    cell_name,
    lines_of,
)
from explainer.magic.notation import written
from explainer.magic.reports.board import Board, Entry, board_text
from explainer.model.cell_name import ColumnNumber
from explainer.model.message import Message
from explainer.rendering.document import Block, Figure, Note, Panel, Paragraph
from explainer.rendering.shapes import Drawing
from explainer.wording import Language

STYLESHEETS = ("magic.css",)


class Writer:
    def __init__(self, words: Language, square: Square) -> None:
        self.words = words
        self.say = words.say
        self.order, self._decimal, self._mixed = square.order, square.decimal, square.mixed
        self._point = words.say("grammar.number.point")

    def number(self, value: Number | None) -> str:
        assert value is not None
        return written(value, self._decimal, self._point, "\xa0" * self._mixed).replace("-", "−")

    def numbers(self, values: Iterable[Number]) -> list[str]:
        return [self.number(value) for value in values]

    def term(self, value: Number) -> str:
        """As it stands after a sign."""
        return f"({self.number(value)})" if value < 0 else self.number(value)

    def addition(self, values: Sequence[Number]) -> str:
        return " + ".join([self.number(values[0]), *map(self.term, values[1:])])

    def total(self, values: Sequence[Number]) -> str:
        """3 + 5 = 8; a lone number stays as it is."""
        result = self.number(sum(values))
        return f"{self.addition(values)} = {result}" if len(values) > 1 else result

    def difference(self, first: Number, second: Number) -> str:
        return f"{self.number(first)} − {self.term(second)} = {self.number(first - second)}"

    def cell(self, cell: int | None) -> str:
        assert cell is not None
        return self.words.phrase(cell_name(self.order, cell))

    @staticmethod
    def line(line: MagicLine) -> Message:
        if line.kind in ("row", "column"):
            number = ColumnNumber(line.number) if line.kind == "column" else line.number
            return Message(f"grammar.house.{line.kind}", number=number)
        return Message(f"magic.line.{line.kind}")

    @property
    def notation(self) -> str:
        return self.say(f"magic.solve.names.{self.words.cells}")

    def line_name(self, line: MagicLine) -> str:
        return self.words.phrase(self.line(line), "cap")

    def typed(self, cells: Sequence[Number]) -> list[Block]:
        """A small square as the command line takes it."""
        texts = [written(value, self._decimal, mixed="_" * self._mixed) for value in cells]
        starts = range(0, len(texts), self.order)
        square = " / ".join(" ".join(texts[start : start + self.order]) for start in starts)
        line = Paragraph(self.say("magic.solve.typed", square=square), "small")
        return [line] if self.order <= 6 else []

    def rule_sentences(self, rules: NumberRules) -> list[str]:
        sentences = []
        if rules.normal:
            sentences.append(self.say("magic.rules.normal", last=self.order**2))
        elif rules.numbers:
            sentences.append(
                self.say("magic.rules.numbers", numbers=self.numbers(sorted(rules.numbers)))
            )
        if rules.constant is not None:
            sentences.append(self.say("magic.rules.sum", sum=self.number(rules.constant)))
        return sentences

    def entries(
        self, cells: Cells, givens: Cells = (), new: Iterable[int] = ()
    ) -> dict[int, Entry]:
        entries = {
            cell: Entry(
                self.number(value), "given" if givens and givens[cell] is not None else "earlier"
            )
            for cell, value in enumerate(cells)
            if value is not None
        }
        return entries | {cell: Entry(entries[cell].text, "new") for cell in new}

    def with_sums(self, board: Board, solution: Filled) -> Board:
        total = Entry(self.number(sum(solution[: self.order])))
        return board._replace(tags=dict.fromkeys(lines_of(self.order), total))

    def figure(self, board: Board, alt: str, caption: str = "") -> Figure:
        board = board._replace(letters_columns=self.words.letters_columns)

        def drawn() -> Drawing:
            from explainer.magic.reports.drawing import draw

            return draw(board)

        return Figure(alt, drawn, lambda: board_text(board), caption)

    def panel(
        self, board: Board, kicker: str, title: str, body: Sequence[Block], style: str = ""
    ) -> Panel:
        figure = self.figure(board, self.say("magic.figure", order=self.order, title=title))
        return Panel(figure, kicker, title, body, style=f"{_size(board)} {style}".strip())

    def kicker(self, first: int, last: int, name: str) -> str:
        if first == last:
            return self.say("magic.kicker.step", number=first, name=name)
        return self.say("magic.kicker.steps", first=first, last=last, name=name)

    def idea(self, topic: str) -> Note:
        return Note(self.say(f"magic.idea.{topic}.title"), self.say(f"magic.idea.{topic}.text"))


def _size(board: Board) -> str:
    """The style that keeps the board's numbers readable."""
    widest = max([board.widest, 2, *(len(entry.text) for entry in board.entries.values())])
    across = board.order * widest
    if across > 64:
        return "huge-square"
    if across > 30 or board.order > 12:
        return "large-square"
    return "small-square" if board.order + board.room <= 4 and across <= 16 else ""
