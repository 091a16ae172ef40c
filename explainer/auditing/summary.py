"""Sums up any number of rows in bounded memory, for the report."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.labels import Labels
from explainer.auditing.rows import AuditedItem
from explainer.auditing.scale import LabelScale, Misfit
from explainer.auditing.spread import Hardness, Spread
from explainer.model.geometry import clue_count
from explainer.model.puzzle import Puzzle
from explainer.rating.difficulty import Unrated
from explainer.solving.diagnosis import solution_correct
from explainer.spool import Spool, spooled

BOOK_LIMIT = 500
"""Up to this many puzzles, the report lists every puzzle and every defect."""
FULL_LIST = 150
"""Beyond that, it lists every defect only if there are no more than this."""
SAMPLE = 20
"""Otherwise, it lists this many of each kind."""
STRETCHES = 50
_HARDEST = 10
_MOST_COLUMNS = 200


class Mislabelled(NamedTuple):
    row: AuditedItem
    misfit: Misfit
    scale: LabelScale


class Summary:
    def __init__(self, rows: Iterable[AuditedItem], labels: Labels) -> None:
        self.count = 0
        self.sources: dict[str, None] = {}
        self.rows: list[AuditedItem] = []
        """All of them, or none if there are more than BOOK_LIMIT."""
        self.totals: Counter[str] = Counter()
        """By kind of finding: a verdict, "label", or any other of `findings`."""
        self.examples: dict[str, list[AuditedItem]] = defaultdict(list)
        self.mislabelled: list[Mislabelled] = []
        self.originals: dict[int, AuditedItem] = {}
        """Of the duplicates among the examples, by number."""
        self.spread = Spread()
        self.stretches: list[Spread] = []
        """Equal parts of the collection, in order."""
        self.techniques: Counter[str] = Counter()
        self.hardest_steps: Counter[str] = Counter()
        self.symmetries: Counter[str | None] = Counter()
        self.clues: Counter[int] = Counter()
        self.needs: Counter[str] = Counter()
        self.variants: dict[tuple[tuple[str, ...], int], Counter[str | None]] = defaultdict(Counter)
        """By kinds and size, the hardest techniques of the sound ones. No count above has them."""
        self.labels = labels
        self.misfits: Counter[LabelGroup] = Counter()
        self.columns: dict[str, None] = {}
        """Those of the input that were not understood."""
        self.spares_sought = False
        self.to_fix = 0
        """How many puzzles have a defect of any kind."""
        self._hardest: list[tuple[Hardness, int, AuditedItem]] = []
        # Whether a puzzle fits its label is known only once all are in, so they are read twice.
        with spooled() as spool:
            for row in rows:
                spool.add(row)
                self._tally(row)
            self._review(spool)

    @property
    def _listed(self) -> int:
        """The most examples of one kind. It can only fall as defects are found."""
        if self.count <= BOOK_LIMIT:
            return BOOK_LIMIT
        return FULL_LIST if self.to_fix <= FULL_LIST else SAMPLE

    @property
    def hardest(self) -> list[AuditedItem]:
        return [row for *_, row in sorted(self._hardest, reverse=True)]

    @property
    def variant_count(self) -> int:
        return sum(each.total() for each in self.variants.values())

    def _tally(self, row: AuditedItem) -> None:
        self.count += 1
        item, found = row.item, row.measure
        if item.source:
            self.sources[item.source] = None
        if len(self.columns) < _MOST_COLUMNS:
            self.columns |= dict.fromkeys(name for name, _ in item.columns)
        if not (found and isinstance(item, Puzzle)):
            return
        self.spares_sought |= found.spare_clues is not None
        if isinstance(found.difficulty, Unrated):
            self.variants[tuple(item.rules.kinds), item.size][found.difficulty.hardest] += 1
            return
        if found.needs:
            self.needs[found.needs] += 1
        if (difficulty := found.rated) and (level := row.level):
            self.labels.add(item.source, item.label, level)
            self.symmetries[found.symmetry] += 1
            self.clues[clue_count(item.givens)] += 1
            self.spread.add(level)
            self.techniques.update(difficulty.techniques)
            if difficulty.hardest:
                self.hardest_steps[difficulty.hardest] += 1
            if row.duplicate_of is None:
                keep = heapq.heappush if len(self._hardest) < _HARDEST else heapq.heappushpop
                keep(self._hardest, (level.rounded, -row.number, row))

    def _review(self, rows: Spool[AuditedItem]) -> None:
        self.stretches = [Spread() for _ in range(min(STRETCHES, self.count))]
        for row in rows:
            if self.count <= BOOK_LIMIT:
                self.rows.append(row)
            kinds = findings(row)
            for kind in kinds:
                self.totals[kind] += 1
                if self.totals[kind] <= self._listed:
                    self.examples[kind].append(row)
            mislabelled = self._place(row)
            self.to_fix += mislabelled or kinds not in ([], ["spare"])
        for kind, examples in self.examples.items():
            del examples[SAMPLE if kind == "spare" and not self.rows else self._listed :]
        self._trim_mislabelled()
        self.mislabelled.sort(key=lambda flagged: flagged.row.number)
        wanted = {row.duplicate_of or 0 for row in self.examples["duplicate"]}
        for row in rows:
            if len(self.originals) == len(wanted):
                break
            if row.number in wanted:
                self.originals[row.number] = row

    def _place(self, row: AuditedItem) -> bool:
        """Adds the puzzle to its stretch. Says whether it does not fit its label."""
        item, level = row.item, row.level
        if level is None:
            return False
        stretch = self.stretches[(row.number - 1) * len(self.stretches) // self.count]
        stretch.add(level)
        if not (misfit := self.labels.misfit(item.source, item.label, level)):
            return False
        self.totals["label"] += 1
        self.misfits[misfit.own] += 1
        self.mislabelled.append(Mislabelled(row, misfit, self.labels.scale_of(item.source)))
        if len(self.mislabelled) > 2 * self._listed:
            self._trim_mislabelled()
        return True

    def _trim_mislabelled(self) -> None:
        """Keeps the worst."""
        self.mislabelled.sort(
            key=lambda flagged: -flagged.misfit.own.distance(flagged.misfit.level)
        )
        del self.mislabelled[self._listed :]


def findings(row: AuditedItem) -> list[str]:
    item, found = row.item, row.measure
    holds = {
        row.verdict: row.verdict != "unique",
        "doubtful": isinstance(item, Puzzle) and item.doubtful,
        "solution": isinstance(item, Puzzle) and solution_correct(item) is False,
        "duplicate": row.duplicate_of is not None,
        "spare": found and found.spare_clues,
    }
    return [kind for kind, present in holds.items() if present]
