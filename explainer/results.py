"""What the public functions return. The fields mean what they do in the commands' JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from explainer.model.puzzle import Verdict
from explainer.rendering.formats import render_document
from explainer.reports.report import Report, document
from explainer.wording import language


class Candidate(NamedTuple):
    cell: str
    digit: int


class Fact(NamedTuple):
    """A cell, or a digit in a house; the other fields are None."""

    cell: str | None = None
    digit: int | None = None
    house: str | None = None


class Mistake(NamedTuple):
    cell: str
    digit: int | None
    """None when a hint below level 3 withholds it."""
    kind: str


@dataclass(frozen=True)
class Step:
    technique: str | None
    """None in a hint of level 1."""
    text: str
    depth: int
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    basis: tuple[Fact, ...]


@dataclass(frozen=True)
class Result:
    puzzle: str
    verdict: Verdict
    mistakes: tuple[Mistake, ...]
    _report: Report = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        """For notebooks. A frame keeps the page's styles and keys away from the notebook's."""
        page = document([self._report], language(self._lang))
        source = escape(render_document(page, "html").decode())
        style = "width:100%;height:44em;border:1px solid #ccc"
        return f'<iframe title="{escape(page.title)}" style="{style}" srcdoc="{source}"></iframe>'


@dataclass(frozen=True)
class Walkthrough(Result):
    solution: str | None
    steps: tuple[Step, ...]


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
    """A puzzle that is not unique has None for all but its verdict."""

    puzzle: str
    verdict: Verdict
    rating: float | None = None
    band: str | None = None
    hardest: str | None = None
    effort: float | None = None


def common_fields(record: Mapping[str, Any], report: Report, lang: str) -> dict[str, Any]:
    return {
        "puzzle": record["puzzle"],
        "verdict": record["verdict"],
        "mistakes": tuple(Mistake(**each) for each in record["mistakes"]),
        "_report": report,
        "_lang": lang,
    }


def steps_of(record: Mapping[str, Any]) -> tuple[Step, ...]:
    return tuple(
        Step(
            step["technique"],
            step["text"],
            step["depth"],
            tuple(Candidate(**each) for each in step["placements"]),
            tuple(Candidate(**each) for each in step["eliminations"]),
            tuple(Fact(**each) for each in step["basis"]),
        )
        for step in record["steps"]
    )
