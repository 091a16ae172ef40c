"""The puzzles that a command is given."""

import argparse
from collections.abc import Iterator

from explainer.cli.options import INPUT_HELP, add_encoding, add_variant
from explainer.readers import read_input
from explainer.readers.collection import read_all
from explainer.readers.faults import Item
from explainer.readers.items import with_variants


def add_input(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    """With `nargs` "+", it is `arguments.inputs`."""
    name = "inputs" if nargs == "+" else "input"
    parser.add_argument(name, nargs=nargs, metavar="INPUT", help=INPUT_HELP)
    add_variant(parser)
    add_encoding(parser)


def read_items(arguments: argparse.Namespace) -> Iterator[Item]:
    if "inputs" in arguments:
        return with_variants(read_all(arguments.inputs, arguments.encoding), arguments.variant)
    return with_variants(read_input(arguments.input, arguments.encoding), arguments.variant)
