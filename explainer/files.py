"""Files are written whole or not at all, and never over the input."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from explainer.errors import ExplainerError
from explainer.model.message import Message


def check_target(path: Path, inputs: Iterable[str] = ()) -> None:
    """Refuses a hopeless or harmful target before any work is done."""
    try:
        if path.is_dir():
            raise ExplainerError(Message("errors.is_folder", path=str(path)))
        if not path.parent.is_dir():
            folder = str(path.parent)
            raise ExplainerError(Message("errors.no_folder", path=str(path), folder=folder))
    except OSError as error:
        raise write_error(path, error) from error
    for source in inputs:
        # Most inputs are not files at all, and most targets do not exist yet.
        with suppress(OSError, ValueError):
            status = os.fstat(0) if source == "-" else Path(source).stat()
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, path.stat()):
                raise ExplainerError(Message("errors.over_input", path=str(path)))


def write_error(path: Path | Message, error: OSError) -> ExplainerError:
    reason = error.strerror or str(error)
    return ExplainerError(Message("errors.cannot_write", path=path, reason=reason))


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file only if the block ends without an error."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as stream:
                yield stream
        else:
            with _replacing(path.resolve()) as stream:
                yield stream
    except OSError as error:
        raise write_error(path, error) from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".explainer-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as stream:
        stream.write(content)
