"""Turns a stream of puzzles into a stream of rows, in order and in bounded memory."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from explainer.auditing.measuring import NO_EXTRAS, Extras
from explainer.auditing.rows import AuditedItem
from explainer.auditing.workers import Pending, Workers
from explainer.model.geometry import BLANK, Grid
from explainer.model.puzzle import Puzzle
from explainer.readers.faults import Item

LARGEST_BATCH = 128
_BATCH_SECONDS = 0.15


class Audit:
    """One pass over a collection."""

    def __init__(self, workers: Workers | None = None, extras: Extras = NO_EXTRAS) -> None:
        self._workers = workers or Workers()
        self._extras = extras
        self._duplicates = DuplicateIndex()
        self.count = 0
        self.all_unique = True

    def rows(self, items: Iterable[Item]) -> Iterator[AuditedItem]:
        remaining = iter(items)
        pending: deque[tuple[list[Item], Pending]] = deque()
        size = 1
        while True:
            while len(pending) < self._workers.window() and (part := list(islice(remaining, size))):
                bare = [_bare(each) for each in part if isinstance(each, Puzzle)]
                pending.append((part, self._workers.submit(bare, self._extras)))
            if not pending:
                return
            part, wait = pending.popleft()
            batch = wait()
            size = _next_size(len(part), batch.seconds)
            measures = iter(batch.measures)
            for item in part:
                if isinstance(item, Puzzle):
                    found = next(measures)
                    first = self.note(found.verdict, found.fingerprint)
                    yield AuditedItem(self.count, item, found, first)
                else:
                    self.note("unreadable")
                    yield AuditedItem(self.count, item)

    def note(self, verdict: str, fingerprint: str | None = None) -> int | None:
        """Counts the next puzzle, perhaps from an earlier run. Returns what it duplicates."""
        self.count += 1
        self.all_unique &= verdict == "unique"
        return None if fingerprint is None else self._duplicates.add(fingerprint, self.count)


def _bare(puzzle: Puzzle) -> Puzzle:
    """Only what a worker needs."""
    return Puzzle(
        puzzle.givens,
        label=puzzle.label,
        claimed_solution=puzzle.claimed_solution,
        rules=puzzle.rules,
    )


def _next_size(size: int, seconds: float) -> int:
    """Batches are sized by time, since one puzzle can cost a thousand times another."""
    fitting = int(size * _BATCH_SECONDS / max(seconds, 1e-6))
    return max(1, min(fitting, 4 * size, LARGEST_BATCH))


class DuplicateIndex:
    """Remembers where each fingerprint first occurred."""

    def __init__(self) -> None:
        self._first: dict[int | str, int] = {}

    def add(self, mark: Grid, index: int) -> int | None:
        """The index of the first puzzle with this fingerprint, unless this is it."""
        # A number takes half the memory of the text. Its leading 1 keeps the sizes apart.
        # A variant's fingerprint is no grid, and stays as it is.
        digits = "1" + mark.replace(BLANK, "0")
        first = self._first.setdefault(int(digits) if digits.isdecimal() else mark, index)
        return None if first == index else first
