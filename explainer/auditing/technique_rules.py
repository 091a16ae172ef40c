"""Rules of the kind "singles and pointing finish it", by which many publishers grade."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_
from typing import TypeAlias

from explainer.model.bits import bits_of, members
from explainer.model.geometry import CandidateSet
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.solving.ladder import LADDER, RANK, SINGLE_NAMES, SINGLES, TECHNIQUES, select
from explainer.techniques.singles import last_gaps

GradingRule: TypeAlias = tuple[str, ...]
"""Names of techniques, in ladder order."""
RuleSet: TypeAlias = int
"""A bit for each rule of a list."""

_FULL_HOUSE, _HIDDEN, _NAKED = SINGLE_NAMES
_MIXED = ("naked-pair", "hidden-pair", "pointing", "claiming", "naked-triple", "hidden-triple")
_ADVANCED = ("x-wing", "xy-wing", "swordfish")


def rule_named(names: str | Iterable[str]) -> GradingRule:
    """A list that names no single gets them all, since only a single writes a digit."""
    chosen = {each.name for each in select(names)}
    return _rule({*chosen, *(() if chosen & set(SINGLE_NAMES) else SINGLE_NAMES), _FULL_HOUSE})


def _rule(names: Iterable[str]) -> GradingRule:
    return tuple(sorted(names, key=RANK.__getitem__))


def _subsets(names: Sequence[str]) -> list[GradingRule]:
    return [part for size in range(len(names) + 1) for part in combinations(names, size)]


@cache
def known_rules(stated: tuple[GradingRule, ...] = ()) -> tuple[GradingRule, ...]:
    """Those that a publisher might follow and those that the user states, the shortest first."""
    # Chains take too long to try on every puzzle, and the rating tells them apart.
    patterns = [each.name for each in LADDER if not each.cost]
    rules = {(_FULL_HOUSE, _HIDDEN), (_FULL_HOUSE, _NAKED), *stated}
    rules |= {_rule((*SINGLE_NAMES, *more)) for more in _subsets((*_MIXED, _ADVANCED[0]))}
    rules |= {_rule((*SINGLE_NAMES, *_MIXED, *more)) for more in _subsets(_ADVANCED)}
    rules |= {tuple(patterns[:end]) for end in range(len(SINGLES), len(patterns) + 1)}
    return tuple(sorted(rules, key=lambda rule: (len(rule), [RANK[name] for name in rule])))


@cache
def _rules_with(stated: tuple[GradingRule, ...]) -> dict[str, RuleSet]:
    rules = list(enumerate(known_rules(stated)))
    return {name: bits_of(place for place, rule in rules if name in rule) for name in RANK}


def finishing_rules(puzzle: Puzzle, stated: tuple[GradingRule, ...] = ()) -> RuleSet:
    """Which of `known_rules(stated)` finish a unique puzzle.

    Few are tried: a success settles every rule that has the techniques used, and a failure
    settles every rule that has no others.
    """
    rules, having = known_rules(stated), _rules_with(stated)
    trials = _Trials(Position.from_grid(puzzle.geometry, puzzle.givens))
    everything = untried = (1 << len(rules)) - 1
    finishing = 0
    while untried:
        rule = rules[untried.bit_length() - 1]
        used = trials.techniques_used(rule)
        if used is None:
            others = (~mask for name, mask in having.items() if name not in rule)
            untried &= ~reduce(and_, others, everything)
        else:
            finishing |= reduce(and_, (having[name] for name in used))
            untried &= ~finishing
    return finishing


class _Trials:
    """Many solves of one puzzle. They pass through the same positions, so they share the work."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._stalls: dict[tuple[CandidateSet, int], Position | None] = {}
        self._moves: dict[tuple[CandidateSet, str], Position] = {}

    def techniques_used(self, rule: GradingRule) -> set[str] | None:
        """None if the rule gets stuck. Its singles always count as used."""
        used, position = set(SINGLE_NAMES).intersection(rule), self._start
        others = [name for name in rule if name not in used]
        while stall := self._stall(position, rule):
            for name in others:
                position = self._after(stall, name)
                if position.candidates != stall.candidates:
                    used.add(name)
                    break
            else:
                return None
        return used

    def _stall(self, position: Position, rule: GradingRule) -> Position | None:
        """Where the rule's singles run out; None if they fill the grid."""
        geometry = position.geometry
        facts = geometry.house_flags * (_HIDDEN in rule) | geometry.cell_flags * (_NAKED in rule)
        key = position.candidates, facts
        if key not in self._stalls:
            while singles := position.singles(facts or last_gaps(position)):
                position = position.with_placed(members(singles))
            self._stalls[key] = None if position.solved else position
        return self._stalls[key]

    def _after(self, position: Position, technique: str) -> Position:
        key = position.candidates, technique
        if key not in self._moves:
            steps = TECHNIQUES[technique].find(position)
            self._moves[key] = reduce(lambda at, step: step.apply(at), steps, position)
        return self._moves[key]
