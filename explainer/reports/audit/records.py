"""Makes an audit's row, from what was measured now or from what an earlier run stored."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeAlias

from explainer.auditing.rows import AuditedItem
from explainer.errors import Unreadable
from explainer.model.clashes import clashing_cells
from explainer.model.geometry import clue_count
from explainer.readers.faults import Item
from explainer.reports.records import AuditRow, measures, plain_names, puzzle_fields
from explainer.reports.verdict_words import in_brief
from explainer.solving.diagnosis import solution_correct
from explainer.wording import Language

Stored: TypeAlias = Mapping[str, Any]
"""A row's fields as they were read back from a file. An earlier release wrote fewer."""

FIELDS = tuple(field.name for field in fields(AuditRow))
FIRST_FIELDS = FIELDS[: FIELDS.index("suggested_label")]
"""Those of the first release."""


def audit_row(audited: AuditedItem, words: Language) -> AuditRow:
    number, item, found, duplicate_of = audited
    own = _input_fields(number, item, words)
    if found is None or isinstance(item, Unreadable):
        return AuditRow(**own)
    geometry = item.geometry
    if found.difficulty:
        own |= measures(item, found.difficulty)
    if diagnosis := found.diagnosis:
        own["clues"] = clue_count(item.givens)
        own["diagnosis"] = words.paragraph(in_brief(diagnosis))
        own["conflicts"] = plain_names(geometry, clashing_cells(diagnosis.clashes))
        own["suspects"] = plain_names(geometry, diagnosis.suspects)
    if found.spare_clues is not None:
        own["spare_clues"] = plain_names(geometry, found.spare_clues)
    return AuditRow(
        verdict=found.verdict,
        symmetry=found.symmetry,
        duplicate_of=duplicate_of,
        needs=found.needs,
        **own,
    )


def restored_row(number: int, item: Item, stored: Stored, words: Language) -> AuditRow:
    """Only the measurements are kept. What comes from the input is filled in anew."""
    kept = {name: value for name, value in stored.items() if name in FIELDS}
    return AuditRow(**kept | _input_fields(number, item, words))


def is_from_first_release(stored: Stored) -> bool:
    return stored.keys().isdisjoint(FIELDS[len(FIRST_FIELDS) :])


def _input_fields(number: int, item: Item, words: Language) -> dict[str, Any]:
    own = {
        "index": number,
        "source": item.source,
        "line": item.line,
        "id": item.id,
        "label": item.label,
        "sheet": item.sheet,
        "page": item.page,
        "columns": dict(item.columns),
    }
    if isinstance(item, Unreadable):
        return {**own, "error": words(item.message)}
    own |= {"puzzle": item.givens, "solution_correct": solution_correct(item)}
    return own | puzzle_fields(item)
