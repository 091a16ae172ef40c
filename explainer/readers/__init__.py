"""Recognises a format by its content and reads it by its grammar."""

from collections.abc import Iterator
from pathlib import Path

from explainer.errors import Unreadable
from explainer.model.puzzle import Puzzle


def read_text(text: str, source: str | None = None) -> Iterator[Puzzle | Unreadable]:
    for number, line in enumerate(text.split(), 1):
        yield Puzzle(line.replace("0", "."), source=source, line=number)


def read_bytes(data: bytes, source: str | None = None) -> Iterator[Puzzle | Unreadable]:
    return read_text(data.decode(), source)


def read_file(path: Path) -> Iterator[Puzzle | Unreadable]:
    return read_bytes(path.read_bytes(), str(path))


def read_input(argument: str) -> Iterator[Puzzle | Unreadable]:
    path = Path(argument)
    return read_file(path) if path.exists() else read_text(argument)
