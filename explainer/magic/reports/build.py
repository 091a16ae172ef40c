"""A construction, stage by stage, as a document and as a JSON record."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from explainer.magic.model import Number, Square, lines_of, normal_constant
from explainer.magic.reports.board import Board, CellArrow, Entry, Neighbour, walk_arrows
from explainer.magic.reports.records import record, step_record
from explainer.magic.reports.writer import STYLESHEETS, Writer
from explainer.magic.solving.constructions import (
    Construction,
    Stage,
    block_cells,
    is_on_block_diagonal,
    lux_letters,
    siamese_walk,
)
from explainer.model.puzzle import Verdict
from explainer.rendering.document import Block, Document, Heading, Panel, Paragraph
from explainer.wording import Language

_WHOLE_NEIGHBOUR = 5
"""Up to this order the imaginary square is drawn whole; past it, only its nearest cells."""


class _Shown(NamedTuple):
    """`topic` names a table of sentences under magic.build."""

    topic: str
    board: Board
    fields: dict[str, object]


def build_document(
    construction: Construction, words: Language, title: str | None = None
) -> Document:
    title = title or words.say("magic.build.title", order=construction.order)
    panels = _Stages(construction, words).panels()
    return Document(title, words.code, [Heading(title), *panels], "", STYLESHEETS, lambda: panels)


def build_record(construction: Construction, words: Language) -> dict[str, object]:
    """`puzzle` is the built square, so that the verdict is the one that `magic check` gives."""
    order, solution = construction.order, construction.solution
    builder = _Stages(construction, words)
    steps = [
        step_record(order, stage.technique, " ".join(builder.sentences(shown)), stage.placements)
        for stage, shown in builder.stages()
    ]
    square = Square(order, solution or (None,) * order**2)
    verdict: Verdict = "unique" if solution else "unsolvable"
    return record(square, verdict, sum(solution[:order]) if solution else None, solution, steps) | {
        "method": construction.method
    }


class _Stages:
    def __init__(self, construction: Construction, words: Language) -> None:
        self._construction = construction
        self._order = order = construction.order
        self._writer = Writer(words, Square(order, (), decimal=construction.rules.decimal))
        self._walk = siamese_walk(order if order % 2 else order // 2) if order % 4 else []

    def panels(self) -> list[Panel]:
        writer, method = self._writer, self._construction.method
        name = writer.say(f"magic.build.method.{method}.name")
        panels = [self._opening()] if self._order > 2 else []
        for number, (_, shown) in enumerate(self.stages(), 1):
            reason, action = self.sentences(shown)
            title = writer.say(f"magic.build.{shown.topic}.title", **shown.fields)
            body = [Paragraph(reason), Paragraph(action, "action")]
            panels.append(
                writer.panel(shown.board, writer.kicker(number, number, name), title, body)
            )
        return [*panels, self._ending()] if self._order > 2 else panels

    def sentences(self, shown: _Shown) -> list[str]:
        keys = (f"magic.build.{shown.topic}.{part}" for part in ("reason", "action"))
        return [self._writer.say(key, **shown.fields) for key in keys]

    def stages(self) -> Iterator[tuple[Stage, _Shown]]:
        cells: list[Number | None] = [None] * self._order**2
        for stage in self._construction.stages:
            for cell, value in stage.placements:
                cells[cell] = value
            entries = self._writer.entries(tuple(cells), new=[cell for cell, _ in stage.placements])
            board = Board(self._order, entries, min(len(str(self._order**2)), 2))
            yield stage, self._show(stage, board)

    def _show(self, stage: Stage, board: Board) -> _Shown:
        if stage.technique == "renumber":
            return self._renumbering(stage, board)
        match self._construction.method:
            case "siamese":
                return (
                    self._move(stage, board) if len(stage.moves) == 1 else self._run(stage, board)
                )
            case "complements":
                return self._complements(stage, board)
            case "lux":
                return self._lux(stage, board)
            case "none":
                letters = {cell: Entry(name, "unknown") for cell, name in enumerate("abcd")}
                row, _, column, *_ = lines_of(2)
                return _Shown(
                    "none", board._replace(entries=letters, shaded=row.cells, dashed=[column]), {}
                )
        return _Shown("single", board, {})

    def _opening(self) -> Panel:
        writer, order, method = self._writer, self._order, self._construction.method
        last = order * order
        total = {"last": last, "next": last + 1, "total": last * (last + 1) // 2}
        sums = {"order": order, "value": normal_constant(order)}
        body: list[Block] = [
            Paragraph(
                " ".join(
                    [writer.say("magic.rules.magic"), writer.say("magic.rules.normal", last=last)]
                )
            ),
            Paragraph(writer.say("magic.step.constant_normal.reason", **total, **sums)),
        ]
        if order % 2 == 0:
            body.append(
                Paragraph(
                    writer.say(
                        "magic.step.constant_normal.even", above=order + 1, below=order - 1, **sums
                    )
                )
            )
        body += [
            Paragraph(writer.say(f"magic.build.method.{method}.plan", order=order)),
            Paragraph(writer.notation, "small"),
        ]
        title = writer.say(f"magic.build.method.{method}.title")
        return writer.panel(Board(order, {}), writer.say("magic.build.plan"), title, body, "bare")

    def _ending(self) -> Panel:
        writer, solution = self._writer, self._construction.solution or ()
        total = writer.number(sum(solution[: self._order]))
        body: list[Block] = [
            Paragraph(writer.say("magic.solve.sums", sum=total), "action"),
            writer.idea(self._construction.method),
            *writer.typed(solution),
        ]
        board = writer.with_sums(Board(self._order, writer.entries(solution, solution)), solution)
        return writer.panel(
            board, writer.say("magic.solve.result"), writer.say("magic.build.finished"), body
        )

    def _move(self, stage: Stage, board: Board) -> _Shown:
        order, index = self._order, stage.moves.start
        cell, turn = self._walk[index]
        fields: dict[str, object] = {
            "number": index + 1,
            "previous": index,
            "cell": self._writer.cell(cell),
        }
        board = board._replace(boxed=[cell], room=order if order <= _WHOLE_NEIGHBOUR else 2)
        if turn == "start":
            return _Shown("start", board, fields)
        start = divmod(self._walk[index - 1].cell, order)
        aim = (start[0] - 1, start[1] + 1)
        wrapped = aim[0] % order * order + aim[1] % order
        arrows = [CellArrow(start, aim, wrapped != cell)]
        if wrapped != cell:
            arrows.append(CellArrow(start, divmod(cell, order)))
            fields |= {
                "blocker": board.entries[wrapped].text,
                "blocked": self._writer.cell(wrapped),
            }
        board = board._replace(shaded=[wrapped])
        if divmod(wrapped, order) != aim:
            board = board._replace(neighbour=Neighbour(aim, board.entries[wrapped].text))
        return _Shown(turn.replace("-", "_"), board._replace(arrows=arrows), fields)

    def _run(self, stage: Stage, board: Board) -> _Shown:
        order, moves = self._order, stage.moves
        arrows = walk_arrows(order, self._walk[moves.start - 1 : moves.stop])
        drops = [index for index in moves if index % order == 0]
        fields = {
            "first": moves.start + 1,
            "last": moves.stop,
            "drops": drops,
            "cell": self._writer.cell(self._walk[moves[-1]].cell),
        }
        board = board._replace(arrows=arrows, shaded=[cell for cell, _ in stage.placements])
        return _Shown("run_with_drops" if drops else "run", board, fields)

    def _complements(self, stage: Stage, board: Board) -> _Shown:
        last = self._order**2
        fields: dict[str, object] = {"last": last, "pair": last + 1, "order": self._order}
        if stage.technique == "count":
            return _Shown("count", board, fields)
        shaded = [cell for cell in range(last) if is_on_block_diagonal(self._order, cell)]
        board = board._replace(shaded=shaded, block=4)
        if stage.technique == "mark-diagonals":
            return _Shown("mark" if self._order == 4 else "mark_blocks", board, fields)
        (low, large), (high, small), *_ = stage.placements
        fields |= {
            "small": small,
            "large": large,
            "small_cell": self._writer.cell(high),
            "large_cell": self._writer.cell(low),
            "until": stage.placements[-1][1],
        }
        if stage.technique == "complement":
            return _Shown("complement", board._replace(boxed=[low, high]), fields)
        return _Shown("complement_run", board, fields)

    def _lux(self, stage: Stage, board: Board) -> _Shown:
        order, side, letters = self._order, self._order // 2, lux_letters(self._order)
        numbered = stage.technique != "lux-letters"
        labels = {
            corner: f"{letters[block]} {index}" if numbered else letters[block]
            for index, (block, _) in enumerate(self._walk, 1)
            if (corner := block_cells(order, block)[0]) not in board.entries
        }
        board = board._replace(
            block=2, block_labels=labels, shaded=[c for c, _ in stage.placements]
        )
        fields: dict[str, object] = {"side": side, "blocks": side * side, "l_rows": side // 2 + 1}
        if not numbered:
            middle = side * side // 2
            swapped = [*block_cells(order, middle), *block_cells(order, middle + side)]
            return _Shown(
                "letters_6" if order == 6 else "letters", board._replace(shaded=swapped), fields
            )
        if not stage.moves:
            return _Shown("order", board, fields)
        moves = stage.moves
        fields |= {
            "block": moves.start + 1,
            "last_block": moves.stop,
            "first": 4 * moves.start + 1,
            "last": 4 * moves.stop,
        }
        if len(moves) > 1:
            return _Shown("block_run", board, fields)
        in_turn = sorted(stage.placements, key=lambda each: each[1])
        places = [divmod(cell, order) for cell, _ in in_turn]
        fields["cells"] = [self._writer.cell(cell) for cell, _ in in_turn]
        board = board._replace(arrows=[CellArrow(*pair) for pair in pairwise(places)])
        return _Shown(f"block_{letters[self._walk[moves.start].cell].lower()}", board, fields)

    def _renumbering(self, stage: Stage, board: Board) -> _Shown:
        first, second, *_, last = self._writer.numbers(
            sorted(value for _, value in stage.placements)
        )
        return _Shown(
            "renumber",
            board,
            {"first": first, "second": second, "last": last, "old_last": self._order**2},
        )
