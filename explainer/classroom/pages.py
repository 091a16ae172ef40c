"""A lesson's handout, slides and notes for the teacher."""

from collections.abc import Sequence
from itertools import groupby

from explainer.classroom.lesson import Lesson
from explainer.classroom.tasks import LEVEL_MARKS, PupilSheet
from explainer.rendering.document import (
    Block,
    Document,
    Group,
    Heading,
    Line,
    Lines,
    Paragraph,
)

STYLES = ("classroom.css",)
_OUTLINE = {"recall": 5, "show": 12, "sheet": 18, "go_over": 7, "close": 3}
_OUTLINE_WITH_QUIZ = {"recall": 3, "show": 5, "sheet": 12, "go_over": 5, "quiz": 20}
"""In minutes."""
_MOST_QUESTIONS = 4
_LONGEST_ANSWER = 420


def handout(lesson: Lesson, title: str, body: Sequence[Block]) -> Document:
    style = f"handout on-{lesson.section}{' large' if lesson.for_children else ''}"
    page = Group([Heading(title), *body], style)
    return Document(title, lesson.words.code, [page], stylesheets=STYLES)


def two_sided_handout(lesson: Lesson, title: str, paper: str) -> Document:
    """The fullest version that fits one sheet of paper."""
    from explainer.rendering.pdf import page_count

    *fuller, shortest = (handout(lesson, title, body) for body in lesson.handouts())
    return next((each for each in fuller if page_count(each, paper) <= 2), shortest)


def slides(lesson: Lesson, title: str) -> Document:
    frames = lesson.slides()
    return Document(
        title,
        lesson.words.code,
        [Heading(title), *frames],
        stylesheets=STYLES,
        frames=lambda: frames,
        opens_playing=True,
    )


def teacher_notes(
    lesson: Lesson,
    title: str,
    pile: Sequence[PupilSheet],
    with_quiz: bool,
    with_homework: bool = False,
) -> Document:
    def say(entry: str, **fields: object) -> str:
        return lesson.words.say(f"teaching.notes.{entry}", **fields)

    def section(part: str, *body: Block) -> list[Block]:
        return [Heading(say(f"heading.{part}"), 2), *(body or [Paragraph(lesson.advice(part))])]

    outline, start = [], 0
    for name, minutes in (_OUTLINE_WITH_QUIZ if with_quiz else _OUTLINE).items():
        outline.append(Line(f"{start}–{start + minutes}", say(f"outline.{name}")))
        start += minutes
    questions = [
        Line("•", _shortened(each.answers[0].text, say("see_slides")), each.ask)
        for each in lesson.examples[-_MOST_QUESTIONS:]
    ]
    title = say("title", title=title)
    printing = [say("printing", pupils=len(pile)), *_levels(lesson, pile)]
    printing += [say("homework")] * with_homework
    body: list[Block] = [
        Heading(title),
        *section("aim"),
        *section("first"),
        *section("outline", Lines(outline, "outline")),
        *section("questions", Paragraph(say("on_slides")), Lines(questions)),
        *section("support"),
        *section("extension"),
        *section("printing", Paragraph(" ".join(printing))),
    ]
    return Document(title, lesson.words.code, [Group(body, "notes")], stylesheets=STYLES)


def _shortened(answer: str, instead: str) -> str:
    return answer if len(answer) <= _LONGEST_ANSWER else instead


def _levels(lesson: Lesson, pile: Sequence[PupilSheet]) -> list[str]:
    """Which pages hold which level."""
    words, sentences = lesson.words, []
    for level, group in groupby(enumerate(pile, 1), lambda each: each[1].level):
        first, *others = (page for page, _ in group)
        pages = f"{first}–{others[-1]}" if others else str(first)
        if level:
            name, mark = words.say(f"classroom.level.{level}"), LEVEL_MARKS[level]
            sentences.append(words.say("teaching.notes.level", level=name, mark=mark, pages=pages))
    return sentences
