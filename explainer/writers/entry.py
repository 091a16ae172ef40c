"""What a writer is given."""

from collections.abc import Mapping
from typing import NamedTuple

from explainer.model.geometry import Grid
from explainer.model.puzzle import Puzzle


class ExportedPuzzle(NamedTuple):
    puzzle: Puzzle
    solution: Grid
    measures: Mapping[str, object]
    """Such as the rating, by the names of their columns."""
    more_fields: Mapping[str, object]
    """For JSON alone, but for `rules`."""

    @property
    def rules(self) -> object:
        """As in JSON."""
        return self.more_fields.get("rules")
