"""Chains, read as numbered "if… then…" lines and drawn as arrows; and colouring."""

from collections.abc import Sequence
from itertools import pairwise

from explainer.model.bits import lowest, members, union
from explainer.model.evidence import Chain, Colouring, StrongLink
from explainer.model.geometry import Candidate, CandidateSet
from explainer.model.message import Message
from explainer.rendering.marks import Arrow
from explainer.rendering.names import cell_and_digit
from explainer.rendering.steps import cues
from explainer.rendering.steps.patterns import digits_held, one_of, weak_reason
from explainer.rendering.steps.telling import Reason, Scene, Telling

_TWO_LINKS = ("skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle")


def tell_chain(scene: Scene, chain: Chain) -> Telling:
    geometry, links = scene.geometry, chain.links
    first, last = links[0].start, links[-1].end
    lines = [
        Message(
            "steps.chain.first_line",
            denied=claim(scene, first, False),
            result=claim(scene, links[0].end, True),
            strong=_strong_reason(scene, links[0]),
        )
    ]
    arrows = [Arrow(first, links[0].end, "strong", 1)]
    for link, following in pairwise(links):
        lines.append(
            Message(
                "steps.chain.line",
                cause=claim(scene, link.end, True),
                denied=claim(scene, following.start, False),
                weak=weak_reason(scene, geometry.cells_of(link.end | following.start)),
                result=claim(scene, following.end, True),
                strong=_strong_reason(scene, following),
            )
        )
        arrows.append(Arrow(link.end, following.start, "weak", len(lines)))
        arrows.append(Arrow(following.start, following.end, "strong", len(lines)))

    starts, ends = union(link.start for link in links), union(link.end for link in links)
    digits = scene.digits(starts | ends)
    if len(digits) == 1 and not scene.eliminations & ~scene.at(geometry.all_cells, *digits):
        marks, cue = scene.marks(only=min(digits)), cues.links_cue(scene, links)
        shown = Message("steps.legend.one_digit", digit=min(digits))
    else:  # among all the candidates, the arrows could not be followed
        marks, cue = scene.marks()._replace(candidates=0), _cue(scene, links)
        shown = Message("steps.legend.used_only")
    if scene.step.technique in _TWO_LINKS:  # a short pattern is recognised by its houses
        marks = marks._replace(shaded=union(scene.fact_cells(link.fact) for link in links))
    title, closing = _conclusion(scene, first, last)
    return Telling(
        title=title,
        reasons=[Reason(_opening(scene, links), lines), Reason(closing)],
        marks=marks._replace(squares=first, rings=starts, discs=ends, arrows=arrows),
        cue=cue,
        legend=[Message("steps.legend.chain"), shown],
    )


def _cue(scene: Scene, links: Sequence[StrongLink]) -> Message:
    start = scene.geometry.cells_of(links[0].start)
    if scene.step.technique == "w-wing":
        return cues.cue("twins", digits=digits_held(scene, start))
    if scene.step.technique == "xy-chain":
        count = sum(digits.bit_count() == 2 for digits in scene.position.cell_digits)
        house, digit = (
            cues.box_of(scene, lowest(start)),
            scene.geometry.digit_of[lowest(links[0].start)],
        )
        return cues.cue("two_candidates", count, house=house, digit=digit)
    return cues.fact_cue(scene, links[0].fact)


def _opening(scene: Scene, links: Sequence[StrongLink]) -> list[Message]:
    if scene.step.technique in _TWO_LINKS:
        return [_places(scene, link) for link in links]
    if scene.step.technique == "w-wing":
        twins = scene.geometry.cells_of(links[0].start | links[-1].end)
        digits = digits_held(scene, twins)
        return [
            Message("steps.chain.twins", cells=scene.cells(twins), digits=digits),
            _places(scene, links[1]),
        ]
    return []


def _places(scene: Scene, link: StrongLink) -> Message:
    geometry = scene.geometry
    return Message(
        "steps.places",
        house=scene.house(geometry.fact_house(link.fact)),
        digit=geometry.fact_digit(link.fact),
        cells=scene.places(link.start | link.end),
    )


def claim(scene: Scene, node: CandidateSet, true: bool) -> Message:
    key = ("is" if true else "is_not") if node.bit_count() == 1 else ("in" if true else "not_in")
    digit = scene.geometry.digit_of[lowest(node)]
    return Message(f"steps.claim.{key}", cells=scene.places(node), digit=digit)


def _strong_reason(scene: Scene, link: StrongLink) -> Message:
    geometry = scene.geometry
    if geometry.is_cell_fact(link.fact):
        return Message("steps.link.other_candidate")
    house = scene.house(geometry.fact_house(link.fact))
    return Message("steps.link.other_place", house=house)


def _conclusion(
    scene: Scene, first: CandidateSet, last: CandidateSet
) -> tuple[Message, list[Message]]:
    geometry = scene.geometry
    digit, other = (geometry.digit_of[lowest(node)] for node in (first, last))
    if first == last:
        claims = {"claim": claim(scene, first, True), "denied": claim(scene, first, False)}
        return Message("steps.chain.loop_title", **claims), [Message("steps.chain.loop", **claims)]
    if digit == other and not scene.eliminations & ~scene.at(geometry.all_cells, digit):
        holders = geometry.cells_of(first | last)
        title = Message("steps.one_of.title", digit=digit, cells=scene.cells(holders))
        return title, [one_of(scene, holders, digit)]
    ends = {"first": claim(scene, first, True), "last": claim(scene, last, True)}
    closing = [Message("steps.chain.either", **ends)]
    closing += [
        Message(
            "steps.chain.neither_allows",
            **cell_and_digit(geometry, target),
            first=_excuse(scene, first, target),
            last=_excuse(scene, last, target),
        )
        for target in members(scene.eliminations)
    ]
    return Message("steps.chain.title", **ends), closing


def _excuse(scene: Scene, node: CandidateSet, target: Candidate) -> Message:
    geometry = scene.geometry
    digit = geometry.digit_of[lowest(node)]
    if digit != geometry.digit_of[target]:
        return Message("steps.chain.holds_other", digit=digit)
    if shared := geometry.shared_groups(geometry.cells_of(node | 1 << target)):
        return Message("steps.chain.sees_it", digit=digit, house=scene.house(shared[0]))
    return Message("steps.chain.sees_one", digit=digit)


def tell_colouring(scene: Scene, colouring: Colouring) -> Telling:
    geometry = scene.geometry
    digit, links, (first, second), clash = colouring
    groups = {"digit": digit, "first": scene.places(first), "second": scene.places(second)}
    lines = [_places(scene, link) for link in links]
    closing = [Message("steps.colouring.groups", **groups)]
    if clash:
        house = scene.house(geometry.shared_groups(geometry.cells_of(clash))[0])
        cells = scene.places(clash)
        closing.append(Message("steps.colouring.clash", digit=digit, cells=cells, house=house))
    for target in () if clash else members(scene.eliminations):
        seen = [scene.places(geometry.rivals[target] & colour)[0] for colour in (first, second)]
        cell = scene.cell(geometry.cell_of[target])
        closing.append(
            Message("steps.colouring.trap", digit=digit, cell=cell, first=seen[0], second=seen[1])
        )
    arrows = [Arrow(link.start, link.end, "strong", n) for n, link in enumerate(links, 1)]
    marks = scene.marks(only=digit)._replace(rings=first, discs=second, arrows=arrows)
    return Telling(
        title=Message("steps.colouring.title", digit=digit),
        reasons=[Reason([], lines), Reason(closing)],
        marks=marks,
        cue=cues.links_cue(scene, links),
        legend=[Message("steps.legend.colouring"), Message("steps.legend.one_digit", digit=digit)],
    )
