"""The next move from a player's position, and how far it trusts their pencil marks."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.bits import lowest, union
from explainer.model.context import Context
from explainer.model.evidence import Bug, Forcing, Sum
from explainer.model.geometry import CandidateSet, Grid, House
from explainer.model.position import Position
from explainer.model.step import Move, Step
from explainer.solving.checker import check_step
from explainer.solving.choosing import length, next_step
from explainer.solving.ladder import (
    BASIC,
    ORDER,
    SINGLE_NAMES,
    SINGLES,
    Ladder,
    Technique,
    for_rules,
)
from explainer.solving.pencil import hint_contexts, marks_for, style_of

_MOST_HOUSES_NAMED = 4


class OpenMove(NamedTuple):
    step: Step
    position: Position
    context: Context
    houses: tuple[House, ...]
    """Where to look."""
    spreads: bool
    """The argument only starts there."""
    leans_on: CandidateSet
    """Candidates that the step needs gone, and that only the player's marks remove."""
    unproven: CandidateSet
    """Those of them that the allowed techniques do not rule out."""
    proof: str | None
    """The hardest technique that it takes to rule out the others."""

    @property
    def doubtful(self) -> bool:
        """Whether the marks may be incomplete.

        A forcing chain can remove almost any false candidate, so it does not show that the
        player's erasure was sound.
        """
        return bool(self.unproven) or self.proof == "forcing-chain"


def find_hints(
    start: Position,
    ladder: Ladder,
    unique: bool,
    every: bool = False,
    marked: CandidateSet = 0,
    light: bool = False,
    solution: Grid = "",
) -> list[OpenMove]:
    """The best step, or `every` step needed to cover what each technique can do.

    The position must have a solution. If the puzzle is `unique`, that is then the position's only
    one, whatever was entered or erased, which is all that the uniqueness techniques ask.
    With `light`, the player's marks are notes, and the steps that they record count as made.
    That takes a `solution` which keeps their digits.
    """
    ladder = for_rules(ladder, start.geometry.rules)
    ladder = tuple(technique for technique in ladder if unique or not technique.needs_uniqueness)
    erasures = _Erasures(start, ladder)
    noted = list(_noted_moves(start, ladder, marked, unique, solution)) if light and marked else []
    position = noted[-1].step.apply(noted[-1].before) if noted else start
    if every:
        steps = [step for technique in ladder for step in _covering(position, technique)]
    else:
        removed = start.complete.candidates & ~position.candidates
        best = next_step(position, ladder, [removed], marked if start.geometry.cages else 0)
        steps = [best] if best else []
    for step in steps:
        check_step(position, step, unique)
    contexts = hint_contexts(
        start, noted, [Move(step, position, 0) for step in steps], light, marked
    )
    hints = []
    for step, context in zip(steps, contexts, strict=True):
        houses, spreads = where_to_look(position, step)
        hints.append(OpenMove(step, position, context, houses, spreads, *erasures.under(step)))
    return hints


def _noted_moves(
    position: Position, ladder: Ladder, marked: CandidateSet, unique: bool, solution: Grid
) -> Iterator[Move]:
    """Sound eliminations whose pattern the player has written down, without what it rules out."""
    # A later step may have crossed out a pattern's false notes, so only its true ones must stand.
    truths = position.geometry.candidates_of(solution)
    # With a single open the hint needs no notes, and the search for chains is slow.
    patterns = [each for each in ladder if each not in SINGLES]
    basic = [each for each in patterns if each in for_rules(BASIC, position.geometry.rules)]
    while True:
        finders = basic if position.forced_facts() else patterns
        steps = (step for technique in finders for step in technique.find(position))
        noted = (
            step
            for step in steps
            if step.placement is None
            and not step.eliminations(position) & marked
            and not marks_for(position, step, style_of(step)) & truths & ~marked
        )
        if (step := next(noted, None)) is None:
            return
        check_step(position, step, unique)
        yield Move(step, position, 0)
        position = step.apply(position)


def _covering(position: Position, technique: Technique) -> Iterator[Step]:
    """The shortest steps first, each with a conclusion that the earlier ones lack."""

    def conclusions(step: Step) -> CandidateSet:
        if step.placement is None:
            return step.eliminations(position)
        return 1 << len(position.geometry.cell_of) + step.placement

    covered = 0
    steps = technique.find(position)
    for step in sorted(steps, key=lambda step: (length(step), -conclusions(step).bit_count())):
        if conclusions(step) & ~covered:
            covered |= conclusions(step)
            yield step


def where_to_look(position: Position, step: Step) -> tuple[tuple[House, ...], bool]:
    """Houses, never a cell: for a naked single, that would be half the answer."""
    geometry = position.geometry
    if step.technique == "naked-single":
        return (position.fullest_house(geometry.fact_cell(step.basis[0])),), False
    if isinstance(step.evidence, Sum):
        return step.evidence.houses or step.evidence.cages, False
    if not any(map(geometry.is_cell_fact, step.basis)):
        houses = sorted(set(map(geometry.fact_house, step.basis)))
        if len(houses) <= _MOST_HOUSES_NAMED:
            return tuple(houses), False
    cells = geometry.cells_of(step.options(position))
    if shared := geometry.shared_houses(cells):
        cleared = geometry.cells_of(step.eliminations(position))
        best = max(shared, key=lambda h: ((geometry.house_cells[h] & cleared).bit_count(), h))
        return (best,), False
    boxes = [box for box in geometry.boxes if geometry.house_cells[box] & cells]
    if len(boxes) <= min(_MOST_HOUSES_NAMED, geometry.size // 2):
        return tuple(boxes), False
    if isinstance(step.evidence, Bug):
        start = step.evidence.cell
    elif isinstance(step.evidence, Forcing):
        start = geometry.cell_of[step.evidence.branches[0].assumption]
    else:
        start = geometry.cell_of[lowest(position.options(step.basis[0]))]
    return (geometry.box_of(start),), True


class _Erasures:
    """Finds which of the player's erasures the techniques can prove, doing no more than is asked.

    It writes no digit. Solving on would rule out every false candidate, and so prove any erasure.
    """

    def __init__(self, position: Position, ladder: Ladder) -> None:
        self._complete = position.complete
        self.erased = self._complete.candidates & ~position.candidates
        self._rounds = self._ruled_out(ladder)
        self._history: list[tuple[str, CandidateSet]] = []
        self._gone = 0

    def under(self, step: Step) -> tuple[CandidateSet, CandidateSet, str | None]:
        """The last three fields of its `OpenMove`."""
        options = self._complete.geometry.fact_options
        needed = union(options[fact] for fact in step.basis) & self.erased
        while needed & ~self._gone and (latest := next(self._rounds, None)):
            self._history.append(latest)
            self._gone |= latest[1]
        used, left = [], needed & self._gone
        for technique, removed in self._history:
            # An earlier round counts too, since the later ones may need it. Singles never help.
            if left and (technique not in SINGLE_NAMES or left & removed):
                used.append(technique)
            left &= ~removed
        return needed, needed & ~self._gone, max(used, key=ORDER.__getitem__, default=None)

    def _ruled_out(self, ladder: Ladder) -> Iterator[tuple[str, CandidateSet]]:
        position = self._complete
        for single in (technique for technique in ladder if technique in SINGLES):
            yield single.name, _removed_by(single, position)
        others = [technique for technique in ladder if technique not in SINGLES]
        while True:
            rounds = ((technique.name, _removed_by(technique, position)) for technique in others)
            if not (latest := next((each for each in rounds if each[1]), None)):
                return
            yield latest
            position = position.eliminate(latest[1])


def _removed_by(technique: Technique, position: Position) -> CandidateSet:
    return union(step.made_false(position) for step in technique.find(position))
