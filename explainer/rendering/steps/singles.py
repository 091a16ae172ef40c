"""Full house, hidden single and naked single."""

from explainer.model.evidence import Single
from explainer.model.message import Message
from explainer.rendering.names import cell_and_digit
from explainer.rendering.steps.cues import box_of, gaps_cue, scanning_cue
from explainer.rendering.steps.exclusions import exclusions
from explainer.rendering.steps.telling import Reason, Scene, Telling


def tell_single(scene: Scene, single: Single) -> Telling:
    geometry, placement = scene.geometry, scene.step.placement
    assert placement is not None
    cell, digit = geometry.cell_of[placement], geometry.digit_of[placement]
    fields = cell_and_digit(geometry, placement)
    excluded = exclusions(scene, scene.context.account[0])
    if single.house is None:
        kind, cue = "naked_single", gaps_cue(scene, scene.position.fullest_house(cell), "try_gaps")
    else:
        kind = "hidden_single" if excluded.causes else "full_house"
        fields["house"], cue = scene.house(single.house), scanning_cue(scene, single.house, digit)
    is_last_note = single.house is None and scene.is_noted(cell)
    if is_last_note:
        cue = Message("steps.cue.last_note", house=box_of(scene, cell))
    elif any(removal.step for removal in scene.context.removals):
        cue = Message("steps.cue.after", cue=cue)
    opening = Message(f"steps.{kind}.opening", **fields)
    closing = Message(f"steps.{kind}.closing", **fields)
    marks = scene.with_new_digit(excluded.marks, placement)
    brief = "variants.notes.last" if is_last_note else f"steps.{kind}.brief"
    briefly = fields if single.house is None else fields | {"house": scene.own_house(single.house)}
    return Telling(
        title=Message(f"steps.{kind}.title", **fields),
        reasons=[Reason([opening, *excluded.sentences, closing])],
        marks=marks,
        cue=cue,
        legend=excluded._replace(marks=marks).legend,
        brief=Message(brief, causes=excluded.causes, **briefly),
    )
