"""`explainer audit`: difficulty and defects of a collection."""

import argparse
from contextlib import closing
from functools import partial

from explainer.cli import options
from explainer.cli.input import add_input, read_items
from explainer.cli.main import INTERRUPTED
from explainer.cli.options import language_of
from explainer.cli.output import Output
from explainer.cli.progress import Counting, progress
from explainer.cli.terminal import complain, remark
from explainer.errors import ExplainerError
from explainer.files import is_special
from explainer.jobs.audit import AuditReport, start_workers, stated_rules
from explainer.jobs.audit_resume import AuditRequest, PartialFile
from explainer.model.message import Message
from explainer.readers.collection import count_all, identify
from explainer.rendering.formats import FORMATS
from explainer.reports.audit.row_formats import ROW_FORMATS

_MOST_JOBS = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--minimal", action="store_true", help="find the clues that could go")
    parser.add_argument(
        "--needs", action="store_true", help="find the first technique that finishes each puzzle"
    )
    parser.add_argument(
        "--rule",
        action="append",
        metavar="LABEL=TECHNIQUES",
        help="what must finish the puzzles with this label, as in medium=singles,pointing; "
        "may repeat",
    )
    parser.add_argument(
        "--resume", action="store_true", help="finish the CSV or JSON audit in FILE.partial"
    )
    parser.add_argument(
        "--jobs",
        type=options.whole_number(1, _MOST_JOBS),
        metavar="N",
        help="how many cores of this machine to use (default: all)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_input(parser, "+")
    options.add_output_options(parser, (*FORMATS, "csv"))


def run(arguments: argparse.Namespace) -> int:
    inputs, rules = arguments.inputs, stated_rules(arguments.rule or ())
    output = Output.from_arguments(arguments, inputs)
    file = _partial_file(arguments, output)
    if arguments.resume and file is None:
        raise ExplainerError(Message("audit.errors.not_resumable"))
    if output.format == "pdf":
        from explainer.rendering.pdf import load_weasyprint

        load_weasyprint()  # without Pango, fail now rather than after the work
    words = language_of(arguments)
    items = read_items(arguments)
    with closing(start_workers(arguments.jobs, arguments.scheduler)) as workers:
        report = AuditReport(
            items, arguments.minimal, workers, needs=arguments.needs, rules=rules, inputs=inputs
        )
        counting = Counting(
            lambda: report.progress.count, partial(count_all, inputs, arguments.encoding)
        )
        try:
            if file:
                with progress(words, counting=counting):
                    report.write_file(file, words)
                remark(words, *report.remarks())
            elif output.format in ROW_FORMATS:
                # A stated rule is of use only in `suggested_label`, which has to wait for the end.
                with progress(words, not output.on_terminal, counting), output.stream() as stream:
                    report.write_rows(stream, words, output.format, live=not rules)
                if rules:
                    remark(words, *report.remarks())
            else:
                with progress(words, counting=counting):
                    content = output.render(report.document(words, arguments.title))
                output.write(content)
        except KeyboardInterrupt:
            if file is None:
                raise
            complain(words, Message("audit.errors.interrupted", path=str(file.path)))
            return INTERRUPTED
    return 0 if report.progress.all_unique else 1


def _partial_file(arguments: argparse.Namespace, output: Output) -> PartialFile | None:
    path = output.path
    if output.format not in ROW_FORMATS or path is None or is_special(path):
        return None
    settings = {
        "format": output.format,
        "lang": arguments.lang,
        "minimal": arguments.minimal,
        "needs": arguments.needs or None,
        "variant": sorted(set(arguments.variant)) or None,
        "cells": language_of(arguments).letters_columns or None,
    }
    request = AuditRequest([identify(each) for each in arguments.inputs], settings)
    return PartialFile(path, output.format, request, arguments.resume)
