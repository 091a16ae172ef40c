"""explainer magic: solve, check and build magic squares, and make worksheets of them."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from explainer.cli.options import add_output_options, whole_number
from explainer.cli.output import EXTENSIONS, Output, choose_format
from explainer.errors import ExplainerError, Unreadable
from explainer.files import check_target
from explainer.magic import build_report, check_report, solve_report, worksheet_report
from explainer.magic.budget import DEFAULT_BUDGET
from explainer.magic.constructions import build
from explainer.magic.model import MAX_ORDER, Rules, Square
from explainer.magic.notation import read_rules
from explainer.magic.reading import read_bytes, read_text
from explainer.magic.records import unreadable_record
from explainer.magic.solver import Result, solve
from explainer.magic.worksheet import MOST_SQUARES, ORDERS, Worksheet, make_worksheet
from explainer.model.message import Message
from explainer.readers.faults import Origin
from explainer.readers.limits import WORKBOOK_BYTES
from explainer.rendering.document import Document
from explainer.rendering.formats import json_line
from explainer.wording import Language, language

_FILE_NAME = re.compile(r".*\.[A-Za-z]{2,5}|[^\s,;|]*[A-Za-z][^\s,;|]*")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        stock = command.add_mutually_exclusive_group()
        stock.add_argument(
            "--normal", action="store_true", help="each of 1 to n² once; 0 is a blank"
        )
        stock.add_argument(
            "--numbers", metavar="LIST", help="the numbers to use, such as 2,4,...,18"
        )
        command.add_argument("--sum", metavar="M", help="what every line adds up to")
        add_output_options(command)
        return command

    for command in (
        action("solve", "complete a square, step by step"),
        action("check", "show every line's sum"),
    ):
        command.add_argument(
            "square",
            metavar="SQUARE",
            help='such as ". 3 . / . . . / 9 19 5", a file, or - for standard input',
        )
        command.add_argument(
            "--budget",
            type=whole_number(),
            default=DEFAULT_BUDGET,
            metavar="NODES",
            help="how far to search before the verdict is undecided (default %(default)s)",
        )
    action("build", "explain how to make a square").add_argument(
        "order", type=whole_number(1, MAX_ORDER), metavar="N", help=f"its order, up to {MAX_ORDER}"
    )
    sheet = action("worksheet", "print squares to complete, with a separate key")
    sheet.add_argument("--order", type=whole_number(ORDERS[0], ORDERS[-1]), default=3, metavar="N")
    sheet.add_argument("--count", type=whole_number(1, MOST_SQUARES), default=6, metavar="N")
    sheet.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same squares")
    sheet.add_argument(
        "--level",
        type=int,
        choices=(1, 2, 3),
        default=1,
        help="1: one-gap lines; 2: the centre or a shared gap; 3: equations",
    )
    sheet.add_argument("--key", type=Path, metavar="FILE", help="default: NAME-key beside -o NAME")


def run(arguments: argparse.Namespace) -> int:
    rules = read_rules(arguments.normal, arguments.numbers, arguments.sum)
    actions = {"solve": _solve, "check": _solve, "build": _build, "worksheet": _worksheet}
    return actions[arguments.action](arguments, rules)


def _solve(arguments: argparse.Namespace, rules: Rules) -> int:
    output, words = Output.from_arguments(arguments, [arguments.square]), language(arguments.lang)
    to_document, to_record = {
        "solve": (solve_report.solve_document, solve_report.solve_record),
        "check": (check_report.check_document, check_report.check_record),
    }[arguments.action]
    results = [
        solve(item, arguments.budget) if isinstance(item, Square) else item
        for item in _read(arguments.square, rules)
    ]
    if output.format == "json":
        output.write_records(
            to_record(each, words) if isinstance(each, Result) else unreadable_record(each, words)
            for each in results
        )
    else:
        output.write_document(to_document(results, words, arguments.title))
    return (
        0 if all(isinstance(each, Result) and each.verdict == "unique" for each in results) else 1
    )


def _read(argument: str, rules: Rules) -> list[Square | Unreadable]:
    if argument == "-":
        return read_bytes(sys.stdin.buffer.read(WORKBOOK_BYTES + 1), rules)
    # Unlike Path.exists, this is False for a typed square too long to be a name.
    if not os.path.exists(argument) and not _FILE_NAME.fullmatch(argument):  # noqa: PTH110
        return read_text(argument, rules)
    try:
        with Path(argument).open("rb") as stream:
            return read_bytes(stream.read(WORKBOOK_BYTES + 1), rules, argument)
    except OSError as error:
        cause = Message("reading.file.failed", reason=error.strerror or str(error))
        known = {
            FileNotFoundError: "reading.file.missing",
            IsADirectoryError: "reading.file.folder",
        }
        raise Origin(argument).error(
            Message(known[type(error)]) if type(error) in known else cause
        ) from error


def _build(arguments: argparse.Namespace, rules: Rules) -> int:
    output, words = Output.from_arguments(arguments), language(arguments.lang)
    construction = build(arguments.order, rules)
    if output.format == "json":
        output.write_records([build_report.build_record(construction, words)])
    else:
        output.write_document(build_report.build_document(construction, words, arguments.title))
    return 0 if construction.solution else 1


def _worksheet(arguments: argparse.Namespace, rules: Rules) -> int:
    output, words = Output.from_arguments(arguments), language(arguments.lang)
    key = _key_output(arguments, output)
    seed = int.from_bytes(os.urandom(2)) if arguments.seed is None else arguments.seed
    sheet = make_worksheet(arguments.order, arguments.count, arguments.level, seed, rules)

    def content(
        target: Output, to_document: Callable[[Worksheet, Language, str | None], Document]
    ) -> bytes:
        if target.format != "json":
            return target.render(to_document(sheet, words, arguments.title))
        extra = {"level": sheet.level, "seed": seed}
        return b"".join(
            json_line(solve_report.solve_record(each, words) | extra) for each in sheet.results
        )

    # Both are made before either is written, so that a failure leaves no sheet without its key.
    pages = content(output, worksheet_report.sheet_document)
    if key is not None:
        key.write(content(key, worksheet_report.key_document))
    output.write(pages)
    if key is None and output.format != "json":
        print(words.say("magic.worksheet.no_key", seed=seed), file=sys.stderr)
    return 0


def _key_output(arguments: argparse.Namespace, sheet: Output) -> Output | None:
    path = arguments.key
    if path is None:
        # JSON holds its own answers, and a pipe or a device has no place beside it.
        if (
            sheet.path is None
            or sheet.format == "json"
            or (sheet.path.exists() and not sheet.path.is_file())
        ):
            return None
        path = sheet.path.with_stem(f"{sheet.path.stem}-key")
        check_target(path)
        return sheet._replace(path=path)
    if (path == Path("-") and sheet.path is None) or (
        sheet.path and path.resolve() == sheet.path.resolve()
    ):
        raise ExplainerError(Message("magic.error.key_on_sheet"))
    if path == Path("-"):
        return Output(None, "text")
    check_target(path)
    asked = None if path.suffix.lower() in EXTENSIONS else sheet.format
    return Output(path, choose_format(path, asked, arguments.formats), sheet.paper)
