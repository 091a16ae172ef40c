"""explainer hint"""

import argparse
from collections.abc import Iterable

from explainer.cli.batch import run_batch
from explainer.cli.input import add_input, read_items
from explainer.cli.options import (
    add_marks,
    add_output_options,
    add_techniques,
    whole_number,
)
from explainer.cli.output import Output
from explainer.errors import ExplainerError
from explainer.jobs.checking import hint_puzzle
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers import read_input
from explainer.readers.faults import Item
from explainer.readers.items import only_puzzle
from explainer.reports.hint import HINT
from explainer.solving.ladder import select
from explainer.solving.mistakes import with_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--progress",
        metavar="GRID",
        help="your digits and pencil marks, typed or in a file, with or without the clues",
    )
    parser.add_argument(
        "--level",
        type=whole_number(1, 3),
        default=3,
        metavar="{1,2,3}",
        help="1 says where to look, 2 names the technique, 3 (the default) gives the step",
    )
    add_techniques(parser)
    parser.add_argument(
        "--all", action="store_true", help="every move that each allowed technique can make"
    )
    add_marks(parser, "full", "take your pencil marks as notes, or as complete lists")
    add_input(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    ladder = select(arguments.techniques, variants=True)
    sources = [each for each in (arguments.input, arguments.progress) if each is not None]
    if sources == ["-", "-"]:
        raise ExplainerError(Message("hint.progress.both_piped"))
    output = Output.from_arguments(arguments, sources)
    items: Iterable[Item] = read_items(arguments)
    if arguments.progress is not None:
        puzzle = only_puzzle(items, Message("hint.progress.many_puzzles"))
        items = [with_progress(puzzle, _read_progress(arguments, puzzle))]
    options = ladder, arguments.level, arguments.all, arguments.marks
    return run_batch(
        arguments, output, items, HINT, lambda puzzle, _: hint_puzzle(puzzle, *options)
    )


def _read_progress(arguments: argparse.Namespace, puzzle: Puzzle) -> Puzzle:
    try:
        items = read_input(arguments.progress, arguments.encoding, puzzle.rules)
        return only_puzzle(items, Message("hint.progress.many_grids"))
    except ExplainerError as error:
        raise ExplainerError(Message("hint.progress.unreadable", cause=error.message)) from error
