"""explainer worksheet"""

import argparse
from pathlib import Path

from explainer.classroom.worksheet import (
    DEFAULT_PER_PAGE,
    PER_PAGE,
)
from explainer.cli.input import add_input, read_items
from explainer.cli.options import (
    add_output_options,
    language_of,
)
from explainer.cli.output import Output, write_all
from explainer.cli.progress import progress
from explainer.cli.terminal import remark
from explainer.jobs.worksheet import puzzle_worksheet
from explainer.model.message import Message
from explainer.rendering.formats import PAGE_FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--per-page",
        type=int,
        choices=PER_PAGE,
        default=DEFAULT_PER_PAGE,
        help=f"default {DEFAULT_PER_PAGE}",
    )
    parser.add_argument(
        "--key", type=Path, metavar="FILE", help="the solutions; for sheet.pdf, sheet-key.pdf"
    )
    add_input(parser)
    add_output_options(parser, PAGE_FORMATS)


def run(arguments: argparse.Namespace) -> int:
    words = language_of(arguments)
    sheet = Output.from_arguments(arguments, [arguments.input])
    key = sheet.for_key(arguments, [arguments.input])
    items = read_items(arguments)
    paged = sheet.format in ("pdf", "html")
    made = puzzle_worksheet(items, arguments.per_page, paged, words, arguments.title)
    remark(words, *made.faults)
    if not made.printed:
        remark(words, Message("classroom.note.nothing_to_print"))
        return 1
    with progress(words, not (sheet.on_terminal or (key and key.on_terminal))) as say:
        say(words.say("walkthrough.progress.writing"))
        write_all((sheet, made.sheet), (key, made.key))
    if key is None:
        remark(words, Message("classroom.note.no_key"))
    elif arguments.key is None:
        remark(words, Message("classroom.note.key", path=str(key.path)))
    return int(bool(made.faults))
