"""How much room each step of a walkthrough gets."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from explainer.model.evidence import Single, Sum
from explainer.model.step import GUESS
from explainer.rendering.steps.sets import is_in_notes
from explainer.rendering.steps.telling import Scene
from explainer.solving.choosing import length
from explainer.solving.ladder import ORDER, SINGLE_NAMES

Room: TypeAlias = Literal["figure", "text", "line"]
"""A figure of its own; its reason in words; or, as the reader knows it, only its result."""

_MANY_BLOCKERS = 4
_SINGLES = frozenset({*SINGLE_NAMES, "last-in-cage"})


class Detail(NamedTuple):
    known: frozenset[str] = frozenset()
    large: bool = False
    without_figures: frozenset[str] = frozenset()
    bare: bool = False
    """Leaves out the key, the figure of the full marks, and the list of known singles."""

    def condensed(self, used: set[str]) -> Iterator["Detail"]:
        """Ever shorter, with the easiest parts giving way first."""
        detail = self._replace(without_figures=_SINGLES)
        yield detail
        yield (detail := detail._replace(known=detail.known | _SINGLES))
        if detail.large:
            yield (detail := detail._replace(large=False))
        others = sorted(used - detail.known, key=lambda name: ORDER.get(name, len(ORDER)))
        for name in others:
            yield (detail := detail._replace(without_figures=detail.without_figures | {name}))
        for name in others:
            yield (detail := detail._replace(known=detail.known | {name}))
        yield detail._replace(bare=True)


def key_step(scenes: Sequence[Scene]) -> int | None:
    """The index of the hardest step. There is none if scanning the boxes finishes the puzzle."""

    def difficulty(index: int) -> tuple[int, int, int]:
        scene = scenes[index]
        step = scene.step
        if step.technique == GUESS:
            return len(ORDER), 0, 0
        if _is_arithmetic(scene) or is_in_notes(scene):  # there is nothing to look for
            return 0, 0, 0
        if isinstance(step.evidence, Sum):
            context = scene.context
            return ORDER[step.technique], len(step.basis), len(context.blockers)
        if isinstance(step.evidence, Single):  # harder to spot in a line than in a box
            in_line = step.evidence.house in scene.geometry.lines
            return ORDER[step.technique], in_line, len(scene.context.blockers)
        return ORDER.get(step.technique, 0), length(step), 0

    hardest = max(range(len(scenes)), key=difficulty, default=None)
    if hardest is None or difficulty(hardest)[:2] <= (ORDER["hidden-single"], 0):
        return None
    return hardest


def rooms(scenes: Sequence[Scene], shown: Sequence[int], detail: Detail) -> dict[int, Room]:
    """For the steps with those indexes."""
    found: dict[int, Room] = {}
    key, pictured = key_step(scenes), set[object]()
    for index in shown:
        scene = scenes[index]
        technique, evidence = scene.step.technique, scene.step.evidence
        found[index] = "line" if technique in detail.known else "text"
        if technique in detail.known | detail.without_figures:
            continue
        if not isinstance(evidence, Single):
            routine = technique == "last-in-cage" or _is_arithmetic(scene) or is_in_notes(scene)
            if not routine or technique not in pictured or index == key:
                found[index] = "figure"
            pictured.add(technique)
        elif technique != "full-house" and not _is_announced(scenes, index):
            kind = None if evidence.house is None else scene.geometry.house_kind(evidence.house)
            by_notes = scene.by_notes and any(each.step for each in scene.context.removals)
            sights = {kind, by_notes or kind}
            crowded = kind is not None and len(scene.context.blockers) >= _MANY_BLOCKERS
            if index == key or crowded or sights - pictured:
                found[index] = "figure"
                pictured |= sights
    return found


def is_single(scene: Scene) -> bool:
    return scene.step.technique in _SINGLES


def _is_arithmetic(scene: Scene) -> bool:
    """Whether a cage's sum says it all, with no digit to find elsewhere in the grid."""
    context = scene.context
    return scene.step.technique == "cage-combinations" and not (
        context.blockers or context.removals
    )


def _is_announced(scenes: Sequence[Scene], index: int) -> bool:
    """Whether the step before it has just said that it leads to this digit."""
    return index in scenes[index].context.relies_on
