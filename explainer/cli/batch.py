"""Runs a command over every puzzle of its input, and writes the reports in order."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from explainer.cli.output import Output
from explainer.cli.progress import progress
from explainer.errors import ExplainerError, Unreadable
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import Document, Heading
from explainer.reports.report import (
    Report,
    UnreadableReport,
    document,
    puzzle_heading,
    within_limit,
)
from explainer.wording import Language, language


class Job(NamedTuple):
    analyse: Callable[[Puzzle, Callable[[str], None]], Report]
    """Its second argument takes a few words on how far the puzzle has come."""
    title: Message
    empty_fields: dict[str, Any]
    """The command's own JSON fields, as an unreadable puzzle has them."""


def run_batch(
    arguments: argparse.Namespace, output: Output, items: Iterable[Puzzle | Unreadable], job: Job
) -> int:
    """JSON and text stream; the other formats make one document. Returns the exit code."""
    words = language(arguments.lang)
    streams = output.format in ("json", "text")
    items = some_readable(items)
    if not streams:
        items = within_limit(items)
    all_ok = True

    def reports(say: Callable[[str], None]) -> Iterator[Report]:
        nonlocal all_ok
        for number, item in enumerate(items, 1):
            heading = words.say("page.puzzle", number=number)
            say(heading)
            if isinstance(item, Unreadable):
                report: Report = UnreadableReport(item, job.title, job.empty_fields)
            else:
                report = job.analyse(item, partial(_report_news, say, heading))
            all_ok &= report.ok
            yield report

    if not streams:
        with progress() as say:
            finished = list(reports(say))
            say(words.say("walkthrough.progress.writing"))
            content = output.render(document(finished, words, arguments.title))
        output.write(content)
        return int(not all_ok)
    # A spinner would be torn by the lines that stream to the same terminal.
    with progress(not output.on_terminal) as say:
        if output.format == "json":
            output.write_records(report.record(words) for report in reports(say))
        else:
            with output.stream() as stream:
                for part in _text_parts(reports(say), words, arguments.title):
                    stream.write(output.render(part) + b"\n")
    return int(not all_ok)


def _report_news(say: Callable[[str], None], heading: str, news: str) -> None:
    say(f"{heading}: {news}")


def some_readable(items: Iterable[Puzzle | Unreadable]) -> Iterator[Puzzle | Unreadable]:
    """The same items; raises the first one's error if none of them is readable."""
    rest = iter(items)
    leading: list[Unreadable] = []
    for item in rest:
        if isinstance(item, Puzzle):
            return chain(leading, [item], rest)
        leading.append(item)
    raise ExplainerError(leading[0].message)


def _text_parts(
    reports: Iterator[Report], words: Language, title: str | None
) -> Iterator[Document]:
    first_two = list(islice(reports, 2))
    if len(first_two) == 1:
        yield document(first_two, words, title)
        return
    title = title or words(first_two[0].default_title)
    yield Document(title, words.code, [Heading(title)])
    for number, report in enumerate(chain(first_two, reports), 1):
        heading = Heading(puzzle_heading(words, report, number))
        yield Document(title, words.code, [heading, *report.blocks(words, "")])
