"""FILE.partial, which takes rows as they come, until the audit is complete and FILE is written.

Its sidecar, FILE.partial.json, says what was being audited. docs/audit.md gives its format.
"""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from explainer.auditing.stamp import program_version
from explainer.errors import ExplainerError
from explainer.files import check_target, whole_file, write_error, write_together
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers.collection import Identity
from explainer.readers.faults import Item
from explainer.reports.audit.records import Stored, is_from_first_release
from explainer.reports.audit.row_formats import ROW_FORMATS
from explainer.reports.records import AuditRow, rules_record

SIDECAR_VERSION = 1
_RELEASES_WITH_SAME_MEASURES = ("0.1.0",)
"""Earlier releases whose measurements can be kept. tests/compatibility checks each."""
_LONGEST_LINE = 1 << 24


class AuditRequest(NamedTuple):
    """All that decides the rows."""

    inputs: Sequence[Identity]
    options: Mapping[str, object]
    """By the names of their flags. One that an earlier release lacks is None when not used."""


class PartialFile:
    """Within `opened`: take the `kept_rows`, `add` a row for each `remaining` item, `finish`."""

    _stream: BinaryIO
    remaining: Iterator[Item]

    def __init__(self, target: Path, format: str, request: AuditRequest, resume: bool) -> None:
        self._resume = resume
        self._target = target.resolve() if target.is_symlink() else target
        self.path = self._target.with_name(f"{self._target.name}.partial")
        self._sidecar = self._target.with_name(f"{self.path.name}.json")
        self.format = format
        self._rows = ROW_FORMATS[format]()
        self._request = request
        for path in (self.path, self._sidecar):
            check_target(path, [each.name for each in request.inputs])

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Holds the file against a second audit."""
        with self._reported(), self.path.open("a+b") as self._stream:
            self._lock(self._stream)
            yield

    def kept_rows(self, items: Iterator[Item]) -> Iterator[tuple[Item, Stored]]:
        """The items that have whole rows already, with those. It cuts off what follows them."""
        stream, self.remaining = self._stream, items
        with self._reported():
            if not self._is_begun():
                self._begin()
                return
            end, index = stream.seek(len(self._rows.header)), 1
            while fields := self._whole_row(stream.readline(_LONGEST_LINE)):
                item = next(items, None)
                if item is None or not _agrees(fields, index, item):
                    if not self._was_read_otherwise(fields):
                        raise self._error("audit.errors.other_row", index=index)
                    self.remaining = chain([item] if item else [], items)
                    break
                yield item, fields
                end, index = stream.tell(), index + 1
            stream.seek(end)
            stream.truncate(end)

    def add(self, row: AuditRow) -> None:
        with self._reported():
            self._stream.write(self._rows.write(row))
            self._stream.flush()  # so that a kill costs little

    def finish(self, lines: Iterable[bytes]) -> None:
        rest = iter(lines)
        first = next(rest)  # it comes after the long wait, in which a kill must leave no draft
        with whole_file(self._target) as target:
            target.writelines(chain([first], rest))
        if sys.platform == "win32":  # it cannot remove an open file
            self._stream.close()
        self.path.unlink()
        self._sidecar.unlink(missing_ok=True)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not (self.path.is_file() and self._sidecar.is_file()):
                raise write_error(self.path, error) from error
            raise self._error("audit.errors.stopped", reason=error.strerror) from error

    def _is_begun(self) -> bool:
        if not (self._resume and self._stream.seek(0, os.SEEK_END)):
            return False
        self._check_sidecar()
        self._stream.seek(0)
        return self._rows.adopt(self._stream.readline(_LONGEST_LINE))

    def _begin(self) -> None:
        # Old rows go first, so that they are never taken for rows of the new request.
        self._stream.truncate(0)
        os.fsync(self._stream.fileno())
        write_together({self._sidecar: json.dumps(self._description()).encode() + b"\n"})
        self._stream.write(self._rows.header)

    def _whole_row(self, line: bytes) -> Stored | None:
        # A crash of the machine can leave zeros in place of the last blocks.
        if line.endswith(b"\n") and b"\0" not in line:
            with suppress(ValueError):
                return self._rows.read(line)
        return None

    def _was_read_otherwise(self, fields: Stored) -> bool:
        """Whether the input is surely the same, and an earlier release misread it."""
        return is_from_first_release(fields) and all(each.sha256 for each in self._request.inputs)

    def _description(self) -> dict[str, object]:
        return {
            "version": SIDECAR_VERSION,
            "program": program_version(),
            "options": dict(self._request.options),
            "inputs": [each._asdict() for each in self._request.inputs],
        }

    def _check_sidecar(self) -> None:
        try:
            saved = json.loads(self._sidecar.read_bytes())
            known = (program_version(), *_RELEASES_WITH_SAME_MEASURES)
            if saved["version"] != SIDECAR_VERSION or saved["program"] not in known:
                raise self._error("audit.errors.other_program")
            options = dict(saved["options"])
            inputs = [Identity(**each) for each in saved["inputs"]]
        except (FileNotFoundError, ValueError, LookupError, TypeError) as error:
            raise self._error("audit.errors.no_sidecar", sidecar=str(self._sidecar)) from error
        for flag, value in self._request.options.items():
            if options.get(flag) != value:
                raise self._error("audit.errors.other_option", flag=f"--{flag}")
        names = [each.name for each in inputs]
        if names != [each.name for each in self._request.inputs]:
            raise self._error("audit.errors.other_inputs", names=names)
        for before, now in zip(inputs, self._request.inputs, strict=True):
            if before.sha256 and now.sha256 != before.sha256:
                raise self._error("audit.errors.changed_input", name=now.name)

    def _lock(self, stream: BinaryIO) -> None:
        if sys.platform == "win32":
            return
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # other causes mean a file system without locks
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise self._error("audit.errors.busy") from error

    def _error(self, key: str, **fields: object) -> ExplainerError:
        return ExplainerError(Message(key, path=str(self.path), **fields))


def _agrees(fields: Stored, index: int, item: Item) -> bool:
    """Only what was measured is kept of a row, so only its puzzle has to be the same."""
    givens = item.givens if isinstance(item, Puzzle) else None
    rules = rules_record(item.geometry) if isinstance(item, Puzzle) else None
    return (fields["index"], fields["puzzle"], fields.get("rules")) == (index, givens, rules)
