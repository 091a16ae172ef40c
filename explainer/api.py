"""The public functions. Import them from `explainer`; see docs/python.md."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, overload

from explainer.errors import ExplainerError, Unreadable, language_named
from explainer.jobs.arguments import RangeArgument, as_list, check_texts, texts, whole, wrong_type
from explainer.jobs.checking import check_puzzle, hint_puzzle, rate_puzzle, solve_puzzle
from explainer.jobs.explain import explain_puzzle, presentation
from explainer.jobs.sources import items_in, progress_in
from explainer.jobs.variant_options import variant_kinds
from explainer.model.fingerprint import fingerprint as fingerprint_of
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle, Verdict
from explainer.model.rules import UNSTATED
from explainer.readers.faults import Item
from explainer.readers.items import keeping_faults, only_puzzle, with_variants
from explainer.reports.booklet import booklet
from explainer.reports.check import VerdictReport
from explainer.reports.records import AuditRow, NamedMistake
from explainer.results import Check, Hint, Rating, Solution, Walkthrough
from explainer.solving.ladder import Ladder, select
from explainer.solving.mistakes import with_progress
from explainer.wording import Language

_Source: TypeAlias = Puzzle | str | bytes | PathLike[str] | Iterable[Any]
_Variant: TypeAlias = str | Iterable[str] | None
_Renderable: TypeAlias = Walkthrough | Check | Hint | Solution
_NOT_ONE = Message("errors.not_one_puzzle")


def read(
    source: _Source,
    *,
    on_error: Callable[[ExplainerError], None] | None = None,
    encoding: str | None = None,
    variant: _Variant = (),
) -> list[Puzzle]:
    """The puzzles in a text, a file or a file's bytes, in any format that the commands read.

    A broken puzzle raises ExplainerError, unless `on_error` is there to be given the error.
    """
    check_texts(encoding=encoding)
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", on_error, "function")
    puzzles = []
    for item in _items(source, variant, encoding):
        if not isinstance(item, Unreadable):
            puzzles.append(item)
        elif on_error:
            on_error(ExplainerError(item.message))
        else:
            raise ExplainerError(item.message)
    return puzzles


def explain(
    puzzle: _Source,
    *,
    techniques: str | Iterable[str] = "all",
    all_steps: bool = False,
    marks: str = "light",
    known: str | Iterable[str] = (),
    pages: int | None = None,
    large: bool = False,
    cells: str = "r1c1",
    lang: str = "en",
    variant: _Variant = (),
) -> Walkthrough:
    """The checked steps to the solution. There are none unless the verdict is "unique"."""
    words = _words(lang, cells)
    check_texts(marks=marks)
    most_pages = None if pages is None else whole("pages", pages)
    shown = presentation(marks, texts("known", known), most_pages, large)
    report = explain_puzzle(_one(puzzle, variant), _ladder(techniques), all_steps, shown=shown)
    return Walkthrough(*_common(report, words), report.solution, report.steps(words))


def solve(
    puzzle: _Source, *, cells: str = "r1c1", lang: str = "en", variant: _Variant = ()
) -> Solution:
    """A solution, if there is one. The verdict says whether it is the only one."""
    report = solve_puzzle(_one(puzzle, variant))
    return Solution(*_common(report, _words(lang, cells)), report.solution)


def check(
    puzzle: _Source, *, cells: str = "r1c1", lang: str = "en", variant: _Variant = ()
) -> Check:
    """Clashes, the verdict, likely typos and at most two solutions."""
    report = check_puzzle(_one(puzzle, variant))
    found = report.conflicts, report.suspects, report.diagnosis.solutions
    return Check(*_common(report, _words(lang, cells)), *found)


def hint(
    puzzle: _Source,
    *,
    progress: _Source | None = None,
    level: int = 3,
    techniques: str | Iterable[str] = "all",
    all: bool = False,
    marks: str = "full",
    cells: str = "r1c1",
    lang: str = "en",
    variant: _Variant = (),
) -> Hint:
    """A player's mistakes or, if there are none, the next move; with `all`, every open move."""
    words = _words(lang, cells)
    check_texts(marks=marks)
    played = _one(puzzle, variant)
    if progress is not None:
        played = with_progress(played, only_puzzle(progress_in(progress, played.rules), _NOT_ONE))
    report = hint_puzzle(played, _ladder(techniques), whole("level", level), all, marks)
    return Hint(*_common(report, words), report.steps(words))


def rate(puzzle: _Source, *, variant: _Variant = ()) -> Rating:
    """How hard the puzzle is, as `audit` reports it. A variant has only its hardest technique."""
    return rate_puzzle(_one(puzzle, variant))


def fingerprint(puzzle: _Source, *, variant: _Variant = ()) -> str:
    """Equal for two puzzles just when one is the other turned, shuffled or relabelled."""
    one = _one(puzzle, variant)
    return fingerprint_of(one.geometry, one.givens)


def audit(
    source: _Source,
    *,
    minimal: bool = False,
    needs: bool = False,
    rule: str | Iterable[str] | Mapping[str, str | Iterable[str]] = (),
    encoding: str | None = None,
    lang: str = "en",
    variant: _Variant = (),
) -> Iterator[AuditRow]:
    """A row for each puzzle, broken ones included. `pandas.DataFrame` takes them as they are."""
    from explainer.jobs import audit as job

    check_texts(encoding=encoding)
    if isinstance(rule, Mapping):
        rule = [f"{label}={','.join(texts('rule', names))}" for label, names in rule.items()]
    words, rules = _words(lang), job.stated_rules(texts("rule", rule))
    items = keeping_faults(_items(source, variant, encoding))
    return job.AuditReport(items, minimal, needs=needs, rules=rules).rows(words)


def generate(
    *,
    technique: str | None = None,
    band: str | None = None,
    clues: RangeArgument = None,
    rating: RangeArgument = None,
    effort: RangeArgument = None,
    symmetry: str | None = None,
    not_in: _Source | None = None,
    size: int = 9,
    count: int = 1,
    seed: int | None = None,
    variant: _Variant = (),
) -> list[Puzzle]:
    """New puzzles, each with its solution as `claimed_solution`."""
    from explainer.jobs.earlier import EarlierBooks
    from explainer.jobs.generate import GenerateOptions, Generation

    check_texts(technique=technique, band=band, symmetry=symmetry)
    kinds = variant_kinds(variant)
    options = GenerateOptions(
        technique, band, whole("size", size), clues, rating, effort, symmetry, kinds
    )
    is_empty = isinstance(not_in, list | tuple) and not not_in
    earlier = EarlierBooks(() if not_in is None or is_empty else read(not_in), kinds)
    seed = None if seed is None else whole("seed", seed, 0)
    generation = Generation(options, whole("count", count), seed, earlier)
    puzzles = [each.puzzle for each in generation]
    generation.check_complete()
    return puzzles


@overload
def render(
    result: _Renderable | Sequence[_Renderable],
    format: Literal["pdf"],
    *,
    title: str | None = None,
    paper: str = "a4",
    cells: str | None = None,
    lang: str | None = None,
) -> bytes: ...
@overload
def render(
    result: _Renderable | Sequence[_Renderable],
    format: Literal["text", "md", "html", "json"] = "html",
    *,
    title: str | None = None,
    paper: str = "a4",
    cells: str | None = None,
    lang: str | None = None,
) -> str: ...
def render(
    result: _Renderable | Sequence[_Renderable],
    format: str = "html",
    *,
    title: str | None = None,
    paper: str = "a4",
    cells: str | None = None,
    lang: str | None = None,
) -> str | bytes:
    """What the command would write. Several results make a booklet."""
    results = as_list(result)
    if not results or any(not isinstance(each, _Renderable) for each in results):
        raise ExplainerError(Message("errors.nothing_to_render"))
    check_texts(format=format, title=title, paper=paper, cells=cells, lang=lang)
    words = language_named(lang or results[0]._lang, cells or results[0]._cells)
    content = booklet([each._report for each in results], words, title, paper).render(format, paper)
    return content if format == "pdf" else content.decode()


def _common(
    report: VerdictReport, words: Language
) -> tuple[str, Verdict, tuple[NamedMistake, ...], VerdictReport, str, str]:
    verdict, mistakes = report.diagnosis.verdict, report.named_mistakes
    return report.puzzle.givens, verdict, mistakes, report, words.code, words.cells


def _words(lang: str, cells: str = "r1c1") -> Language:
    check_texts(lang=lang, cells=cells)
    return language_named(lang, cells)


def _ladder(techniques: str | Iterable[str]) -> Ladder:
    return select(texts("techniques", techniques), variants=True)


def _items(source: _Source, variant: _Variant, encoding: str | None = None) -> Iterator[Item]:
    kinds = variant_kinds(variant, UNSTATED)
    return with_variants(items_in(source, encoding), kinds)


def _one(source: _Source, variant: _Variant) -> Puzzle:
    return only_puzzle(_items(source, variant), _NOT_ONE)
