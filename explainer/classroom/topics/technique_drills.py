"""A position of a technique for practice.html: its right answers, and why others are wrong."""

from collections.abc import Iterator
from itertools import combinations

from explainer.classroom.positions.exhibits import Exhibit
from explainer.classroom.tasks import Answer, Drill, Objection, Taps, taps
from explainer.classroom.topics.prompts import tip
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.classroom.topics.technique_tasks import open_marks
from explainer.model.bits import members, union
from explainer.model.evidence import Bug, DeadlyPattern, Intersection, Single, Subset
from explainer.model.geometry import BLANK, CandidateSet, CellSet
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.rendering.names import cell_names, house_name, technique_name
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene


def drill(lesson: SudokuLesson, each: Exhibit) -> Drill:
    position, evidence, words = each.position, each.steps[0].evidence, lesson.words
    marks, kind, needed = open_marks(each), "pattern", None
    found = {_pattern(position, step): step for step in reversed(each.steps)}
    objections: list[Objection] = []
    if isinstance(evidence, Single):
        kind = lesson.technique.replace("-", "_")
        objections = [*lesson.blocked_digits(position), *_not_single(lesson, position)]
    elif each.target is not None or isinstance(evidence, Bug):
        # These have more forms than a list could hold, so one is drawn, and its result is asked.
        step = each.steps[0]
        marks = tell(each.scene).marks.undecided()._replace(notes=0, candidates=position.candidates)
        kind = "rules_out" if step.placement is None else "places"
        found = {_taps_of(position, 1 << c): step for c in members(step.effect(position))}
    elif isinstance(evidence, Subset):
        objections = list(_not_subset(lesson, position, evidence))
    elif isinstance(evidence, Intersection):
        objections, needed = list(_not_intersection(lesson, position)), (2, 1)
    answers = {}
    for tapped, step in found.items():
        scene = Scene(position, step)
        answers[tapped] = Answer(lesson.board(position, tell(scene).marks), lesson.reason(scene))
    name = technique_name(lesson.technique)
    last = Objection(words.say(f"teaching.practice.wrong.{kind}"))
    fewest = min(len(one.cells) for one in answers), min(len(one.digits) for one in answers)
    return Drill(
        words.say(f"teaching.practice.ask.{kind}", technique=name),
        lesson.board(position, marks),
        lesson.size,
        lesson.geometry.digits,
        answers,
        [*against_filled_cells(lesson, position), *objections, last],
        words(tip(each.scene)),
        needed or fewest,
    )


def _pattern(position: Position, step: Step) -> Taps:
    if isinstance(step.evidence, DeadlyPattern):
        return taps(step.evidence.loop, step.evidence.digits)
    return _taps_of(position, step.options(position))


def _taps_of(position: Position, candidates: CandidateSet) -> Taps:
    geometry = position.geometry
    return taps(members(geometry.cells_of(candidates)), geometry.digits_of(candidates))


def _say(lesson: SudokuLesson, entry: str, **fields: object) -> str:
    return lesson.words.say(f"teaching.practice.wrong.{entry}", **fields)


def against_filled_cells(lesson: SudokuLesson, position: Position) -> Iterator[Objection]:
    for cell, symbol in enumerate(position.grid):
        if symbol != BLANK:
            name = position.geometry.cell_names[cell]
            yield Objection(_say(lesson, "filled", cell=name), taps([cell]))


def _not_single(lesson: SudokuLesson, position: Position) -> Iterator[Objection]:
    geometry = position.geometry
    if lesson.technique == "naked-single":
        yield from _other_candidates(lesson, position)
    elif lesson.technique == "hidden-single":
        for candidate in members(position.candidates):
            cell, digit = geometry.cell_of[candidate], geometry.digit_of[candidate]
            others = cell_names(geometry, geometry.peers[cell] & position.places[digit])
            text = _say(lesson, "other_places", digit=digit, cells=others)
            yield Objection(text, taps([cell], [digit]))


def _other_candidates(lesson: SudokuLesson, position: Position) -> Iterator[Objection]:
    geometry = position.geometry
    for candidate in members(position.candidates):
        cell, digit = geometry.cell_of[candidate], geometry.digit_of[candidate]
        text = _say(lesson, "other_digit", cell=geometry.cell_names[cell], digit=digit)
        yield Objection(text, taps([cell]), taps(digits=[digit]))


def _other_places(lesson: SudokuLesson, position: Position, houses: range) -> Iterator[Objection]:
    geometry = position.geometry
    yield from lesson.blocked_digits(position)
    for house in reversed(houses):
        for digit in geometry.digits:
            for cell in members(position.places[digit] & geometry.house_cells[house]):
                names = {"house": house_name(geometry, house), "cell": geometry.cell_names[cell]}
                text = _say(lesson, "other_place", digit=digit, **names)
                yield Objection(text, taps(digits=[digit]), taps([cell]), geometry.cells_in[house])


def _idle(lesson: SudokuLesson, cells: CellSet, digits: list[int]) -> Objection:
    """A true pattern that is no answer, since it rules nothing out."""
    return Objection(_say(lesson, "idle"), taps(members(cells), digits), within=members(cells))


def _not_subset(lesson: SudokuLesson, position: Position, subset: Subset) -> Iterator[Objection]:
    geometry, size = position.geometry, len(subset.digits)
    for house in geometry.houses:
        gaps = position.gaps(house)
        lacking = [digit for digit in geometry.digits if position.places[digit] & gaps]
        for digits in map(list, combinations(lacking, size)):
            cells = union(position.places[digit] for digit in digits) & gaps
            if not subset.hidden:
                cells &= ~union(position.places[d] for d in lacking if d not in digits)
            if cells.bit_count() == size:
                yield _idle(lesson, cells, digits)
    if subset.hidden:
        yield from _other_places(lesson, position, geometry.houses)
    else:
        yield from _other_candidates(lesson, position)


def _not_intersection(lesson: SudokuLesson, position: Position) -> Iterator[Objection]:
    geometry = position.geometry
    sources = geometry.boxes if lesson.technique == "pointing" else geometry.lines
    for house in sources:
        for digit in geometry.digits:
            cells = position.places[digit] & geometry.house_cells[house]
            if cells.bit_count() > 1 and len(geometry.shared_houses(cells)) > 1:
                yield _idle(lesson, cells, [digit])
    yield from _other_places(lesson, position, sources)
