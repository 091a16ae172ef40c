"""Solves as a person would: one step at a time, and a guess only when stuck."""

from collections.abc import Iterator

from explainer.model.bits import lowest, members
from explainer.model.evidence import Trial
from explainer.model.geometry import Candidate, CandidateSet, Cell
from explainer.model.position import Position
from explainer.model.step import BACKTRACK, CONTRADICTION, GUESS, Step
from explainer.solving.choosing import next_step
from explainer.solving.ladder import BASIC, Ladder


def solve(start: Position, ladder: Ladder) -> Iterator[Step]:
    """Every step to the solution, which must be unique. The ladder must hold the singles."""
    geometry = start.geometry
    under_guess = tuple(technique for technique in ladder if technique in BASIC)
    open_guesses: list[tuple[Position, CandidateSet, Candidate]] = []
    position = start
    crossed_out: CandidateSet = 0  # removed by a step, and by no placed digit
    while not position.solved:
        if open_guesses and (broken := position.broken_facts()):
            fact = geometry.fields.first(broken & geometry.cell_flags or broken)
            yield Step(CONTRADICTION, Trial("contradiction"), (fact,))
            position, crossed_out, wrong = open_guesses.pop()
            step = Step(BACKTRACK, Trial("backtrack"), (), reach=1 << wrong)
        elif found := next_step(position, under_guess if open_guesses else ladder, crossed_out):
            step = found
        else:
            fact = geometry.cell_fact(_cell_to_guess(position))
            guess = lowest(position.options(fact))
            open_guesses.append((position, crossed_out, guess))
            step = Step(GUESS, Trial("guess"), (fact,), guess)
        yield step
        if step.placement is None:
            crossed_out |= step.eliminations(position)
        elif crossed_out:
            crossed_out &= ~geometry.rivals[step.placement]
        position = step.apply(position)


def _cell_to_guess(position: Position) -> Cell:
    """Of the cells with fewest candidates, the one whose digits open the most singles."""
    geometry = position.geometry
    counts = {cell: each.bit_count() for cell, each in enumerate(position.cell_digits) if each}
    fewest = min(counts.values())

    def singles_opened(cell: Cell) -> int:
        options = members(position.options(geometry.cell_fact(cell)))
        return sum(position.place(option).forced_facts().bit_count() for option in options)

    return max((cell for cell, count in counts.items() if count == fewest), key=singles_opened)
