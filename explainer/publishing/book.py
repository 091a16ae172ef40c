"""Lays a book out. templates/layouts/book.html has its parts in order."""

import gc
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from explainer.model.geometry import geometry_for
from explainer.model.message import Message
from explainer.model.rules import VARIANTS
from explainer.publishing import trim as margins
from explainer.publishing.captions import caption
from explainer.publishing.chapters import BookPuzzle, Chapter
from explainer.publishing.design import Design, RoomNeeded, design_for
from explainer.publishing.figures import (
    box_map,
    for_print,
    puzzle_drawing,
    side_a_point,
    solution_drawing,
)
from explainer.publishing.fitting import LINE_HEIGHT
from explainer.publishing.hints import hint_sentences, ideas_named
from explainer.publishing.stalls import Stall
from explainer.publishing.trim import Trim, gutter_for
from explainer.rendering.html import environment
from explainer.rendering.names import technique_name
from explainer.rendering.pace import for_layout
from explainer.rendering.pdf import FONT_URLS, EmptyBoxes, lay_out
from explainer.rendering.pdf_binding import Binding
from explainer.rendering.pdf_part import make_part
from explainer.rendering.plain import without_markup
from explainer.rendering.shapes import Drawing
from explainer.wording import Language

PAGES_A_PART = 150
_WIDEST_NUMBER = 8888


class BookStyle(NamedTuple):
    trim: Trim
    title: str
    per_page: int | None = None
    large_print: bool = False
    caption: str | None = None


class _PrintedPuzzle(NamedTuple):
    number: int
    caption: str
    puzzle: Callable[[], Drawing]
    solution: Callable[[], Drawing]


class Book:
    """Refuses at once a style whose grids do not fit its pages."""

    def __init__(self, words: Language, chapters: Sequence[Chapter], style: BookStyle) -> None:
        self._words, self._style = words, style
        self.entries = [entry for chapter in chapters for entry in chapter.puzzles]
        numbers = count(1)
        self._chapters = [
            (words(title), [self._item(next(numbers), entry) for entry in entries])
            for title, entries in chapters
        ]
        self._items = items = [item for _, own in self._chapters for item in own]
        pairs = [(entry.puzzle, item) for entry, item in zip(self.entries, items, strict=True)]
        one_of_each = {puzzle.size: item for puzzle, item in pairs}
        killers = {puzzle.size: item for puzzle, item in pairs if puzzle.rules.cages}
        self._needs = RoomNeeded(
            [item.caption for item in items],
            words.say("publishing.book.reference", hint=_WIDEST_NUMBER, solution=_WIDEST_NUMBER),
            words.say("page.puzzle", number=len(items)),
            max(side_a_point(item.solution()) for item in one_of_each.values()),
            max((side_a_point(item.puzzle()) for item in killers.values()), default=0),
        )
        self.design = self._design(0)
        self.design = self._design(self._fewest_pages())
        self.page_count = 0

    @for_layout
    def pdf(self, stalls: Sequence[Stall]) -> bytes:
        """`stalls` are those of `entries`. A draft without grids finds the page numbers."""
        while True:
            pages, self.page_count = _anchor_pages(self._markup(stalls))
            if gutter_for(self.page_count) <= self.design.gutter:
                break
            self.design = self._design(self.page_count)
        boxes, is_odd = EmptyBoxes(), self.page_count % 2
        self.page_count += is_odd  # every leaf has two sides
        head, sections = _cut(self._markup(stalls, pages, boxes, bool(is_odd)))
        binding = Binding()
        for body in sections:
            binding.add(make_part(_from_page(head, body, len(binding.pages)), boxes))
        return binding.finish(numbered=True)

    def _item(self, number: int, entry: BookPuzzle) -> _PrintedPuzzle:
        words, puzzle, solution = self._words, entry.puzzle, entry.solution
        grids = (
            partial(puzzle_drawing, words, puzzle),
            partial(solution_drawing, words, puzzle, solution),
        )
        return _PrintedPuzzle(number, caption(words, self._style.caption, number, entry), *grids)

    def _fewest_pages(self) -> int:
        """A start that spares most books a second draft."""
        a_page = len(self.design.puzzles.corners), len(self.design.solutions.corners)
        line = self.design.type.small * LINE_HEIGHT
        return int(len(self._items) * sum(1 / n for n in (*a_page, self.design.trim.height / line)))

    def _design(self, pages: int) -> Design:
        trim, _, per_page, large_print, _ = self._style
        return design_for(trim, gutter_for(pages), large_print, per_page, self._needs)

    def _markup(
        self,
        stalls: Sequence[Stall],
        pages: Mapping[str, int] | None = None,
        boxes: EmptyBoxes | None = None,
        blank_last_page: bool = False,
    ) -> str:
        words, own_boxes = self._words, EmptyBoxes() if boxes is None else boxes

        def picture(draw: Callable[[], Drawing], side: float) -> Markup:
            return own_boxes.box(lambda: for_print(draw(), side))

        rules = [entry.puzzle.rules for entry in self.entries]
        boxed = sorted({each.size for each in rules if not each.regions})
        ideas = [
            (words(Message("publishing.book.idea", name=technique_name(name))), words.idea(name))
            for name in ideas_named(stalls)
        ]
        return (
            environment()
            .get_template("layouts/book.html")
            .render(
                say=words.say,
                lang=words.code,
                font_urls=FONT_URLS,
                style=self._style,
                design=self.design,
                margins=margins,
                line_height=LINE_HEIGHT,
                chapters=self._chapters,
                items=self._items,
                hints=[words.paragraph(hint_sentences(stall)) for stall in stalls],
                ideas=[(name, without_markup(text)) for name, text in ideas],
                box_maps={n: partial(box_map, words, geometry_for(n)) for n in boxed},
                kinds=[kind for kind in VARIANTS if any(kind in each.kinds for each in rules)],
                notation=words.notation,
                picture=picture,
                pages=pages,
                blank_last_page=blank_last_page,
            )
        )


def _cut(markup: str) -> tuple[str, list[str]]:
    """Its head, and its body in parts that take little memory. The layout marks where to cut."""
    head, _, body = markup.partition("<body>")
    pieces = body.split("<!--cut-->")
    starts = range(0, len(pieces), PAGES_A_PART)
    return head, ["".join(pieces[start : start + PAGES_A_PART]) for start in starts]


def _from_page(head: str, body: str, pages_before: int) -> str:
    style = f"@page :first {{ counter-reset: page {pages_before + 1} }}"
    style += f" html {{ break-before: {'left' if pages_before % 2 else 'right'} }}"
    return f"{head}<body><style>{style}</style>{body}"


def _anchor_pages(markup: str) -> tuple[dict[str, int], int]:
    """The page, from 1, on which each anchor first stands; and how many pages there are."""
    head, sections = _cut(markup)
    found: dict[str, int] = {}
    count = 0
    for body in sections:
        gc.collect()  # frees the last layout
        for anchors in [page.anchors for page in lay_out(_from_page(head, body, count)).pages]:
            count += 1
            for anchor in anchors:
                found.setdefault(anchor, count)
    return found, count
