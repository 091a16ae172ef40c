"""explainer check and explainer solve"""

import argparse

from explainer.cli.batch import run_batch
from explainer.cli.input import add_input, read_items
from explainer.cli.options import add_output_options
from explainer.cli.output import Output
from explainer.jobs.checking import check_puzzle, solve_puzzle
from explainer.reports.check import CHECK
from explainer.reports.solve import SOLVE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    kind, job = (SOLVE, solve_puzzle) if arguments.command == "solve" else (CHECK, check_puzzle)
    output = Output.from_arguments(arguments, [arguments.input])
    return run_batch(arguments, output, read_items(arguments), kind, lambda each, _: job(each))
