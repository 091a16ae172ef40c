"""The job `lesson`: a whole lesson, as the files of a folder."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from explainer.classroom.key_pages import key_pages
from explainer.classroom.lesson import Lesson, class_set
from explainer.classroom.pages import handout, slides, teacher_notes, two_sided_handout
from explainer.classroom.positions.exhibits import OPEN_ENDED
from explainer.classroom.practice import practice_page
from explainer.classroom.pupil_pages import pupil_pages
from explainer.classroom.tasks import LEVEL_MARKS, Level, PupilSheet
from explainer.classroom.topics.catalogue import KILLER_TOPICS, TOPICS, is_for_children, topic_named
from explainer.errors import ExplainerError, language_named
from explainer.generating.generator import new_seed
from explainer.model.message import Message
from explainer.model.name_list import listed_names
from explainer.model.rules import CLASSIC
from explainer.rendering.document import Document
from explainer.rendering.formats import check_paper, render_document
from explainer.wording import DEFAULT_LANGUAGE, Language

FILE_NAMES = (
    *("handout.pdf", "worksheets.pdf", "key.pdf"),
    *("slides.html", "notes.pdf", "practice.html"),
)
DEFAULT_PUPILS = 30
MOST_PUPILS = 500

Makers = Mapping[str, Callable[[], Document | bytes]]
"""By file name. Each is called in its turn, so that progress can be shown."""


class Pack(NamedTuple):
    files: dict[str, bytes]
    """By their paths in the folder."""
    seed: int
    notes: list[Message]
    """What the teacher should know about the tasks. The key says it too."""

    def zipped(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in self.files.items():
                entry = zipfile.ZipInfo(name)  # undated, so that a seed fixes the bytes
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


@dataclass
class ClassOptions:
    """What a lesson, a quiz and a course share, as the flags of the same names."""

    pupils: int = DEFAULT_PUPILS
    versions: int | None = None
    seed: int = field(default_factory=new_seed)
    lang: str = DEFAULT_LANGUAGE
    cells: str | None = None
    title: str | None = None
    paper: str = "a4"
    on_file: Callable[[str], None] | None = None
    """Is told the name of each file as it is begun."""

    def __post_init__(self) -> None:
        pupils, versions = self.pupils, self.versions
        if not 1 <= pupils <= MOST_PUPILS:
            raise ExplainerError(Message("classroom.error.pupils", pupils=pupils, most=MOST_PUPILS))
        if versions is not None and versions < 1:
            raise ExplainerError(Message("classroom.error.versions", versions=versions))
        check_paper(self.paper)


def make_pack(
    topic: str, options: ClassOptions, size: int = 9, levels: str | Iterable[str] = "core"
) -> Pack:
    """Touches no file. Raises ExplainerError for a request that cannot be met."""
    chosen = levels_named(levels)
    lesson = lesson_on(topic, size, options.seed, options.lang, options.cells)
    named = ",".join(chosen) if chosen != ["core"] else None
    again = remake(f"lesson {lesson.topic}", {"size": size}, options, named)
    pile = lesson_pile(lesson, chosen, options.pupils, options.versions)
    makers = lesson_makers(lesson, pile, options.title or lesson.title, options.paper, [again])
    return Pack(rendered(makers, options), options.seed, lesson.remarks)


def topic_page(topic: str, size: int, lang: str) -> Document:
    lesson = lesson_on(topic, size, None, lang)
    return handout(lesson, lesson.title, next(lesson.handouts()))


def make_practice(topic: str, size: int, lang: str) -> bytes:
    """practice.html alone. It has no seed, so it is quick, and always the same."""
    lesson = lesson_on(topic, size, None, lang)
    return practice_page(lesson, lesson.title)


def lesson_on(
    topic: str, size: int, seed: int | None, lang: str = DEFAULT_LANGUAGE, cells: str | None = None
) -> Lesson:
    topic = topic_named(topic)
    check_size(size)
    for_children = is_for_children(topic, size)
    return TOPICS[topic](topic, words_for(lang, cells, for_children), size, seed, for_children)


def words_for(lang: str, cells: str | None, for_children: bool) -> Language:
    return language_named(lang, cells or ("A1" if for_children else "r1c1"))


def check_size(size: int) -> None:
    if size not in CLASSIC:
        raise ExplainerError(Message("classroom.error.size", size=size, known=list(CLASSIC)))


def levels_named(names: str | Iterable[str]) -> list[Level]:
    """Easiest first. One string may hold several, with commas."""
    listed = [name.lower() for name in listed_names(names)]
    for name in listed or [""]:
        if name not in LEVEL_MARKS:
            raise ExplainerError(
                Message("classroom.error.level", name=name, known=list(LEVEL_MARKS))
            )
    return [level for level in LEVEL_MARKS if level in listed]


def lesson_pile(
    lesson: Lesson, levels: Sequence[Level], pupils: int, versions: int | None
) -> list[PupilSheet]:
    """A level's nth sheet does not depend on the size of the class."""
    return class_set({k: zip(*lesson.tasks(k), strict=True) for k in levels}, pupils, versions)


def lesson_makers(
    lesson: Lesson,
    pile: Sequence[PupilSheet],
    title: str,
    paper: str,
    remarks: Sequence[Message] = (),
    with_quiz: bool = False,
    with_homework: bool = False,
) -> Makers:
    words, marking = lesson.words, "open_ended" if lesson.topic in OPEN_ENDED else "listed"
    marking = "sums" if lesson.topic in KILLER_TOPICS else marking
    legend = "topics.killer.legend" if marking == "sums" else "classroom.key.legend"
    in_key = [Message(f"classroom.key.marking.{marking}"), Message(legend)]
    return {
        "handout.pdf": lambda: two_sided_handout(lesson, title, paper),
        "worksheets.pdf": lambda: pupil_pages(
            words, pile, title, lesson.rules, lesson.for_children
        ),
        "key.pdf": lambda: key_pages(words, pile, title, [*in_key, *lesson.remarks, *remarks]),
        "slides.html": lambda: slides(lesson, title),
        "notes.pdf": lambda: teacher_notes(lesson, title, pile, with_quiz, with_homework),
        "practice.html": lambda: practice_page(lesson, title),
    }


def rendered(makers: Makers, options: ClassOptions) -> dict[str, bytes]:
    files, paper = {}, options.paper
    for name, make in makers.items():
        if options.on_file:
            options.on_file(name)
        made = make()
        format = name.rpartition(".")[2]
        files[name] = made if isinstance(made, bytes) else render_document(made, format, paper)
    return files


def remake(
    command: str, own: Mapping[str, object], options: ClassOptions, levels: str | None = None
) -> Message:
    """The command that makes the same tasks again."""
    flags = {**own, "pupils": options.pupils, "seed": options.seed, "levels": levels}
    flags |= {"versions": options.versions, "cells": options.cells}
    flags["lang"] = None if options.lang == DEFAULT_LANGUAGE else options.lang
    given = (f"--{name} {value}" for name, value in flags.items() if value is not None)
    folder = command.split()[0]
    return Message(
        "classroom.key.remake", command=f"explainer {command} {' '.join(given)} -o {folder}"
    )
