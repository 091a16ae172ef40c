"""What the public functions return. The fields mean what they do in the commands' JSON."""

from dataclasses import dataclass, field
from html import escape

from explainer.model.puzzle import Verdict
from explainer.rendering.formats import render_document
from explainer.reports.booklet import document
from explainer.reports.records import NamedMistake, Step
from explainer.reports.report import Report
from explainer.wording import language


@dataclass(frozen=True)
class Result:
    puzzle: str
    verdict: Verdict
    mistakes: tuple[NamedMistake, ...]
    _report: Report = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)
    _cells: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        """For notebooks. A frame keeps the page's styles and keys away from the notebook's."""
        page = document([self._report], language(self._lang, self._cells))
        source = escape(render_document(page, "html").decode())
        style = "width:100%;height:44em;border:1px solid #ccc"
        return f'<iframe title="{escape(page.title)}" style="{style}" srcdoc="{source}"></iframe>'


@dataclass(frozen=True)
class Walkthrough(Result):
    solution: str | None
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Solution(Result):
    solution: str | None


@dataclass(frozen=True)
class Check(Result):
    conflicts: tuple[str, ...]
    suspects: tuple[str, ...]
    solutions: tuple[str, ...]


@dataclass(frozen=True)
class Hint(Result):
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Rating:
    """A puzzle that is not unique has None for all but its verdict. A variant has `hardest`."""

    puzzle: str
    verdict: Verdict
    rating: float | None = None
    band: str | None = None
    hardest: str | None = None
    effort: float | None = None
