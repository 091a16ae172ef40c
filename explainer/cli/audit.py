"""`explainer audit`: difficulty and defects of a collection."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from functools import partial

from explainer.audit.inputs import count_all, identify, read_all
from explainer.audit.partial import PartialFile, Task, write_lines
from explainer.audit.progress import progress_bar
from explainer.audit.row_formats import ROW_FORMATS
from explainer.audit.rows import Item, record
from explainer.audit.runner import Audit
from explainer.audit.workers import start_workers
from explainer.cli import options
from explainer.cli.main import INTERRUPTED
from explainer.cli.output import Output
from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.rendering.formats import FORMATS
from explainer.rendering.plain import printable
from explainer.wording import language

_MOST_JOBS = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    parser.add_argument("--minimal", action="store_true", help="find the clues that could go")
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
    options.add_output_options(parser, (*FORMATS, "csv"))


def run(arguments: argparse.Namespace) -> int:
    output = Output.from_arguments(arguments, arguments.inputs)
    file = _partial_file(arguments, output)
    if arguments.resume and file is None:
        raise ExplainerError(Message("audit.errors.not_resumable"))
    if output.format == "pdf":
        from explainer.rendering.pdf import load_weasyprint

        load_weasyprint()  # without Pango, fail now rather than after the work
    items = read_all(arguments.inputs)
    with closing(start_workers(arguments.jobs, arguments.scheduler)) as workers:
        audit = Audit(workers, arguments.minimal)
        try:
            if output.format in ROW_FORMATS:
                _write_rows(arguments, audit, items, output, file)
            else:
                _write_report(arguments, audit, items, output)
        except KeyboardInterrupt:
            if file is None:
                raise
            advice = language(arguments.lang).say("audit.errors.interrupted", path=str(file.path))
            print(f"explainer: {printable(advice)}", file=sys.stderr)
            return INTERRUPTED
    return 0 if audit.all_unique else 1


def _partial_file(arguments: argparse.Namespace, output: Output) -> PartialFile | None:
    path = output.path
    if output.format not in ROW_FORMATS or path is None or (path.exists() and not path.is_file()):
        return None
    settings = {"format": output.format, "lang": arguments.lang, "minimal": arguments.minimal}
    task = Task([identify(each) for each in arguments.inputs], settings)
    return PartialFile(path, ROW_FORMATS[output.format], task)


def _write_rows(
    arguments: argparse.Namespace,
    audit: Audit,
    items: Iterator[Item],
    output: Output,
    file: PartialFile | None,
) -> None:
    words, row_format = language(arguments.lang), ROW_FORMATS[output.format]
    destination = file.opened() if file else output.stream()
    with _progress(arguments, audit, not output.on_terminal), destination as stream:
        if file is None:
            stream.write(row_format.header)
        elif arguments.resume:
            file.resume(stream, items, audit)
        else:
            file.begin(stream)
        write_lines(stream, (row_format.write(record(row, words)) for row in audit.rows(items)))


def _write_report(
    arguments: argparse.Namespace, audit: Audit, items: Iterator[Item], output: Output
) -> None:
    from explainer.audit.report import report

    with _progress(arguments, audit):
        content = output.render(report(audit.rows(items), arguments.lang, arguments.title))
    output.write(content)


def _progress(
    arguments: argparse.Namespace, audit: Audit, wanted: bool = True
) -> AbstractContextManager[None]:
    total = partial(count_all, arguments.inputs)
    return progress_bar(lambda: audit.count, total, language(arguments.lang), wanted)
