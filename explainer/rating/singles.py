"""All the singles of one kind, read off the packed position at once."""

from explainer.model.bits import members
from explainer.model.geometry import CandidateSet
from explainer.model.position import Position


def full_houses(position: Position) -> list[CandidateSet]:
    houses = position.geometry.house_fields
    missing_digits = (position.unmet & position.geometry.house_flags) >> position.geometry.size
    nearly_full = houses.with_one(missing_digits)
    # A house's own flag is the same bit as the flag of its last digit.
    return _forced(position, houses.contents(nearly_full) | nearly_full)


def hidden_in_boxes(position: Position) -> list[CandidateSet]:
    return _forced(position, position.geometry.box_flags)


def hidden_in_lines(position: Position) -> list[CandidateSet]:
    return _forced(position, position.geometry.line_flags)


def naked(position: Position) -> list[CandidateSet]:
    return _forced(position, position.geometry.cell_flags)


def _forced(position: Position, facts: int) -> list[CandidateSet]:
    if not facts:
        return []
    geometry = position.geometry
    options = geometry.fields.contents(position.forced_facts() & facts) & position.packed
    return [1 << geometry.packed_candidate[bit] for bit in members(options)]
