"""A killer's sums: where a total comes from, and what it places or rules out."""

from explainer.model.bits import bits_of, digits_in, members
from explainer.model.evidence import Sum
from explainer.model.geometry import House
from explainer.model.message import Message
from explainer.model.sums import Remainder, all_differ, combinations_of, house_total, remainder
from explainer.rendering.marks import Marks
from explainer.rendering.steps import cues
from explainer.rendering.steps.combinations import Ways, added, taken_off, unbroken
from explainer.rendering.steps.patterns import one_of
from explainer.rendering.steps.telling import Reason, Scene, Telling

_FEW_WAYS = 2


def tell_sum(scene: Scene, evidence: Sum) -> Telling:
    geometry, step = scene.geometry, scene.step
    left = remainder(scene.position.grid, evidence.cells, evidence.total)
    empty = bits_of(left.cells)
    fields = {
        "cells": scene.cells(empty),
        "count": len(left.cells),
        "total": left.total,
        "house": scene.house(evidence.cages[0]),
        "working": taken_off(evidence.total, left.written),
    }
    marks = scene.marks()._replace(shaded=evidence.cells, circled=evidence.cells ^ empty)
    legend: list[Message] = []
    if evidence.houses:
        opening, houses = _rule_of_45(scene, evidence), scene.house_set(evidence.houses)
        area = geometry.cells_covered(evidence.houses)
        title = Message("variants.area.title", houses=houses)
        cue = cues.cue(
            "innies" if area & evidence.cells else "outies",
            evidence.cells.bit_count(),
            houses=houses,
        )
        marks = marks._replace(shaded=area, outlined=[evidence.cells])
        legend.append(scene.highlights("houses", shaded=houses, dashed=scene.cells(evidence.cells)))
    else:
        opening = [Message("variants.cage.opening", **fields | {"total": evidence.total})]
        title, cue = Message("variants.cage.title", **fields), _cage_cue(scene, evidence, left)
    if left.written:
        opening.append(Message("variants.sum.less_written", **fields))
    if step.placement is not None:
        marks = scene.with_new_digit(marks, step.placement)
        key = "variants.cage.brief" if left.written else "variants.cage.lone"
        brief = None if evidence.houses else Message(key, **fields)
        return Telling(title, [Reason(opening)], marks, cue, legend, brief)

    ways = Ways(scene, left, evidence.digit)
    reasons = ways.by_combinations() if all_differ(geometry, left.cells) else ways.by_remainders()
    opening += ways.noted()
    if evidence.digit:
        reasons.append(Reason(_must_hold(scene, ways, evidence.digit)))
        title = Message("variants.cage.must_hold", digit=evidence.digit, **fields)
        marks = marks._replace(discs=scene.at(empty, evidence.digit))
    else:  # the other digits were never written, so there is nothing to strike
        shown = scene.context.on_paper & scene.at(empty)
        marks = marks._replace(notes=marks.notes | shown, struck=marks.struck & shown)
    marks = marks._replace(circled=marks.circled | ways.blockers)
    return Telling(title, [Reason(opening), *reasons], marks, cue, legend)


def _rule_of_45(scene: Scene, evidence: Sum) -> list[Message]:
    geometry, (cells, total, cages, houses, _) = scene.geometry, evidence
    each, totals = house_total(geometry.size), list(map(geometry.cage_total, cages))
    whole, caged = each * len(houses), sum(totals)
    inside = bool(cells & geometry.cells_covered(houses))
    named = scene.house_set(houses)
    working = unbroken(f"{len(houses)} × {each} = {whole}") if len(houses) > 1 else str(whole)
    return [
        Message(
            "variants.area.whole",
            houses=named,
            size=geometry.size,
            working=working,
            count=len(houses),
        ),
        Message(
            "variants.area.innies" if inside else "variants.area.outies",
            caged=added(totals) + unbroken(f" = {caged}") if len(totals) > 1 else caged,
            cells=scene.cells(cells),
            working=unbroken(f"{max(whole, caged)} − {min(whole, caged)} = {total}"),
        ),
    ]


def _cage_cue(scene: Scene, evidence: Sum, left: Remainder) -> Message:
    (cage,), size = evidence.cages, scene.geometry.size
    ways = len(combinations_of(size, len(left.cells), left.total))
    if len(left.cells) == 1:
        return cues.gaps_cue(scene, cage)
    if ways <= _FEW_WAYS:
        return cues.cue("few_ways", ways, house=scene.house(cage))
    return cues.cue("crowded_cage", len(left.cells), house=scene.house(cage))


def _must_hold(scene: Scene, ways: Ways, digit: int) -> list[Message]:
    holders = bits_of(cell for cell, own in ways.open_to.items() if digit in digits_in(own))
    others = bits_of(ways.open_to) ^ holders
    sentences = [Message("variants.cage.every_way", digit=digit)]
    if others:
        sentences.append(
            Message("variants.way.sentence", clause=ways.cannot(others, 1 << digit - 1))
        )
    return [*sentences, one_of(scene, holders, digit)]


def wrong_sum(scene: Scene, cage: House) -> Telling:
    """The contradiction of a guess that fills a cage."""
    cells = scene.geometry.house_cells[cage]
    digits = list(map(scene.position.digit, members(cells)))
    fields = {"house": scene.house(cage), "working": unbroken(f"{added(digits)} = {sum(digits)}")}
    brief = Message("variants.cage.wrong_sum", **fields)
    title = Message("variants.cage.title", **fields)
    return Telling(title, [Reason([brief])], Marks(faulty=cells), cue=None, brief=brief)
