"""The words of a step that combines lines: one equation a line, then their sum."""

from collections.abc import Sequence

from explainer.magic.model import MagicLine, Number, Position
from explainer.magic.reports.writer import Writer
from explainer.magic.solving.steps import Step
from explainer.model.message import Message
from explainer.rendering.document import Line, Lines, Paragraph

LETTERS = "abcdefghkmnpqstuvwxyz"
"""For the gaps. None looks like a digit."""
MAGIC_SUM = "M"


def gap_names(writer: Writer, position: Position, lines: Sequence[MagicLine]) -> dict[int, str]:
    """Letters, or the cells' own names if there are too many gaps."""
    gaps = sorted({cell for line in lines for cell in position.gaps(line)})
    names = LETTERS if len(gaps) <= len(LETTERS) else map(writer.cell, gaps)
    return dict(zip(gaps, names, strict=False))


def weight_sign(weight: int) -> str:
    times = f"{abs(weight)}×" if abs(weight) > 1 else ""
    return f"{'+' if weight > 0 else '−'}{times}"


def equation_blocks(writer: Writer, position: Position, step: Step) -> list[Paragraph | Lines]:
    names = gap_names(writer, position, step.lines)
    items = [
        Line(
            weight_sign(weight),
            _equation(writer, position, line, names),
            f"{writer.line_name(line)}:",
        )
        for line, weight in zip(step.lines, step.weights, strict=True)
    ]
    opening = "magic.equations.open" if position.constant is None else "magic.equations.known"
    key = [
        Message("magic.equations.letter", name=name, cell=writer.cell(cell))
        for cell, name in names.items()
        if name in LETTERS
    ]
    sentences = [writer.say("magic.equations.letters", letters=key)] if key else []
    return [
        Paragraph(" ".join([*sentences, writer.say(opening)])),
        Lines(items, "equations"),
        Paragraph(f"{_instruction(writer, step)} {_outcome(writer, position, step, names)}"),
    ]


def _equation(writer: Writer, position: Position, line: MagicLine, names: dict[int, str]) -> str:
    known = position.known(line)
    gaps = " + ".join(names[cell] for cell in position.gaps(line)) or "0"
    if position.constant is None:
        return f"{gaps} = {MAGIC_SUM}" + (f" − {writer.term(sum(known))}" if known else "")
    if not known:
        return f"{gaps} = {writer.number(position.constant)}"
    return f"{gaps} = {writer.difference(position.constant, sum(known))}"


def _instruction(writer: Writer, step: Step) -> str:
    added: list[Message] = []
    taken: list[Message] = []
    for line, weight in zip(step.lines, step.weights, strict=True):
        name = writer.line(line)
        if abs(weight) > 1:
            name = Message("magic.equations.repeated", line=name, count=abs(weight))
        (added if weight > 0 else taken).append(name)
    key = "magic.equations.combine" if added and taken else "magic.equations.add"
    return writer.say(key, added=added or taken, taken=taken)


def _outcome(writer: Writer, position: Position, step: Step, names: dict[int, str]) -> str:
    pairs = list(zip(step.lines, step.weights, strict=True))
    finds_sum = step.reason == "equations" and step.cell is None
    if position.constant is None:
        # The known numbers stand after a minus sign; to leave M alone, they change sides.
        sign = 1 if finds_sum else -1
        terms = [(sign * w, sum(position.known(line))) for line, w in pairs if position.known(line)]
    else:
        terms = [(weight, position.need(line)) for line, weight in pairs]
    total = writer.number(sum(weight * value for weight, value in terms))
    working = _weighted_sum(writer, terms)
    working = total if working == total else f"{working} = {total}"
    if step.reason == "lines-disagree":
        return writer.say("magic.equations.impossible", working=working, total=total)
    times = sum(weight for line, weight in pairs if finds_sum or step.cell in line.cells)
    return writer.say(
        "magic.equations.once" if times == 1 else "magic.equations.times",
        name=MAGIC_SUM if step.cell is None else names[step.cell],
        times=times,
        working=working,
        total=total,
        value=writer.number(step.value),
    )


def _weighted_sum(writer: Writer, terms: list[tuple[int, Number]]) -> str:
    """2 × 7 + 3 − 5, with what is added first."""
    text = ""
    for weight, value in sorted(terms, key=lambda term: term[0] < 0):
        factor = f"{abs(weight)} × " if abs(weight) > 1 else ""
        text += f" {'+' if weight > 0 else '−'} {factor}{writer.term(value)}"
    return text.removeprefix(" + ") if text.startswith(" +") else f"0{text}"
