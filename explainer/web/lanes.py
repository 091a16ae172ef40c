"""A bounded queue in front of a few workers, with a time limit on each job."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from queue import Empty
from typing import TypeVar, cast

from explainer.model.message import Message
from explainer.web.limits import LaneLimits
from explainer.web.refusal import RefusalError
from explainer.web.worker import Ended, Worker

_Result = TypeVar("_Result")

_PATIENCE = 0.4
"""Seconds between looks at a job. One that is still running at the first look is slow."""
_START_UP = 2.0
"""A new worker is not slow yet: making way for it would only start more new workers."""
_LONGEST_IN_THE_WAY = 3.0


def _busy() -> RefusalError:
    return RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, Message("web.refusal.busy"))


def _died() -> RefusalError:
    return RefusalError(HTTPStatus.INTERNAL_SERVER_ERROR, Message("web.refusal.died"))


class Lane:
    """First come, first served. A slow job moves to a siding, so that quick ones pass it."""

    def __init__(self, limits: LaneLimits) -> None:
        self.limits = limits
        self._lock = threading.Lock()
        # Each job is known by an event, which is set when it gets a place.
        self._waiting: list[threading.Event] = []
        self._placed: set[threading.Event] = set()
        self._aside: set[threading.Event] = set()
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._closed = False

    def run(
        self, call: Callable[[], _Result], abandoned: Callable[[], bool] = lambda: False
    ) -> _Result:
        """Pickles `call` to a worker. It is stopped once nobody wants its result."""
        job = self._join()
        try:
            deadline = time.monotonic() + self.limits.seconds
            while not job.wait(_PATIENCE):
                if abandoned() or time.monotonic() > deadline:
                    raise _busy()
            return cast(_Result, self._carry_out(job, call, abandoned))
        finally:
            self._leave(job)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = list(self._workers)
        for worker in workers:
            worker.kill()

    def _join(self) -> threading.Event:
        job = threading.Event()
        with self._lock:
            if len(self._waiting) + len(self._placed) >= self.limits.queue + self.limits.places:
                raise _busy()
            self._waiting.append(job)
            self._admit()
        return job

    def _leave(self, job: threading.Event) -> None:
        with self._lock:
            if job in self._waiting:
                self._waiting.remove(job)
            self._placed.discard(job)
            self._aside.discard(job)
            self._admit()

    def _admit(self) -> None:
        while self._waiting and len(self._placed) < self.limits.places:
            job = self._waiting.pop(0)
            self._placed.add(job)
            job.set()

    def _make_way(self, job: threading.Event) -> bool:
        """False if the job keeps others waiting and every siding is taken."""
        with self._lock:
            if job in self._placed and len(self._aside) < self.limits.sidings:
                self._placed.remove(job)
                self._aside.add(job)
                self._admit()
            return not (self.limits.sidings and job in self._placed and self._waiting)

    def _carry_out(
        self, job: threading.Event, call: Callable[[], object], abandoned: Callable[[], bool]
    ) -> object:
        worker = self._take_worker()
        try:
            worker.send(call)
            result = self._await(job, worker, abandoned)
        except BaseException:
            worker.kill()
            with self._lock:
                self._workers.discard(worker)
            raise
        with self._lock:
            self._idle.append(worker)
        return result

    def _await(self, job: threading.Event, worker: Worker, abandoned: Callable[[], bool]) -> object:
        start = time.monotonic()
        while True:
            with suppress(Empty):
                result = worker.results.get(timeout=_PATIENCE)
                if isinstance(result, Ended):
                    raise _died()
                return result
            taken = time.monotonic() - start
            if taken > self.limits.seconds:
                overrun = Message("web.refusal.overrun", seconds=f"{self.limits.seconds:g}")
                raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, overrun)
            starting = time.monotonic() - worker.started < _START_UP
            in_the_way = not starting and not self._make_way(job)
            if abandoned() or (in_the_way and taken > _LONGEST_IN_THE_WAY):
                raise _busy()

    def _take_worker(self) -> Worker:
        with self._lock:
            if self._closed:
                raise _busy()
            while self._idle:
                worker = self._idle.pop()
                if worker.alive:
                    return worker
                self._workers.discard(worker)
            try:
                worker = Worker(self.limits.background)
            except OSError as error:
                raise _died() from error
            self._workers.add(worker)
            return worker
