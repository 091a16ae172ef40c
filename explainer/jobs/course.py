"""The job `course`: a plan, and a folder for each week."""

from collections.abc import Sequence
from random import Random

from explainer.classroom.course import AGES, OLDEST_CHILD, WEEKS, Week, plan, plan_page, week_title
from explainer.classroom.key_pages import key_pages
from explainer.classroom.lesson import Lesson, class_set
from explainer.classroom.pupil_pages import pupil_pages
from explainer.classroom.quiz import QUESTIONS_A_SHEET, quiz_documents
from explainer.classroom.tasks import LEVEL_MARKS
from explainer.classroom.topics.catalogue import IN_CHILDRENS_WORDS, TOPICS
from explainer.errors import ExplainerError
from explainer.jobs.lesson import (
    FILE_NAMES,
    ClassOptions,
    Makers,
    Pack,
    lesson_makers,
    remake,
    rendered,
    words_for,
)
from explainer.model.message import Message

DEFAULT_WEEKS = 10
DEFAULT_AGE = 10
_VERSIONS = 2
"""Of each level: neighbours differ, and the class can still go over the sheets together."""
_HOMEWORK_FILES = ("homework.pdf", "homework-key.pdf")
QUIZ_FILES = ("quiz.pdf", "quiz-key.pdf")


def course_files(weeks: int, age: int) -> dict[str, tuple[str, ...]]:
    """The names that `make_course` will fill, by folder."""
    _check(weeks, age)
    usual = (*FILE_NAMES, *_HOMEWORK_FILES)
    planned = {week.folder: usual + QUIZ_FILES * week.has_quiz for week in plan(weeks, age)}
    return {"": ("plan.pdf",), **planned}


def make_course(options: ClassOptions, weeks: int = DEFAULT_WEEKS, age: int = DEFAULT_AGE) -> Pack:
    """Touches no file. A file's name starts with its week's folder."""
    _check(weeks, age)
    seed, pupils, young = options.seed, options.pupils, age <= OLDEST_CHILD
    words, term = words_for(options.lang, options.cells, young), []
    for week in plan(weeks, age):
        for_children = young and week.topic in IN_CHILDRENS_WORDS
        own_seed = f"{seed} {week.number}"
        term.append(
            (week, TOPICS[week.topic](week.topic, words, week.size, own_seed, for_children))
        )
    title = options.title or words.say("teaching.course.title", count=weeks, age=age)
    page = plan_page(term, title, [remake("course", {"weeks": weeks, "age": age}, options)])
    files = rendered({"plan.pdf": lambda: page}, options)
    random = Random(seed)
    for week, lesson in term:
        makers = dict(_week(week, lesson, pupils, options.paper))
        if week.has_quiz:
            makers |= _quiz(week, [each for _, each in term[: week.number]], pupils, random)
        files |= rendered({f"{week.folder}/{n}": make for n, make in makers.items()}, options)
    return Pack(files, seed, [])


def _check(weeks: int, age: int) -> None:
    for name, value, allowed in (("weeks", weeks, WEEKS), ("age", age, AGES)):
        if value not in allowed:
            limits = {"least": allowed[0], "most": allowed[-1]}
            raise ExplainerError(Message(f"classroom.error.{name}", value=value, **limits))


def _week(week: Week, lesson: Lesson, pupils: int, paper: str) -> Makers:
    """Homework is two of the sheet's tasks in new versions, under a worked example."""
    words, title = lesson.words, week_title(lesson, week)
    tasks = {level: lesson.tasks(level) for level in LEVEL_MARKS}
    pile = class_set({k: zip(*each, strict=True) for k, each in tasks.items()}, pupils, _VERSIONS)
    for_home = {k: zip(each[1], each[-1], strict=True) for k, each in tasks.items()}
    homework = class_set(for_home, pupils, _VERSIONS)
    heading = words.say("teaching.course.homework", title=lesson.title)
    reminder = lesson.worked(lesson.reminder._replace(title=""))
    remarks = [Message("classroom.key.marking.listed"), Message("classroom.key.legend")]
    return {
        **lesson_makers(lesson, pile, title, paper, with_quiz=week.has_quiz, with_homework=True),
        "homework.pdf": lambda: pupil_pages(
            words, homework, heading, lesson.rules, lesson.for_children, reminder
        ),
        "homework-key.pdf": lambda: key_pages(words, homework, heading, remarks),
    }


def _quiz(week: Week, taught: Sequence[Lesson], pupils: int, random: Random) -> Makers:
    """On the latest topics, each at the size at which it was last taught."""
    lessons = list({lesson.topic: lesson for lesson in taught}.values())[-QUESTIONS_A_SHEET:]
    title = lessons[0].words.say("teaching.course.quiz", number=week.number)
    papers, key = quiz_documents(lessons, pupils, _VERSIONS, random, title)
    return {"quiz.pdf": lambda: papers, "quiz-key.pdf": lambda: key}
