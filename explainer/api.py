"""The public functions. Import them from `explainer`; see docs/python.md."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias, overload

from explainer.errors import ExplainerError, Unreadable
from explainer.model.geometry import BLANK, SIZE_BY_CELL_COUNT
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rating import rate_grid
from explainer.readers import read_bytes, read_file, read_input
from explainer.rendering.formats import json_line, render_document
from explainer.reports.check import CheckReport
from explainer.reports.explain import explain_puzzle
from explainer.reports.hint import HintReport
from explainer.reports.hint_levels import LEVELS
from explainer.reports.report import document, within_limit
from explainer.results import Check, Hint, Rating, Walkthrough, common_fields, steps_of
from explainer.solving.counting import count_solutions
from explainer.solving.ladder import select
from explainer.solving.mistakes import with_progress
from explainer.wording import Language, language, language_codes

_Source: TypeAlias = str | bytes | PathLike[str]
_Page: TypeAlias = Walkthrough | Check | Hint


def read(
    source: _Source, *, on_error: Callable[[ExplainerError], None] | None = None
) -> list[Puzzle]:
    """The puzzles in a text, a file or a file's bytes, in any format that the commands read.

    A broken puzzle raises ExplainerError, unless `on_error` is there to be given the error.
    """
    if isinstance(source, bytes):
        items = read_bytes(source)
    else:
        items = read_input(source) if isinstance(source, str) else read_file(Path(source))
    puzzles = []
    for item in items:
        if not isinstance(item, Unreadable):
            puzzles.append(item)
        elif on_error:
            on_error(ExplainerError(item.message))
        else:
            raise ExplainerError(item.message)
    return puzzles


def explain(
    puzzle: Puzzle | _Source,
    *,
    techniques: str | Iterable[str] = "all",
    all_steps: bool = False,
    lang: str = "en",
) -> Walkthrough:
    """The checked steps to the solution. There are none unless the verdict is "unique"."""
    words = _language(lang)
    report = explain_puzzle(_one(puzzle), select(techniques), all_steps)
    record = report.record(words)
    fields = common_fields(record, report, lang)
    return Walkthrough(**fields, solution=record["solution"], steps=steps_of(record))


def check(puzzle: Puzzle | _Source, *, lang: str = "en") -> Check:
    """Clashes, the verdict, likely typos and at most two solutions."""
    report = CheckReport(_one(puzzle))
    record = report.record(_language(lang))
    return Check(
        **common_fields(record, report, lang),
        conflicts=tuple(record["conflicts"]),
        suspects=tuple(record["suspects"]),
        solutions=tuple(record["solutions"]),
    )


def hint(
    puzzle: Puzzle | _Source,
    *,
    progress: Puzzle | _Source | None = None,
    level: int = 3,
    techniques: str | Iterable[str] = "all",
    all: bool = False,
    lang: str = "en",
) -> Hint:
    """A player's mistakes or, if there are none, the next move; with `all`, every open move."""
    if level not in LEVELS:
        raise ExplainerError(Message("errors.unknown_level", name=repr(level), known=list(LEVELS)))
    played = _one(puzzle) if progress is None else with_progress(_one(puzzle), _one(progress))
    report = HintReport(played, select(techniques), level, all)
    record = report.record(_language(lang))
    return Hint(**common_fields(record, report, lang), steps=steps_of(record))


def rate(puzzle: Puzzle | _Source) -> Rating:
    """How hard the puzzle is, as `audit` reports it."""
    givens = _one(puzzle).givens
    verdict = count_solutions(givens).verdict
    if verdict != "unique":
        return Rating(givens, verdict)
    found = rate_grid(givens)
    return Rating(givens, verdict, found.rating, found.band, found.hardest, found.effort)


@overload
def render(
    result: _Page | Sequence[_Page],
    format: Literal["pdf"],
    *,
    title: str | None = None,
    paper: str = "a4",
    lang: str | None = None,
) -> bytes: ...
@overload
def render(
    result: _Page | Sequence[_Page],
    format: Literal["text", "md", "html", "json"] = "html",
    *,
    title: str | None = None,
    paper: str = "a4",
    lang: str | None = None,
) -> str: ...
def render(
    result: _Page | Sequence[_Page],
    format: str = "html",
    *,
    title: str | None = None,
    paper: str = "a4",
    lang: str | None = None,
) -> str | bytes:
    """What the command would write. Several results make a booklet."""
    results = list(result) if isinstance(result, Iterable) else [result]
    if not results or any(not isinstance(each, _Page) for each in results):
        raise ExplainerError(Message("errors.nothing_to_render"))
    words = _language(lang or results[0]._lang)
    reports = [each._report for each in results]
    if format == "json":
        return b"".join(json_line(report.record(words)) for report in reports).decode()
    within_limit(report.origin for report in reports)
    content = render_document(document(reports, words, title), format, paper)
    return content if format == "pdf" else content.decode()


def _language(code: str) -> Language:
    if code not in language_codes():
        raise ExplainerError(Message("errors.unknown_language", name=code, known=language_codes()))
    return language(code)


def _one(source: Puzzle | _Source) -> Puzzle:
    if isinstance(source, Puzzle):
        return _well_formed(source)
    first, *others = read(source)
    if others:
        raise ExplainerError(Message("errors.not_one_puzzle"))
    return first


def _well_formed(puzzle: Puzzle) -> Puzzle:
    """A Puzzle may have been built by the caller, past the readers' checks."""
    cells = len(puzzle.givens)
    digits = "123456789"[: SIZE_BY_CELL_COUNT.get(cells, 0)]
    symbols = set(puzzle.givens + puzzle.entries + "".join(puzzle.marks))
    lengths = {len(puzzle.entries), len(puzzle.marks)}
    if not (digits and symbols <= {BLANK, *digits} and lengths <= {0, cells}):
        raise ExplainerError(Message("errors.malformed_puzzle"))
    return puzzle
