"""One step as a figure with its words."""

from collections.abc import Container, Sequence
from math import ceil

from explainer.model.evidence import Sum
from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Figure, Line, Lines, Note, Panel, Paragraph
from explainer.rendering.marks import Marks
from explainer.rendering.names import technique_name
from explainer.rendering.steps import tell
from explainer.rendering.steps.instructions import actions, payoff, purpose, recall, request
from explainer.rendering.steps.telling import Scene
from explainer.wording import Language

# Estimates for the column beside a figure; erring only moves a page break.
_CHARACTERS_A_LINE = 66
LINES_BESIDE_FIGURE = 16
_MOST_LINES_IN_ONE_COLUMN = 27
_DENSE_FROM = 6


def step_panel(
    words: Language,
    scene: Scene,
    givens: Grid,
    kicker: str,
    *,
    opening: Sequence[Block] = (),
    said: Container[Message] = (),
) -> Panel:
    """`said` are legends to leave out. For paper, pass a long chain through `fitted`."""
    telling = tell(scene)
    action = words.paragraph([*actions(scene), *_outlook(scene)])
    body = list(opening)
    if (asked := request(scene)) and not needs_marks_panel(scene):
        body.append(Paragraph(words.paragraph(asked)))
    if telling.cue:
        body.append(Paragraph(words.say("steps.spot", cue=telling.cue), "cue"))
    if recalled := recall(scene):
        body.append(Paragraph(words.paragraph(recalled), "small"))
    body += reason_blocks(words, scene)
    if action:
        body.append(Paragraph(action, "action"))
    if legend := [sentence for sentence in telling.legend if sentence not in said]:
        body.append(Paragraph(words.paragraph(legend), "legend"))
    title = words(telling.title)
    figure = step_figure(words, scene.position, givens, telling.marks, title, action)
    return Panel(figure, kicker, title, body)


def _outlook(scene: Scene) -> list[Message]:
    if scene.context.purpose is not None:
        return purpose(scene)
    shown = tell(scene).marks
    return payoff(scene, shown.pencilled) if shown.candidates else []


def needs_marks_panel(scene: Scene) -> bool:
    """Whether the step asks for full marks, and its own figure does not show them all."""
    shown = tell(scene).marks.pencilled
    context = scene.context
    return context.asks and context.style == "full" and bool(context.pencil & ~shown)


def marks_panel(words: Language, scene: Scene, givens: Grid, kicker: str) -> Panel:
    title, marks = words.say("steps.request.title"), Marks(candidates=scene.position.candidates)
    figure = board_figure(words, scene.geometry, scene.position.grid, givens, marks)
    return Panel(figure, kicker, title, [Paragraph(words.paragraph(request(scene)))])


def step_figure(
    words: Language, position: Position, givens: Grid, marks: Marks, title: str, action: str
) -> Figure:
    alt = words.say("steps.figure_alt", title=title, action=action).strip()
    return board_figure(words, position.geometry, position.grid, givens, marks)._replace(alt=alt)


def reason_blocks(words: Language, scene: Scene) -> list[Block]:
    telling = tell(scene)
    # A line's number would run into its arithmetic.
    label = (lambda _: "•") if isinstance(scene.step.evidence, Sum) else str
    total = sum(len(passage.lines) for passage in telling.reasons)
    blocks: list[Block] = []
    first = 1
    for sentences, lines in telling.reasons:
        if sentences:
            blocks.append(Paragraph(words.paragraph(sentences)))
        if lines:
            numbered = [Line(label(n), words(line)) for n, line in enumerate(lines, first)]
            blocks.append(Lines(numbered, "dense" if total >= _DENSE_FROM else ""))
            first += len(lines)
    return blocks


def idea_note(words: Language, technique: str) -> Note:
    title = words.say("steps.new_idea", technique=technique_name(technique))
    return Note(title, words.idea(technique))


def line_count(text: str) -> int:
    return ceil(len(text) / _CHARACTERS_A_LINE)


def fitted(panel: Panel) -> Panel:
    """Moves the end of a very long text under the figure, so that both stay on one page."""
    if sum(map(height_of, panel.body)) <= _MOST_LINES_IN_ONE_COLUMN:
        return panel
    room = float(LINES_BESIDE_FIGURE)
    beside: list[Block] = []
    rest = list(panel.body)
    while height_of(rest[0]) <= room:
        room -= height_of(rest[0])
        beside.append(rest.pop(0))
    if isinstance(block := rest[0], Lines):
        count = 0
        while height_of(block._replace(lines=block.lines[: count + 1])) <= room:
            count += 1
        beside.append(block._replace(lines=block.lines[:count]))
        rest[0] = block._replace(lines=block.lines[count:])
    return panel._replace(body=beside, below=rest)


def height_of(block: Block) -> float:
    match block:
        case Paragraph(text):
            return line_count(text) + 0.4
        case Note(title, markdown):
            return line_count(title + markdown) + 1
        case Lines(lines, style):
            scale = 0.8 if style == "dense" else 1
            return sum((line_count(each.lead + each.text) + 0.15) * scale for each in lines)
    return 0
