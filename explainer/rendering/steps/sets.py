"""Subsets and intersections. With light marks they are told as singles are, from the digits."""

from explainer.model.bits import digits_in, members
from explainer.model.evidence import Intersection, Single, Subset
from explainer.model.geometry import Digit, House
from explainer.model.message import Message
from explainer.rendering.marks import Marks
from explainer.rendering.steps import cues
from explainer.rendering.steps.exclusions import Exclusions, exclusions, together
from explainer.rendering.steps.telling import Reason, Scene, Telling


def tell_subset(scene: Scene, subset: Subset) -> Telling:
    cells, digits, houses, hidden = subset
    kind = "hidden_subset" if hidden else "naked_subset"
    fields = {"cells": scene.cells(cells), "digits": digits, "houses": scene.houses(houses)}
    shaded = scene.geometry.cells_covered(houses)
    marks = scene.marks()._replace(shaded=shaded, discs=scene.at(cells, *digits))
    reasons = [Reason([Message(f"steps.{kind}.reason", **fields)])]
    cue = (
        cues.hidden_set_cue(scene, houses[0], digits)
        if hidden
        else cues.naked_set_cue(scene, houses, len(digits))
    )
    telling = Telling(Message(f"steps.{kind}.title", **fields), reasons, marks, cue)
    if not scene.by_notes:
        return telling
    if is_in_notes(scene):
        house = scene.house(houses[0])
        return telling._replace(cue=cues.cue("same_notes", len(digits), house=house))
    parts = _exclusions(scene)
    if hidden:
        opening = Message("steps.hidden_subset.opening", **fields)
        first = Reason([opening, *together(parts).sentences])
        # The cells' other digits were never written, so there is nothing to strike.
        marks = marks._replace(struck=marks.struck & scene.context.on_paper)
    else:
        lines = [
            Message(
                "steps.naked_subset.cell",
                cell=scene.cell(cell),
                causes=part.causes,
                digits=digits_in(scene.position.cell_digits[cell]),
            )
            for cell, part in zip(members(cells), parts, strict=True)
        ]
        first = Reason([Message("steps.naked_subset.opening", **fields)], lines)
    return _from_digits(scene, telling._replace(marks=marks), first, together(parts))


def is_in_notes(scene: Scene) -> bool:
    """Whether the step is a naked single or set that can be read off the reader's notes."""
    geometry, basis = scene.geometry, scene.step.basis
    return isinstance(scene.step.evidence, Single | Subset) and all(
        geometry.is_cell_fact(fact) and scene.is_noted(geometry.fact_cell(fact)) for fact in basis
    )


def tell_intersection(scene: Scene, intersection: Intersection) -> Telling:
    digit, source, target = intersection
    source_cells, target_cells = (scene.geometry.house_cells[h] for h in (source, target))
    places = scene.at(source_cells, digit)
    fields = {
        "digit": digit,
        "source": scene.house(source),
        "target": scene.house(target),
        "cells": scene.places(places),
    }
    telling = Telling(
        title=Message("steps.intersection.title", **fields),
        reasons=[Reason([Message("steps.intersection.reason", **fields)])],
        marks=scene.marks()._replace(shaded=source_cells, outlined=[target_cells], discs=places),
        cue=cues.scanning_cue(scene, source, digit),
        legend=[scene.highlights("houses", shaded=fields["source"], dashed=fields["target"])],
    )
    return with_places_shown(scene, telling, source, digit)


def with_places_shown(scene: Scene, telling: Telling, house: House, digit: Digit) -> Telling:
    """With light marks, it begins as a hidden single does."""
    if not scene.by_notes:
        return telling
    excluded = exclusions(scene, scene.context.account[0])
    opening = Message("steps.hidden_single.opening", house=scene.house(house), digit=digit)
    return _from_digits(scene, telling, Reason([opening, *excluded.sentences]), excluded)


def _exclusions(scene: Scene) -> list[Exclusions]:
    account = scene.context.account
    last = len(account) - 1
    return [
        exclusions(scene, each, 2 * n / last - 1 if last else 0) for n, each in enumerate(account)
    ]


def _from_digits(scene: Scene, telling: Telling, first: Reason, excluded: Exclusions) -> Telling:
    """Begins the telling with why the pattern has no other options."""
    own, shown = telling.marks, excluded.marks
    marks: Marks = own._replace(
        circled=shown.circled,
        sight_lines=shown.sight_lines,
        blocked=shown.blocked & ~scene.geometry.cells_of(own.discs),
        rings=shown.rings,
        struck=own.struck | shown.struck,
    )
    legend = [*telling.legend, *excluded.legend]
    return telling._replace(reasons=[first, *telling.reasons], marks=marks, legend=legend)
