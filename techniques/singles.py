"""A fact with one option left."""

from collections.abc import Iterator

from explainer.model.evidence import Single
from explainer.model.geometry import Fact
from explainer.model.position import Position
from explainer.model.step import Step


def last_gaps(position: Position) -> int:
    """Flags that cover every fact of the houses with one empty cell."""
    geometry = position.geometry
    missing_digits = (position.unmet & geometry.house_flags) >> geometry.size
    nearly_full = geometry.house_fields.with_one(missing_digits)
    # A house's own flag is the same bit as the flag of its last digit.
    return geometry.house_fields.contents(nearly_full) | nearly_full


def full_houses(position: Position) -> Iterator[Step]:
    facts = last_gaps(position)
    return _singles(position, "full-house", facts and facts & position.forced_facts())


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
