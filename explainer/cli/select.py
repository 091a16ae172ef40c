"""explainer select"""

import argparse
import sys
from contextlib import closing
from dataclasses import fields
from functools import partial
from pathlib import Path

from explainer.cli.filters import add_filters, earlier_books
from explainer.cli.input import read_items
from explainer.cli.options import INPUT_HELP, add_language, add_variant, language_of, whole_number
from explainer.cli.output import EXTENSIONS, Output
from explainer.cli.progress import Counting, progress
from explainer.cli.terminal import remark
from explainer.errors import ExplainerError
from explainer.files import check_folder, write_folder
from explainer.jobs.audit import start_workers
from explainer.jobs.select import ORDERS, Criteria, Selection
from explainer.model.message import Message
from explainer.rating.difficulty import BANDS
from explainer.readers.collection import count_all
from explainer.writers.formats import WRITERS, FolderWriter

_FOR_FOLDERS = [name for name, writer in WRITERS.items() if isinstance(writer, FolderWriter)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    parser.add_argument(
        "--unique", action="store_true", help="keep only the first of a puzzle and its disguises"
    )
    parser.add_argument("--band", help=f"one or more of {','.join(BANDS)}")
    parser.add_argument("--technique", metavar="NAME", help="puzzles that need it, and none harder")
    add_filters(parser)
    add_variant(parser)
    parser.add_argument("--sort", type=str.lower, choices=ORDERS, help="easiest first")
    parser.add_argument(
        "--count", type=whole_number(1, sys.maxsize), metavar="N", help="only the first N"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=f"its extension gives the format; a folder for {', '.join(_FOR_FOLDERS)}",
    )
    parser.add_argument("--format", type=str.lower, choices=WRITERS)
    parser.set_defaults(formats=[name for name in WRITERS if name not in _FOR_FOLDERS])
    add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    words, inputs = language_of(arguments), arguments.inputs
    sources = [*inputs, *arguments.not_in]
    folder = _folder(arguments)
    output = None if folder else Output.from_arguments(arguments, sources)
    criteria = Criteria(*(getattr(arguments, each.name) for each in fields(Criteria)))
    format = output.format if output else arguments.format
    earlier = earlier_books(arguments)
    items = read_items(arguments)
    with closing(start_workers()) as workers:
        selection = Selection(items, criteria, format, earlier, workers, len(inputs) > 1)
        total = partial(count_all, inputs, arguments.encoding)
        with progress(words, counting=Counting(lambda: selection.sieve.progress.count, total)):
            files = selection.files()
    if files and output:
        output.write(*files.values())
    elif files and folder:
        check_folder(folder, files, sources)
        write_folder(folder, files)
    remark(words, *selection.notes())
    return int(bool(selection.sieve.faults) or not files)


def _folder(arguments: argparse.Namespace) -> Path | None:
    """Where the files go, if the format has some for each puzzle."""
    path: Path | None = arguments.output
    implied = EXTENSIONS.get(path.suffix.lower()) if path and not path.is_dir() else None
    format = arguments.format or implied
    if format not in _FOR_FOLDERS:
        return None
    if path is None or path == Path("-") or implied:
        raise ExplainerError(Message("publishing.error.needs_folder", format=format))
    check_folder(path, ())
    return path
