"""The tasks on one position of a technique: guided, open, and in full."""

from collections import defaultdict
from collections.abc import Sequence

from explainer.classroom.positions.exhibits import Exhibit
from explainer.classroom.positions.material import is_single
from explainer.classroom.tasks import BLANK_LINES, Answer, Level, Task
from explainer.classroom.topics.prompts import prompt, tip
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.model.bits import lowest, members
from explainer.model.evidence import Intersection, Single, Subset
from explainer.model.message import Message
from explainer.model.step import Step
from explainer.rendering.marks import NO_MARKS, Marks, Written
from explainer.rendering.names import about, cell_and_digit, technique_name
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene


def guided(lesson: SudokuLesson, each: Exhibit, level: Level, light: bool = True) -> Task:
    """As the worked example is asked: the question says where to look, and so does the grid."""
    words, scene = lesson.words, each.light_scene if light else each.scene
    question, marks = prompt(scene)
    steps = [step for step in each.steps if _answers_to(scene, step)]
    own = [each._replace(steps=(step,)) for step in steps]
    scenes = [one.light_scene if light else one.scene for one in own]
    if is_single(lesson.technique):
        then = Message("classroom.sheet.write")
    else:
        then = _target(each) or Message(f"classroom.sheet.{'note' if scene.by_notes else 'mark'}")
    answers = [answer(lesson, one) for one in scenes]
    if level == "support":
        marks = _with_more_shade(scene, marks)
        if lesson.technique == "hidden-single":  # the first line asks for them
            cells = scene.cells(tell(scene).marks.blocked)
            blocked = words.say("classroom.key.blocked", cells=cells)
            answers = [Answer(figure, f"{blocked} {text}") for figure, text in answers]
    return Task(
        words.say("classroom.sheet.guided"),
        words.paragraph([question, then]),
        lesson.board(each.position, marks),
        answers,
        _started(lesson, scene) if level == "support" else BLANK_LINES,
    )


def _answers_to(scene: Scene, step: Step) -> bool:
    """Whether the step is a right answer to the question that is asked about the scene."""
    question, marks = prompt(scene)
    if isinstance(step.evidence, Subset) and not step.evidence.hidden:
        return not step.evidence.cells & ~marks.shaded
    return prompt(Scene(scene.position, step)).question == question


def _with_more_shade(scene: Scene, marks: Marks) -> Marks:
    geometry = scene.geometry
    if scene.step.evidence == Single(None):
        cell = lowest(marks.shaded)
        return Marks(shaded=geometry.peers[cell] | 1 << cell, outlined=[1 << cell])
    if scene.step.technique == "hidden-single":
        return marks._replace(circled=tell(scene).marks.circled)
    own = geometry.cells_of(scene.step.options(scene.position))
    return marks._replace(shaded=marks.shaded or own or scene.geometry.cells_of(scene.eliminations))


def _started(lesson: SudokuLesson, scene: Scene) -> list[str]:
    match scene.step.evidence:
        case Single():
            kind = scene.step.technique.replace("-", "_")
        case Subset(hidden=hidden):
            kind = "hidden_subset" if hidden else "naked_subset"
        case Intersection():
            kind = "intersection"
        case _:
            kind = "other"
    fields = prompt(scene).question.fields
    return [lesson.words.say(f"classroom.start.{kind}.{n}", **fields) for n in ("first", "then")]


def unguided(lesson: SudokuLesson, each: Exhibit, with_tip: bool) -> Task:
    """The pupil looks all over the grid. The tip is the cue of the walkthrough."""
    words, technique = lesson.words, lesson.technique
    pattern = _target(each) or Message("classroom.sheet.pattern")
    ask = words(about(technique, "task") if is_single(technique) else pattern)
    if is_single(technique):
        answers = [all_singles(lesson, each, "classroom.key.any_of")]
    else:
        answers = _patterns(lesson, each)
    title = words.say("classroom.sheet.find", technique=technique_name(technique))
    if lesson.for_children:
        title = words.say("classroom.simple.find")
    figure = lesson.board(each.position, open_marks(each))
    return Task(title, ask, figure, answers, tip=words(tip(each.scene)) if with_tip else "")


def in_full(lesson: SudokuLesson, each: Exhibit) -> Task:
    """For stretch: every single of the grid, or what follows from a pattern."""
    words, task = lesson.words, unguided(lesson, each, with_tip=False)
    title = words.say("classroom.sheet.further")
    if is_single(lesson.technique):
        ask = words(about(lesson.technique, "task_all", cells=len(each.outcomes)))
        return Task(title, ask, task.figure, [all_singles(lesson, each, "classroom.key.all_of")])
    answers = [
        Answer(figure, f"{text} {_what_follows(lesson, each, steps[0])}")
        for (figure, text), steps in zip(task.answers, _alike(each), strict=True)
    ]
    ask = f"{task.ask} {words.say('classroom.sheet.what_follows')}"
    return Task(title, ask, task.figure, answers)


def _what_follows(lesson: SudokuLesson, each: Exhibit, step: Step) -> str:
    placed = list(map(lesson.placed, members(step.apply(each.position).singles())))
    return lesson.words.say(f"classroom.key.{'follows' if placed else 'no_digit'}", placed=placed)


def open_marks(each: Exhibit) -> Marks:
    """Pencil marks would give a single away."""
    single = isinstance(each.steps[0].evidence, Single)
    return NO_MARKS if single else Marks(candidates=each.position.candidates)


def _target(each: Exhibit) -> Message | None:
    if each.target is None:
        return None
    return Message("classroom.sheet.prove", **cell_and_digit(each.position.geometry, each.target))


def answer(lesson: SudokuLesson, scene: Scene) -> Answer:
    """On a small grid, only the marks of the pattern can be read."""
    marks = tell(scene).marks
    shown = marks if marks.one_digit else marks._replace(candidates=0)
    return Answer(lesson.board(scene.position, shown), lesson.reason(scene))


def _alike(each: Exhibit) -> list[list[Step]]:
    """A single or a hidden subset is one answer, however many houses it can be seen in."""
    alike: dict[object, list[Step]] = defaultdict(list)
    for step in each.steps:
        hidden = isinstance(step.evidence, Subset) and step.evidence.hidden
        by_house = hidden or isinstance(step.evidence, Single)
        alike[(step.placement, step.reach) if by_house else step].append(step)
    return list(alike.values())


def _also_in(lesson: SudokuLesson, scene: Scene, others: Sequence[Step]) -> list[str]:
    houses = scene.houses([scene.geometry.fact_house(step.basis[0]) for step in others])
    return [lesson.words.say("classroom.key.also_in", houses=houses)] if others else []


def _patterns(lesson: SudokuLesson, each: Exhibit) -> list[Answer]:
    found = []
    for first, *others in _alike(each):
        scene = Scene(each.position, first)
        figure, text = answer(lesson, scene)
        found.append(Answer(figure, " ".join([text, *_also_in(lesson, scene, others)])))
    return found


def all_singles(lesson: SudokuLesson, each: Exhibit, opening: str) -> Answer:
    written, sentences = [], []
    for first, *others in _alike(each):
        assert first.placement is not None
        scene = Scene(each.position, first)
        written.append(Written(first.placement))
        sentences.append(lesson.words(lesson.briefly(scene)))
        sentences += _also_in(lesson, scene, others)
    if len(written) > 1:
        sentences.insert(0, lesson.words.say(opening))
    return Answer(lesson.board(each.position, Marks(written=written)), " ".join(sentences))
