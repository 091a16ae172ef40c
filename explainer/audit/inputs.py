"""Several inputs as one stream of puzzles."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from explainer.audit.rows import Item
from explainer.audit.spool import Spool, scratch_file
from explainer.errors import ExplainerError, Unreadable
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers import read_input


class Identity(NamedTuple):
    name: str
    """As it was typed."""
    sha256: str | None
    """None unless it is a file that can be read twice."""


def identify(argument: str) -> Identity:
    if not _is_file(argument):
        return Identity(argument, None)
    try:
        with Path(argument).open("rb") as stream:
            return Identity(argument, hashlib.file_digest(stream, "sha256").hexdigest())
    except OSError:  # reading it will say why
        return Identity(argument, None)


def read_all(arguments: Sequence[str]) -> Iterator[Item]:
    """Refuses a mistyped name, or a lack of any readable puzzle, before the work begins."""
    for argument in arguments if len(arguments) > 1 else ():
        if _is_file(argument):
            next(_read_one(argument))
        elif not _is_stream(argument):
            next(read_input(argument))
    items = with_a_puzzle(chain.from_iterable(map(_read_one, arguments)))
    return chain([next(items)], items)


def count_all(arguments: Sequence[str]) -> int | None:
    """By reading them again, if they allow it."""
    if any(map(_is_stream, arguments)):
        return None
    try:
        return sum(1 for argument in arguments for _ in _read_one(argument))
    except ExplainerError:
        return None


def with_a_puzzle(items: Iterable[Item]) -> Iterator[Item]:
    """The same items; but if none is readable, an error in place of them all."""
    remaining = iter(items)
    with scratch_file() as file:
        held: Spool[Item] = Spool(file)
        first: Unreadable | None = None
        for item in remaining:
            held.add(item)
            if isinstance(item, Puzzle):
                break
            first = first or item
        else:
            raise ExplainerError(first.message if first else Message("reading.file.no_puzzle"))
        yield from held
    yield from remaining


def _read_one(argument: str) -> Iterator[Item]:
    """A file with no puzzle in it, or one that breaks off, is a row like any other fault."""
    try:
        yield from read_input(argument)
    except ExplainerError as error:
        if isinstance(error.__cause__, OSError):
            raise
        named = _is_file(argument) or _is_stream(argument)
        line = error.message.fields.get("line")
        yield Unreadable(
            error.message, argument if named else None, line if isinstance(line, int) else None
        )


def _is_file(argument: str) -> bool:
    try:
        return argument != "-" and Path(argument).is_file()
    except OSError:  # a typed puzzle may be too long for a name
        return False


def _is_stream(argument: str) -> bool:
    try:
        path = Path(argument)
        return argument == "-" or path.is_fifo() or path.is_char_device() or path.is_socket()
    except OSError:
        return False
