"""Parts the sound puzzles of a collection from the faulty ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from explainer.auditing.runner import Audit
from explainer.auditing.workers import Workers
from explainer.errors import Unreadable
from explainer.model.geometry import BLANK, Grid
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rating.difficulty import Difficulty, Unrated
from explainer.readers.faults import Item, Origin, excerpt
from explainer.readers.items import with_a_puzzle
from explainer.solving.diagnosis import solution_correct


class SoundPuzzle(NamedTuple):
    """A puzzle with one solution."""

    puzzle: Puzzle
    solution: Grid
    difficulty: Difficulty | Unrated
    fingerprint: str
    repeats: bool
    """Whether an earlier puzzle of the input is this one, perhaps in disguise."""


class Sieve:
    """Yields the sound puzzles, once. Afterwards it knows why each other one was left out."""

    def __init__(self, items: Iterable[Item], workers: Workers | None = None) -> None:
        self._items = with_a_puzzle(items)
        self.progress = Audit(workers)
        self.faults: list[Message] = []

    def __iter__(self) -> Iterator[SoundPuzzle]:
        for row in self.progress.rows(self._items):
            item, found = row.item, row.measure
            if isinstance(item, Unreadable):
                self._leave_out(item.message)
            elif not (found and found.difficulty):
                self._leave_out(about(item, f"publishing.fault.{row.verdict}"))
            elif BLANK not in item.givens and not found.difficulty.hardest:
                self._leave_out(about(item, "publishing.fault.full"))
            else:
                repeats = row.duplicate_of is not None
                yield SoundPuzzle(
                    item, found.solutions[0], found.difficulty, found.fingerprint, repeats
                )

    def _leave_out(self, cause: Message) -> None:
        self.faults.append(Message("publishing.fault.left_out", cause=cause))


def cautions(puzzle: Puzzle) -> Iterator[Message]:
    """What an editor should look at before a sound puzzle goes to print."""
    if solution_correct(puzzle) is False:
        yield Message(
            "publishing.caution.check", cause=about(puzzle, "publishing.caution.solution")
        )
    if puzzle.doubtful:
        cause = about(puzzle, "publishing.caution.doubtful", cells=puzzle.doubtful)
        yield Message("publishing.caution.check", cause=cause)


def about(puzzle: Puzzle, key: str, **fields: object) -> Message:
    """The sentence, with the puzzle's place and id."""
    name = Message("publishing.puzzle.unnamed")
    if puzzle.id:
        name = Message("publishing.puzzle.named", id=excerpt(puzzle.id))
    cause = Message(key, puzzle=name, **fields)
    if puzzle.page:
        cause = Message("pictures.at_page", page=puzzle.page, cause=cause)
    return Origin(puzzle.source, puzzle.sheet).locate(cause, puzzle.line)
