"""Simple colouring: along a digit's strong links, true and false alternate."""

from collections.abc import Callable, Iterator, Sequence

from explainer.model.bits import members, union
from explainer.model.evidence import Colouring, StrongLink
from explainer.model.geometry import CandidateSet, Digit
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.techniques.links import house_links, reverse

_Tree = Sequence[StrongLink]


def simple_colourings(position: Position) -> Iterator[Step]:
    for digit in position.geometry.digits:
        unused = house_links(position, digit)
        while unused:
            tree = _spread(unused[0].start, unused)
            coloured = _nodes(tree)
            unused = [link for link in unused if not link.start & coloured]
            if len(tree) > 1:
                yield from _steps(position, digit, tree)


def _spread(root: CandidateSet, links: Sequence[StrongLink]) -> list[StrongLink]:
    """The links that colouring from the root follows, in order, each leading outwards."""
    directed = [each for link in links for each in (link, reverse(link))]
    tree = []
    reached = [root]
    for node in reached:
        for link in directed:
            if link.start == node and link.end not in reached:
                reached.append(link.end)
                tree.append(link)
    return tree


def _nodes(tree: _Tree) -> CandidateSet:
    return union(link.start | link.end for link in tree)


def _steps(position: Position, digit: Digit, tree: _Tree) -> Iterator[Step]:
    rivals = position.geometry.rivals
    even, odd = tree[0].start, 0
    for link in tree:
        if link.start & even:
            odd |= link.end
        else:
            even |= link.end

    def seen_from(colour: CandidateSet) -> CandidateSet:
        return union(rivals[candidate] for candidate in members(colour))

    def step(links: _Tree, colours: tuple[int, int], clash: int, reach: int) -> Step:
        nodes = _nodes(links)
        first = colours[0] & nodes
        ordered = tuple(_spread(first & -first, links))
        evidence = Colouring(digit, ordered, (first, colours[1] & nodes), clash)
        basis = tuple(link.fact for link in ordered)
        return Step("simple-colouring", evidence, basis, reach=reach)

    for false, true in ((even, odd), (odd, even)):
        if clashing := seen_from(false) & false:
            one = clashing & -clashing
            other = seen_from(one) & false
            links = _pruned(tree, false, lambda nodes, wanted: nodes & wanted == wanted)
            yield step(links, (false, true), one | other & -other, false)

    def trapped(nodes: CandidateSet) -> CandidateSet:
        return seen_from(even & nodes) & seen_from(odd & nodes) & ~(even | odd)

    targets = trapped(even | odd) & position.candidates
    if targets:  # what one link removes alone is pointing or claiming
        targets &= ~union(trapped(_nodes([link])) for link in house_links(position, digit))
    if targets:
        links = _pruned(tree, targets, lambda nodes, wanted: trapped(nodes) & wanted == wanted)
        yield step(links, (even, odd), 0, trapped(_nodes(links)))


def _pruned(tree: _Tree, wanted: int, suffices: Callable[[CandidateSet, int], bool]) -> _Tree:
    """The tree without the twigs that the conclusion does not need."""
    for twig in reversed(tree):
        rest = [link for link in tree if link != twig]
        nodes = _nodes(rest)
        still_a_tree = nodes.bit_count() == len(rest) + 1
        if still_a_tree and suffices(nodes, wanted):
            return _pruned(rest, wanted, suffices)
    return tree
