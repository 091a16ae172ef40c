"""explainer generate"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from explainer.classroom.clues import solution_of
from explainer.classroom.generator import Generated, generate, new_seed, shortfall
from explainer.classroom.goals import ANY
from explainer.classroom.worksheet import (
    DEFAULT_PER_PAGE,
    MOST_PUZZLES,
    Entry,
    puzzle_pages,
)
from explainer.cli.options import add_output_options, add_seed, add_size, whole_number
from explainer.cli.output import Output, remark
from explainer.cli.progress import progress
from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.rating import BANDS
from explainer.rendering.formats import json_line
from explainer.solving.ladder import technique_named
from explainer.wording import Language, language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    goal = parser.add_mutually_exclusive_group()
    goal.add_argument("--technique", metavar="NAME", help="puzzles that need it, and none harder")
    goal.add_argument("--band", type=str.lower, choices=BANDS)
    add_size(parser)
    parser.add_argument("--count", type=whole_number(), default=1, metavar="N", help="default 1")
    add_seed(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    words, size, count = language(arguments.lang), arguments.size, arguments.count
    asked = arguments.technique
    goal = arguments.band or (ANY if asked is None else technique_named(asked).name)
    output = Output.from_arguments(arguments)
    streams = output.format in ("text", "json")
    if not streams and count > MOST_PUZZLES:
        raise ExplainerError(Message("classroom.error.too_many", limit=MOST_PUZZLES))
    seed = new_seed() if arguments.seed is None else arguments.seed
    origins: Counter[str] = Counter()

    # A spinner would be torn by the lines that stream to the same terminal.
    with progress(not output.on_terminal) as say:

        def counted() -> Iterator[Generated]:
            say(words.say("classroom.progress.searching", found=0, wanted=count))
            for found, each in zip(
                range(1, count + 1), generate(goal, size, Random(seed)), strict=False
            ):
                origins[each.origin] += 1
                say(words.say("classroom.progress.searching", found=found, wanted=count))
                yield each

        puzzles = counted()
        if first := list(islice(puzzles, 1)):
            if streams:
                _write_lines(output, chain(first, puzzles), seed)
            else:
                _write_pages(output, [*first, *puzzles], words, arguments.title)
    for origin in ("bank", "variation"):
        if origins[origin]:
            remark(words, Message(f"classroom.note.{origin}", count=origins[origin]))
    if origins and arguments.seed is None:
        remark(words, Message("classroom.note.seed", seed=seed))
    if origins.total() < count:
        raise ExplainerError(shortfall(goal, size, origins.total(), count))
    return 0


def _write_lines(output: Output, puzzles: Iterator[Generated], seed: int) -> None:
    with output.stream() as stream:
        for grid, origin in puzzles:
            if output.format == "json":
                record = {"puzzle": grid, "verdict": "unique", "solution": solution_of(grid)}
                stream.write(json_line({**record, "origin": origin, "seed": seed}))
            else:
                stream.write(f"{grid}\n".encode())
            stream.flush()


def _write_pages(
    output: Output, puzzles: list[Generated], words: Language, title: str | None
) -> None:
    entries = [Entry(n, each.grid, solution_of(each.grid)) for n, each in enumerate(puzzles, 1)]
    title = title or words.say("classroom.sheet.title")
    paged = output.format != "md"
    output.write_document(puzzle_pages(words, entries, DEFAULT_PER_PAGE, title, paged))
