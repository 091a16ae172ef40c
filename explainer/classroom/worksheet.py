"""Any puzzles, laid out to print, and their solutions apart."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.classroom.pages import STYLES
from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.rules import VARIANTS
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Document, Figure, Gallery, Group, Heading, Paragraph
from explainer.rendering.names import rules_in_words, variant_name
from explainer.reports.report import name_of, puzzle_heading
from explainer.wording import Language

PER_PAGE = (1, 2, 4, 6)
DEFAULT_PER_PAGE = 4
_SOLUTIONS_A_ROW = 3
_LONGEST_NAME = 40


class NumberedPuzzle(NamedTuple):
    number: int
    """Its place in the input, from 1."""
    puzzle: Puzzle
    solution: Grid


def puzzle_pages(
    words: Language,
    entries: Sequence[NumberedPuzzle],
    per_page: int,
    title: str,
    paged: bool = True,
) -> Document:
    """Without `paged`, as for text, the heading and the name line come only once."""
    figures = [_figure(words, entry, entry.puzzle.givens) for entry in entries]
    step = per_page if paged else len(figures)
    pages = []
    for start in range(0, len(figures), step):
        own = entries[start : start + step]
        body: list[Block] = [
            Paragraph(title, "title") if start else Heading(title, style="title"),
            Paragraph(words.say("classroom.sheet.name"), "name-line"),
            Paragraph(rules_line(words, own), "small rules"),
            Gallery(figures[start : start + step], 1 if per_page <= 2 else 2),
        ]
        styles = ["puzzles", f"per-page-{per_page}", *["new-page"] * bool(start)]
        styles += ["variants"] * any(each.puzzle.rules.kinds for each in own)
        pages.append(Group(body, " ".join(styles)))
    return Document(title, words.code, pages, stylesheets=STYLES)


def rules_line(words: Language, entries: Sequence[NumberedPuzzle]) -> str:
    """Where the puzzles differ, each variant's rule follows its name, which captions repeat."""
    size, *others = {entry.puzzle.size for entry in entries}
    kinds = {tuple(entry.puzzle.rules.kinds) for entry in entries}
    if not others and len(kinds) == 1 and any(kinds):
        return words.paragraph(rules_in_words(entries[0].puzzle.rules))
    usual = Message("classroom.rules.mixed" if others else "classroom.rules.one_size", size=size)
    present = [kind for kind in VARIANTS if any(kind in own for own in kinds)]
    added = (
        Message(f"classroom.rules.variant.{kind}", name=Message(f"variants.name.{kind}"))
        for kind in present
    )
    return words.paragraph([usual, *added])


def solution_pages(
    words: Language, entries: Sequence[NumberedPuzzle], faults: Sequence[Message], title: str
) -> Document:
    title = words.say("classroom.key.title", title=title)
    figures = [_figure(words, entry, entry.solution) for entry in entries]
    body: list[Block] = [
        Heading(title),
        *(Paragraph(words(fault), "warning") for fault in faults),
        Gallery(figures, _SOLUTIONS_A_ROW - has_small_sums(entries), "solutions"),
    ]
    return Document(title, words.code, body, stylesheets=STYLES)


def has_small_sums(entries: Sequence[NumberedPuzzle]) -> bool:
    return any(each.puzzle.rules.cages and each.puzzle.size > 6 for each in entries)


def _figure(words: Language, entry: NumberedPuzzle, grid: Grid) -> Figure:
    puzzle = entry.puzzle
    name = name_of(puzzle.id, puzzle.label)
    name = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
    kinds = ", ".join(map(words, variant_name(puzzle.rules)))
    # The kind goes first, since a long caption is cut short.
    name = name if kinds.lower() in name.lower() else f"{kinds}; {name}" if name else kinds
    caption = puzzle_heading(words, entry.number, name)
    return board_figure(
        words, puzzle.geometry, grid, puzzle.givens, caption=caption, coordinates=False
    )
