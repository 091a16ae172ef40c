"""The job `audit`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import BinaryIO, TypeAlias

from explainer.auditing.label_names import label_key, with_file_labels
from explainer.auditing.labels import Labels
from explainer.auditing.measuring import Extras, measure
from explainer.auditing.rows import AuditedItem
from explainer.auditing.runner import Audit
from explainer.auditing.spread import Hardness
from explainer.auditing.technique_rules import GradingRule, finishing_rules, rule_named
from explainer.auditing.workers import LocalWorkers, Workers
from explainer.errors import ExplainerError
from explainer.jobs.audit_resume import PartialFile
from explainer.model.fingerprint import fingerprint
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.pool import usable_cores
from explainer.readers.faults import Item
from explainer.readers.items import with_a_puzzle
from explainer.rendering.document import Document
from explainer.reports.audit.label_notes import label_faults
from explainer.reports.audit.records import audit_row, is_from_first_release, restored_row
from explainer.reports.audit.row_formats import MOST_COLUMNS, ROW_FORMATS
from explainer.reports.records import AuditRow
from explainer.spool import spooled
from explainer.wording import Language

_Measured: TypeAlias = tuple[AuditRow, Hardness | None]


def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Workers:
    """All the cores of this machine, unless told otherwise. Close them afterwards."""
    if scheduler is not None:
        from explainer.auditing.cluster import ClusterWorkers

        return ClusterWorkers(scheduler)
    jobs = jobs or usable_cores()
    return LocalWorkers(jobs) if jobs > 1 else Workers()


def stated_rules(texts: Iterable[str]) -> dict[str, GradingRule]:
    """From texts such as "medium=singles,pointing"."""
    rules: dict[str, GradingRule] = {}
    for text in texts:
        label, _, techniques = map(str.strip, text.rpartition("="))
        if not (label and techniques):
            raise ExplainerError(Message("audit.errors.bad_rule", rule=repr(text)))
        if label_key(label) in map(label_key, rules):
            raise ExplainerError(Message("audit.errors.second_rule", label=label))
        rules[label] = rule_named(techniques)
    return rules


class AuditReport:
    """Puzzles are measured as the report is written, so write it just once."""

    def __init__(
        self,
        items: Iterable[Item],
        minimal: bool = False,
        workers: Workers | None = None,
        *,
        needs: bool = False,
        rules: Mapping[str, GradingRule] | None = None,
        inputs: Sequence[str] = (),
    ) -> None:
        """Raises ExplainerError at once if no puzzle is readable.

        `rules` come from `stated_rules`. `inputs` names the files that the items come from.
        """
        rules = rules or {}
        self._items = with_a_puzzle(with_file_labels(items, inputs, set(map(label_key, rules))))
        self._rules = tuple(rules.values())
        self.progress = Audit(workers, Extras(minimal, needs, self._rules))
        self._labels = Labels(rules)
        self._columns: dict[str, None] = {}

    def document(self, words: Language, title: str | None = None) -> Document:
        from explainer.reports.audit.pages import audit_document

        return audit_document(self.progress.rows(self._items), words, title, self._labels)

    def rows(self, words: Language) -> Iterator[AuditRow]:
        """With `suggested_label`, so the first comes only when all are measured."""
        return self._with_suggestions(self._measured(words))

    def write_rows(
        self, stream: BinaryIO, words: Language, format: str, live: bool = False
    ) -> None:
        """With `live`, each as soon as it is measured, and so without `suggested_label`."""
        rows = (row for row, _ in self._measured(words)) if live else self.rows(words)
        for line in self._lines(rows, format):
            stream.write(line)
            stream.flush()

    def write_file(self, file: PartialFile, words: Language) -> None:
        """As `write_rows`, but it can be resumed."""
        with file.opened():
            rows = self._with_suggestions(self._resumed(file, words))
            file.finish(self._lines(rows, file.format))

    def remarks(self) -> list[Message]:
        """What is wrong with the labels as a whole, which no row can say. Ask after writing."""
        return label_faults(self._labels)

    def _lines(self, rows: Iterable[AuditRow], format: str) -> Iterator[bytes]:
        writer = None
        for row in rows:
            if writer is None:
                writer = ROW_FORMATS[format](self._columns or islice(row.columns, MOST_COLUMNS))
                yield writer.header
            yield writer.write(row)

    def _measured(self, words: Language) -> Iterator[_Measured]:
        return ((audit_row(each, words), each.level) for each in self.progress.rows(self._items))

    def _resumed(self, file: PartialFile, words: Language) -> Iterator[_Measured]:
        for item, stored in file.kept_rows(self._items):
            mark = fingerprint(item.geometry, item.givens) if isinstance(item, Puzzle) else None
            first, number = self.progress.note(stored["verdict"], mark), self.progress.count
            if isinstance(item, Puzzle) and stored["diagnosis"] and is_from_first_release(stored):
                # Its diagnosis found less than today's does.
                yield audit_row(AuditedItem(number, item, measure(item), first), words), None
            else:
                row = restored_row(number, item, stored, words)
                yield row, self._level(item, row)
        self._items = file.remaining
        for row, level in self._measured(words):
            file.add(row)
            yield row, level

    def _level(self, item: Item, row: AuditRow) -> Hardness | None:
        """A row does not say which rules finish its puzzle, so those are tried again."""
        if not (isinstance(item, Puzzle) and row.effort):
            return None
        finishing = finishing_rules(item, self._rules) if item.label else 0
        return Hardness.of(row.rating, row.effort, finishing)

    def _with_suggestions(self, measured: Iterable[_Measured]) -> Iterator[AuditRow]:
        with spooled() as spool:
            for row, level in measured:
                spool.add((row, level))
                if level:
                    self._labels.add(row.source, row.label, level)
                if len(self._columns) < MOST_COLUMNS:
                    self._columns |= dict.fromkeys(islice(row.columns, MOST_COLUMNS))
            for row, level in spool:
                misfit = level and self._labels.misfit(row.source, row.label, level)
                yield replace(row, suggested_label=misfit.suggestion) if misfit else row
