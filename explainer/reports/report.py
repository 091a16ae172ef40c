"""What every command makes of one puzzle, and how several of those become one document."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from explainer.errors import ExplainerError, Unreadable
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import (
    Block,
    Document,
    Group,
    Heading,
    Line,
    Lines,
    Panel,
    Paragraph,
)
from explainer.wording import Language

MOST_PUZZLES_IN_DOCUMENT = 500
FAULT_FIELDS: dict[str, Any] = {
    "conflicts": [],
    "suspects": [],
    "mistakes": [],
    "givens_uncertain": None,
}
"""The JSON fields that every command has, as they are when nothing is known to be wrong."""


class Report(ABC):
    origin: Puzzle | Unreadable
    default_title: Message

    @property
    @abstractmethod
    def ok(self) -> bool:
        """False when the command should exit with 1."""

    @abstractmethod
    def record(self, words: Language) -> dict[str, Any]:
        """The JSON object, less its schema."""

    @abstractmethod
    def summary(self, words: Language) -> str:
        """One line for a table of contents."""

    @abstractmethod
    def blocks(self, words: Language, anchor: str) -> list[Block]:
        """Everything under the heading. Its own anchors start with `anchor`."""

    def frames(self, words: Language) -> list[Panel]:
        """For the step player."""
        return []

    @property
    def fills_pages(self) -> bool:
        """Whether it starts a new page in a booklet."""
        return False


class UnreadableReport(Report):
    """`fields` are the command's own JSON fields, with their empty values."""

    origin: Unreadable

    def __init__(self, origin: Unreadable, title: Message, fields: dict[str, Any]) -> None:
        self.origin = origin
        self.default_title = title
        self._fields = fields

    @property
    def ok(self) -> bool:
        return False

    def record(self, words: Language) -> dict[str, Any]:
        error = words(self.origin.message)
        return {"puzzle": None, "verdict": "unreadable", "error": error, **self._fields}

    def summary(self, words: Language) -> str:
        return words.say("page.unreadable.summary")

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        return [Paragraph(words.say("page.unreadable.text", cause=self.origin.message), "warning")]


def puzzle_heading(words: Language, report: Report, number: int) -> str:
    origin = report.origin
    if names := [name for name in (origin.id, origin.label) if name]:
        return words.say("page.named_puzzle", number=number, name=", ".join(names))
    return words.say("page.puzzle", number=number)


def within_limit(items: Iterable[Puzzle | Unreadable]) -> list[Puzzle | Unreadable]:
    """Refuses too long a booklet before any of it is solved."""
    listed = list(islice(items, MOST_PUZZLES_IN_DOCUMENT + 1))
    if len(listed) > MOST_PUZZLES_IN_DOCUMENT:
        raise ExplainerError(Message("errors.too_many_for_pages", limit=MOST_PUZZLES_IN_DOCUMENT))
    return listed


def document(reports: Sequence[Report], words: Language, title: str | None = None) -> Document:
    """One report under the title, or a booklet with contents."""
    title = title or words(reports[0].default_title)
    body: list[Block] = [Heading(title)]
    if len(reports) == 1:
        body += reports[0].blocks(words, "puzzle")
        return Document(title, words.code, body, frames=lambda: reports[0].frames(words))

    headings = [puzzle_heading(words, report, n) for n, report in enumerate(reports, 1)]
    contents = []
    sections: list[Block] = []
    for number, (heading, report) in enumerate(zip(headings, reports, strict=True), 1):
        anchor = f"puzzle-{number}"
        contents.append(Line("", report.summary(words), heading, anchor))
        blocks = [Heading(heading, 1, anchor, "running"), *report.blocks(words, anchor)]
        follows_pages = number == 1 or reports[number - 2].fills_pages
        sections.append(
            Group(blocks, "new-page" if report.fills_pages or follows_pages else "part")
        )

    def frames() -> list[Panel]:
        return [
            frame._replace(kicker=f"{heading} · {frame.kicker}")
            for heading, report in zip(headings, reports, strict=True)
            for frame in report.frames(words)
        ]

    body += [Heading(words.say("page.contents"), 2), Lines(contents, "contents"), *sections]
    return Document(title, words.code, body, frames=frames)
