"""The teacher's key: every answer of every sheet on a small marked grid, with its reason."""

from collections.abc import Iterator, Sequence

from explainer.classroom.lesson import distinct
from explainer.classroom.pages import STYLES
from explainer.classroom.pupil_pages import TASKS_A_PAGE
from explainer.classroom.small_figures import in_black
from explainer.classroom.tasks import LEVEL_MARKS, PupilSheet, Task
from explainer.model.message import Message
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


def key_pages(
    words: Language, pile: Sequence[PupilSheet], title: str, remarks: Sequence[Message]
) -> Document:
    title = words.say("classroom.key.title", title=title)
    body: list[Block] = [Heading(title), *(Paragraph(words(each), "small") for each in remarks)]
    body += [group for sheet in distinct(pile) for group in _entries(words, sheet)]
    return Document(title, words.code, body, stylesheets=STYLES)


def _entries(words: Language, sheet: PupilSheet) -> Iterator[Group]:
    """One for each page of the sheet."""
    name = words.say("classroom.sheet.number", number=sheet.number)
    if sheet.level:
        name = f"{name} {LEVEL_MARKS[sheet.level]} {words.say(f'classroom.level.{sheet.level}')}"
    numbered = list(enumerate(sheet.tasks, 1))
    for start in range(0, len(numbered), TASKS_A_PAGE):
        own = numbered[start : start + TASKS_A_PAGE]
        figures = [
            in_black(answer.figure)._replace(caption=_label(number, task, index))
            for number, task in own
            for index, answer in enumerate(task.answers)
        ]
        lines = [line for number, task in own for line in _lines(words, number, task)]
        yield Group([Heading(name, 2), Gallery(figures, 4), Lines(lines)], "together answers")


def _label(number: int, task: Task, index: int) -> str:
    return f"{number}.{index + 1}" if len(task.answers) > 1 else str(number)


def _lines(words: Language, number: int, task: Task) -> Iterator[Line]:
    for index, answer in enumerate(task.answers):
        lead = words.say("classroom.key.or") if index else ""
        yield Line(_label(number, task, index), answer.text, lead)
    if task.scheme:
        points = (Message("teaching.quiz.one_point", earned_by=each) for each in task.scheme)
        yield Line("", "", words.paragraph(points))
