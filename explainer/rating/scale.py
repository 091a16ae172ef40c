"""The Sukaku Explainer scale: its rows, in the order in which they are tried."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from explainer.model.geometry import CandidateSet
from explainer.model.position import Position
from explainer.rating.direct import direct_claiming, direct_hidden_sets, direct_pointing
from explainer.rating.finding import Finding
from explainer.solving.ladder import technique_named


class Row(NamedTuple):
    least: int
    """In tenths. No later row has a lower one."""
    find: Callable[[Position], Iterable[Finding]]


def _placing(tenths: int, name: str, find: Callable[[Position], Iterable[CandidateSet]]) -> Row:
    def findings(position: Position) -> Iterator[Finding]:
        return (Finding(tenths, name, placements=single) for single in find(position))

    return Row(tenths, findings)


def _from_ladder(tenths: int, name: str) -> Row:
    find = technique_named(name).find

    def findings(position: Position) -> Iterator[Finding]:
        return (Finding(tenths, name, step.eliminations(position)) for step in find(position))

    return Row(tenths, findings)


def _forced(position: Position, flags: int) -> list[CandidateSet]:
    fields = position.geometry.fields
    return [position.options(fact) for fact in fields.indexes(position.forced_facts() & flags)]


SCALE = (
    _placing(12, "hidden-single", lambda p: _forced(p, p.geometry.box_flags)),
    _placing(15, "hidden-single", lambda p: _forced(p, p.geometry.line_flags)),
    _placing(17, "pointing", direct_pointing),
    _placing(19, "claiming", direct_claiming),
    _placing(20, "hidden-pair", partial(direct_hidden_sets, size=2)),
    _placing(23, "naked-single", lambda p: _forced(p, p.geometry.cell_flags)),
    _placing(25, "hidden-triple", partial(direct_hidden_sets, size=3)),
    _from_ladder(26, "pointing"),
    _from_ladder(28, "claiming"),
    _from_ladder(30, "naked-pair"),
    _from_ladder(32, "x-wing"),
    _from_ladder(34, "hidden-pair"),
    _from_ladder(36, "naked-triple"),
    _from_ladder(38, "swordfish"),
    _from_ladder(40, "hidden-triple"),
    _from_ladder(40, "skyscraper"),
    _from_ladder(41, "two-string-kite"),
    _from_ladder(41, "turbot-fish"),
    _from_ladder(42, "xy-wing"),
    _from_ladder(43, "empty-rectangle"),
    _from_ladder(44, "xyz-wing"),
    _from_ladder(45, "unique-rectangle"),
    _from_ladder(46, "unique-loop"),
    _from_ladder(50, "naked-quad"),
    _from_ladder(52, "jellyfish"),
    _from_ladder(54, "hidden-quad"),
    _from_ladder(56, "bug-plus-one"),
    _from_ladder(66, "x-chain"),
    _from_ladder(71, "aic"),
    _from_ladder(75, "als-xz"),
    _from_ladder(85, "forcing-chain"),
)
