"""explainer worksheet"""

import argparse
import os
from pathlib import Path

from explainer.classroom.saving import write_together
from explainer.classroom.worksheet import (
    DEFAULT_PER_PAGE,
    PER_PAGE,
    puzzle_pages,
    solution_pages,
    sort_out,
)
from explainer.cli.batch import some_readable
from explainer.cli.options import INPUT_HELP, add_output_options
from explainer.cli.output import EXTENSIONS, Output, choose_format, remark
from explainer.cli.progress import progress
from explainer.errors import ExplainerError
from explainer.files import check_target
from explainer.model.message import Message
from explainer.readers import read_input
from explainer.rendering.formats import PAGE_FORMATS
from explainer.wording import language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help=INPUT_HELP)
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
    add_output_options(parser, PAGE_FORMATS)


def run(arguments: argparse.Namespace) -> int:
    words = language(arguments.lang)
    sheet = Output.from_arguments(arguments, [arguments.input])
    key = _key_output(arguments, sheet)
    title = arguments.title or words.say("classroom.sheet.title")
    entries, faults = sort_out(some_readable(read_input(arguments.input)))
    remark(words, *faults)
    if not entries:
        remark(words, Message("classroom.note.nothing_to_print"))
        return 1
    with progress() as say:
        say(words.say("walkthrough.progress.writing"))
        paged = sheet.format in ("pdf", "html")
        contents = {
            sheet: sheet.render(puzzle_pages(words, entries, arguments.per_page, title, paged))
        }
        if key:
            contents[key] = key.render(solution_pages(words, entries, faults, title))
    write_together({each.path: content for each, content in contents.items() if each.path})
    if sheet.path is None:
        sheet.write(contents[sheet])
    if key is None:
        remark(words, Message("classroom.note.no_key"))
    elif arguments.key is None:
        remark(words, Message("classroom.note.key", path=str(key.path)))
    return int(bool(faults))


def _key_output(arguments: argparse.Namespace, sheet: Output) -> Output | None:
    path = arguments.key
    if path is None:
        if sheet.path is None or (sheet.path.exists() and not sheet.path.is_file()):
            return None
        path = sheet.path.with_stem(f"{sheet.path.stem}-key")
        check_target(path, [arguments.input])
        return sheet._replace(path=path)
    check_target(path, [arguments.input])
    # Case is ignored because some file systems ignore it.
    if str(path) == "-" or (sheet.path and _folded(path) == _folded(sheet.path)):
        raise ExplainerError(Message("classroom.error.same_file", path=str(path)))
    named = path.suffix.lower() in EXTENSIONS
    format = choose_format(path, None, PAGE_FORMATS) if named else sheet.format
    return Output(path, format, sheet.paper)


def _folded(path: Path) -> str:
    return os.path.realpath(path).casefold()
