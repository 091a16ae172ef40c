"""The pages that teach a technique, and the list of them all."""

from collections.abc import Iterator, Sequence
from itertools import product

from explainer.classroom.positions.material import is_single
from explainer.classroom.topics.prompts import candidates_note, plain_reason, prompt
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.model.message import Message
from explainer.model.rules import Rules
from explainer.rendering.document import (
    Block,
    Figure,
    Group,
    Heading,
    Key,
    Panel,
    Paragraph,
    Prose,
)
from explainer.rendering.layout import CELL
from explainer.rendering.names import about
from explainer.rendering.panels import fitted, step_panel
from explainer.rendering.shapes import INK, Drawing, Font, Label, Pen, Rect, Shape
from explainer.rendering.steps.telling import Scene
from explainer.solving.ladder import BASIC, ladder_up_to


def teaching_pages(lesson: SudokuLesson, scenes: Sequence[Scene]) -> Iterator[list[Block]]:
    """Each version leaves out more: a second mistake, the question's grid, the order to try."""
    opening, warning = _advice(lesson)
    asked = _question(lesson, scenes[0])
    answers = [_answer(lesson, scene, index) for index, scene in enumerate(scenes)]
    panels = [lesson.miss_panel(found[0]) for found in lesson.mistakes]
    reading, order = _reading(lesson, scenes), _order(lesson, scenes[0].geometry.rules)
    if lesson.for_children or scenes[0].geometry.cages:
        opening.insert(0, Paragraph(lesson.words.paragraph(lesson.grid_rules)))

    def warnings(count: int) -> list[Block]:
        return [Group([*warning, *panels[:count][:1]], "together"), *panels[1:count]]

    for count in range(len(panels), min(len(panels), 1) - 1, -1):
        yield [*opening, asked, *answers, *warnings(count), reading, *order]
    answers[0] = answers[0]._replace(kicker=asked.kicker, title=asked.title)
    yield [*opening, *answers, *warnings(1), reading, *order]
    if scenes[0].geometry.cages:  # its second example teaches nothing new
        yield [*opening, answers[0], *warnings(1), reading]
    yield [*opening, *answers, *warnings(0), reading]


def _advice(lesson: SudokuLesson) -> tuple[list[Block], list[Block]]:
    """What stands before the example, and over the mistakes."""
    words, lead = lesson.words, Paragraph(lesson.idea, "lead")
    if lesson.for_children:
        how = Paragraph(lesson.when)
        warning = Heading(words.say("classroom.simple.mistakes"), 2)
        opening: list[Block] = [lead, Heading(words.say("classroom.simple.when"), 2), how]
        return opening, [warning] if lesson.mistakes else []
    when, *mistakes = map(Prose, words.sections(lesson.topic))
    return [lead, when], [*mistakes]


def _question(lesson: SudokuLesson, scene: Scene) -> Panel:
    words, (question, marks) = lesson.words, prompt(scene)
    notes = [*candidates_note(marks), Message("classroom.example.try_first")]
    return Panel(
        lesson.board(scene.position, marks),
        words.say("classroom.example.question"),
        words(question),
        [Paragraph(words(note)) for note in notes],
    )


def _answer(lesson: SudokuLesson, scene: Scene, index: int) -> Panel:
    single = is_single(lesson.topic)
    kind = "answer" if not index else "in_a_line" if single else "among_marks"
    kind = "another" if index and scene.geometry.cages else kind
    kicker = lesson.words.say(f"classroom.example.{kind}")
    panel = step_panel(lesson.words, scene, scene.position.grid, kicker)
    if single and lesson.for_children:
        words, (*reason, result) = lesson.words, plain_reason(scene)
        said = [Paragraph(words.paragraph(reason)), Paragraph(words(result), "action")]
        panel = panel._replace(body=said)
    # A single's title would only repeat the question.
    return fitted(panel._replace(title="") if single and not index else panel)


def _reading(lesson: SudokuLesson, scenes: Sequence[Scene]) -> Group:
    words = lesson.words
    notation = words.say("walkthrough.key.notation", cells=words.notation, size=lesson.size)
    said = [words.paragraph(lesson.naming) if lesson.for_children else notation]
    said += [words.say("variants.reading.killer")] * bool(scenes[0].geometry.cages)
    samples = lesson.legend(scenes).samples
    blocks: list[Block] = [
        Heading(words.say("classroom.example.reading"), 2),
        Paragraph(" ".join(said)),
        Key([*samples, _box_numbers(lesson)]),
        Paragraph(words.say("walkthrough.key.text_marks"), "text-only"),
    ]
    return Group(blocks, "together reading")


def _box_numbers(lesson: SudokuLesson) -> Figure:
    """As small as the samples of the marks."""
    across, down = lesson.geometry.box_height, lesson.geometry.box_width
    side, caption = CELL + 3.5, lesson.words.say("classroom.example.box_numbers")
    width, height = (side - 2) / across, (side - 2) / down
    shapes: list[Shape] = []
    for number, (row, column) in enumerate(product(range(down), range(across)), 1):
        x, y = 1 + column * width, 1 + row * height
        shapes.append(Rect(x, y, width, height, None, Pen(INK, 1)))
        shapes.append(Label(x + width / 2, y + height / 2, str(number), Font(13, "bold")))
    return Figure(caption, lambda: Drawing(side, side, shapes), caption=caption)


def _order(lesson: SudokuLesson, rules: Rules) -> list[Block]:
    """The techniques so far, in the order in which to try them."""
    words, entry = lesson.words, "simple.name" if lesson.for_children else "name"
    names = [
        words.phrase(about(each.name, entry if each in BASIC else "name"), "cap")
        for each in ladder_up_to(lesson.topic, rules)
    ]
    advice = "classroom.simple.reminder" if lesson.for_children else "classroom.reminder.advice"
    blocks: list[Block] = [
        Heading(words.say("classroom.reminder.title"), 2),
        Paragraph(" → ".join(names), "order"),
        Paragraph(words.say(advice)),
    ]
    return [Group(blocks, "together")] if len(names) > 1 else []
