"""Which of the open steps a good teacher would take."""

from collections.abc import Iterator

from explainer.model.evidence import Forcing
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.solving.counting import place_singles
from explainer.solving.ladder import Ladder


def next_step(position: Position, ladder: Ladder, crossed_out: int = 0) -> Step | None:
    """The best step of the first technique that applies.

    A single that shows without the `crossed_out` candidates is preferred, so that more
    eliminations prove idle.
    """
    for technique in ladder:
        steps = technique.find(position)
        first = next(steps, None)
        if first is None:
            continue
        if first.placement is not None:
            return _plainest(position, first, steps, crossed_out)
        others = list(steps)
        return max([first, *others], key=lambda step: _worth(position, step)) if others else first
    return None


def _plainest(position: Position, first: Step, others: Iterator[Step], crossed_out: int) -> Step:
    options = position.geometry.fact_options
    if not options[first.basis[0]] & crossed_out:
        return first
    return next((step for step in others if not options[step.basis[0]] & crossed_out), first)


def length(step: Step) -> int:
    """How much there is to read: the links of a chain, or the facts of a pattern."""
    if isinstance(step.evidence, Forcing):
        return sum(len(b.inferences) + 1 + (b.broken is not None) for b in step.evidence.branches)
    return len(step.basis)


def _worth(position: Position, step: Step) -> tuple[bool, float]:
    """First, whether a placement follows at once; then what it clears for each line read."""
    geometry = position.geometry
    after = step.apply(position)
    placed: list[int] = []
    packed, _ = place_singles(geometry, after.packed, after.unmet, placed)
    removed = (position.packed ^ packed).bit_count()
    return bool(placed), removed / length(step)
