"""explainer explain"""

import argparse
from collections.abc import Callable, Iterable

from explainer.cli.batch import run_batch
from explainer.cli.input import add_input, read_items
from explainer.cli.options import (
    add_marks,
    add_output_options,
    add_techniques,
    language_of,
    whole_number,
)
from explainer.cli.output import Output
from explainer.errors import ExplainerError
from explainer.jobs.explain import EXAMPLE, explain_puzzle, presentation
from explainer.model.geometry import clue_count
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.step import Move
from explainer.readers.faults import Item
from explainer.readers.items import with_variants
from explainer.reports.explain import EXPLAIN
from explainer.reports.report import Report
from explainer.solving.ladder import select


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--example", action="store_true", help="explain a built-in puzzle")
    add_techniques(parser)
    parser.add_argument(
        "--all-steps", action="store_true", help="keep idle steps, and all of each failed guess"
    )
    parser.add_argument(
        "--pick", type=whole_number(), metavar="N", help="only the Nth puzzle of the input"
    )
    add_marks(parser, "light", "write only the pencil marks that a step uses, or all of them")
    parser.add_argument(
        "--known",
        default="",
        metavar="LIST",
        help="techniques or sets that need no figure or reason",
    )
    parser.add_argument(
        "--pages", type=whole_number(), metavar="N", help="condense each walkthrough to N pages"
    )
    parser.add_argument("--large", action="store_true", help="give hard steps the page's width")
    add_input(parser, "?")
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.example == (arguments.input is not None):
        key = "errors.input_and_example" if arguments.example else "errors.no_input"
        raise ExplainerError(Message(key))
    ladder = select(arguments.techniques, variants=True)
    shown = presentation(arguments.marks, arguments.known, arguments.pages, arguments.large)
    output = Output.from_arguments(arguments, [] if arguments.example else [arguments.input])
    example = with_variants([Puzzle(EXAMPLE)], arguments.variant)
    items: Iterable[Item] = example if arguments.example else read_items(arguments)
    if arguments.pick:
        items = [_picked(items, arguments.pick)]
    words = language_of(arguments)

    def analyse(puzzle: Puzzle, say: Callable[[str], None]) -> Report:
        def on_move(move: Move) -> None:
            if move.step.placement is None:  # singles take no time
                grid = move.before.grid
                placed = clue_count(grid)
                say(words.say("walkthrough.progress.solving", placed=placed, cells=len(grid)))

        return explain_puzzle(puzzle, ladder, arguments.all_steps, on_move, shown)

    return run_batch(arguments, output, items, EXPLAIN, analyse)


def _picked(items: Iterable[Item], pick: int) -> Item:
    total = 0
    for total, item in enumerate(items, 1):
        if total == pick:
            return item
    raise ExplainerError(Message("errors.pick_too_high", pick=pick, total=total))
