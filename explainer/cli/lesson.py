"""explainer lesson, and what it shares with the other commands that fill a folder"""

import argparse
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path

from explainer.cli.options import add_page_options, add_seed, add_size, language_of, whole_number
from explainer.cli.progress import progress
from explainer.cli.terminal import remark
from explainer.files import check_folder, write_folder
from explainer.jobs.lesson import (
    DEFAULT_PUPILS,
    FILE_NAMES,
    MOST_PUPILS,
    ClassOptions,
    Pack,
    make_pack,
)
from explainer.model.message import Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "technique",
        metavar="TOPIC",
        help="rules, pencil-marks, magic-squares, killer, or one of: explainer techniques",
    )
    add_class_options(parser)
    parser.add_argument(
        "--levels",
        nargs="?",
        const="support,core,stretch",
        default="core",
        metavar="LIST",
        help="any of support, core and stretch, separated by commas (default core; alone, all)",
    )
    add_versions(parser)
    add_size(parser)


def add_class_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="made if need be"
    )
    parser.add_argument(
        "--pupils",
        type=whole_number(1, MOST_PUPILS),
        default=DEFAULT_PUPILS,
        metavar="N",
        help=f"how many sheets to print (default {DEFAULT_PUPILS})",
    )
    add_seed(parser)
    add_page_options(parser)


def add_versions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--versions",
        type=whole_number(),
        metavar="N",
        help="share so many different sheets among the class (default: each pupil has their own)",
    )


def run(arguments: argparse.Namespace) -> int:
    job = partial(make_pack, arguments.technique, size=arguments.size, levels=arguments.levels)
    return fill_folder(arguments, FILE_NAMES, job)


def fill_folder(
    arguments: argparse.Namespace, names: tuple[str, ...], job: Callable[[ClassOptions], Pack]
) -> int:
    words, folder = language_of(arguments), arguments.output
    check_folder(folder, names)
    with progress(words) as say:
        say(words.say("classroom.progress.choosing"))
        options = class_options(arguments)
        options.on_file = lambda name: say(words.say("classroom.progress.writing", name=name))
        pack = job(options)
    write_folder(folder, pack.files)
    report(arguments, pack, Message("classroom.note.pack", files=names, folder=str(folder)))
    return 0


def class_options(arguments: argparse.Namespace) -> ClassOptions:
    given = {each.name: vars(arguments).get(each.name) for each in fields(ClassOptions)}
    return ClassOptions(**{name: value for name, value in given.items() if value is not None})


def report(arguments: argparse.Namespace, pack: Pack, written: Message) -> None:
    seed = [Message("classroom.note.seed", seed=pack.seed)] if arguments.seed is None else []
    remark(language_of(arguments), written, *pack.notes, *seed)
