"""Causes of failure, and the places they are pinned to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

from explainer.errors import ExplainerError, Unreadable
from explainer.model.geometry import BLANK
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.rules import Rules

Item = Puzzle | Unreadable
STANDARD_INPUT = "-"


class BrokenPuzzleError(Exception):
    """One puzzle cannot be read. It never leaves this package: it becomes an `Unreadable`."""

    def __init__(self, cause: Message, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


def broken(key: str, line: int | None = None, /, **fields: Any) -> BrokenPuzzleError:
    return BrokenPuzzleError(Message(key, **fields), line)


def refusing(key: str, **fields: Any) -> Callable[..., NoReturn]:
    """The reader of a format that is known, but not read."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise broken(key, **fields)

    return refuse


class Notes(NamedTuple):
    """What stands beside a puzzle."""

    id: str | None = None
    label: str | None = None
    solution: str | None = None
    columns: tuple[tuple[str, str], ...] = ()


_NO_NOTES = Notes()


@dataclass(frozen=True)
class Origin:
    """The file being read, or None for typed text, and the sheet of a workbook."""

    source: str | None = None
    sheet: str | None = None
    rules: Rules | None = None
    """Of the puzzle, if the input is a player's progress in it."""

    def locate(self, cause: Message, line: int | None = None) -> Message:
        place = "input" if self.source == STANDARD_INPUT else "file" if self.source else ""
        within = "" if line is None else "line" if self.sheet is None else "sheet"
        key = "file_sheet" if place and within == "sheet" else f"{place}_{within}".strip("_")
        fields = {"file": self.source, "sheet": self.sheet, "line": line, "row": line}
        return Message(f"reading.at.{key}", cause=cause, **fields) if key else cause

    def error(self, cause: Message, line: int | None = None) -> ExplainerError:
        """A problem with the whole input."""
        return ExplainerError(self.locate(cause, line))

    def unreadable(
        self, fault: BrokenPuzzleError, line: int | None, notes: Notes = _NO_NOTES
    ) -> Unreadable:
        line, (name, label, _, columns) = fault.line or line, notes
        cause = self.locate(fault.cause, line)
        return Unreadable(cause, self.source, line, name, label, self.sheet, columns=columns)

    def plain(self, digits: str, line: int, notes: Notes) -> Puzzle:
        """81 digits and dots. A frozen class's constructor would double the cost of a line."""
        puzzle = object.__new__(Puzzle)
        fields = vars(puzzle)
        fields["givens"] = digits.replace("0", BLANK)
        fields["source"], fields["sheet"], fields["line"] = self.source, self.sheet, line
        fields["id"], fields["label"], fields["claimed_solution"], fields["columns"] = notes
        return puzzle

    def item(self, read: Callable[[], Puzzle], line: int | None, notes: Notes = _NO_NOTES) -> Item:
        """What `read` gives, or the fault that it raises, with its place and notes."""
        try:
            puzzle = read()
        except BrokenPuzzleError as fault:
            return self.unreadable(fault, line, notes)
        return replace(
            puzzle,
            source=self.source,
            sheet=self.sheet,
            line=puzzle.line or line,
            id=notes.id or puzzle.id,
            label=notes.label or puzzle.label,
            claimed_solution=notes.solution or puzzle.claimed_solution,
            columns=notes.columns or puzzle.columns,
        )


def amended(item: Item, change: Callable[[Puzzle], Puzzle]) -> Item:
    """What `change` makes of a puzzle, or the fault that it raises, in the puzzle's place."""
    try:
        return change(item) if isinstance(item, Puzzle) else item
    except BrokenPuzzleError as fault:
        notes = Notes(item.id, item.label, None, item.columns)
        found = Origin(item.source, item.sheet).unreadable(fault, item.line, notes)
        return replace(found, page=item.page)


def excerpt(text: str) -> str:
    """A user's text, cut short and made safe to print in a message."""
    shown = "".join(s if s.isprintable() else " " if s == "\t" else "\ufffd" for s in text[:40])
    return shown + "…" if len(text) > 40 else shown
