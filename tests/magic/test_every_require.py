"""Every condition of the magic squares' checker is needed: without it, a wrong solve would pass."""

import ast
import inspect
import sys

import pytest

from explainer.errors import ExplainerError
from explainer.magic.model import NumberRules, Square, lines_of
from explainer.magic.solving import checker
from explainer.magic.solving.steps import Step

SQUARE = Square(3, (*[None] * 4, 5, *[None] * 4), NumberRules(normal=True))
SUM = Step("constant-normal", value=15)
GUESS = Step(
    "guess",
    (lines_of(3)[1],),
    cell=3,
    value=1,
    fits=(((1, 9), (2, 8), (3, 7), (4, 6)),),
    options=(1, 2, 3, 4, 6, 7, 8, 9),
    depth=1,
)
DEAD_END = Step("search", fails=True, depth=1)
UNDO = Step("backtrack", cell=3, value=1)

# In the order of the checker's conditions.
WRONG_SOLVES = {
    "a guess is undone though it did not fail": [SUM, GUESS, UNDO],
    "another number is undone": [SUM, GUESS, DEAD_END, UNDO._replace(value=2)],
    "the arithmetic is wrong": [SUM._replace(value=16)],
    "a given is overwritten": [SUM, Step("choice", cell=4, value=1)],
    "the depth is wrong": [SUM._replace(depth=1)],
    "a guess is left open": [SUM, GUESS],
}
REQUIRE_LINES = sorted(
    node.lineno
    for node in ast.walk(ast.parse(inspect.getsource(checker)))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_require"
)


@pytest.mark.parametrize(
    ("steps", "line"),
    list(zip(WRONG_SOLVES.values(), REQUIRE_LINES, strict=True)),
    ids=WRONG_SOLVES,
)
def test_only_its_own_condition_rejects_a_wrong_solve(steps, line, monkeypatch):
    with pytest.raises(ExplainerError):
        checker.check_steps(SQUARE, steps, ())
    require = checker._require

    def all_but_that(holds, number):
        require(holds or sys._getframe(1).f_lineno == line, number)

    monkeypatch.setattr(checker, "_require", all_but_that)
    checker.check_steps(SQUARE, steps, ())
