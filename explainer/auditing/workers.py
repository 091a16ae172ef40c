"""Who measures the batches: this process, or several more on this machine."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from explainer.auditing.measuring import Batch, Extras, measure_batch
from explainer.model.puzzle import Puzzle
from explainer.pool import Pool

Pending: TypeAlias = Callable[[], Batch]
"""Waits for a batch."""

BATCHES_AHEAD = 4
"""For each worker, so that one slow batch does not idle the others."""
_SOLO_SECONDS = 0.8


class Workers:
    """Does the work in this process. Subclasses hand it out."""

    def window(self) -> int:
        """How many batches to keep submitted."""
        return 1

    def submit(self, puzzles: Sequence[Puzzle], extras: Extras) -> Pending:
        batch = measure_batch(puzzles, extras)
        return lambda: batch

    def close(self) -> None:
        """Abandons whatever is pending."""


class LocalWorkers(Workers):
    """Processes on this machine."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: Pool | None = None
        self._solo_seconds = _SOLO_SECONDS  # a small book is done before a process could start

    def window(self) -> int:
        return 1 if self._solo_seconds > 0 else self._jobs * BATCHES_AHEAD

    def submit(self, puzzles: Sequence[Puzzle], extras: Extras) -> Pending:
        if self._solo_seconds > 0:
            pending = super().submit(puzzles, extras)
            self._solo_seconds -= pending().seconds
            return pending
        self._pool = self._pool or Pool(self._jobs)
        return self._pool.submit_with_retries(partial(measure_batch, puzzles, extras))

    def close(self) -> None:
        if self._pool:
            self._pool.close()
