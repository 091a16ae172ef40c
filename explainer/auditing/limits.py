"""Finds the line that a publisher drew between two labels, if there is one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import log, sqrt
from random import Random
from typing import Literal, NamedTuple

from explainer.auditing.spread import Hardness
from explainer.auditing.technique_rules import GradingRule

_MOST_WRONG = 0.4
"""The share of either label that may lie on the wrong side of a line."""
_LEAST_EVIDENCE = 12.0
"""As a G statistic. Five puzzles of each label, parted without an exception, just reach it."""
_TECHNIQUE_BONUS = 1.05
"""A rule of techniques wins a near tie, since an editor can apply it and print it."""
_FEW_WRONG = {"techniques": 0.1, "rating": 0.1, "effort": 0.02}
"""A limit with no greater share of exceptions needs no further test."""
_MANY_WRONG = 0.15
"""With more, a limit needs enough puzzles for the test to be decisive."""
_CLEAR_OF_SHADING = 2.5
_TESTABLE = 4.0
"""In standard errors: how far from shading a line must be found, and a true one would be."""


class Limit(NamedTuple):
    """The most that the puzzles of a label may ask."""

    kind: Literal["techniques", "rating", "effort"]
    value: float
    """The highest rating or effort, or the rule's place among the known rules."""
    rule: GradingRule = ()
    stated: bool = False

    def holds(self, level: Hardness) -> bool:
        if self.kind == "techniques":
            return bool(level.finishing >> int(self.value) & 1)
        return (level.rating if self.kind == "rating" else level.effort) <= self.value


def fit_limit(
    easier: Sequence[Hardness], harder: Sequence[Hardness], rules: Sequence[GradingRule]
) -> Limit | None:
    """The limit that says most about which of the two labels a puzzle has."""
    best, best_score = None, _LEAST_EVIDENCE
    for limit, kept, let_in in _candidates(easier, harder, rules):
        if max(1 - kept / len(easier), let_in / len(harder)) <= _MOST_WRONG:
            score = _evidence(kept, len(easier) - kept, let_in, len(harder) - let_in)
            if score > best_score:
                best = limit
                best_score = score * (_TECHNIQUE_BONUS if limit.kind == "techniques" else 1)
    return best if best and _is_sharp(best, easier, harder) else None


def _candidates(
    easier: Sequence[Hardness], harder: Sequence[Hardness], rules: Sequence[GradingRule]
) -> Iterator[tuple[Limit, int, int]]:
    """Each limit, with how many puzzles of either label keep within it. The simplest is first."""
    sets = [Counter(level.finishing for level in levels) for levels in (easier, harder)]
    for place, rule in enumerate(rules):
        kept, let_in = (sum(n for bits, n in each.items() if bits >> place & 1) for each in sets)
        yield Limit("techniques", place, rule), kept, let_in
    for kind in ("rating", "effort"):
        low, high = (Counter(getattr(x, kind) for x in levels) for levels in (easier, harder))
        values = sorted(low.keys() | high.keys())
        totals = [accumulate([counts[value] for value in values]) for counts in (low, high)]
        for value, kept, let_in in zip(values, *totals, strict=True):
            yield Limit(kind, value), kept, let_in


def _evidence(a: int, b: int, c: int, d: int) -> float:
    """The G statistic of the table with the rows a b and c d."""

    def weight(*counts: int) -> float:
        return sum(count * log(count) for count in counts if count)

    return 2 * (weight(a, b, c, d, a + b + c + d) - weight(a + b, c + d, a + c, b + d))


def _is_sharp(limit: Limit, easier: Sequence[Hardness], harder: Sequence[Hardness]) -> bool:
    """Tells a line with exceptions from two labels that shade into each other.

    Wrong labels are as common far from a true line as near it. Where labels shade, the
    exceptions crowd near the line, and they are not mistakes.
    """
    judged = [(level, True) for level in easier] + [(level, False) for level in harder]
    Random(0).shuffle(judged)  # so that equal efforts are in no order
    judged.sort(key=lambda each: each[0].effort)
    within = [not is_easier for level, is_easier in reversed(judged) if limit.holds(level)]
    beyond = [is_easier for level, is_easier in judged if not limit.holds(level)]
    # For each exception, the share of its side that is nearer to the line: by chance, a half.
    depths = [(n + 0.5) / len(side) for side in (within, beyond) for n, x in enumerate(side) if x]
    wrong = len(depths) / len(judged)
    if wrong <= _FEW_WRONG[limit.kind]:
        return True
    crowding = (0.5 - sum(depths) / len(depths)) / (1 - wrong)
    if_shading = 0.5 - wrong  # nearly, for two bell curves
    error = 1 / sqrt(12 * len(depths) * (1 - wrong))
    if wrong > _MANY_WRONG and if_shading < _TESTABLE * error:
        return False
    return crowding <= if_shading - max(if_shading / 2, _CLEAR_OF_SHADING * error)
