"""A progress bar with the time left, on a terminal only."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from explainer.wording import Language

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_REFRESH_SECONDS = 0.25


@contextmanager
def progress_bar(
    done: Callable[[], int], count: Callable[[], int | None], words: Language, wanted: bool = True
) -> Iterator[None]:
    """Polls `done`. `count` gives the total if it can be known, and may take its time.

    Quick work shows nothing.
    """
    if not (wanted and sys.stderr.isatty()):
        yield
        return
    bar = _Bar(done, count, words)
    thread = threading.Thread(target=bar.show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        bar.finished.set()
        thread.join()


class _Bar:
    def __init__(
        self, done: Callable[[], int], count: Callable[[], int | None], words: Language
    ) -> None:
        self.finished = threading.Event()
        self._done = done
        self._count = count
        self._words = words
        self._total: int | None = None

    def show(self) -> None:
        if self.finished.wait(_QUIET_SECONDS):
            return
        threading.Thread(target=self._find_total, daemon=True).start()
        with _display() as display:
            task = display.add_task("", total=None)
            while not self.finished.is_set():
                display.update(task, completed=self._done(), total=self._total)
                caption = self._caption(display.tasks[0].time_remaining)
                display.update(task, description=caption, refresh=True)
                self.finished.wait(_REFRESH_SECONDS)

    def _find_total(self) -> None:
        self._total = self._count()

    def _caption(self, seconds_left: float | None) -> str:
        words = self._words
        done = words.number(self._done())
        if self._total is None or seconds_left is None:
            return words.say("audit.progress.done", done=done)
        minutes, seconds = divmod(int(seconds_left), 60)
        left = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        total = words.number(self._total)
        return words.say("audit.progress.left", done=done, total=total, time=left)


def _display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    return Progress(
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
