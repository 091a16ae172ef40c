"""explainer course"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from explainer.classroom.course import AGES, WEEKS
from explainer.cli.lesson import add_class_options, class_options, report
from explainer.cli.options import language_of, whole_number
from explainer.cli.progress import Counting, progress
from explainer.cli.terminal import remark
from explainer.files import check_folder, write_folder
from explainer.jobs.course import DEFAULT_AGE, DEFAULT_WEEKS, QUIZ_FILES, course_files, make_course
from explainer.model.message import Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_class_options(parser)
    for name, allowed, default in (("weeks", WEEKS, DEFAULT_WEEKS), ("age", AGES, DEFAULT_AGE)):
        parser.add_argument(
            f"--{name}",
            type=whole_number(allowed[0], allowed[-1]),
            default=default,
            metavar="N",
            help=f"from {allowed[0]} to {allowed[-1]} (default {default})",
        )


def run(arguments: argparse.Namespace) -> int:
    weeks, age, top = arguments.weeks, arguments.age, arguments.output
    folders = course_files(weeks, age)
    for folder, names in folders.items():
        check_folder(top / folder, names)
    begun: list[str] = []
    total = sum(map(len, folders.values()))
    with progress(language_of(arguments), counting=Counting(lambda: len(begun), lambda: total)):
        pack = make_course(replace(class_options(arguments), on_file=begun.append), weeks, age)
    for folder, names in folders.items():
        own = {name: pack.files[f"{folder}/{name}".lstrip("/")] for name in names}
        write_folder(top / folder, own)
    report(arguments, pack, Message("teaching.course.written", folder=str(top)))
    if older := _left_over(top, folders):
        remark(language_of(arguments), Message("teaching.course.left_over", paths=older))
    return 0


def _left_over(top: Path, folders: Mapping[str, Sequence[str]]) -> list[str]:
    """An earlier course's weeks and quizzes. They may hold a teacher's own work, so they stay."""
    weeks = sorted(top.glob("week-[0-9][0-9]"))
    quizzes = (path for week in weeks if week.name in folders for path in week.glob("quiz*.pdf"))
    older = [week for week in weeks if week.name not in folders]
    older += (p for p in quizzes if p.name in QUIZ_FILES and p.name not in folders[p.parent.name])
    return sorted(path.relative_to(top).as_posix() for path in older)
