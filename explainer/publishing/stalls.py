"""Where a solver first gets stuck, and what gets them going again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from explainer.model.geometry import House, clue_count
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import Move, Step
from explainer.solving.checker import check_step
from explainer.solving.counting import after_singles
from explainer.solving.following import follow, moves
from explainer.solving.hints import where_to_look
from explainer.solving.ladder import LADDER, ORDER, SINGLES, TECHNIQUES, for_rules
from explainer.solving.trimming import trim
from explainer.techniques.singles import full_houses, hidden_singles


class Lead(NamedTuple):
    technique: str
    houses: tuple[House, ...]
    spreads: bool
    """Whether the argument only starts in those houses."""


class Stall(NamedTuple):
    position: Position
    leads: list[Lead]
    """The steps that the next digit rests on, in order. There are none if it takes a guess."""
    is_real: bool = True
    """False if scanning the boxes never fails. It is then the point with the fewest moves."""

    @property
    def gaps(self) -> int:
        return _gaps(self.position)


def first_stall(puzzle: Puzzle) -> Stall:
    """Singles end in the same position in whatever order they are made, so every reader meets it.

    If they finish the puzzle, the same goes for hidden singles, and then for those in boxes.
    """
    start = Position.from_grid(puzzle.geometry, puzzle.givens)
    if puzzle.rules.cages:
        return _in_a_killer(start)
    if not (stuck := after_singles(start)).solved:
        return _way_on(stuck)
    for find in (_in_any_house, _in_boxes):
        passes = list(_passes(start, find))
        if not passes[-1].solved:
            return _way_on(passes[-1])
    # Nobody is held up by the first move, or once half the work is done.
    early = [each for each in passes[1:] if 2 * _gaps(each) >= _gaps(start)] or [start]
    scarcest = min(early, key=lambda position: len(_in_boxes(position)))
    step = max(_in_boxes(scarcest), key=lambda each: _gaps_around(scarcest, each))
    return Stall(scarcest, [_lead(scarcest, step)], is_real=False)


def _in_a_killer(start: Position) -> Stall:
    """Singles alone give no start, so the easy moves include a cage's combinations."""
    singles = for_rules(SINGLES, start.geometry.rules)
    stuck = follow(start, (*singles, TECHNIQUES["cage-combinations"])).position
    if not stuck.solved:
        return _way_on(stuck)
    stuck = follow(start, singles).position
    return _way_on(start if stuck.solved else stuck)._replace(is_real=False)


def _gaps_around(position: Position, single: Step) -> int:
    """The emptier its house, the more easily a single is missed."""
    return position.gaps(position.geometry.fact_house(single.basis[0])).bit_count()


def _gaps(position: Position) -> int:
    return position.geometry.cell_count - clue_count(position.grid)


def _in_any_house(position: Position) -> list[Step]:
    return [*full_houses(position), *hidden_singles(position)]


def _in_boxes(position: Position) -> list[Step]:
    geometry = position.geometry
    singles = hidden_singles(position)
    in_boxes = (
        each for each in singles if geometry.fact_house(each.basis[0]) not in geometry.lines
    )
    return [*full_houses(position), *in_boxes]


def _passes(position: Position, find: Callable[[Position], list[Step]]) -> Iterator[Position]:
    """The position before and after each pass, which makes all the moves in sight."""
    yield position
    while steps := find(position):
        for step in {each.placement: each for each in steps}.values():
            position = step.apply(position)
        yield position


def _way_on(stuck: Position) -> Stall:
    made = []
    for position, step in moves(stuck, for_rules(LADDER, stuck.geometry.rules)):
        made.append(Move(step, position, 0))
        if step.placement is not None:
            needed = trim(stuck, made)
            return Stall(stuck, [_lead(move.before, move.step) for move in needed[:-1] or needed])
    return Stall(stuck, [])


def _lead(position: Position, step: Step) -> Lead:
    check_step(position, step, True)
    return Lead(step.technique, *where_to_look(position, step))


def named_leads(stall: Stall) -> list[Lead]:
    """The first, and the hardest of those that follow it."""
    first, later = stall.leads[:1], stall.leads[1:]
    return first + ([max(later, key=lambda lead: ORDER[lead.technique])] if later else [])
