"""A process that runs one call at a time, so that the server's threads never hold the GIL long.

The standard pools can neither stop one call nor survive the death of one process.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

_BACKGROUND = "background"
_NICENESS = 5


class Ended:
    """Stands among the results once the process has gone."""


class Worker:
    """The server's handle on the process."""

    def __init__(self, background: bool) -> None:
        self.started = time.monotonic()
        self.results: SimpleQueue[object] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *([_BACKGROUND] if background else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C is for the server alone, which then ends its workers.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._collect, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, call: Callable[[], object]) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has died, and `results` will say so
            _write(call, self._process.stdin)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _collect(self) -> None:
        assert self._process.stdout
        # Leaving the process's block closes its pipes and waits for it.
        with suppress(OSError), self._process:
            _read_all(self._process.stdout, self.results)
        self.results.put(Ended())


def _write(value: object, stream: IO[bytes]) -> None:
    pickle.dump(value, stream)
    stream.flush()


def _read_all(stream: IO[bytes], into: SimpleQueue[object]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            into.put(pickle.load(stream))


def _work() -> None:
    if _BACKGROUND in sys.argv and hasattr(os, "nice"):
        os.nice(_NICENESS)
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the results
    calls: SimpleQueue[object] = SimpleQueue()

    def listen() -> None:
        try:
            _read_all(open(sys.stdin.fileno(), "rb", closefd=False), calls)  # noqa: SIM115
        finally:
            os._exit(0)  # the server has gone, however it went: stop even in mid-job

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while callable(call := calls.get()):
            _write(call(), results)


if __name__ == "__main__":
    _work()
