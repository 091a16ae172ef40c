"""explainer generate"""

import argparse
from collections.abc import Iterator
from itertools import chain, islice

from explainer.cli.filters import add_filters, earlier_books
from explainer.cli.options import (
    add_output_options,
    add_seed,
    add_variant,
    language_of,
    whole_number,
)
from explainer.cli.output import Output, write_all
from explainer.cli.progress import progress
from explainer.cli.terminal import remark
from explainer.errors import ExplainerError
from explainer.jobs.generate import GenerateOptions, Generation, NewPuzzle
from explainer.jobs.worksheet import MOST_PUZZLES, puzzle_worksheet
from explainer.model.message import Message
from explainer.model.rules import JIGSAW_SIZES, VARIANTS
from explainer.model.symmetry import SYMMETRIES
from explainer.rating.difficulty import BANDS
from explainer.rendering.formats import json_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    goal = parser.add_mutually_exclusive_group()
    goal.add_argument("--technique", metavar="NAME", help="puzzles that need it, and none harder")
    goal.add_argument("--band", type=str.lower, choices=BANDS)
    parser.add_argument("--clues", metavar="RANGE", help="such as 36..40, or 38")
    add_filters(parser)
    parser.add_argument(
        "--symmetry", type=str.lower, choices=SYMMETRIES, help="of the clues; usually a half turn"
    )
    add_variant(parser, VARIANTS)
    parser.add_argument(
        "--size", type=int, choices=JIGSAW_SIZES, default=9, help="default 9; 5, 7, 8 for a jigsaw"
    )
    parser.add_argument("--count", type=whole_number(), default=1, metavar="N", help="default 1")
    add_seed(parser)
    add_output_options(parser)
    parser.set_defaults(key=None)


def run(arguments: argparse.Namespace) -> int:
    words, count = language_of(arguments), arguments.count
    output = Output.from_arguments(arguments, arguments.not_in)
    streams = output.format in ("text", "json")
    if not streams and count > MOST_PUZZLES:
        raise ExplainerError(Message("classroom.error.too_many", limit=MOST_PUZZLES))
    key = None if streams else output.for_key(arguments, arguments.not_in)
    options = GenerateOptions(*(getattr(arguments, name) for name in GenerateOptions._fields))
    generation = Generation(options, count, arguments.seed, earlier_books(arguments))

    # A spinner would be torn by the lines that stream to the same terminal.
    with progress(words, not output.on_terminal) as say:

        def counted() -> Iterator[NewPuzzle]:
            say(words.say("generating.searching", found=0, wanted=count))
            for found, each in enumerate(generation, 1):
                say(words.say("generating.searching", found=found, wanted=count))
                yield each

        rest = counted()
        first = list(islice(rest, 1))  # with nothing found, no file is written
        if first and streams:
            with output.stream() as stream:
                for each in chain(first, rest):
                    plain = output.format == "text"
                    stream.write(each.line() if plain else json_line(generation.record(each)))
                    stream.flush()
        elif first:
            puzzles = (each.puzzle for each in chain(first, rest))
            made = puzzle_worksheet(puzzles, None, output.format != "md", words, arguments.title)
            write_all((output, made.sheet), (key, made.key))
    if first and key:
        remark(words, Message("classroom.note.key", path=str(key.path)))
    remark(words, *generation.notes())
    generation.check_complete()
    return 0
