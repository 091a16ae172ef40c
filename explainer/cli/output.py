"""Where a command's result goes, and in which format."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from explainer.errors import ExplainerError
from explainer.files import check_target, whole_file, write_error
from explainer.model.message import Message
from explainer.rendering.document import Document
from explainer.rendering.formats import json_line, render_document
from explainer.rendering.plain import printable
from explainer.wording import Language

EXTENSIONS = {
    ".txt": "text",
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".json": "json",
    ".jsonl": "json",
    ".csv": "csv",
}
_WIDEST_TEXT = 100


class Output(NamedTuple):
    path: Path | None
    """None for standard output."""
    format: str
    paper: str = "a4"

    @classmethod
    def from_arguments(cls, arguments: argparse.Namespace, inputs: Iterable[str] = ()) -> "Output":
        """Call it before the work, so that a bad target is refused at once."""
        path = None if arguments.output == Path("-") else arguments.output
        if path is not None:
            check_target(path, inputs)
        format = choose_format(path, arguments.format, arguments.formats)
        output = cls(path, format, arguments.paper)
        if format == "pdf" and output.on_terminal:
            raise ExplainerError(Message("errors.pdf_on_terminal"))
        return output

    @property
    def on_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    @contextmanager
    def stream(self) -> Iterator[BinaryIO]:
        if self.path is not None:
            with whole_file(self.path) as stream:
                yield stream
            return
        try:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python would report the same failure again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise write_error(Message("errors.standard_output"), error) from error

    def render(self, document: Document) -> bytes:
        width = min(shutil.get_terminal_size().columns, _WIDEST_TEXT) if self.on_terminal else None
        return render_document(document, self.format, self.paper, width)

    def write(self, content: bytes) -> None:
        with self.stream() as stream:
            stream.write(content)

    def write_document(self, document: Document) -> None:
        self.write(self.render(document))

    def write_records(self, records: Iterable[Mapping[str, object]]) -> None:
        """JSON, one object a line, each written as soon as it is made."""
        with self.stream() as stream:
            for record in records:
                stream.write(json_line(record))


def remark(words: Language, *messages: Message) -> None:
    """Tells the user something without touching the output."""
    for message in messages:
        print(printable(words(message)), file=sys.stderr)


def choose_format(path: Path | None, asked: str | None, formats: Sequence[str]) -> str:
    if path is None:
        return asked or formats[0]
    implied = EXTENSIONS.get(path.suffix.lower())
    if asked:
        if implied and "pdf" in (asked, implied) and asked != implied:
            raise ExplainerError(Message("errors.format_mismatch", format=asked, path=str(path)))
        return asked
    if implied is None or implied not in formats:
        known = [".txt" if name == "text" else f".{name}" for name in formats]
        raise ExplainerError(Message("errors.unknown_extension", path=str(path), known=known))
    return implied
