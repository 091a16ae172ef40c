"""One step of a solution, with the evidence that drives its check, its words and its figure."""

from typing import Literal, NamedTuple, TypeAlias

from explainer.magic.model import Filled, MagicLine, Number, Placement, Position

ReasonName: TypeAlias = Literal[
    # These find the magic sum.
    "constant-given",
    "constant-normal",
    "constant-total",
    "constant-line",
    "constant-centre",
    # These fill a cell; "equations" may find the magic sum instead.
    "one-gap",
    "centre",
    "centre-between",
    "shared-gap",
    "only-fit",
    "equations",
    # These only ever fail.
    "wrong-total",
    "fractional-sum",
    "wrong-sum",
    "lines-disagree",
    "no-fit",
    # These come when reasoning is stuck.
    "guess",
    "backtrack",
    "last-option",
    "choice",
    "corners",
    "mirror",
    "search",
]
_KIND_OF = {"centre-between": "centre", "corners": "choice", "mirror": "choice"}


class Step(NamedTuple):
    reason: ReasonName
    lines: tuple[MagicLine, ...] = ()
    cell: int | None = None
    """The cell that the step is about."""
    value: Number | None = None
    """What the step finds or tries for that cell; without a cell, for the magic sum."""
    fails: bool = False
    """The step shows that the position has no solution, and changes nothing."""
    weights: tuple[int, ...] = ()
    """How many times each line is added; negative if it is taken away."""
    fits: tuple[tuple[Filled, ...], ...] = ()
    """For each line, every set of unused numbers that could fill its gaps. For "corners",
    every three numbers that make the magic sum."""
    options: Filled = ()
    """The numbers that the cell could hold, or for "last-option" those that failed."""
    more: tuple[Placement, ...] = ()
    """Further cells that a choice fills."""
    depth: int = 0

    @property
    def technique(self) -> str:
        if self.fails:
            return "contradiction"
        return _KIND_OF.get(self.reason, self.reason)

    @property
    def placements(self) -> tuple[Placement, ...]:
        if self.fails or self.reason == "backtrack" or self.cell is None or self.value is None:
            return ()
        return ((self.cell, self.value), *self.more)

    @property
    def constant(self) -> Number | None:
        """The magic sum, if this step finds it."""
        return self.value if self.cell is None and not self.fails else None

    def applied_to(self, position: Position) -> Position:
        if self.constant is not None:
            return position._replace(constant=self.constant)
        return position.with_placed(self.placements)


class Move(NamedTuple):
    step: Step
    before: Position
    after: Position
