"""Forcing chains: one assumption a branch, and never a second inside it."""

from collections.abc import Iterator, Mapping

from explainer.model.bits import members, union
from explainer.model.evidence import Branch, Forcing
from explainer.model.geometry import Candidate, CandidateSet, Fact
from explainer.model.position import Position
from explainer.model.step import Step
from explainer.techniques.consequences import Consequences, all_consequences

MOST_BRANCHES = 4


def forcing_chains(position: Position) -> Iterator[Step]:
    """The shortest chain found for each elimination. Links are singles where those suffice."""
    for patterns in (False, True):
        if steps := list(chains_from(position, all_consequences(position, patterns))):
            yield from steps
            return


def chains_from(position: Position, follows: Mapping[Candidate, Consequences]) -> Iterator[Step]:
    # For each candidate that can go: the lines that takes, and the fact to split on, if any.
    best: dict[Candidate, tuple[int, Fact | None]] = {}
    refuted: dict[Candidate, Branch] = {}
    for candidate, consequences in follows.items():
        if branch := consequences.contradiction():
            refuted[candidate] = branch
            best[candidate] = (len(branch.inferences) + 2, None)
    for fact, options, targets in _splits(position, follows):
        for target in members(targets):
            lines = sum(follows[option].length_to_remove(target) + 1 for option in options)
            if target not in best or lines < best[target][0]:
                best[target] = (lines, fact)

    covered = 0
    for target, (_, split) in sorted(best.items(), key=lambda item: (item[1][0], item[0])):
        if covered >> target & 1:
            continue
        if split is None:
            step = _step(Forcing(None, (refuted[target],)), 1 << target)
        else:
            branches = tuple(follows[o].removing(target) for o in members(position.options(split)))
            step = _step(Forcing(split, branches), _removed_by_all(position, branches))
        covered |= step.reach
        yield step


def _splits(
    position: Position, follows: Mapping[Candidate, Consequences]
) -> Iterator[tuple[Fact, list[Candidate], CandidateSet]]:
    """Facts whose every option removes the same candidates. Cells come before houses."""
    for fact, slots in reversed(list(enumerate(position.fact_slots))):
        if 1 < slots.bit_count() <= MOST_BRANCHES:
            options = members(position.options(fact))
            targets = ~position.options(fact)
            for option in options:
                targets &= follows[option].removed
            if targets:
                yield fact, options, targets


def _removed_by_all(position: Position, branches: tuple[Branch, ...]) -> CandidateSet:
    """What the last link of every branch rules out, so that each branch reads to its end."""
    rivals = position.geometry.rivals
    reach = ~union(1 << branch.assumption for branch in branches)
    for branch in branches:
        reach &= branch.inferences[-1].reach if branch.inferences else rivals[branch.assumption]
    return reach


def _step(evidence: Forcing, reach: CandidateSet) -> Step:
    facts: list[Fact | None] = [evidence.split]
    for branch in evidence.branches:
        facts += [fact for inference in branch.inferences for fact in inference.basis]
        facts.append(branch.broken)
    basis = tuple(fact for fact in dict.fromkeys(facts) if fact is not None)
    return Step("forcing-chain", evidence, basis, reach=reach)
