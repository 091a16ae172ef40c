"""Guess, contradiction and backtrack."""

from explainer.model.bits import lowest
from explainer.model.evidence import Trial
from explainer.model.message import Message
from explainer.rendering.names import cell_and_digit
from explainer.rendering.steps.exclusions import exclusions
from explainer.rendering.steps.patterns import digits_held
from explainer.rendering.steps.sums import wrong_sum
from explainer.rendering.steps.telling import Reason, Scene, Telling


def tell_trial(scene: Scene, trial: Trial) -> Telling:
    if trial.move == "contradiction":
        return _contradiction(scene)
    geometry, step = scene.geometry, scene.step
    guess = lowest(step.reach) if step.placement is None else step.placement
    cell = geometry.cell_of[guess]
    fields = {**cell_and_digit(geometry, guess), "digits": digits_held(scene, 1 << cell)}
    marks = scene.marks()._replace(shaded=1 << cell)
    sentences = [Message(f"steps.{trial.move}.reason", **fields)]
    brief = Message(f"steps.{trial.move}.brief", **fields)
    if trial.move == "guess":
        if scene.position.forced_facts():
            sentences = [Message("steps.guess.again", **fields)]
        excluded = exclusions(scene, scene.context.account[0])
        if scene.by_notes and excluded.causes:
            sentences.append(Message("steps.guess.why", causes=excluded.causes, **fields))
            brief = Message("steps.guess.brief_why", causes=excluded.causes, **fields)
            marks = marks._replace(circled=excluded.marks.circled)
        marks = scene.with_new_digit(marks, guess)
    title = Message(f"steps.{trial.move}.title", **fields)
    return Telling(title, [Reason(sentences)], marks, cue=None, brief=brief)


def _contradiction(scene: Scene) -> Telling:
    geometry, fact = scene.geometry, scene.step.basis[0]
    if geometry.is_cage_fact(fact):
        return wrong_sum(scene, geometry.fact_cage(fact))
    excluded = exclusions(scene, scene.context.account[0])
    fields: dict[str, object]
    if geometry.is_cell_fact(fact):
        kind, fields = "no_candidate", {"cell": scene.cell(geometry.fact_cell(fact))}
        faulty = scene.fact_cells(fact)
    else:
        house = scene.house(geometry.fact_house(fact))
        kind, fields = "no_place", {"house": house, "digit": geometry.fact_digit(fact)}
        faulty = excluded.marks.blocked
    closing = Message(f"steps.{kind}.closing", **fields)
    return Telling(
        title=Message(f"steps.{kind}.title", **fields),
        reasons=[Reason([*excluded.sentences, closing])],
        marks=excluded.marks._replace(faulty=faulty),
        cue=None,
        brief=Message(f"steps.{kind}.brief", causes=excluded.causes, **fields),
    )
