"""The Sukaku Explainer scale: its rows, in the order in which they are tried."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from explainer.model.bits import members, union
from explainer.model.geometry import CandidateSet
from explainer.model.position import Position
from explainer.rating import branching, chains, direct
from explainer.rating.aligned import aligned_exclusions
from explainer.rating.big_wings import big_wings
from explainer.rating.bug import bug_patterns
from explainer.rating.deadly import unique_loops
from explainer.rating.finding import Finding
from explainer.rating.one_digit import strong_links
from explainer.solving.ladder import technique_named
from explainer.techniques.singles import last_gaps

Finder: TypeAlias = Callable[[Position], Iterable[CandidateSet]]


class ScaleRow(NamedTuple):
    least: int
    """The lowest value that the row gives, in tenths."""
    find: Callable[[Position], Iterable[Finding]]
    """Yields at least all the moves of the lowest value open."""


def _placing(tenths: int, name: str, find: Callable[[Position], CandidateSet]) -> ScaleRow:
    return ScaleRow(tenths, lambda at: [Finding(tenths, name, 0, c)] if (c := find(at)) else [])


def _singles(tenths: int, name: str, facts: Callable[[Position], int]) -> ScaleRow:
    return _placing(tenths, name, lambda position: position.singles(facts(position)))


def _removing(tenths: int, name: str, find: Finder) -> ScaleRow:
    return ScaleRow(tenths, lambda position: [Finding(tenths, name, c) for c in find(position)])


def _taught(tenths: int, name: str) -> ScaleRow:
    find = technique_named(name).find
    return _removing(
        tenths, name, lambda position: (s.eliminations(position) for s in find(position))
    )


def _last_resort(name: str) -> ScaleRow:
    """Counts each candidate as a move, since the steps that cover them vary with the disguise."""
    find = technique_named(name).find

    def candidates(position: Position) -> Iterator[CandidateSet]:
        removed = union(step.eliminations(position) for step in find(position))
        return (1 << candidate for candidate in members(removed))

    return _removing(100, name, candidates)


SCALE: tuple[ScaleRow, ...] = (
    _singles(10, "full-house", last_gaps),
    _singles(12, "hidden-single", lambda position: position.geometry.box_flags),
    _singles(15, "hidden-single", lambda position: position.geometry.line_flags),
    _placing(17, "pointing", direct.direct_pointing),
    _placing(20, "hidden-pair", partial(direct.direct_hidden_sets, size=2)),
    _singles(23, "naked-single", lambda position: position.geometry.cell_flags),
    _placing(25, "hidden-triple", partial(direct.direct_hidden_sets, size=3)),
    _taught(26, "pointing"),
    _taught(28, "claiming"),
    _taught(30, "naked-pair"),
    _taught(32, "x-wing"),
    _taught(34, "hidden-pair"),
    _taught(36, "naked-triple"),
    _taught(38, "swordfish"),
    _taught(40, "hidden-triple"),
    ScaleRow(40, partial(strong_links, count=2, least=40)),
    _taught(42, "xy-wing"),
    _taught(44, "xyz-wing"),
    ScaleRow(45, unique_loops),
    _taught(50, "naked-quad"),
    _taught(52, "jellyfish"),
    _taught(54, "hidden-quad"),
    ScaleRow(54, partial(strong_links, count=3, least=54)),
    ScaleRow(55, partial(big_wings, size=3)),
    ScaleRow(56, bug_patterns),
    ScaleRow(62, partial(big_wings, size=4)),
    _removing(62, "als-xz", partial(aligned_exclusions, size=2)),
    ScaleRow(chains.PLAIN_CYCLE, chains.chains_and_cycles),
    _removing(75, "als-xz", partial(aligned_exclusions, size=3)),
    ScaleRow(branching.ON_ONE_DIGIT, branching.forcing_on_one_digit),
    ScaleRow(chains.FROM_CELL_OR_HOUSE, chains.forcing_from_facts),
    ScaleRow(branching.BRANCHING, branching.branching_chains),
    # What the ladder can do and no row above can, so that the two agree on when to guess.
    _last_resort("unique-rectangle"),
    _last_resort("unique-loop"),
    _last_resort("finned-swordfish"),
    _last_resort("finned-jellyfish"),
    _last_resort("als-xz"),
)
