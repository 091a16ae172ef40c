"""Follows the reader's pencil through a trace.

The engine keeps complete candidates. With light marks, the reader writes only what a step uses.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from explainer.errors import ExplainerError
from explainer.model.account import Removal, account_for
from explainer.model.bits import lowest, union
from explainer.model.context import Context, MarkStyle, Purpose
from explainer.model.geometry import CandidateSet
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.step import BACKTRACK, GUESS, Move, Step
from explainer.solving.checker.accounts import check_contexts
from explainer.solving.ladder import TECHNIQUES

MARK_METHODS = ("light", "full")


def contexts_of(
    start: Position, moves: Sequence[Move], light: bool, marked: CandidateSet = 0
) -> list[Context]:
    """One for each move, all checked. `marked` is what the reader has already written."""
    contexts = list(_following(start, moves, light, marked))
    check_contexts(start, marked, moves, contexts)
    uses: dict[int, list[int]] = {}
    for number, context in enumerate(contexts, 1):
        for earlier in context.relies_on:
            uses.setdefault(earlier, []).append(number)
    return [
        context._replace(
            notes=_notes_shown(
                moves[number - 1].before,
                context,
                (each for each in context.history if uses.get(each.number, [0])[-1] >= number),
                contexts,
                marked,
            ),
            purpose=_purpose(number, moves, uses),
        )
        for number, context in enumerate(contexts, 1)
    ]


def hint_contexts(
    start: Position,
    made: Sequence[Move],
    choices: Sequence[Move],
    light: bool,
    marked: CandidateSet,
) -> Iterator[Context]:
    """One for each of the `choices` that follow the `made` moves. They have no step numbers."""
    moves = [*made, *choices]
    contexts = list(_following(start, moves, light, marked, len(made)))
    check_contexts(start, marked, moves, contexts, len(made))

    def unnumbered(removals: Sequence[Removal]) -> list[Removal]:
        return [each._replace(number=0) for each in removals]

    for (step, position, _), context in zip(choices, contexts[len(made) :], strict=True):
        # The made moves may have asked for marks that the player does not have.
        pencil = marks_for(position, step, context.style) & ~marked if step.reach else 0
        yield context._replace(
            account=[each._replace(removals=unnumbered(each.removals)) for each in context.account],
            history=unnumbered(context.history),
            pencil=pencil,
            on_paper=(marked | pencil) & position.candidates,
            notes=_notes_shown(position, context, context.removals, contexts, marked) & marked,
            asks=light,  # with full marks, the hint's second level has said to write them
        )


def _following(
    start: Position, moves: Sequence[Move], light: bool, on_paper: CandidateSet, made: float = inf
) -> Iterator[Context]:
    """The moves after the first `made` are alternatives, so none of them leaves a trace."""
    history = [Removal(start.complete.candidates & ~start.candidates)]
    full = False
    saved: list[tuple[list[Removal], CandidateSet, bool]] = []
    for number, (step, before, _) in enumerate(moves, 1):
        if step.technique == BACKTRACK:
            history, on_paper, full = saved.pop()
        style: MarkStyle = "full" if full else "notes"
        pencil = 0
        if step.reach or step.technique == GUESS:
            style = style_of(step) if light and not full else "full"
            pencil = marks_for(before, step, style) & ~on_paper
        written = (on_paper | pencil) & before.candidates
        yield Context(account_for(before, step, history), history, style, pencil, written)
        if number > made:
            continue
        on_paper, full = written, style == "full"
        if step.technique == GUESS:
            saved.append((history, on_paper, full))
        elif step.reach:
            removal = Removal(step.eliminations(before), step, number, step.listed(before))
            history = [*history, removal]


def style_of(step: Step) -> MarkStyle:
    return TECHNIQUES[step.technique].marks if step.technique in TECHNIQUES else "notes"


def marks_for(position: Position, step: Step, style: MarkStyle) -> CandidateSet:
    geometry, options = position.geometry, step.notes(position)
    if style == "digit":
        digit = geometry.digit_of[lowest(options)]
        return geometry.candidates_at(position.places[digit], digit)
    return options if style == "notes" else position.candidates


def _notes_shown(
    position: Position,
    context: Context,
    needed: Iterable[Removal],
    contexts: Sequence[Context],
    marked: CandidateSet,
) -> CandidateSet:
    """Those of the earlier steps that are still `needed`."""
    if position.geometry.cages:
        # A killer shows every list of notes. A note of one digit's place would pass for one.
        listed = -1 if context.style == "full" else union(each.listed for each in context.history)
        return context.on_paper & ~context.pencil & (listed | marked)
    return union(
        step.options(position)
        for _, step, earlier, _ in needed
        if step and contexts[earlier - 1].style == "notes"
    )


def _purpose(number: int, moves: Sequence[Move], uses: dict[int, list[int]]) -> Purpose:
    if number not in uses:
        return Purpose()
    first_use = uses[number][0]
    step, before, _ = moves[first_use - 1]
    if step.placement is None or step.technique == GUESS:
        return _purpose(first_use, moves, uses)._replace(first_use=first_use)
    return Purpose(first_use, first_use, before.geometry.digit_of[step.placement])


def is_light(marks: str) -> bool:
    if marks not in MARK_METHODS:
        raise ExplainerError(Message("errors.unknown_marks", name=repr(marks), known=MARK_METHODS))
    return marks == "light"
