"""The pupils' sheets: four tasks a page, and no answers."""

from collections.abc import Sequence

from explainer.classroom.pages import STYLES
from explainer.classroom.tasks import LEVEL_MARKS, PupilSheet, Task
from explainer.rendering.document import Block, Document, Group, Heading, Paragraph
from explainer.wording import Language

TASKS_A_PAGE = 4
_TWO_LINES = 270
"""Characters. Longer rules get smaller type, since the tasks below them cannot move."""


def pupil_pages(
    words: Language,
    pile: Sequence[PupilSheet],
    title: str,
    rules: str,
    large: bool,
    reminder: Block | None = None,
    opening: str = "",
) -> Document:
    """A `reminder` takes the upper half of the page, which leaves room for two tasks.

    The `opening` goes before the rules, on a sheet's first page only.
    """
    pages: list[Block] = []
    for sheet in pile:
        mark = LEVEL_MARKS[sheet.level] if sheet.level else ""
        head: list[Block] = [
            Heading(words.say("classroom.sheet.number", number=sheet.number), 2, style="number"),
            Paragraph(title, "title"),
            Paragraph(words.say("classroom.sheet.name"), "name-line"),
            *([Paragraph(mark, "level")] if mark else []),
            *([Group([reminder], "reminder")] if reminder else []),
        ]
        for start in range(0, len(sheet.tasks), TASKS_A_PAGE):
            own = enumerate(sheet.tasks[start : start + TASKS_A_PAGE], 1)
            tasks = [_task(task, start + n, n + 2 * bool(reminder)) for n, task in own]
            styles = ["sheet", *["large"] * large, *["new-page"] * bool(pages)]
            text = rules if start else f"{opening} {rules}".strip()
            small = Paragraph(text, f"small notation{' long' * (len(text) > _TWO_LINES)}")
            pages.append(Group([*head, small, *tasks], " ".join(styles)))
    return Document(title, words.code, pages, stylesheets=STYLES)


def _task(task: Task, number: int, place: int) -> Group:
    said = (Paragraph(text) for text in (task.ask, task.tip) if text)
    ask = Group([Paragraph(f"{number}. {task.title}", "task-title"), *said], "ask")
    lines = [Paragraph(start, "answer-line") for start in task.lines]
    return Group([ask, task.figure, *lines], f"task task-{place}")
