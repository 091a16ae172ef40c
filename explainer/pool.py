"""Worker processes, for the audit, long PDFs and the page.

AnyIO gives each worker pipes of its own. So one can be stopped, or can die, in the middle of a
call without harming the others, which the standard library's pools do not allow.
"""

import gc
import logging
import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import cache, partial
from typing import Any, TypeVar, cast

_Result = TypeVar("_Result")
ATTEMPTS = 3
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_NICENESS = 5
_WATCH_SECONDS = 0.2


class WorkerDiedError(Exception):
    """A worker could not be started, or ended before its call did."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Starts up to `size` workers as they are needed. `background` ones yield the processor."""

    def __init__(self, size: int, background: bool = False) -> None:
        from anyio import CapacityLimiter  # imported late, since small jobs need no pool
        from anyio.from_thread import start_blocking_portal

        os.environ["PYTHONSAFEPATH"] = "1"  # workers must not import from the user's folder
        logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of some killed workers
        self._background = background
        self._stack = ExitStack()
        # A worker that is stopped cannot tidy up, so its temporary files go in a folder of ours.
        self._folder = self._stack.enter_context(
            tempfile.TemporaryDirectory(prefix="explainer-", ignore_cleanup_errors=True)
        )
        self._portal = self._stack.enter_context(start_blocking_portal())
        self._stack.callback(self._portal.call, self._portal.stop, True)
        self._limiter = self._portal.call(CapacityLimiter, size)

    def submit(self, call: Callable[[], _Result]) -> Future[_Result]:
        """`call` is pickled. Cancelling the future kills its worker."""
        try:
            return self._portal.start_task_soon(self._run, call)
        except RuntimeError as error:  # another thread has closed the pool
            raise WorkerDiedError from error

    def submit_with_retries(self, call: Callable[[], _Result]) -> Callable[[], _Result]:
        """Submits `call`, and gives a function that waits for it, whatever workers die."""
        first = self.submit(call)

        def wait() -> _Result:
            for attempt in range(ATTEMPTS):
                with suppress(WorkerDiedError):
                    return (self.submit(call) if attempt else first).result()
            return call()  # no worker stays alive, so this process does the work

        return wait

    def close(self) -> None:
        """Cancels every call, and ends every worker."""
        self._stack.close()

    async def _run(self, call: Callable[[], _Result]) -> _Result:
        from anyio import BrokenWorkerProcess, CancelScope, CapacityLimiter, to_process

        run = partial(to_process.run_sync, limiter=CapacityLimiter(1))
        arguments = os.getpid(), self._background, self._folder
        try:
            async with self._limiter:
                # AnyIO would lose track of a worker that is cancelled while it starts.
                with CancelScope(shield=True):
                    await run(_prepare_worker, *arguments)
                return cast(_Result, await run(_in_worker, call, *arguments, cancellable=True))
        # Ctrl-C can reach a worker that has not yet been told to ignore it.
        except (BrokenWorkerProcess, OSError, KeyboardInterrupt) as error:
            raise WorkerDiedError from error


def _in_worker(call: Callable[[], _Result], *settings: Any) -> _Result:
    _prepare_worker(*settings)
    return call()


@cache
def _prepare_worker(parent: int, background: bool, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends it
    tempfile.tempdir = folder
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if os.name == "posix":
        os.nice(_NICENESS if background else 0)
        threading.Thread(target=_end_with, args=(parent, folder), daemon=True).start()


def _end_with(parent: int, folder: str) -> None:
    """An idle worker ends when its pipe closes. This ends a busy one whose parent was killed."""
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)
