from random import Random

import pytest

from explainer.model.bits import bits_of, members, union
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import Move
from explainer.solving.checker import UnprovenStepError
from explainer.solving.counting import count_solutions, solutions
from explainer.solving.hints import find_hints
from explainer.solving.ladder import BASIC, LADDER, SINGLES, Technique, select
from explainer.solving.mistakes import Mistake, find_mistakes
from explainer.solving.pencil import hint_contexts
from tests.support import candidates, classic, random_puzzle

GRID = "5.8...2....6.9..3..2.....69.....57....59.8.........18..1.83...2....21378.....6.1."
THREE_SOLUTIONS = (
    ".....9.8....7.4......2....4.5....2....7.3..5..3697.....4......3...528..6..5.9..78"
)


def mistakes(givens, entries=(), marks=()):
    cells, entries, marks = range(len(givens)), dict(entries), dict(marks)
    puzzle = Puzzle(
        givens,
        entries="".join(entries.get(cell, ".") for cell in cells),
        marks=tuple(marks.get(cell, "") for cell in cells),
    )
    return find_mistakes(puzzle, count_solutions(*classic(givens)))


def true_candidates(position):
    geometry = position.geometry
    return [
        bits_of(geometry.candidate(cell, int(digit)) for cell, digit in enumerate(solution))
        for solution in solutions(position)
    ]


def test_wrong_entries_come_before_marks_that_lack_the_true_digit():
    assert mistakes(GRID, {1: "9", 7: "4"}, {15: "458"}) == []
    assert mistakes(GRID, {15: "4"}, {1: "347"}) == [
        Mistake(15, 4, "wrong-entry"),
        Mistake(1, 9, "missing-candidate"),
    ]


def test_with_several_solutions_a_mistake_is_what_none_allows():
    givens = "1234" + "3412" + "...." + "...."
    assert mistakes(givens, {8: "2"}) == mistakes(givens, {8: "4"}) == []
    assert mistakes(givens, {8: "1"}) == [Mistake(8, 1, "wrong-entry")]
    assert [(each.cell, each.kind) for each in mistakes(givens, (), {8: "13"})] == [
        (8, "missing-candidate")
    ]
    assert mistakes(givens, {8: "2", 14: "4"}) == [Mistake(14, 4, "wrong-entry", alone=False)]


def test_nothing_is_a_mistake_without_a_solution():
    assert mistakes("11" + "." * 14, {2: "1"}) == []


@pytest.mark.parametrize(("seed", "size"), [(seed, size) for size in (4, 6, 9) for seed in (0, 1)])
def test_all_hints_are_true_and_cover_each_technique_whatever_was_entered_or_erased(seed, size):
    random, position = Random(seed), Position.from_grid(*classic(random_puzzle(seed, size)))
    (truth,) = true_candidates(position)
    position = position.place(random.choice(members(position.candidates & truth)))
    false = members(position.candidates & ~truth)
    position = position.eliminate(bits_of(random.sample(false, len(false) // 4)))
    found = [hint.step for hint in find_hints(position, LADDER, unique=True, every=True)]

    def effects(steps):
        return {step.placement for step in steps} - {None}, union(
            step.eliminations(position) for step in steps
        )

    placed, removed = effects(found)
    assert found and not bits_of(placed) & ~truth and not removed & truth
    for technique in LADDER:
        kept = [step for step in found if step.technique == technique.name]
        assert effects(kept) == effects(list(technique.find(position)))


def test_with_several_solutions_every_hint_holds_in_all_of_them():
    position, ladder = Position.from_grid(*classic(THREE_SOLUTIONS)), LADDER[:-1]
    possible = union(true_candidates(position))
    while found := find_hints(position, ladder, unique=False):
        position = found[0].step.apply(position)
    assert union(true_candidates(position)) == possible
    (unsound,) = find_hints(position, select("unique-rectangle"), unique=True)
    assert unsound.step.eliminations(position) & possible


def test_a_step_is_checked_before_it_is_given():
    position = Position.from_grid(*classic(GRID))
    step = find_hints(position, SINGLES, unique=True)[0].step
    forged = Technique(step.technique, lambda _: iter([step._replace(placement=1)]))
    with pytest.raises(UnprovenStepError):
        find_hints(position, (forged,), unique=True)


def test_a_single_made_by_incomplete_marks_is_doubtful_and_comes_last():
    erased = candidates("3@r1c2 4@r1c2 7@r1c2")
    position, ladder = Position.from_grid(*classic(GRID)).eliminate(erased), select("naked-single")
    false_single, *others = find_hints(position, ladder, unique=True, every=True)
    assert false_single.doubtful and false_single.leans_on == erased
    assert false_single.unproven == candidates("3@r1c2 7@r1c2")  # the single in r1c8 takes the 4
    assert others and not any(hint.leans_on for hint in others)
    assert find_hints(position, ladder, unique=True) == others[:1]


def test_an_erasure_that_the_techniques_prove_raises_no_doubt():
    start = Position.from_grid(*classic("456" + "." * 15 + "789" + "." * 60))
    pointing = find_hints(start, select("pointing"), unique=False, every=True)
    position = start.eliminate(union(hint.step.reach for hint in pointing))
    others = candidates("7@r2c4 8@r2c4 9@r2c4 5@r2c4 6@r2c4")
    (hint,) = find_hints(position.eliminate(others), select("naked-single,pointing"), unique=False)
    assert hint.leans_on == others | candidates("1@r2c4 2@r2c4 3@r2c4")
    assert (hint.unproven, hint.proof) == (others, "pointing")
    assert not any(each.doubtful for each in find_hints(position, BASIC, False, every=True))


def test_a_forcing_chain_does_not_show_that_an_erasure_was_sound():
    position = Position.from_grid(*classic(GRID)).eliminate(candidates("3@r1c2 4@r1c2 7@r1c2"))
    hint = find_hints(position, select("naked-single,forcing-chain"), unique=True, every=True)[0]
    assert (hint.unproven, hint.proof, hint.doubtful) == (0, "forcing-chain", True)


@pytest.mark.parametrize("light", [False, True])
def test_an_open_move_takes_nothing_from_those_listed_before_it(light):
    start = Position.from_grid(*classic(GRID))
    choices = [Move(hint.step, start, 0) for hint in find_hints(start, LADDER, True, every=True)]
    assert len(choices) > 10
    alone = [next(hint_contexts(start, [], [choice], light, 0)) for choice in choices]
    assert list(hint_contexts(start, [], choices, light, 0)) == alone
