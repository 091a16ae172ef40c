"""The proof itself, from nothing but "one digit a cell, one place a house"."""

from collections.abc import Sequence

from explainer.errors import ExplainerError
from explainer.model.bits import members
from explainer.model.geometry import CandidateSet, Geometry
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.step import Step


class UnprovenStepError(ExplainerError):
    """A fault of the program, never of the puzzle."""

    def about(self, step: Step, position: Position) -> "UnprovenStepError":
        fields = {**self.message.fields, "technique": step.technique, "grid": position.grid}
        return UnprovenStepError(Message(self.message.key, **fields))


def require(condition: object, cause: str) -> None:
    if not condition:
        raise UnprovenStepError(Message("errors.unproven_step", cause=cause, technique="", grid=""))


def satisfiable(geometry: Geometry, clauses: Sequence[CandidateSet], allowed: CandidateSet) -> bool:
    """Whether one allowed candidate can be taken from each clause, no two of them rivals."""
    if not clauses:
        return True
    tightest = min(clauses, key=lambda clause: (clause & allowed).bit_count())
    return any(
        satisfiable(
            geometry,
            [clause for clause in clauses if not clause >> choice & 1],
            allowed & ~geometry.rivals[choice],
        )
        for choice in members(tightest & allowed)
    )


def check_conclusions(position: Position, step: Step, *more_clauses: CandidateSet) -> None:
    geometry = position.geometry
    clauses = [*map(position.options, step.basis), *more_clauses]
    for candidate in members(step.eliminations(position)):
        allowed = position.candidates & ~geometry.rivals[candidate]
        require(not satisfiable(geometry, clauses, allowed), "the basis allows what it removes")
