"""Shows on a terminal that long work is going on."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 0.5


@contextmanager
def progress(wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Gives a function that sets the line beside a spinner. Quick work shows nothing."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    spinner = _Spinner()
    timer = threading.Timer(_QUIET_SECONDS, spinner.start)
    timer.start()
    try:
        yield spinner.say
    finally:
        timer.cancel()
        timer.join()
        spinner.stop()


class _Spinner:
    def __init__(self) -> None:
        self._text = ""
        self._status: Status | None = None

    def start(self) -> None:
        from rich.console import Console

        self._status = Console(stderr=True).status(self._text)
        self._status.start()

    def say(self, text: str) -> None:
        self._text = text
        if self._status:
            self._status.update(text)

    def stop(self) -> None:
        if self._status:
            self._status.stop()
