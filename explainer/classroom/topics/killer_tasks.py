"""What is asked about one position of a killer: on a sheet, in a quiz, and for practice."""

from explainer.classroom.positions.exhibits import Exhibit
from explainer.classroom.positions.killers import kept_by, sum_of
from explainer.classroom.tasks import BLANK_LINES, Answer, Drill, Level, Objection, Task, taps
from explainer.classroom.topics.prompts import prompt, sum_fields, tip
from explainer.classroom.topics.sudoku import SudokuLesson
from explainer.classroom.topics.technique_drills import against_filled_cells
from explainer.classroom.topics.technique_questions import about_cell
from explainer.classroom.topics.technique_tasks import all_singles, answer
from explainer.generating.clues import solution_of
from explainer.model.bits import members
from explainer.model.geometry import Cell
from explainer.rendering.marks import Marks
from explainer.rendering.steps.telling import Scene


def _say(lesson: SudokuLesson, scene: Scene, entry: str) -> str:
    return lesson.say(f"{lesson.topic}.{entry}", **sum_fields(scene))


def guided(lesson: SudokuLesson, each: Exhibit, level: Level) -> Task:
    """As the worked example is asked, with the cage or the houses shaded."""
    words, scene = lesson.words, each.light_scene
    question, marks = prompt(scene)
    then = "classroom.sheet.write" if scene.step.placement is not None else "topics.killer.note"
    started = [_say(lesson, scene, part) for part in ("first", "then")]
    return Task(
        words.say("classroom.sheet.guided"),
        f"{words(question)} {words.say(then)}",
        lesson.board(each.position, marks),
        [answer(lesson, scene)],
        started if level == "support" else BLANK_LINES,
    )


def unguided(lesson: SudokuLesson, each: Exhibit, level: Level, place: int) -> Task:
    """Nothing is shaded. Sums settle much at once, so the task names its cells, or a count."""
    words, scene = lesson.words, each.light_scene
    ask, own = _say(lesson, scene, "open"), answer(lesson, scene)
    further = level == "stretch" and place > 0
    if lesson.topic == "last-in-cage":
        own = all_singles(lesson, each, f"classroom.key.{'all_of' if further else 'any_of'}")
        ask = lesson.say("every_gap", cells=len(each.steps)) if further else ask
    title = words.say("classroom.sheet.further" if further else "classroom.simple.find")
    hint = words(tip(scene)) if level == "core" else ""
    return Task(title, ask, lesson.board(each.position), [own], tip=hint)


def _asked(scene: Scene) -> Cell:
    """The cell that the step settles, or the one in which it rules out most."""
    geometry, step = scene.geometry, scene.step
    if step.placement is not None:
        return geometry.cell_of[step.placement]
    cells = members(geometry.cells_of(scene.eliminations))
    return max(cells, key=lambda cell: (scene.eliminations & scene.at(1 << cell)).bit_count())


def question(lesson: SudokuLesson, each: Exhibit) -> Task:
    scene, geometry = each.light_scene, each.position.geometry
    cell, places = _asked(scene), scene.step.placement is not None
    marks = Marks(0 if places else scene.at(1 << cell))
    figure, text = answer(lesson, scene)
    digits = scene.digits(
        scene.eliminations & scene.at(1 << cell) or kept_by(each.position, scene.step)
    )
    if not places:
        true = solution_of(geometry, each.givens)[cell]
        text = f"{lesson.say('can_go', digits=digits, true=true)} {text}"
    return about_cell(lesson, each, cell, marks, [Answer(figure, text)], digits[0])


def drill(lesson: SudokuLesson, each: Exhibit) -> Drill:
    """The pupil taps all that one cell can be; for an overlap, a cell that loses the digit."""
    scene, geometry = each.light_scene, each.position.geometry
    cell, digit, own = _asked(scene), sum_of(scene.step).digit, answer(lesson, scene)
    fields = sum_fields(scene) | {"cell": scene.cell(cell)}
    if digit:
        kind = "overlap"
        losing = members(geometry.cells_of(scene.eliminations))
        answers = {taps([loser], [digit]): own for loser in losing}
        inside = geometry.cells_in[sum_of(scene.step).cages[0]]
        objections = [
            Objection(lesson.say("practice.other_digit", **fields), lacks=taps(digits=[digit])),
            Objection(lesson.say("practice.inside"), within=inside),
        ]
    else:
        kind = "digits" if scene.step.placement is None else "digit"
        kept = scene.digits(kept_by(each.position, scene.step) & scene.at(1 << cell))
        answers = {taps([cell], kept): own}
        objections = [Objection(lesson.say("practice.other_cell", **fields), lacks=taps([cell]))]
    blocked = lesson.blocked_digits(each.position)
    last = Objection(lesson.say(f"practice.wrong.{kind}", **fields))
    return Drill(
        lesson.say(f"practice.ask.{kind}", **fields),
        lesson.board(each.position, prompt(scene).marks),
        lesson.size,
        geometry.digits,
        answers,
        [*against_filled_cells(lesson, each.position), *objections, *blocked, last],
        lesson.words(tip(scene)),
    )
