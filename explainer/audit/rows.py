"""What the audit found out about one puzzle, and its public fields."""

from typing import NamedTuple, TypeAlias

from explainer.audit.measuring import Measure
from explainer.errors import Unreadable
from explainer.model.geometry import BLANK, clue_count, geometry_of
from explainer.model.puzzle import Puzzle
from explainer.reports.verdict_words import named
from explainer.solving.counting import has_clash
from explainer.wording import Language

Item: TypeAlias = Puzzle | Unreadable
Record: TypeAlias = dict[str, object]

FIELDS = (
    "index",
    "source",
    "line",
    "id",
    "label",
    "puzzle",
    "verdict",
    "error",
    "clues",
    "rating",
    "band",
    "hardest",
    "effort",
    "symmetry",
    "duplicate_of",
    "solution_correct",
    "spare_clues",
    "diagnosis",
    "conflicts",
    "suspects",
)


class Row(NamedTuple):
    number: int
    """From 1, across all the inputs."""
    item: Item
    measure: Measure | None = None
    """None for an unreadable puzzle."""
    duplicate_of: int | None = None

    @property
    def verdict(self) -> str:
        return self.measure.verdict if self.measure else "unreadable"


def solution_correct(puzzle: Puzzle) -> bool | None:
    """Whether the file's solution is a full grid that keeps the rules and the clues."""
    claimed, givens = puzzle.claimed_solution, puzzle.givens
    if not claimed:
        return None
    if len(claimed) != len(givens) or not set(claimed) <= set("123456789"[: puzzle.size]):
        return False
    keeps_clues = all(given in (BLANK, digit) for given, digit in zip(givens, claimed, strict=True))
    return keeps_clues and not has_clash(claimed)


def input_fields(number: int, item: Item) -> Record:
    """The fields that come straight from the input."""
    puzzle = item if isinstance(item, Puzzle) else None
    return {
        "index": number,
        "source": item.source,
        "line": item.line,
        "id": item.id,
        "label": item.label,
        "puzzle": puzzle and puzzle.givens,
        "solution_correct": puzzle and solution_correct(puzzle),
    }


def record(row: Row, words: Language) -> Record:
    fields: Record = dict.fromkeys(FIELDS)
    fields.update(
        input_fields(row.number, row.item), verdict=row.verdict, conflicts=[], suspects=[]
    )
    item, found = row.item, row.measure
    if isinstance(item, Unreadable):
        fields["error"] = words(item.message)
        return fields
    assert found
    grid = item.givens
    fields.update(clues=clue_count(grid), symmetry=found.symmetry, duplicate_of=row.duplicate_of)
    if level := found.difficulty:
        fields.update(
            rating=level.rating, band=level.band, hardest=level.hardest, effort=level.effort
        )
    if fault := found.fault:
        fields["diagnosis"] = " ".join(map(words, fault.sentences))
        fields["conflicts"] = named(geometry_of(grid), fault.conflicts)
        fields["suspects"] = named(geometry_of(grid), fault.suspects)
    if found.spare_clues is not None:
        fields["spare_clues"] = named(geometry_of(grid), found.spare_clues)
    return fields
