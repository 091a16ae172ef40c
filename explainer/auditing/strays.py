"""Judges a puzzle by rating and effort, where no limit parts its label from the others."""

from collections.abc import Sequence
from itertools import pairwise
from math import log

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.spread import Hardness, Percentiles, band_at
from explainer.rating.difficulty import BANDS

_LEAST_GAPS = (0.3 - 1e-9, log(1.4))
"""In rating and in log effort. Smaller differences are not worth an editor's time."""
_LONE_GAP = 1.0 - 1e-9
_LONE_BANDS = 2


def sits_with(
    others: Sequence[LabelGroup], own: LabelGroup, level: Hardness
) -> tuple[LabelGroup, list[str]] | None:
    """The nearest label that the puzzle belongs with rather than its own, and by which measures."""
    for other in sorted(others, key=lambda group: group.distance(level)):
        if measures := _measures_for(other, own, level):
            return other, measures
    return None


def _measures_for(other: LabelGroup, own: LabelGroup, level: Hardness) -> list[str]:
    """Those of "rating" and "effort" that put the puzzle with the other label.

    Some publishers grade by technique and some by time, so either measure may clear it too.
    """
    point = (level.rating, log(level.effort))
    for_moving, for_staying = [], []
    for value, mine, theirs, gap in zip(point, own.scaled, other.scaled, _LEAST_GAPS, strict=True):
        if other.typical < own.typical:  # mirrored, so that one rule serves both ways
            value, mine, theirs = -value, _mirrored(mine), _mirrored(theirs)
        # A measure weighs as much as it parts the labels: by middle halves, or by 8 in 10.
        weight = (theirs.low > mine.high) + (theirs.lowest > mine.highest)
        for_moving.append(weight * (value - mine.high >= gap and _has_crossed(value, mine, theirs)))
        for_staying.append(weight * (value - mine.high <= theirs.low - value))
    if max(for_moving) <= max(for_staying):
        return []
    return [name for name, weight in zip(("rating", "effort"), for_moving, strict=True) if weight]


def _has_crossed(value: float, mine: Percentiles, theirs: Percentiles) -> bool:
    """Whether it has reached the higher label, by more than the usual overlap of the two."""
    past_fence = value > mine.high + 1.5 * (mine.high - mine.low)  # Tukey's
    if theirs.lowest > mine.highest:
        return value >= (theirs.lowest if past_fence else theirs.low)
    return past_fence and value >= (theirs.low if value > mine.highest else theirs.median)


def _mirrored(spread: Percentiles) -> Percentiles:
    return Percentiles(*(-value for value in reversed(spread)))


def lone_ratings(group: LabelGroup, share: float) -> set[float]:
    """Those that lie beyond a gap, two bands from the label's middle. At most `share` may."""
    counts, middle = group.spread.ratings, BANDS.index(band_at(group.ranges[0].median))
    found: set[float] = set()
    for way in (1, -1):
        ratings = sorted(counts)[::way]
        for place, (before, rating) in enumerate(pairwise(ratings), 1):
            is_far = way * (BANDS.index(band_at(rating)) - middle) >= _LONE_BANDS
            is_rare = sum(counts[each] for each in ratings[place:]) <= max(
                1, share * group.spread.count
            )
            if is_far and is_rare and abs(rating - before) >= _LONE_GAP:
                found.update(ratings[place:])
    return found
