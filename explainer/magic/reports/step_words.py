"""The words of one step, with its arithmetic written out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from explainer.magic.model import Number
from explainer.magic.reports.equation_words import equation_blocks
from explainer.magic.reports.writer import Writer
from explainer.magic.solving.steps import Move
from explainer.rendering.document import Block, Line, Lines, Paragraph

_Blocks: TypeAlias = list[Paragraph | Lines]


class Told(NamedTuple):
    title: str
    reason: Sequence[Paragraph | Lines]
    action: str

    @property
    def blocks(self) -> list[Block]:
        return [*self.reason, Paragraph(self.action, "action")]

    @property
    def text(self) -> str:
        parts = []
        for block in self.reason:
            if isinstance(block, Paragraph):
                parts.append(block.text)
            else:
                parts += [f"{line.lead} {line.text}.".strip() for line in block.lines]
        return " ".join([*parts, self.action])


def tell(writer: Writer, move: Move) -> Told:
    return _StepWords(writer, move).told()


def tell_briefly(writer: Writer, move: Move) -> tuple[str, str]:
    """A one-gap step or a choice, as the lead and the text of a line in a run."""
    step, position = move.step, move.before
    lead = f"{writer.cell(step.cell)} = {writer.number(step.value)}"
    if step.reason == "choice":
        if not step.more:
            return lead, writer.say("magic.run.choice")
        values = writer.numbers(value for _, value in step.placements)
        return writer.line_name(step.lines[0]), writer.say("magic.run.choices", numbers=values)
    known = writer.addition(position.known(step.lines[0]))
    working = f"{writer.number(position.constant)} − ({known}) = {writer.number(step.value)}"
    return lead, writer.say("magic.run.one_gap", line=writer.line(step.lines[0]), working=working)


class _StepWords:
    """Each sentence of a step may use the common fields: cell, value, line, sum and order."""

    def __init__(self, writer: Writer, move: Move) -> None:
        self.writer = writer
        self.step, self.position = step, position = move.step, move.before
        self.key = f"magic.step.{step.reason.replace('-', '_')}"
        self.fields: dict[str, object] = {"order": position.order}
        if step.cell is not None:
            self.fields["cell"] = writer.cell(step.cell)
        if step.value is not None:
            self.fields["value"] = writer.number(step.value)
        if position.constant is not None:
            self.fields["sum"] = writer.number(position.constant)
        if step.lines:
            self.fields["line"] = writer.line(step.lines[0])
            self.fields["lines"] = [writer.line(line) for line in step.lines]

    def say(self, key: str, **fields: object) -> str:
        """A key that starts with a dot belongs to this step's own table."""
        return self.writer.say(self.key + key if key[0] == "." else key, **self.fields, **fields)

    def sentence(self, key: str, **fields: object) -> Paragraph:
        return Paragraph(self.say(key, **fields))

    def told(self) -> Told:
        step = self.step
        if step.fails and step.reason in ("search", "last-option"):
            self.key += "_fails"
        reason = _REASONS.get(step.reason, _StepWords.plain)(self)
        if step.fails and step.cell is not None and step.value is not None:
            used = step.value in self.position.cells
            reason.append(self.sentence("magic.step.used" if used else "magic.step.not_allowed"))
            return Told(self.say("magic.step.dead_end_title"), reason, self.action())
        title = (
            "magic.step.equations.sum_title"
            if step.reason == "equations" and step.cell is None
            else ".title"
        )
        return Told(self.say(".many_title" if step.more else title), reason, self.action())

    def action(self) -> str:
        step = self.step
        if step.fails:
            return self.say(
                "magic.action.wrong_guess" if step.depth else "magic.action.no_solution"
            )
        if step.cell is None:
            return self.say("magic.action.sum")
        if step.more:
            values = self.writer.numbers(value for _, value in step.placements)
            key = "magic.action.across" if step.lines[0].kind != "column" else "magic.action.down"
            return self.say(key, numbers=values)
        keys = {"guess": "magic.action.try", "backtrack": "magic.action.undo"}
        return self.say(keys.get(step.reason, "magic.action.write"))

    def known(self, index: int = 0) -> list[Number]:
        return self.position.known(self.step.lines[index])

    def stock(self) -> list[Number]:
        placed = [value for value in self.position.cells if value is not None]
        return sorted([*placed, *(self.position.unused or ())])

    def plain(self) -> _Blocks:
        return [self.sentence(".reason")]

    def normal_sum(self) -> _Blocks:
        order = self.position.order
        last = order * order
        reason = self.sentence(".reason", last=last, next=last + 1, total=last * (last + 1) // 2)
        if order % 2:
            return [reason]
        return [reason, self.sentence(".even", above=order + 1, below=order - 1)]

    def shared_total(self) -> _Blocks:
        stock = self.stock()
        total = self.writer.number(sum(stock))
        working = self.writer.total(stock) if len(stock) <= 36 else total
        return [self.sentence(".reason", working=working, total=total)]

    def line_total(self) -> _Blocks:
        known = self.known()
        return [
            self.sentence(
                ".reason", working=self.writer.total(known), total=self.writer.number(sum(known))
            )
        ]

    def triple_centre(self) -> _Blocks:
        return [self.sentence(".reason", centre=self.writer.term(self.position.cells[4] or 0))]

    def one_gap(self) -> _Blocks:
        known = self.known()
        rest = self.writer.difference(self.position.constant or 0, sum(known))
        return [self.sentence(".reason", working=self.writer.total(known), rest=rest)]

    def shared_gap(self) -> _Blocks:
        writer, first, second = self.writer, self.known(0), self.known(1)
        self.fields["shared"] = writer.cell(self.position.gaps(self.step.lines[0])[0])
        sentence = self.sentence(
            ".reason",
            other=writer.line(self.step.lines[1]),
            working=writer.total(first),
            other_working=writer.total(second),
            rest=writer.difference(sum(first), sum(second)),
        )
        return [sentence]

    def wrong_sums(self) -> _Blocks:
        writer = self.writer
        items = [
            Line("•", writer.total(self.position.known(line)), f"{writer.line_name(line)}:")
            for line in self.step.lines
        ]
        return [self.sentence(".reason", count=len(items)), Lines(items)]

    def lists(self) -> _Blocks:
        """The ways to fill each line, then what they leave for the cell."""
        writer, step = self.writer, self.step
        blocks: _Blocks = [self.sentence(".opening")] if step.reason == "guess" else []
        blocks.append(
            self.sentence("magic.step.unused", numbers=writer.numbers(self.position.unused or ()))
        )
        for line, ways in zip(step.lines, step.fits, strict=True):
            text = writer.say(
                "magic.step.ways" if ways else "magic.step.no_way",
                line=writer.line(line),
                need=writer.difference(self.position.constant or 0, sum(self.position.known(line))),
                gaps=len(self.position.gaps(line)),
                ways=[writer.addition(way) for way in ways],
            )
            blocks.append(Paragraph(text))
        if all(step.fits):
            key = ".crossing" if len(step.lines) > 1 else ".reason"
            blocks.append(self.sentence(key, options=writer.numbers(step.options)))
        return blocks

    def last_option(self) -> _Blocks:
        return [self.sentence(".reason", options=self.writer.numbers(self.step.options))]

    def choice(self) -> _Blocks:
        if self.step.lines:
            return [self.sentence(".wide_open")]
        return [self.sentence(".free" if self.position.unused is None else ".reason")]

    def corners(self) -> _Blocks:
        writer, step = self.writer, self.step
        options = writer.numbers(step.options)
        ways = [writer.addition(way) for way in step.fits[0]]
        if len(step.options) == 2:
            return [self.sentence(".last_two", ways=ways, options=options)]
        even = step.options == tuple(value for value in self.stock() if value % 2 == 0)
        return [
            self.sentence(".ways", ways=ways),
            self.sentence(".even" if even else ".reason", options=options),
            self.sentence(".any"),
        ]

    def equations(self) -> _Blocks:
        return equation_blocks(self.writer, self.position, self.step)


_REASONS: dict[str, Callable[[_StepWords], _Blocks]] = {
    "constant-normal": _StepWords.normal_sum,
    "constant-total": _StepWords.shared_total,
    "constant-line": _StepWords.line_total,
    "constant-centre": _StepWords.triple_centre,
    "one-gap": _StepWords.one_gap,
    "centre-between": _StepWords.line_total,
    "shared-gap": _StepWords.shared_gap,
    "only-fit": _StepWords.lists,
    "equations": _StepWords.equations,
    "wrong-total": _StepWords.shared_total,
    "wrong-sum": _StepWords.wrong_sums,
    "lines-disagree": _StepWords.equations,
    "no-fit": _StepWords.lists,
    "guess": _StepWords.lists,
    "last-option": _StepWords.last_option,
    "choice": _StepWords.choice,
    "corners": _StepWords.corners,
    "mirror": _StepWords.lists,
}
