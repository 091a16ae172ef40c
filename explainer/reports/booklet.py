"""Binds reports of any kind into one document."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.rendering.document import Block, Document, Group, Heading, Line, Lines, Panel
from explainer.reports.report import Content, Report, puzzle_heading
from explainer.wording import Language

MOST_PUZZLES_IN_DOCUMENT = 500
_Item = TypeVar("_Item")


def within_limit(items: Iterable[_Item]) -> list[_Item]:
    """Refuses too long a booklet before any of it is solved."""
    listed = list(islice(items, MOST_PUZZLES_IN_DOCUMENT + 1))
    if len(listed) > MOST_PUZZLES_IN_DOCUMENT:
        raise ExplainerError(Message("errors.too_many_for_pages", limit=MOST_PUZZLES_IN_DOCUMENT))
    return listed


def booklet(
    reports: Sequence[Report], words: Language, title: str | None = None, paper: str = "a4"
) -> Content:
    return Content(
        lambda: document(within_limit(reports), words, title, paper),
        lambda: (report.record(words) for report in reports),
    )


def document(
    reports: Sequence[Report], words: Language, title: str | None = None, paper: str = "a4"
) -> Document:
    """One report under the title, or several under headings of their own."""
    kind = reports[0].kind
    title = title or words.say(kind.title, count=len(reports))
    has_contents = len(reports) > 1 and not kind.short_heading

    def frames() -> Iterator[Panel]:
        for number, report in enumerate(reports, 1):
            prefix = f"{puzzle_heading(words, number, report.name)} · " if has_contents else ""
            yield from (each._replace(kicker=prefix + each.kicker) for each in report.frames(words))

    if has_contents:
        body = _with_contents(reports, words, paper)
    else:
        body = _run_on(reports, Heading(title), words, paper)
    footer = kind.footer and words.say(kind.footer, title=title)
    blocks = [Heading(title), *body]
    return Document(title, words.code, blocks, footer, kind.stylesheets, lambda: list(frames()))


def _body(
    report: Report, heading: Heading, words: Language, anchor: str, paper: str
) -> list[Block]:
    return [*report.preface(words), *report.blocks_under(heading, words, anchor, paper)]


def _run_on(
    reports: Sequence[Report], title: Heading, words: Language, paper: str
) -> Iterator[Block]:
    for number, report in enumerate(reports, 1):
        if len(reports) > 1:
            yield Heading(words.say(report.kind.short_heading, number=number), 2)
        yield from _body(report, title, words, "puzzle", paper)


def _with_contents(reports: Iterable[Report], words: Language, paper: str) -> Iterator[Block]:
    """The contents are complete only once the last block is made."""
    contents: list[Line] = []
    yield from (Heading(words.say("page.contents"), 2), Lines(contents, "contents"))
    follows_pages = True
    for number, report in enumerate(reports, 1):
        heading, anchor = puzzle_heading(words, number, report.name), f"puzzle-{number}"
        contents.append(Line("", report.summary(words), heading, anchor))
        top = Heading(heading, 1, anchor, "running")
        blocks = [top, *_body(report, top, words, anchor, paper)]
        yield Group(blocks, "new-page" if report.fills_pages or follows_pages else "part")
        follows_pages = report.fills_pages


def for_print(
    reports: Iterator[Report], count: int, words: Language, title: str | None, paper: str
) -> Document:
    """A booklet with contents, for PDF. It takes each report as it is needed, and keeps none."""
    first = next(reports)
    title = title or words.say(first.kind.title, count=count)
    body = chain([Heading(title)], _with_contents(chain([first], reports), words, paper))
    return Document(title, words.code, body, stylesheets=first.kind.stylesheets)


def in_parts(
    reports: Iterator[Report], words: Language, title: str | None, paper: str
) -> Iterator[Document]:
    """A booklet without contents, a report at a time, so that text can stream."""
    first_two = list(islice(reports, 2))
    if len(first_two) == 1:
        yield document(first_two, words, title, paper)
        return
    title = title or words.say(first_two[0].kind.title)
    yield Document(title, words.code, [Heading(title)])
    for number, report in enumerate(chain(first_two, reports), 1):
        heading = Heading(puzzle_heading(words, number, report.name))
        yield Document(title, words.code, [heading, *_body(report, heading, words, "", paper)])
