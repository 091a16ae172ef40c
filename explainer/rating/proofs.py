"""How many nodes it takes to prove each thing that follows from assuming one candidate.

A proof is a set of nodes: bit 2c for "c is false", bit 2c + 1 for "c is true". Where two are
equally short, both are kept, since to choose one would depend on the disguise.
"""

from itertools import chain
from typing import TypeAlias

from explainer.model.bits import members, union
from explainer.model.geometry import Candidate, CandidateSet, Fact
from explainer.model.position import Position
from explainer.techniques.intersections import claiming, pointing
from explainer.techniques.subsets import hidden_subsets, naked_subsets

Proof: TypeAlias = int


def _shortest(one: Proof, other: Proof) -> Proof:
    difference = one.bit_count() - other.bit_count()
    return one if difference < 0 else other if difference else one | other


def _shortest_of(proofs: list[Proof]) -> Proof:
    if len(proofs) == 1:
        return proofs[0]
    fewest = min(map(int.bit_count, proofs))
    return union(proof for proof in proofs if proof.bit_count() == fewest)


class Assumption:
    """Follows singles in rounds, to a contradiction or a standstill."""

    def __init__(self, start: Position, options: list[list[Candidate]], assumed: Candidate) -> None:
        """`options`: those of each fact in `start`."""
        self._start = start
        self._options = options
        self._packed, self._unmet = start.packed, start.unmet
        self._true: CandidateSet = 0
        self._why_true: dict[Candidate, Proof] = {}
        self._why_false: dict[Candidate, Proof] = {}
        self.false: CandidateSet = 0
        self.contradiction: int | None = None
        """Its number of nodes, once one is reached."""
        self._follow({assumed: 2 << 2 * assumed})

    def why_false(self, candidate: Candidate) -> Proof:
        proof = self._why_false.get(candidate)
        if proof is None:
            causes = members(self._start.geometry.rivals[candidate] & self._true)
            proof = _shortest_of([self._why_true[cause] for cause in causes]) | 1 << 2 * candidate
            self._why_false[candidate] = proof
        return proof

    def use_patterns(self) -> None:
        """Goes on with pointing, claiming and pairs whenever the singles run out."""
        start = self._start
        while self.contradiction is None:
            left = start.candidates & ~(self.false | self._true)
            position = Position(start.geometry, start.grid, left, self._packed, self._unmet)
            steps = list(chain(pointing(position), claiming(position))) or list(
                chain(naked_subsets(position, 2), hidden_subsets(position, 2))
            )
            if not steps:
                return
            reasons: dict[Candidate, list[Proof]] = {}
            for step in steps:
                gone = step.options(start) & self.false
                proof = union(map(self.why_false, members(gone)))
                for candidate in members(step.reach & left):
                    reasons.setdefault(candidate, []).append(proof | 1 << 2 * candidate)
            for candidate, proofs in reasons.items():
                self._why_false[candidate] = _shortest_of(proofs)
                self.false |= 1 << candidate
                self._packed ^= start.geometry.packed_bits[candidate]
            self._follow(self._singles())

    def _follow(self, singles: dict[Candidate, Proof]) -> None:
        geometry = self._start.geometry
        while singles:
            for candidate in singles:
                self._true |= 1 << candidate
                self.false |= geometry.rivals[candidate]
                self._packed &= geometry.packed_after[candidate]
                self._unmet &= geometry.unmet_after[candidate]
            self._why_true.update(singles)
            if clashing := self._true & self.false:
                self.contradiction = min(map(self._both_ways, members(clashing)))
                return
            singles = self._singles()

    def _both_ways(self, candidate: Candidate) -> int:
        return self._why_true[candidate].bit_count() + self.why_false(candidate).bit_count()

    def _singles(self) -> dict[Candidate, Proof]:
        """The next round; none if a fact has no option left, which sets `contradiction`."""
        geometry, packed = self._start.geometry, self._packed
        fields = geometry.fields
        if broken := self._unmet ^ fields.nonempty(packed):
            self.contradiction = min(map(self._emptied, fields.indexes(broken)))
            return {}
        reasons: dict[Candidate, list[Proof]] = {}
        for bit in members(fields.contents(fields.with_one(packed)) & packed):
            single = geometry.packed_candidate[bit]
            reasons.setdefault(single, []).append(self._why_last(single, bit // fields.width))
        return {single: _shortest_of(proofs) for single, proofs in reasons.items()}

    def _why_last(self, candidate: Candidate, fact: Fact) -> Proof:
        proof = 2 << 2 * candidate
        for option in self._options[fact]:
            if option != candidate:
                proof |= self.why_false(option)
        return proof

    def _emptied(self, fact: Fact) -> int:
        """The scale counts a contradiction as one proof for a candidate and one against it."""
        return min(
            self._why_last(option, fact).bit_count() + self.why_false(option).bit_count()
            for option in self._options[fact]
        )
