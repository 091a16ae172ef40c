"""Any puzzles, laid out to print, and their solutions apart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from explainer.classroom.handout import STYLES
from explainer.errors import ExplainerError, Unreadable
from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Document, Figure, Gallery, Group, Heading, Paragraph
from explainer.rendering.names import grid_in_words
from explainer.solving.counting import count_solutions
from explainer.wording import Language

PER_PAGE = (1, 2, 4, 6)
DEFAULT_PER_PAGE = 4
MOST_PUZZLES = 5000
_SOLUTIONS_A_ROW = 3
_LONGEST_NAME = 40


class Entry(NamedTuple):
    number: int
    """Its place in the input, from 1."""
    grid: Grid
    solution: Grid
    name: str = ""


def sort_out(items: Iterable[Puzzle | Unreadable]) -> tuple[list[Entry], list[Message]]:
    """The puzzles with one solution, and why each of the others is left out."""
    entries, faults = [], []
    for number, item in enumerate(items, 1):
        if number > MOST_PUZZLES:
            raise ExplainerError(Message("classroom.error.too_many", limit=MOST_PUZZLES))
        if isinstance(item, Unreadable):
            faults.append(
                Message("classroom.left_out.unreadable", number=number, cause=item.message)
            )
            continue
        verdict, solutions = count_solutions(item.givens)
        if verdict == "unique":
            name = ", ".join(filter(None, (item.id, item.label)))
            entries.append(Entry(number, item.givens, solutions[0], name))
        else:
            faults.append(Message(f"classroom.left_out.{verdict}", puzzle=_place(item, number)))
    return entries, faults


def _place(puzzle: Puzzle, number: int) -> Message:
    if puzzle.line is None:
        return Message("page.puzzle", number=number)
    return Message("classroom.left_out.at_line", number=number, line=puzzle.line)


def puzzle_pages(
    words: Language, entries: Sequence[Entry], per_page: int, title: str, paged: bool = True
) -> Document:
    """Without `paged`, as for text, the heading and the name line come only once."""
    figures = [_figure(words, entry, entry.grid) for entry in entries]
    step = per_page if paged else len(figures)
    pages = []
    for start in range(0, len(figures), step):
        body: list[Block] = [
            Paragraph(title, "title") if start else Heading(title, style="title"),
            Paragraph(words.say("classroom.sheet.name"), "name-line"),
            Gallery(figures[start : start + step], 1 if per_page <= 2 else 2),
        ]
        pages.append(Group(body, f"puzzles per-page-{per_page}{' new-page' if start else ''}"))
    return Document(title, words.code, pages, stylesheets=STYLES)


def solution_pages(
    words: Language, entries: Sequence[Entry], faults: Sequence[Message], title: str
) -> Document:
    title = words.say("classroom.key.title", title=title)
    figures = [_figure(words, entry, entry.solution) for entry in entries]
    body: list[Block] = [
        Heading(title),
        *(Paragraph(words(fault), "warning") for fault in faults),
        Gallery(figures, _SOLUTIONS_A_ROW, "solutions"),
    ]
    return Document(title, words.code, body, stylesheets=STYLES)


def _figure(words: Language, entry: Entry, grid: Grid) -> Figure:
    name = entry.name if len(entry.name) <= _LONGEST_NAME else f"{entry.name[:_LONGEST_NAME]}…"
    key = "page.named_puzzle" if name else "page.puzzle"
    caption = words.say(key, number=entry.number, name=name)
    alt = grid_in_words(words, grid)
    return board_figure(grid, entry.grid, alt, caption=caption, coordinates=False)
