"""Picks the writer for a format. Each is imported on use, to keep start-up short."""

import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from itertools import chain

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.rendering.document import Document

PAGE_FORMATS = ("text", "md", "html", "pdf")
FORMATS = (*PAGE_FORMATS, "json")
PAPERS = ("a4", "letter", "legal")
SCHEMA = 1
PDF_WATCHER: ContextVar[Callable[[int], None] | None] = ContextVar("watcher", default=None)
"""Is told how many pages of a long PDF are done, and 0 once they all are.

Only a command sets it, and only then do workers share the parts: a worker imports the main
module again, which would run a user's script twice.
"""


def render_document(
    document: Document, format: str, paper: str = "a4", width: int | None = None
) -> bytes:
    """`width` wraps text for a terminal."""
    check_paper(paper)
    if format == "text":
        from explainer.rendering.text import to_text

        return to_text(document, width).encode()
    if format == "md":
        from explainer.rendering.md import to_markdown

        return to_markdown(document).encode()
    if format == "html":
        from explainer.rendering.html import to_html

        return to_html(document, paper).encode()
    if format == "pdf":
        return _pdf(document, paper)
    raise ExplainerError(Message("errors.unknown_format", name=format, known=FORMATS))


def check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise ExplainerError(Message("errors.unknown_paper", name=paper, known=PAPERS))


def _pdf(document: Document, paper: str) -> bytes:
    from explainer.rendering.parts import parts_of

    first = next(parts := parts_of(document))
    if (second := next(parts, None)) is None:
        from explainer.rendering.pdf import to_pdf

        return to_pdf(first, paper)
    from explainer.rendering.pdf_binding import bound

    return bound(first, chain([second], parts), paper, PDF_WATCHER.get())


def json_line(record: Mapping[str, object]) -> bytes:
    line = json.dumps({"schema": SCHEMA, **record}, ensure_ascii=False) + "\n"
    return line.encode(errors="replace")  # a file name may hold bytes that are not text
