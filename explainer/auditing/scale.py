"""What a set of labels means, and which puzzles do not fit theirs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.label_names import HARD_GRADE, label_key
from explainer.auditing.limits import Limit, fit_limit
from explainer.auditing.spread import Hardness, band_at
from explainer.auditing.strays import lone_ratings, sits_with
from explainer.auditing.technique_rules import GradingRule, known_rules
from explainer.rating.difficulty import BAND_LIMITS, BANDS

FEWEST_PEERS = 4
"""A label on fewer puzzles says too little about what it means."""
_NEIGHBOURS = 3
"""How many labels away a limit is looked for, since the next one may be a synonym or a typo."""
_LONE_SHARES = (0.5, 0.05)
"""Of the only label, and of one among others, whose hardest may well have no upper end."""


class Misfit(NamedTuple):
    own: LabelGroup
    nearer: LabelGroup | None
    """None if no label suits the puzzle."""
    harder: bool
    level: Hardness
    limit: Limit | None = None
    """The one that it is on the wrong side of."""
    measures: Sequence[str] = ("rating",)
    """Without a limit, those of "rating" and "effort" that show it."""

    @property
    def suggestion(self) -> str:
        """A label, or else a band."""
        if self.nearer:
            return self.nearer.name
        band = band_at(self.level.rating)
        if band == label_key(self.own.name) and band != BANDS[-1]:
            return BANDS[BANDS.index(band) + 1]
        return band


class LabelScale:
    """Labels that are compared: those of one file, or of several files with one label each."""

    def __init__(
        self,
        source: str | None,
        groups: Mapping[str, LabelGroup],
        stated: Mapping[str, GradingRule],
    ) -> None:
        self.source = source
        self.by_key = groups
        self.rules = known_rules(tuple(stated.values()))
        self._stated = {
            groups[key]: Limit("techniques", self.rules.index(rule), rule, stated=True)
            for key, rule in stated.items()
            if key in groups
        }
        self.groups = sorted(compared(groups, stated), key=lambda group: group.typical)
        """Easiest first."""
        self.rare = [group for group in groups.values() if group not in self.groups]
        self._reorder(self._stated, lambda group: self._stated[group].value)
        self._fitted: dict[tuple[LabelGroup, LabelGroup], Limit | None] = {}
        self._strays: dict[tuple[LabelGroup, Hardness], tuple[LabelGroup, list[str]] | None] = {}
        self._set_limits()
        self.mixed = [pair for pair in pairwise(self.groups) if self._are_mixed(*pair)]
        self.reversed = [pair for pair in pairwise(self._graded()) if self._are_reversed(*pair)]
        """Pairs whose first is the easier, though its name says that it is the harder."""
        if self.reversed:
            self._follow_names()
        for group, limit in self._stated.items():
            group.ceiling = limit
        share = _LONE_SHARES[len(self.groups) > 1]
        self._lone = {group: lone_ratings(group, share) for group in self.groups}

    def _reorder(self, some: Iterable[LabelGroup], key: Callable[[LabelGroup], float]) -> None:
        """Sorts some of the labels among their own places."""
        places = sorted(map(self.groups.index, some))
        in_order = sorted((self.groups[place] for place in places), key=key)
        for place, group in zip(places, in_order, strict=True):
            self.groups[place] = group

    def _set_limits(self) -> None:
        for place, group in enumerate(self.groups):
            above = self.groups[place + 1 :][:_NEIGHBOURS]
            below = self.groups[:place][::-1][:_NEIGHBOURS]
            group.ceiling = next(filter(None, (self._fit(group, each) for each in above)), None)
            group.floor = next(filter(None, (self._fit(each, group) for each in below)), None)

    def _fit(self, easier: LabelGroup, harder: LabelGroup) -> Limit | None:
        if (easier, harder) not in self._fitted:
            self._fitted[easier, harder] = self._limit_between(easier, harder)
        return self._fitted[easier, harder]

    def _limit_between(self, easier: LabelGroup, harder: LabelGroup) -> Limit | None:
        if limit := self._stated.get(easier):
            is_wider = harder in self._stated and set(self._stated[harder].rule) > set(limit.rule)
            if is_wider or 2 * sum(map(limit.holds, harder.sample)) <= len(harder.sample):
                return limit
        return fit_limit(easier.sample, harder.sample, self.rules)

    def _are_mixed(self, easier: LabelGroup, harder: LabelGroup) -> bool:
        return self._fit(easier, harder) is None and easier.overlaps(harder)

    def _graded(self) -> list[LabelGroup]:
        return [each for each in self.groups if each.grade is not None and each not in self._stated]

    def _are_reversed(self, easier: LabelGroup, harder: LabelGroup) -> bool:
        return (easier.grade or 0) > (harder.grade or 0) and not self._are_mixed(easier, harder)

    def _follow_names(self) -> None:
        """The limits stay where they are, and the labels take the places that their names say."""
        limits = [(group.floor, group.ceiling) for group in self.groups]
        self._reorder(self._graded(), lambda group: group.grade or 0)
        for group, (floor, ceiling) in zip(self.groups, limits, strict=True):
            group.floor, group.ceiling = floor, ceiling

    def misfit(self, own: LabelGroup, level: Hardness) -> Misfit | None:
        if own not in self._lone:
            return Misfit(own, None, True, level) if _belies_name(own, level) else None
        place = self.groups.index(own)
        above, below = self.groups[place + 1 :], self.groups[:place]
        if own.ceiling and not own.ceiling.holds(level):
            return Misfit(own, _nearest(above, level), True, level, own.ceiling)
        if own.floor and own.floor.holds(level):
            return Misfit(own, _nearest(below, level) or below[-1], False, level, own.floor)
        key = own, level.rounded
        if key not in self._strays:  # this takes long among many labels
            others = [*(() if own.ceiling else above), *(() if own.floor else below)]
            self._strays[key] = None if self.reversed else sits_with(others, own, key[1])
        if found := self._strays[key]:
            other, measures = found
            return Misfit(own, other, other in above, level, None, measures)
        return self._far_out(own, level, above, below) if own.claims_a_grade else None

    def _far_out(
        self, own: LabelGroup, level: Hardness, above: list[LabelGroup], below: list[LabelGroup]
    ) -> Misfit | None:
        """Only in a direction in which no other label is clearly apart from its own."""
        is_lone = level.rating in self._lone[own]
        if is_lone and level.rating < own.ranges[0].median:
            if not own.floor and all(each.overlaps(own) for each in below):
                return Misfit(own, None, False, level)
        elif not own.ceiling and (is_lone or _belies_name(own, level)):
            return Misfit(own, None, True, level) if all(map(own.overlaps, above)) else None
        return None


def _belies_name(own: LabelGroup, level: Hardness) -> bool:
    """No diabolical puzzle is easy or medium."""
    return own.grade not in (None, HARD_GRADE) and level.rating >= BAND_LIMITS["hard"]


def compared(
    groups: Mapping[str, LabelGroup], stated: Mapping[str, GradingRule]
) -> list[LabelGroup]:
    return [
        group
        for key, group in groups.items()
        if group.spread.count >= FEWEST_PEERS or key in stated
    ]


def _nearest(groups: Iterable[LabelGroup], level: Hardness) -> LabelGroup | None:
    """A label that admits the puzzle, or failing that, one that it is not too hard for."""
    possible = [each for each in groups if each.ceiling is None or each.ceiling.holds(level)]
    return min(
        possible, key=lambda each: (not each.admits(level), each.distance(level)), default=None
    )
