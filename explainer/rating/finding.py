"""A move with its value on the scale. Values are whole tenths, so that they add up exactly."""

from collections.abc import Iterable
from typing import NamedTuple

from explainer.model.geometry import CandidateSet


class Finding(NamedTuple):
    tenths: int
    technique: str
    """The nearest name in the teaching ladder."""
    eliminations: CandidateSet = 0
    placements: CandidateSet = 0


def easiest(findings: Iterable[Finding]) -> set[Finding]:
    """All the moves of the least value: a choice among them would depend on the disguise."""
    distinct = set(findings)
    least = min((finding.tenths for finding in distinct), default=0)
    return {finding for finding in distinct if finding.tenths == least}
