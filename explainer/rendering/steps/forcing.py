"""Forcing chains: each branch as numbered "if… then…" lines, with an arrow for each line."""

from collections.abc import Iterator

from explainer.model.bits import bits_of, union
from explainer.model.evidence import Branch, Forcing, Inference, Intersection, Single, Subset
from explainer.model.geometry import CandidateSet, Fact
from explainer.model.message import Message
from explainer.rendering.marks import Arrow
from explainer.rendering.names import cell_and_digit
from explainer.rendering.steps.chains import claim
from explainer.rendering.steps.cues import fact_cue
from explainer.rendering.steps.patterns import digits_held
from explainer.rendering.steps.telling import Reason, Scene, Telling


def tell_forcing(scene: Scene, forcing: Forcing) -> Telling:
    geometry = scene.geometry
    branches: list[_ToldBranch] = []
    for branch in forcing.branches:
        branches.append(_ToldBranch(scene, branch, 1 + sum(len(each.lines) for each in branches)))
    arrows = [arrow for each in branches for arrow in each.arrows()]
    marks = scene.marks()._replace(
        candidates=0,  # among all the candidates, the arrows could not be followed
        squares=bits_of(branch.assumption for branch in forcing.branches),
        discs=union(node for branch in branches for node in branch.nodes),
        rings=union(arrow.excluded for arrow in arrows),
        arrows=arrows,
    )
    cases = [Reason([each.opening], each.lines) for each in branches]
    legend = [Message("steps.legend.forcing"), Message("steps.legend.used_only")]
    if forcing.split is None:
        assumption, _, broken = forcing.branches[0]
        assert broken is not None
        named = cell_and_digit(scene.geometry, assumption)
        closing = Reason([Message("steps.forcing.refuted", **named)])
        marks = marks._replace(shaded=scene.fact_cells(broken))
        legend.append(scene.highlights("dead_end"))
        facts = reversed(geometry.facts_of[assumption])
        cue = fact_cue(scene, min(facts, key=lambda fact: scene.position.options(fact).bit_count()))
        return Telling(
            Message("steps.forcing.what_if", **named), [*cases, closing], marks, cue, legend
        )

    split = forcing.split
    fields: dict[str, object]
    if geometry.is_cell_fact(split):
        cell = geometry.fact_cell(split)
        fields = {"cell": scene.cell(cell), "digits": digits_held(scene, 1 << cell)}
        title = Message("steps.forcing.cell_title", **fields)
        opening = Message("steps.forcing.cell_split", **fields)
    else:
        fields = {**_house_fact(scene, split), "cells": scene.places(scene.position.options(split))}
        title = Message("steps.forcing.house_title", **fields)
        opening = Message("steps.forcing.house_split", **fields)
    closing = Reason([Message("steps.forcing.every_case", denied=_denials(scene))])
    marks = marks._replace(shaded=scene.fact_cells(split))
    return Telling(
        title, [Reason([opening]), *cases, closing], marks, fact_cue(scene, split), legend
    )


def _house_fact(scene: Scene, fact: Fact) -> dict[str, object]:
    geometry = scene.geometry
    return {"house": scene.house(geometry.fact_house(fact)), "digit": geometry.fact_digit(fact)}


def _denials(scene: Scene) -> list[Message]:
    geometry = scene.geometry
    by_digit = (scene.eliminations & scene.at(geometry.all_cells, d) for d in geometry.digits)
    return [claim(scene, targets, False) for targets in by_digit if targets]


class _ToldBranch:
    """Event 0 is the assumption, and event n the nth inference."""

    def __init__(self, scene: Scene, branch: Branch, first_line: int) -> None:
        self._scene = scene
        self._first_line = first_line
        self._branch = branch
        self._reaches = [scene.geometry.rivals[branch.assumption]]
        self._causes: list[dict[int, CandidateSet]] = [{}]
        self.nodes = [1 << branch.assumption]
        self.opening = Message(
            "steps.forcing.suppose", **cell_and_digit(scene.geometry, branch.assumption)
        )
        self.lines: list[Message] = []
        for inference in branch.inferences:
            options = union(map(scene.position.options, inference.basis))
            self._add_line(options, self._result(inference))
            self.nodes.append(options & ~union(self._reaches))
            self._reaches.append(inference.reach)
        if branch.broken is None:
            self._add_line(scene.eliminations, _denials(scene))
        else:
            self._add_line(scene.position.options(branch.broken), self._dead_end(branch.broken))

    def _add_line(self, options: CandidateSet, result: Message | list[Message]) -> None:
        """Finds which events removed which of the options."""
        causes = {}
        for event, reach in enumerate(self._reaches):
            if reach & options:
                causes[event] = reach & options
                options &= ~reach
        self._causes.append(causes)
        key = "steps.forcing.line" if causes else "steps.forcing.line_without_cause"
        self.lines.append(Message(key, causes=list(map(self._cause, causes)), result=result))

    def _cause(self, event: int) -> Message:
        branch = self._branch
        placed = branch.inferences[event - 1].placement if event else branch.assumption
        if placed is None:
            return Message("steps.forcing.line_holds", number=self._first_line + event - 1)
        return Message("steps.forcing.is", **cell_and_digit(self._scene.geometry, placed))

    def _result(self, inference: Inference) -> Message:
        scene = self._scene
        match inference.evidence:
            case Single(house):
                assert inference.placement is not None
                named = cell_and_digit(scene.geometry, inference.placement)
                if house is None:
                    return Message("steps.forcing.last_candidate", **named)
                return Message("steps.forcing.last_place", **named, house=scene.house(house))
            case Intersection(digit, source, target):
                houses = {"source": scene.house(source), "target": scene.house(target)}
                return Message("steps.forcing.confined", digit=digit, **houses)
            case Subset(cells, digits, houses, hidden):
                key = "steps.forcing.hidden_pair" if hidden else "steps.forcing.naked_pair"
                named = {"cells": scene.cells(cells), "digits": digits}
                return Message(key, **named, houses=scene.houses(houses))

    def _dead_end(self, fact: Fact) -> Message:
        scene = self._scene
        if scene.geometry.is_cell_fact(fact):
            cell = scene.cell(scene.geometry.fact_cell(fact))
            return Message("steps.forcing.no_candidate", cell=cell)
        return Message("steps.forcing.no_place", **_house_fact(scene, fact))

    def arrows(self) -> Iterator[Arrow]:
        """Each line's runs from its latest cause, and the text names any others."""
        for event, causes in enumerate(self._causes[1:], 1):
            line, latest = self._first_line + event - 1, max(causes, default=0)
            excluded = union(causes.values())
            if event < len(self.nodes):
                yield Arrow(self.nodes[latest], self.nodes[event], "follows", line, excluded)
            else:
                yield Arrow(self.nodes[latest], causes[latest], "weak", line, excluded)
