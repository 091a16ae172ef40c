"""Writes a document for the terminal."""

import textwrap
from functools import partial

from explainer.rendering.document import (
    Block,
    Document,
    Figure,
    Heading,
    Lines,
    Note,
    Panel,
    Paragraph,
    Prose,
    Table,
    leaves,
)
from explainer.rendering.plain import printable, without_markup


def to_text(document: Document, width: int | None = None) -> str:
    """Lines are wrapped only when a width is given, so that piped output stays searchable."""
    texts = (_leaf(block, width) for block in leaves(document.body))
    return "\n\n".join(filter(None, texts)) + "\n"


def _leaf(block: Block, width: int | None) -> str:
    wrap = partial(_wrap, width)
    match block:
        case Panel(_, kicker, title) if kicker or title:
            return "\n".join(["-" * 40, *map(wrap, filter(None, [kicker, title]))])
        case Heading(text, level):
            rule = ("=" if level == 1 else "-") * min(len(text), 79)
            return f"{wrap(text)}\n{rule}"
        case Paragraph(text, style) if style != "legend":
            return wrap(text, "=> " if style == "action" else "")
        case Prose(markdown):
            return without_markup(markdown)
        case Note(title, markdown):
            return wrap(f"{title} {without_markup(markdown)}")
        case Lines(lines):
            return "\n".join(
                wrap(f"{line.lead}  {line.text}".strip(), f"{line.label:>3} ") for line in lines
            )
        case Table():
            return _aligned(block)
        case Figure(as_text=as_text, caption=caption) if as_text:
            return f"{wrap(caption)}\n{as_text()}".lstrip("\n")
    return ""


def _wrap(width: int | None, text: str, margin: str = "") -> str:
    text = printable(text)
    if width is None:
        return margin + text
    indent = " " * len(margin)
    return textwrap.fill(
        text,
        width,
        initial_indent=margin,
        subsequent_indent=indent,
        break_long_words=False,
    )


def _aligned(table: Table) -> str:
    rows = [[printable(cell) for cell in row] for row in (table.head, *table.rows) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if table.head:
        rows.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
