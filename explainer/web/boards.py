"""Puzzles as the page holds them: read from what is pasted or opened, or after a move."""

from dataclasses import replace
from itertools import islice

from explainer.errors import Unreadable
from explainer.model.bits import members
from explainer.model.geometry import BLANK, CandidateSet, Geometry
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import Step
from explainer.readers import read_bytes, read_text
from explainer.readers.faults import Item
from explainer.readers.items import keeping_faults, with_a_puzzle
from explainer.readers.notices import collected_notices
from explainer.rendering.document import Gallery
from explainer.rendering.html import to_html_fragment
from explainer.reports.hint import HintReport
from explainer.reports.reading import doubtful_cells, picture_figures
from explainer.reports.records import rules_record
from explainer.reports.report import name_of, puzzle_heading
from explainer.solving.edits import edited
from explainer.web.answers import Reply, answer, json_reply, notes_text
from explainer.web.limits import LISTED_PUZZLES
from explainer.web.request import JobRequest
from explainer.web.shapes import shape_record
from explainer.wording import Language


def board_record(puzzle: Puzzle) -> dict[str, object]:
    """No cell has more than one of a clue, an entry and marks."""
    givens, filled = puzzle.givens, puzzle.filled
    marks = puzzle.marks or ("",) * len(givens)
    return {
        "givens": givens,
        "entries": "".join(f if g == BLANK else BLANK for g, f in zip(givens, filled, strict=True)),
        "marks": [each if f == BLANK else "" for each, f in zip(marks, filled, strict=True)],
        **({} if puzzle.rules.is_classic else {"rules": rules_record(puzzle.geometry)}),
    }


def as_marks(geometry: Geometry, candidates: CandidateSet) -> tuple[str, ...]:
    options = (geometry.fact_options[geometry.cell_fact(cell)] for cell in geometry.cells)
    return tuple("".join(map(str, geometry.digits_of(candidates & own))) for own in options)


def after_step(puzzle: Puzzle, position: Position, step: Step) -> Puzzle:
    """Pencils in a cell that had no marks, if that is the only way to show what it has lost."""
    geometry = position.geometry
    entries = puzzle.entries or BLANK * geometry.cell_count
    touched = geometry.cells_of(step.eliminations(position))
    if step.placement is None:
        following = position.eliminate(step.eliminations(position))
    else:
        following, touched = position.place(step.placement), 0
        digit = str(geometry.digit_of[step.placement])
        entries = edited(entries, {geometry.cell_of[step.placement]: digit})
    left, old = as_marks(geometry, following.candidates), puzzle.marks
    marks = (left[c] if touched >> c & 1 or (old and old[c]) else "" for c in geometry.cells)
    return replace(puzzle, entries=entries, marks=tuple(marks))


def after_hint(puzzle: Puzzle, report: HintReport, style: str) -> Puzzle:
    """With light marks, it writes just those that the hint asks for."""
    best = report.hints[0]
    moved = after_step(puzzle, best.position, best.step)
    if style == "full":
        return moved
    notes = best.context.on_paper & best.step.apply(best.position).candidates
    return replace(moved, marks=as_marks(puzzle.geometry, notes))


def shape(request: JobRequest) -> Reply:
    return json_reply(**shape_record(request.words, request.puzzle().geometry))


def read(request: JobRequest) -> Reply:
    words, uploads = request.words, request.uploads()
    found = (
        read_bytes(uploads[0].data, uploads[0].name) if uploads else read_text(request.text("text"))
    )
    with collected_notices() as notices:
        items = list(islice(keeping_faults(found), LISTED_PUZZLES + 1))
    listed = list(with_a_puzzle(items[:LISTED_PUZZLES]))
    broken = [item for item in listed if isinstance(item, Unreadable)]
    sentences = []
    if len(items) > len(listed):
        sentences.append(Message("web.answer.too_many", limit=LISTED_PUZZLES))
    elif len(items) > 1:
        sentences.append(Message("web.answer.several", count=len(items)))
    if broken:
        sentences.append(Message("web.answer.broken", count=len(broken)))
    puzzles = [_listed(words, item, number) for number, item in enumerate(listed, 1)]
    if len(items) > 1 or not any(isinstance(each, Puzzle) and each.doubtful for each in items):
        sentences += notices  # a lone puzzle's doubtful cells are marked instead
    return answer("ready", notes_text(words, sentences), puzzles=puzzles)


def _listed(words: Language, item: Item, number: int) -> dict[str, object]:
    name = puzzle_heading(words, number, name_of(item.id, item.label))
    if isinstance(item, Unreadable):
        return {"name": name, "text": words.say("page.unreadable.text", cause=item.message)}
    key = "web.answer.uncertain" if item.givens_uncertain else "web.answer.loaded"
    listed: dict[str, object] = {"name": name, "text": words.say(key), "board": board_record(item)}
    return {**listed, "reading": _reading(words, item)} if item.picture or item.doubtful else listed


def _reading(words: Language, puzzle: Puzzle) -> dict[str, object]:
    """A report sets the picture beside a figure of what was read. Here the board is that figure."""
    return {
        "picture": to_html_fragment([Gallery(picture_figures(words, puzzle), columns=1)]),
        "doubtful": members(doubtful_cells(puzzle)),
    }
