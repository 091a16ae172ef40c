"""What follows from assuming one candidate, and each result cut down to its causes."""

from functools import cached_property

from explainer.model.bits import members
from explainer.model.evidence import Branch, Inference, Intersection, Single, Subset
from explainer.model.geometry import Candidate, CandidateSet, Fact
from explainer.model.position import Position
from explainer.techniques.intersections import claiming, pointing
from explainer.techniques.subsets import hidden_subsets, naked_subsets


class Consequences:
    """Follows singles in rounds, nearest first, to a contradiction or a standstill.

    With `patterns`, pointing, claiming and pairs are used whenever the singles run out.
    """

    def __init__(self, position: Position, assumption: Candidate, patterns: bool) -> None:
        self._start = position
        self._assumption = assumption
        self._inferences: list[Inference] = []
        self._first_to_remove: list[CandidateSet] = []
        self._lengths: dict[Candidate, int] = {}
        self._direct = position.geometry.rivals[assumption] & position.candidates
        self.removed = self._direct
        """Every candidate that turns out false."""
        current = position.place(assumption)
        while not (broken := current.broken_facts()):
            following = self._singles(current)
            if following is current and patterns:
                following = self._patterns(current)
            if following is current:
                break
            current = following
        self._broken: list[Fact] = position.geometry.fields.indexes(broken)

    def _singles(self, position: Position) -> Position:
        geometry = position.geometry
        forced = geometry.fields.indexes(position.forced_facts())
        if len(forced) > 1:  # a fact that had fewer options to lose has fewer causes
            slots = self._start.fact_slots
            forced.sort(key=lambda fact: (slots[fact].bit_count(), -fact))
        for fact in forced:
            if option := position.options(fact):
                candidate = option.bit_length() - 1
                house = None if geometry.is_cell_fact(fact) else geometry.fact_house(fact)
                self._add(Inference(Single(house), (fact,), candidate, geometry.rivals[candidate]))
                position = position.place(candidate)
        return position

    def _patterns(self, position: Position) -> Position:
        searches = (pointing(position), claiming(position))
        for steps in (*searches, naked_subsets(position, 2), hidden_subsets(position, 2)):
            for step in steps:
                assert isinstance(step.evidence, Intersection | Subset)
                self._add(Inference(step.evidence, step.basis, None, step.reach))
                return position.eliminate(step.reach)
        return position

    def _add(self, inference: Inference) -> None:
        newly = inference.reach & self._start.candidates & ~self.removed
        self._inferences.append(inference)
        self._first_to_remove.append(newly)
        self.removed |= newly

    def contradiction(self) -> Branch | None:
        branches = (self._cut(self._start.options(fact), fact) for fact in self._broken)
        return min(branches, key=lambda branch: len(branch.inferences), default=None)

    def removing(self, candidate: Candidate) -> Branch:
        return self._cut(1 << candidate, None)

    def length_to_remove(self, candidate: Candidate) -> int:
        if candidate not in self._lengths:
            self._lengths[candidate] = len(self.removing(candidate).inferences)
        return self._lengths[candidate]

    @cached_property
    def _needs(self) -> list[CandidateSet]:
        """For each inference, the options of its basis that had to be removed first."""
        needs = []
        removed = self._direct
        for inference, newly in zip(self._inferences, self._first_to_remove, strict=True):
            options = 0
            for fact in inference.basis:
                options |= self._start.options(fact)
            needs.append(options & removed)
            removed |= newly
        return needs

    def _cut(self, needed: CandidateSet, broken: Fact | None) -> Branch:
        kept = []
        needs = self._needs
        for index in reversed(range(len(needs))):
            if self._first_to_remove[index] & needed:
                inference = self._inferences[index]
                kept.append(inference)
                needed = needed & ~inference.reach | needs[index]
        return Branch(self._assumption, tuple(reversed(kept)), broken)


def all_consequences(position: Position, patterns: bool) -> dict[Candidate, Consequences]:
    return {c: Consequences(position, c, patterns) for c in members(position.candidates)}
