"""explainer solve"""

import argparse

from explainer.cli.batch import Job, run_batch
from explainer.cli.options import INPUT_HELP, add_output_options
from explainer.cli.output import Output
from explainer.readers import read_input
from explainer.reports.solve import EMPTY_FIELDS, TITLE, SolveReport


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help=INPUT_HELP)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    output = Output.from_arguments(arguments, [arguments.input])
    job = Job(lambda puzzle, _: SolveReport(puzzle), TITLE, EMPTY_FIELDS)
    return run_batch(arguments, output, read_input(arguments.input), job)
