"""The job `select`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import inf

from explainer.auditing.label_names import with_file_labels
from explainer.auditing.spread import Hardness
from explainer.auditing.workers import Workers
from explainer.errors import ExplainerError
from explainer.jobs.arguments import RangeArgument, check_choice, range_of
from explainer.jobs.earlier import EarlierBooks
from explainer.jobs.sifting import Sieve, SoundPuzzle, about, cautions
from explainer.model.message import Message
from explainer.rating.difficulty import BANDS, Difficulty
from explainer.readers.faults import Item
from explainer.reports.records import measures, puzzle_fields
from explainer.solving.following import needs
from explainer.solving.ladder import ORDER, technique_named
from explainer.writers.entry import ExportedPuzzle
from explainer.writers.formats import WRITERS, FolderWriter

MOST_IN_A_FOLDER = 5000
_REASONS = ("duplicate", "earlier", "unrated", "filtered")


ORDERS = ("rating", "effort")


def _place(order: str, each: SoundPuzzle) -> tuple[float, float]:
    """Variants come last, by their hardest technique."""
    if isinstance(each.difficulty, Difficulty):
        rating, effort, _ = Hardness.of(each.difficulty.rating, each.difficulty.effort)
        return (rating, effort) if order == "rating" else (effort, rating)
    return inf, ORDER.get(each.difficulty.hardest or "", inf)


@dataclass(frozen=True)
class Criteria:
    """As the flags of the same names."""

    unique: bool = False
    band: str | None = None
    """One, or several with commas."""
    rating: RangeArgument = None
    effort: RangeArgument = None
    technique: str | None = None
    sort: str | None = None
    count: int | None = None


class Selection:
    """Checks the request at once. The puzzles are measured when `files` is called."""

    def __init__(
        self,
        items: Iterable[Item],
        criteria: Criteria,
        format: str = "text",
        earlier: EarlierBooks | None = None,
        workers: Workers | None = None,
        merging: bool = False,
    ) -> None:
        """When `merging` several inputs, one named like easy.txt lends its puzzles that label."""
        check_choice("format", format, list(WRITERS))
        check_choice("sort", criteria.sort, ORDERS)
        self._bands = BANDS if criteria.band is None else _bands(criteria.band)
        self._rating = range_of("rating", criteria.rating)
        self._effort = range_of("effort", criteria.effort)
        self._wants_rating = (criteria.band, criteria.rating, criteria.effort) != (None,) * 3
        technique = criteria.technique
        self._technique = None if technique is None else technique_named(technique, True).name
        self._criteria, self._format, self._writer = criteria, format, WRITERS[format]
        self._earlier = earlier or EarlierBooks()
        self.sieve = Sieve(with_file_labels(items) if merging else items, workers)
        self.entries: list[ExportedPuzzle] = []
        self._fingerprints: set[str] = set()
        self._tally: Counter[str] = Counter()

    def files(self) -> dict[str, bytes]:
        """By name. A format with one file names it "". With no puzzle, there is no file."""
        chosen: Iterable[SoundPuzzle] = filter(self._passes, self.sieve)
        if self._criteria.sort:
            chosen = sorted(chosen, key=partial(_place, self._criteria.sort))
        writer, entries = self._writer, self.entries
        for each in islice(chosen, self._criteria.count):
            if cause := writer.holds.refusal(each.puzzle):
                fields = {"format": self._format, "size": each.puzzle.size}
                raise ExplainerError(
                    about(each.puzzle, f"publishing.cannot_hold.{cause}", **fields)
                )
            if isinstance(writer, FolderWriter) and len(entries) == MOST_IN_A_FOLDER:
                raise ExplainerError(Message("publishing.error.full_folder", limit=len(entries)))
            self._fingerprints.add(each.fingerprint)
            measured = measures(each.puzzle, each.difficulty)
            entries.append(
                ExportedPuzzle(each.puzzle, each.solution, measured, puzzle_fields(each.puzzle))
            )
        if not entries:
            return {}
        return (
            writer.files(entries)
            if isinstance(writer, FolderWriter)
            else {"": writer.write(entries)}
        )

    def _passes(self, each: SoundPuzzle) -> bool:
        puzzle, difficulty = each.puzzle, each.difficulty
        if each.fingerprint in self._earlier.fingerprints:
            reason = "earlier"
        elif each.repeats and self._criteria.unique:
            reason = "duplicate"
        elif self._wants_rating and not isinstance(difficulty, Difficulty):
            reason = "unrated"
        elif (isinstance(difficulty, Difficulty) and not self._fits(difficulty)) or (
            self._technique and not needs(puzzle.geometry, puzzle.givens, self._technique)
        ):
            reason = "filtered"
        else:
            self._tally["passed"] += 1
            return True
        self._tally[reason] += 1
        return False

    def _fits(self, difficulty: Difficulty) -> bool:
        return (
            difficulty.band in self._bands
            and self._rating.holds(Hardness.of(difficulty.rating, difficulty.effort).rating)
            and self._effort.holds(difficulty.effort)
        )

    def notes(self) -> Iterator[Message]:
        """Each fault, and then a count that accounts for every puzzle read."""
        kept, wanted = len(self.entries), self._criteria.count
        yield from self._earlier.notes
        yield from self.sieve.faults
        yield from (caution for each in self.entries for caution in cautions(each.puzzle))
        counts = {
            "faulty": len(self.sieve.faults),
            **{reason: self._tally[reason] for reason in _REASONS},
            "surplus": self._tally["passed"] - kept,
        }
        reasons = [Message(f"publishing.reason.{k}", number=n) for k, n in counts.items() if n]
        if reasons:
            total = kept + sum(counts.values())
            yield Message("publishing.note.kept", kept=kept, total=total, reasons=reasons)
        if not kept:
            yield Message("publishing.note.nothing")
            return
        if wanted and kept < wanted:
            yield Message("publishing.note.fewer", kept=kept, wanted=wanted)
        unrated = sum(not each.puzzle.rules.is_classic for each in self.entries)
        if unrated and self._criteria.sort:
            yield Message("publishing.note.unrated_last", number=unrated)
        if repeated := kept - len(self._fingerprints):
            yield Message("publishing.note.repeated", number=repeated)
        if lost := list(self._writer.holds.lost(self.entries)):
            details = [Message(f"publishing.detail.{each}") for each in lost]
            yield Message("publishing.note.lost", format=self._format, details=details)


def _bands(names: str) -> tuple[str, ...]:
    bands = tuple(name.strip() for name in names.lower().split(","))
    for band in bands:
        check_choice("band", band, BANDS)
    return bands
