"""explainer book"""

import argparse
from contextlib import closing
from pathlib import Path

from explainer.cli.input import read_items
from explainer.cli.options import (
    INPUT_HELP,
    add_encoding,
    add_language,
    add_variant,
    language_of,
    whole_number,
)
from explainer.cli.output import Output
from explainer.cli.progress import progress
from explainer.cli.terminal import remark
from explainer.errors import ExplainerError
from explainer.jobs.audit import start_workers
from explainer.jobs.book import DEFAULT_TRIM, MOST_A_PAGE, BookOptions, make_book
from explainer.model.message import Message
from explainer.publishing.captions import FIELDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument(
        "--trim",
        default=DEFAULT_TRIM,
        metavar="SIZE",
        help=f"in inches (default {DEFAULT_TRIM}); or a4, a5, letter, or such as 152x229mm",
    )
    parser.add_argument(
        "--per-page", type=whole_number(1, MOST_A_PAGE), metavar="N", help="default: by the trim"
    )
    parser.add_argument("--large-print", action="store_true", help="nothing under 16 pt")
    fields = " ".join(f"{{{name}}}" for name in FIELDS)
    parser.add_argument(
        "--caption", metavar="TEMPLATE", help=f"above each puzzle; with {fields} or a column's name"
    )
    parser.add_argument("--title", help="for the title page")
    add_language(parser)
    add_encoding(parser)
    add_variant(parser)
    parser.set_defaults(format="pdf", formats=("pdf",))


def run(arguments: argparse.Namespace) -> int:
    words, suffix = language_of(arguments), arguments.output.suffix
    if suffix and suffix.lower() != ".pdf":
        raise ExplainerError(Message("publishing.error.not_pdf", path=str(arguments.output)))
    output = Output.from_arguments(arguments, arguments.inputs)
    options = BookOptions(*(getattr(arguments, name) for name in BookOptions._fields))
    items = read_items(arguments)
    with closing(start_workers()) as workers, progress(words) as say:
        book = make_book(items, options, words, workers, lambda news: say(words(news)))
    if book.pdf:
        output.write(book.pdf)
    remark(words, *book.faults, *book.notes)
    return int(bool(book.faults))
