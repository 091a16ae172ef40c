"""What the audit found out about one item of its input."""

from typing import NamedTuple

from explainer.auditing.measuring import Measure
from explainer.auditing.spread import Hardness
from explainer.readers.faults import Item


class AuditedItem(NamedTuple):
    number: int
    """From 1, across all the inputs."""
    item: Item
    measure: Measure | None = None
    """None for an unreadable puzzle."""
    duplicate_of: int | None = None

    @property
    def verdict(self) -> str:
        return self.measure.verdict if self.measure else "unreadable"

    @property
    def level(self) -> Hardness | None:
        """None unless the puzzle is sound and classic."""
        if not (self.measure and (difficulty := self.measure.rated)):
            return None
        return Hardness.of(difficulty.rating, difficulty.effort, self.measure.finishing)
