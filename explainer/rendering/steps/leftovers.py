"""Crossovers, hidden windows and the law of leftovers."""

from explainer.model.bits import bits_of, members, union
from explainer.model.evidence import Leftovers
from explainer.model.geometry import CellSet, Digit
from explainer.model.message import Message
from explainer.rendering.steps import cues
from explainer.rendering.steps.patterns import one_of
from explainer.rendering.steps.sets import with_places_shown
from explainer.rendering.steps.telling import Reason, Scene, Telling


def tell_leftovers(scene: Scene, evidence: Leftovers) -> Telling:
    digit, base, cover = evidence
    own, other = (scene.geometry.cells_covered(each) for each in (base, cover))
    inner, outer = own & ~other, other & ~own
    places = scene.at(inner, digit)
    held, held_outside = (scene.position.holders(digit) & cells for cells in (inner, outer))
    owed = len(base) - len(cover) + held_outside.bit_count() - held.bit_count()
    fields = {
        "digit": digit,
        "base": scene.house_set(base),
        "cover": scene.house_set(cover),
        "inner": scene.cells(inner),
        "outer": scene.cells(outer),
        "more": len(base),
        "fewer": len(cover),
        "cells": scene.places(places),
        "house": scene.house(base[0]),
        "holder": scene.cells(held),
    }
    if not cover:
        # With light marks, the sentences before this one have just shown the places.
        keys, cue = (
            [] if scene.by_notes else ["steps.places"],
            cues.scanning_cue(scene, base[0], digit),
        )
    elif outer:
        case = "owed" if owed else "as_many" if held else "absent"
        keys = ["variants.leftovers.law", f"variants.leftovers.{case}"]
        cue = cues.cue("leftovers", inner.bit_count(), base=fields["base"], cover=fields["cover"])
    else:
        keys = ["variants.window.count", f"variants.window.{'owed' if owed else 'held'}"]
        cue = cues.cue("hidden_window", digit=digit)
    sentences = [Message(key, **fields) for key in keys]
    blockers = _blockers(scene, inner, digit) if cover and (owed or outer) else 0
    if blockers:
        sentences.append(
            Message("variants.leftovers.see", digit=digit, cells=scene.cells(blockers))
        )
    if owed:
        sentences.append(one_of(scene, scene.geometry.cells_of(places), digit))
    # A digit with one place also clears its cell of the others, which must then be shown.
    by_few = scene.by_notes or (owed and places.bit_count() == 1)
    marks = scene.marks(only=0 if by_few else digit)
    marks = marks._replace(
        shaded=own if outer else inner,
        outlined=[inner, outer] if outer else [],
        discs=places if owed else 0,
        circled=marks.circled | held | held_outside | blockers,
    )
    if cover:  # the marks in the shared cells play no part
        marks = marks._replace(notes=marks.notes & scene.at(inner | outer))
    legend = [Message("variants.leftovers.legend", **fields)] if outer else []
    title = Message(f"techniques/{scene.step.technique}.title", **fields)
    telling = Telling(title, [Reason(sentences)], marks, cue, legend)
    return with_places_shown(scene, telling, base[0], digit)


def _blockers(scene: Scene, cells: CellSet, digit: Digit) -> CellSet:
    """The written digits that keep the digit out of the empty ones of those cells."""
    geometry, empty = scene.geometry, cells & union(scene.position.places)
    holders = members(scene.position.holders(digit))
    return bits_of(holder for holder in holders if geometry.peers[holder] & empty)
