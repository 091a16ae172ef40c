"""Strong links joined by weak ones: the W-wing, X-chains, XY-chains and mixed chains."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from explainer.model.bits import lowest
from explainer.model.evidence import StrongLink
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.techniques.links import (
    LinkGraph,
    cell_links,
    chain_step,
    grouped_links,
    house_links,
    reverse,
)


def x_chains(position: Position) -> Iterator[Step]:
    chains = []
    for digit in position.geometry.digits:
        links = house_links(position, digit) + grouped_links(position, digit)
        chains += LinkGraph(position, links).shortest_chains()
    return _steps(position, "x-chain", sorted(chains, key=len), fewest_links=2)


def xy_chains(position: Position) -> Iterator[Step]:
    chains = LinkGraph(position, cell_links(position)).shortest_chains()
    return _steps(position, "xy-chain", chains, fewest_links=3)


def mixed_chains(position: Position) -> Iterator[Step]:
    # Among chains of one length the search takes the earliest links, so the plainest go first.
    links = cell_links(position)
    for find in (house_links, grouped_links):
        for digit in position.geometry.digits:
            links += find(position, digit)
    return _steps(position, "aic", LinkGraph(position, links).shortest_chains(), fewest_links=2)


def _steps(
    position: Position, technique: str, chains: Iterable[list[StrongLink]], fewest_links: int
) -> Iterator[Step]:
    covered = 0
    for links in chains:
        step = chain_step(position, technique, links)
        if len(step.basis) >= fewest_links and step.eliminations(position) & ~covered:
            covered |= step.reach
            yield step


def w_wings(position: Position) -> Iterator[Step]:
    geometry = position.geometry
    twins: dict[int, list[StrongLink]] = defaultdict(list)
    for link in cell_links(position):
        twins[position.cell_digits[geometry.fact_cell(link.fact)]].append(link)
    for cells in twins.values():
        for one, other in combinations(cells, 2):
            if not geometry.rivals[lowest(one.start)] & other.start:  # else a naked pair
                yield from _bridged(position, one, reverse(other))
                yield from _bridged(position, reverse(one), other)


def _bridged(position: Position, first: StrongLink, last: StrongLink) -> Iterator[Step]:
    geometry = position.geometry
    if not geometry.common_rivals(first.start | last.end) & position.candidates:
        return
    near, far = lowest(first.end), lowest(last.start)
    for link in house_links(position, geometry.digit_of[near]):
        for bridge in (link, reverse(link)):
            if bridge.start & geometry.rivals[near] and bridge.end & geometry.rivals[far]:
                yield chain_step(position, "w-wing", (first, bridge, last))
                return
