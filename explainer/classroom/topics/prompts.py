"""What to ask about a step before telling it."""

from typing import NamedTuple

from explainer.classroom.positions.killers import sum_of
from explainer.model import evidence
from explainer.model.bits import lowest, union
from explainer.model.message import Message
from explainer.rendering.marks import Marks
from explainer.rendering.names import cell_and_digit, parallel_lines_name
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene


class Prompt(NamedTuple):
    question: Message
    marks: Marks
    """Where to look, but not what is there."""


def prompt(scene: Scene) -> Prompt:
    told = tell(scene).marks
    if scene.by_notes or isinstance(scene.step.evidence, evidence.Single):
        marks = Marks(shaded=told.shaded)
    elif told.one_digit:
        marks = Marks(told.pencilled, told.shaded, one_digit=told.one_digit)
    else:  # a question must not pick the marks out
        marks = Marks(scene.position.candidates, told.shaded)
    match scene.step.evidence:
        case evidence.Single() as single:
            return _about_single(scene, single, marks)
        case evidence.Subset(_, digits, houses, hidden):
            house = scene.house(houses[0])
            key = "classroom.ask.hidden_subset" if hidden else "classroom.ask.naked_subset"
            marks = marks._replace(shaded=scene.geometry.house_cells[houses[0]])
            return Prompt(Message(key, house=house, size=len(digits)), marks)
        case evidence.Intersection(digit, source, _):
            house = scene.house(source)
            question = Message("classroom.ask.intersection", digit=digit, house=house)
            return Prompt(question, marks)
        case evidence.Fish(digit, base, _, _):
            lines = parallel_lines_name(scene.geometry, base)
            question = Message("classroom.ask.fish", digit=digit, base=lines)
            return Prompt(question, marks)
        case evidence.Colouring(digit=digit):
            question = Message("classroom.ask.colouring", digit=digit)
            return Prompt(question, marks._replace(shaded=0))
        case evidence.DeadlyPattern(loop, digits):
            cells = [scene.cell(cell) for cell in loop]
            question = Message("classroom.ask.deadly", cells=cells, digits=digits)
            return Prompt(question, marks)
        case evidence.Sum():
            question = Message(f"topics.killer.{scene.step.technique}.ask", **sum_fields(scene))
            return Prompt(question, Marks(shaded=told.shaded))
        case evidence.Bug():
            return Prompt(Message("classroom.ask.bug"), marks._replace(shaded=0))
    return _about_cells(scene, marks._replace(outlined=told.outlined))


def sum_fields(scene: Scene) -> dict[str, object]:
    """What a question about a sum may name: its cage or houses, its gaps, and its digit."""
    each = sum_of(scene.step)
    where = scene.house_set(each.houses) if each.houses else scene.house(each.cages[0])
    return {"house": where, "cells": scene.places(scene.at(each.cells)), "digit": each.digit}


def tip(scene: Scene) -> Message:
    """For a pattern, the walkthrough's cue. Singles and sums have plainer words."""
    geometry, step, cue = scene.geometry, scene.step, tell(scene).cue
    if isinstance(step.evidence, evidence.Sum):
        kind = "houses" if step.evidence.houses else "cage" if step.reach else "last"
        fields = sum_fields(scene)
        if kind == "last":  # its cage would be the answer
            fields["house"] = scene.house(geometry.box_of(lowest(step.evidence.cells)))
        cue = Message(f"topics.killer.tip.{kind}", **fields)
    elif step.technique == "hidden-single":
        cue = prompt(scene).question
    elif step.technique == "naked-single" and step.placement is not None:
        house = scene.position.fullest_house(geometry.cell_of[step.placement])
        cue = Message("classroom.sheet.try_gaps", house=scene.house(house))
    return Message("classroom.sheet.tip", cue=cue)


def plain_reason(scene: Scene) -> list[Message]:
    """Why a single holds, and then its result, with no instruction among them."""
    geometry, placement = scene.geometry, scene.step.placement
    assert placement is not None
    (reason,) = tell(scene).reasons
    said = [each for each in reason.sentences if each.key != "steps.naked_single.opening"]
    return [*said, Message("classroom.simple.write", **cell_and_digit(geometry, placement))]


def candidates_note(marks: Marks) -> list[Message]:
    """What the small digits of a question are, if it has any."""
    if marks.one_digit:
        return [Message("steps.legend.one_digit", digit=marks.one_digit)]
    return [Message("classroom.example.candidates")] if marks.candidates else []


def _about_single(scene: Scene, single: evidence.Single, marks: Marks) -> Prompt:
    geometry, placement = scene.geometry, scene.step.placement
    assert placement is not None
    cell = geometry.cell_of[placement]
    if single.house is None:
        question = Message("classroom.ask.naked_single", cell=scene.cell(cell))
        return Prompt(question, Marks(shaded=1 << cell))
    house = scene.house(single.house)
    if scene.step.technique == "full-house":
        return Prompt(Message("classroom.ask.full_house", house=house), marks)
    digit = geometry.digit_of[placement]
    question = Message("classroom.ask.hidden_single", house=house, digit=digit)
    return Prompt(question, marks)


def _about_cells(scene: Scene, marks: Marks) -> Prompt:
    """The arguments that start from a cell or a few."""
    bare = Marks(marks.candidates, one_digit=marks.one_digit)
    match scene.step.evidence:
        case evidence.Wing(pivot=pivot):
            return Prompt(Message("classroom.ask.wing", cell=scene.cell(pivot)), marks)
        case evidence.AlmostLockedSets():
            return Prompt(Message("classroom.ask.almost_locked"), marks)
        case evidence.Chain(links):
            start = links[0].start
            digit, cells = scene.geometry.digit_of[lowest(start)], scene.places(start)
            question = Message("classroom.ask.chain", digit=digit, cells=cells)
            return Prompt(question, bare._replace(squares=start))
        case evidence.Forcing(branches=branches):
            supposed = union(1 << branch.assumption for branch in branches)
            question = Message("classroom.ask.forcing", count=supposed.bit_count())
            return Prompt(question, bare._replace(squares=supposed))
    return Prompt(Message("classroom.slide.what_to_cross_out"), marks)
