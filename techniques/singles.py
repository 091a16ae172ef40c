"""A fact with one option left."""

from collections.abc import Iterator

from explainer.model.evidence import Single
from explainer.model.geometry import Fact
from explainer.model.position import Position
from explainer.model.step import Step


def full_houses(position: Position) -> Iterator[Step]:
    geometry = position.geometry
    missing_digits = (position.unmet & geometry.house_flags) >> geometry.size
    nearly_full = geometry.house_fields.with_one(missing_digits)
    their_facts = geometry.house_fields.contents(nearly_full) | nearly_full
    return _singles(position, "full-house", their_facts and their_facts & position.forced_facts())


def hidden_singles(position: Position) -> Iterator[Step]:
    """Boxes come before lines, since people spot those first."""
    forced, geometry = position.forced_facts(), position.geometry
    return _singles(
        position, "hidden-single", forced & geometry.box_flags, forced & geometry.line_flags
    )


def naked_singles(position: Position) -> Iterator[Step]:
    forced = position.forced_facts() & position.geometry.cell_flags
    return _singles(position, "naked-single", forced)


def _singles(position: Position, technique: str, *fact_flags: int) -> Iterator[Step]:
    geometry = position.geometry
    for flags in fact_flags:
        while flags:
            fact: Fact = geometry.fields.first(flags)
            house = None if geometry.is_cell_fact(fact) else geometry.fact_house(fact)
            yield Step(technique, Single(house), (fact,), position.options(fact).bit_length() - 1)
            flags &= flags - 1
