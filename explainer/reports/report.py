"""What a job makes of one puzzle. Nothing here knows what kind of puzzle it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from explainer.errors import Unreadable
from explainer.model.message import Message
from explainer.rendering.document import Block, Document, Heading, Panel, Paragraph
from explainer.rendering.formats import json_line, render_document
from explainer.wording import Language


class Content(NamedTuple):
    """A whole output, before its format is chosen."""

    document: Callable[[], Document]
    records: Callable[[], Iterable[Mapping[str, object]]] = tuple

    def render(self, format: str, paper: str = "a4", width: int | None = None) -> bytes:
        if format == "json":
            return b"".join(map(json_line, self.records()))
        return render_document(self.document(), format, paper, width)


class ReportKind(NamedTuple):
    """What all the reports of one job share. Its texts are keys of sentences."""

    title: str
    unreadable_fields: Mapping[str, object]
    """The JSON fields after `verdict`, as an unreadable puzzle has them."""
    stylesheets: Sequence[str] = ()
    footer: str = ""
    short_heading: str = ""
    """With it, a booklet has no contents, and its reports follow on under such headings."""


class Report(ABC):
    kind: ReportKind
    name = ""
    """What the input calls the puzzle."""
    ok = True
    """False when the command should exit with 1."""
    fills_pages = False
    """Whether it starts a new page in a booklet."""
    on_remark: Callable[[Message], None] | None = None
    """Is given what a command should tell the user, as the blocks are made."""

    @abstractmethod
    def record(self, words: Language) -> dict[str, Any]:
        """The JSON object, less its schema."""

    @abstractmethod
    def blocks(self, words: Language, anchor: str) -> list[Block]:
        """Everything under the heading. Its own anchors start with `anchor`."""

    def preface(self, words: Language) -> list[Block]:
        """What stands between the heading and the blocks: how the input was read."""
        return []

    def blocks_under(
        self, heading: Heading, words: Language, anchor: str, paper: str
    ) -> list[Block]:
        """The same, for a report that must know how much room it has."""
        return self.blocks(words, anchor)

    def summary(self, words: Language) -> str:
        """One line for a table of contents."""
        return ""

    def frames(self, words: Language) -> list[Panel]:
        """For the step player."""
        return []


class UnreadableReport(Report):
    ok = False

    def __init__(self, item: Unreadable, kind: ReportKind) -> None:
        self.kind, self.name, self._cause = kind, name_of(item.id, item.label), item.message

    def record(self, words: Language) -> dict[str, Any]:
        fields = {**self.kind.unreadable_fields, "error": words(self._cause)}
        return {"puzzle": None, "verdict": "unreadable", **fields}

    def summary(self, words: Language) -> str:
        return words.say("page.unreadable.summary")

    def blocks(self, words: Language, anchor: str) -> list[Block]:
        if self.kind.short_heading:
            return [Paragraph(words(self._cause), "warning")]
        return [Paragraph(words.say("page.unreadable.text", cause=self._cause), "warning")]


def name_of(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def puzzle_heading(words: Language, number: int, name: str) -> str:
    return words.say("page.named_puzzle" if name else "page.puzzle", number=number, name=name)
