"""A position of a technique as a question of a quiz."""

from collections.abc import Iterator, Sequence

from explainer.classroom.positions.exhibits import OPEN_ENDED, Exhibit, exhibit
from explainer.classroom.positions.material import is_single
from explainer.classroom.tasks import Answer, Task
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.classroom.topics.technique_tasks import answer, open_marks
from explainer.model.bits import lowest
from explainer.model.geometry import Cell, Digit
from explainer.model.step import Step
from explainer.rendering.marks import Marks
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene
from explainer.solving.ladder import RANK

_MOST_DRAWN = 3


def question(lesson: SudokuLesson, each: Exhibit, taught: Sequence[str]) -> Task:
    """A shaded cell, with no word of the technique. Any that was taught may settle it."""
    words, geometry, position = lesson.words, lesson.geometry, each.position
    target = lowest(each.steps[0].effect(position)) if each.target is None else each.target
    cell = geometry.cell_of[target]
    in_cell = position.options(geometry.cell_fact(cell))
    others = _other_ways(each, taught)
    ways = [Scene(position, s) for s in (*each.steps, *others) if s.effect(position) & in_cell]
    if is_single(lesson.technique):
        figure, text = answer(lesson, ways[0])
        briefs = dict.fromkeys(
            tell(way).brief for way in ways if way.step.basis != ways[0].step.basis
        )
        more = [words.say("teaching.quiz.other_reason", reason=brief) for brief in briefs]
        answers = [Answer(figure, " ".join([text, *more]))]
    else:
        answers = [answer(lesson, way) for way in ways[:_MOST_DRAWN]]
    return about_cell(lesson, each, cell, open_marks(each), answers, geometry.digit_of[target])


def about_cell(
    lesson: SudokuLesson,
    each: Exhibit,
    cell: Cell,
    marks: Marks,
    answers: list[Answer],
    gist: Digit,
) -> Task:
    say, places = lesson.words.say, each.steps[0].placement is not None
    points = ["answer", "reason"] if places else ["answer", "pattern", "reason"]
    name = each.position.geometry.cell_names[cell]
    ask = say(f"teaching.quiz.ask.{'single' if places else 'pattern'}", cell=name)
    figure = lesson.board(each.position, marks._replace(shaded=1 << cell))
    scheme = [say(f"teaching.quiz.point.{point}") for point in points]
    return Task("", ask, figure, answers, scheme=scheme, gist=gist)


def _other_ways(each: Exhibit, taught: Sequence[str]) -> Iterator[Step]:
    """Steps of the other techniques that pupils know, as far as they can be listed."""
    own = each.steps[0].technique
    for name in taught:
        listed = name in RANK and name not in (own, *OPEN_ENDED)
        if listed and is_single(name) == is_single(own):
            other = exhibit(name, each.givens, each.position)
            yield from other.checked().steps if other else ()
