"""Who measures the batches: this process, or several more on this machine."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias

from explainer.audit.measuring import Batch, measure_batch
from explainer.model.geometry import Grid

Pending: TypeAlias = Callable[[], Batch]
"""Waits for a batch."""

BATCHES_AHEAD = 4
"""For each worker, so that one slow batch does not idle the others."""
ATTEMPTS = 3
_SOLO_SECONDS = 0.2


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Does the work in this process. Subclasses hand it out."""

    def window(self) -> int:
        """How many batches to keep submitted."""
        return 1

    def submit(self, grids: Sequence[Grid], minimal: bool) -> Pending:
        batch = measure_batch(grids, minimal)
        return lambda: batch

    def close(self) -> None:
        """Abandons whatever is pending."""


class LocalWorkers(Workers):
    """Processes on this machine, each tended by a thread through pipes of its own.

    The standard process pools share one pipe and its lock, so a worker that is killed while
    it writes can hang them, and their workers outlive a parent that is killed.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._lock = threading.Lock()
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = False
        self._solo_seconds = _SOLO_SECONDS  # a small book is done before a process could start

    def window(self) -> int:
        return 1 if self._solo_seconds > 0 else self._jobs * BATCHES_AHEAD

    def submit(self, grids: Sequence[Grid], minimal: bool) -> Pending:
        if self._solo_seconds > 0:
            pending = super().submit(grids, minimal)
            self._solo_seconds -= pending().seconds
            return pending
        future = self._threads.submit(self._delegate, grids, minimal)
        return lambda: future.result() or measure_batch(grids, minimal)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._processes:
            _bury(self._processes.popitem()[1])

    def _delegate(self, grids: Sequence[Grid], minimal: bool) -> Batch | None:
        """None if no process could be started, or kept alive for long enough."""
        for _ in range(ATTEMPTS):
            try:
                process = self._own_process()
                if process is None:
                    break
                assert process.stdin and process.stdout
                pickle.dump((grids, minimal), process.stdin)
                process.stdin.flush()
                batch: Batch = pickle.load(process.stdout)
                return batch
            except (OSError, EOFError, pickle.UnpicklingError):
                with self._lock:
                    dead = self._processes.pop(threading.get_ident(), None)
                if dead:
                    _bury(dead)
        return None

    def _own_process(self) -> subprocess.Popen[bytes] | None:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                return None
            if thread not in self._processes:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "explainer.audit.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,  # Ctrl-C reaches the workers too
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                )
            return self._processes[thread]


def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Workers:
    """All the cores of this machine, unless told otherwise. Close them afterwards."""
    if scheduler is not None:
        from explainer.audit.cluster import ClusterWorkers

        return ClusterWorkers(scheduler)
    jobs = jobs or _usable_cores()
    return LocalWorkers(jobs) if jobs > 1 else Workers()


def _bury(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # closes its pipes, and waits for it
        pass
