"""Runs a job over every puzzle of a command's input, and writes the reports in order."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from explainer.cli.options import language_of
from explainer.cli.output import Output
from explainer.cli.progress import progress
from explainer.cli.terminal import remark
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers.faults import Item
from explainer.readers.items import with_a_puzzle
from explainer.rendering.formats import json_line
from explainer.reports.booklet import document, for_print, in_parts, within_limit
from explainer.reports.report import Report, ReportKind, UnreadableReport, puzzle_heading


def run_batch(
    arguments: argparse.Namespace,
    output: Output,
    items: Iterable[Item],
    kind: ReportKind,
    job: Callable[[Puzzle, Callable[[str], None]], Report],
) -> int:
    """JSON and text stream; the other formats make one document. Returns the exit code.

    The job's second argument takes a few words on how far the puzzle has come.
    """
    words = language_of(arguments)
    streams = output.format in ("json", "text")
    items = with_a_puzzle(items)
    count = 0 if streams else len(items := within_limit(items))
    all_ok, remarks = True, list[Message]()

    def keep_remark(puzzle: str, text: Message) -> None:
        remarks.append(Message("page.remark", puzzle=puzzle, text=text))

    def reports(say: Callable[[str], None]) -> Iterator[Report]:
        nonlocal all_ok
        for number, item in enumerate(items, 1):
            heading = words.say("page.puzzle", number=number)
            heading += f" / {count}" if count > 1 else ""
            say(heading)
            if isinstance(item, Puzzle):
                report = job(item, partial(_report_news, say, heading))
            else:
                report = UnreadableReport(item, kind)
            report.on_remark = partial(keep_remark, puzzle_heading(words, number, report.name))
            all_ok &= report.ok
            yield report

    design = words, arguments.title, output.paper
    if streams:
        # A spinner would be torn by the lines that stream to the same terminal.
        with progress(words, not output.on_terminal) as say, output.stream() as stream:
            if output.format == "json":
                stream.writelines(json_line(report.record(words)) for report in reports(say))
            else:
                for part in in_parts(reports(say), *design):
                    stream.write(output.render(part) + b"\n")
                    remark(words, *remarks)
                    remarks.clear()
    else:
        with progress(words) as say:
            if output.format == "pdf" and count > 1:
                content = output.render(for_print(reports(say), count, *design))
            else:
                finished = list(reports(say))
                say(words.say("walkthrough.progress.writing"))
                content = output.render(document(finished, *design))
        output.write(content)
        remark(words, *remarks)
    return int(not all_ok)


def _report_news(say: Callable[[str], None], heading: str, news: str) -> None:
    say(f"{heading}: {news}")
