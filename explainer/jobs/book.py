"""The job `book`."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from explainer.auditing.label_names import grade_of, label_key, with_file_labels
from explainer.auditing.workers import Workers
from explainer.errors import ExplainerError
from explainer.jobs.sifting import Sieve, about, cautions
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.publishing.book import Book, BookStyle
from explainer.publishing.captions import check_template
from explainer.publishing.chapters import BookPuzzle, chapters_of
from explainer.publishing.stalls import first_stall
from explainer.publishing.trim import INCH, trim_named
from explainer.readers.faults import Item
from explainer.rendering.pdf import load_weasyprint
from explainer.wording import Language

MOST_PUZZLES = 2000
MOST_A_PAGE = 12
DEFAULT_TRIM = "6x9"
_LONGEST_TEXT = 200


class BookOptions(NamedTuple):
    """As the flags of the same names."""

    trim: str = DEFAULT_TRIM
    per_page: int | None = None
    large_print: bool = False
    caption: str | None = None
    title: str | None = None


class FinishedBook(NamedTuple):
    pdf: bytes | None
    """None if no puzzle was fit to print."""
    faults: list[Message]
    """Why each of the other puzzles is left out."""
    notes: list[Message]


def make_book(
    items: Iterable[Item],
    options: BookOptions,
    words: Language,
    workers: Workers | None = None,
    say: Callable[[Message], None] = lambda _: None,
) -> FinishedBook:
    """`say` is told how far the work has come."""
    style = _style(options, words)
    listed = list(islice(with_file_labels(items), MOST_PUZZLES + 1))
    if len(listed) > MOST_PUZZLES:
        raise ExplainerError(Message("publishing.error.too_many", limit=MOST_PUZZLES))
    check_template(options.caption or "", (each for each in listed if isinstance(each, Puzzle)))
    sieve, entries, notes = Sieve(listed, workers), [], list[Message]()
    load_weasyprint()  # without Pango, fail now rather than after the work
    for puzzle, solution, difficulty, _, repeats in sieve:
        say(Message("publishing.progress.rating", done=sieve.progress.count, total=len(listed)))
        label = label_key(puzzle.label or "")
        entries.append(BookPuzzle(puzzle, solution, difficulty, label, grade_of(label)))
        if len(entries) == 1:  # a style that cannot fit is refused before the rest are rated
            Book(words, chapters_of(entries)[0], style)
        notes += cautions(puzzle)
        if repeats:
            cause = about(puzzle, "publishing.caution.repeats")
            notes.append(Message("publishing.caution.check", cause=cause))
    if not entries:
        return FinishedBook(None, sieve.faults, [Message("publishing.note.nothing")])
    chapters, remark = chapters_of(entries)
    book, stalls = Book(words, chapters, style), []
    for done, entry in enumerate(book.entries):
        say(Message("publishing.progress.hints", done=done, total=len(entries)))
        stalls.append(first_stall(entry.puzzle))
    say(Message("publishing.progress.pages"))
    pdf = book.pdf(stalls)
    summary = Message(
        "publishing.note.book",
        puzzles=len(entries),
        pages=book.page_count,
        gutter=words.number(book.design.gutter / INCH, 3),
    )
    return FinishedBook(pdf, sieve.faults, [*notes, *filter(None, [remark]), summary])


def _style(options: BookOptions, words: Language) -> BookStyle:
    trim, per_page, large_print, caption, title = options
    if per_page is not None and not 1 <= per_page <= MOST_A_PAGE:
        raise ExplainerError(Message("publishing.error.per_page", most=MOST_A_PAGE))
    if max(len(title or ""), len(caption or "")) > _LONGEST_TEXT:
        raise ExplainerError(Message("publishing.error.long_text", limit=_LONGEST_TEXT))
    title = (title or "").strip() or words.say("publishing.book.title")
    return BookStyle(trim_named(trim), title, per_page, large_print, caption)
