"""explainer quiz"""

import argparse
from functools import partial

from explainer.cli.lesson import add_class_options, add_versions, fill_folder
from explainer.cli.options import add_size
from explainer.jobs.quiz import FILE_NAMES, make_quiz


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_class_options(parser)
    parser.add_argument(
        "--techniques",
        metavar="LIST",
        help="topics and sets, separated by commas (default basic; singles on a small grid)",
    )
    add_versions(parser)
    add_size(parser)


def run(arguments: argparse.Namespace) -> int:
    job = partial(make_quiz, arguments.techniques, size=arguments.size)
    return fill_folder(arguments, FILE_NAMES, job)
