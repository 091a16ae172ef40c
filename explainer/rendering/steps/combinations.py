"""The ways to make a total, written out, with why each one fits or fails."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from explainer.model.account import cut_down
from explainer.model.bits import bits_of, digit_set_of, digits_in, members, union
from explainer.model.geometry import CellSet, Digit, DigitSet
from explainer.model.message import Message
from explainer.model.sums import Remainder, combinations_of, fit
from explainer.rendering.steps.exclusions import cited, joined
from explainer.rendering.steps.telling import Reason, Scene

_TERMS_A_LINE = 9
_Lack: TypeAlias = tuple[DigitSet, CellSet]
"""Some digits, and the cells that can take none of them."""


def unbroken(arithmetic: str) -> str:
    return arithmetic.replace(" ", "\N{NO-BREAK SPACE}")


def added(numbers: Sequence[int]) -> str:
    """Only a sum that is too long for the column beside a figure may break, and after a plus."""
    parts = (numbers[at : at + _TERMS_A_LINE] for at in range(0, len(numbers), _TERMS_A_LINE))
    return "\N{NO-BREAK SPACE}+ ".join(unbroken(" + ".join(map(str, part))) for part in parts)


def taken_off(total: int, digits: Sequence[int]) -> str:
    return unbroken(" − ".join(map(str, (total, *digits))))


class Ways:
    """Names a cause for every digit that it leaves out, so that the reader can check each line."""

    def __init__(self, scene: Scene, left: Remainder, needed: Digit) -> None:
        self._scene, self._left, self._needed = scene, left, needed
        geometry, position = scene.geometry, scene.position
        exclusions = (each for each in scene.context.account if geometry.is_cell_fact(each.fact))
        self._account = {geometry.fact_cell(each.fact): each for each in exclusions}
        in_basis = [cell for cell in left.cells if geometry.cell_fact(cell) in scene.step.basis]
        is_full = scene.context.style == "full"
        has_notes = bits_of(cell for cell in left.cells if is_full or scene.is_noted(cell))
        self._noted = [cell for cell in in_basis if has_notes >> cell & 1]
        self.open_to = {
            cell: (position if cell in in_basis else position.complete).cell_digits[cell]
            for cell in left.cells
        }
        self.blockers: CellSet = 0
        """Those named so far."""
        self._denied = geometry.candidates_for(has_notes)
        """The options whose absence needs no more explaining."""

    def noted(self) -> list[Message]:
        """What the notes leave in the cells where that matters."""
        alike: dict[DigitSet, list[str]] = defaultdict(list)
        for cell in self._noted:
            alike[self.open_to[cell]].append(self._scene.cell(cell))
        return [
            Message("variants.notes.only", cells=cells, digits=digits_in(digits))
            for digits, cells in alike.items()
        ]

    def cannot(self, cells: CellSet, digits: DigitSet) -> Message:
        """A clause, with the written digits and earlier steps that say so."""
        scene = self._scene
        unnoted = cells & ~bits_of(self._noted)
        blocks = (blocker for cell in members(unnoted) for blocker, _ in self._account[cell].blocks)
        blockers = bits_of(cell for cell in blocks if digits >> scene.position.digit(cell) - 1 & 1)
        unseen = scene.position.complete.candidates_in(unnoted, digits)
        removals = cut_down(scene.context.history, unseen)
        self.blockers |= blockers
        self._denied |= scene.geometry.candidates_for(cells, digits)
        key = "no_cell" if cells == bits_of(self.open_to) else "cannot"
        named = {"cells": scene.cells(cells), "digits": digits_in(digits)}
        clause = Message(f"variants.way.{key}", count=cells.bit_count(), **named)
        causes = [*scene.cells(blockers), *(cited(scene, each) for each in removals)]
        key = "because_of" if removals else "see"
        return Message(f"variants.way.{key}", clause=clause, causes=causes) if causes else clause

    def by_combinations(self) -> list[Reason]:
        """For cells that must all differ."""
        cells, total, _ = self._left
        ways = combinations_of(self._scene.geometry.size, len(cells), total)
        fields = {"cells": len(cells), "total": total}
        failing: dict[Message, list[str]] = defaultdict(list)
        fitting: dict[tuple[_Lack, ...], list[DigitSet]] = defaultdict(list)
        for way in ways:
            if failure := self._failure(way):
                failing[failure].append(added(digits_in(way)))
            else:
                fitting[tuple(self._limits(way))].append(way)
        used = union(way for alike in fitting.values() for way in alike)
        plain = [added(digits_in(way)) for way in fitting.pop((), [])]
        limited = [self._fit_but(alike, limits) for limits, alike in fitting.items()]
        omitted = [] if self._needed else self._omissions([used] * len(cells))
        if not failing and not fitting:
            only = Message("variants.way.plain", ways=plain, count=len(plain), **fields)
            return [Reason([only, *omitted])]
        lines = [
            Message("variants.way.fails", ways=own, count=len(own), clause=failure)
            for failure, own in failing.items()
        ]
        lines += [Message("variants.way.fits", ways=plain, count=len(plain))] if plain else []
        return [
            Reason([Message("variants.way.opening", **fields)], [*lines, *limited]),
            Reason(omitted),
        ]

    def _omissions(self, usable: Sequence[DigitSet]) -> list[Message]:
        """Why the notes leave out some of the digits that the total could use in each cell."""
        geometry, position = self._scene.geometry, self._scene.position
        lacking: dict[DigitSet, CellSet] = defaultdict(int)
        for cell, digits in zip(self._left.cells, usable, strict=True):
            gone = digits & ~position.cell_digits[cell]
            if untold := geometry.candidates_for(1 << cell, gone) & ~self._denied:
                lacking[digit_set_of(self._scene.digits(untold))] |= 1 << cell
        clauses = [self.cannot(cells, part) for part, cells in lacking.items()]
        return [Message("variants.way.sentence", clause=joined(clauses))] if clauses else []

    def _lacking(self, way: DigitSet) -> list[_Lack]:
        """For each part of the combination, smallest first."""
        parts = [0]
        for digit in digits_in(way):
            parts += [part | 1 << digit - 1 for part in parts]
        return [
            (part, bits_of(cell for cell, own in self.open_to.items() if not own & part))
            for part in sorted(
                parts[1:], key=lambda part: (part.bit_count() > 1 and part != way, part.bit_count())
            )
        ]

    def _failure(self, way: DigitSet) -> Message | None:
        """Some of its digits have fewer cells than they need."""
        count = len(self.open_to)
        for part, cells in self._lacking(way):
            if count - cells.bit_count() < part.bit_count():
                clause = self.cannot(cells, part)
                is_plain = part == way or cells.bit_count() == count
                return clause if is_plain else Message("variants.way.too_few", clause=clause)
        return None

    def _limits(self, way: DigitSet) -> Iterator[_Lack]:
        """Where the combination fits but a removed candidate does not: what takes its cell."""
        scene, every = self._scene, bits_of(self.open_to)
        left = scene.eliminations & scene.geometry.candidates_for(every, way)
        for part, cells in self._lacking(way) if left and not self._needed else ():
            takers = every ^ cells
            settled = scene.geometry.candidates_for(takers, way ^ part)
            if takers.bit_count() == part.bit_count() and left & settled:
                left &= ~settled
                yield part, cells

    def _fit_but(self, ways: Sequence[DigitSet], limits: Sequence[_Lack]) -> Message:
        scene, clauses = self._scene, []
        for part, cells in limits:
            takers = bits_of(self.open_to) ^ cells
            lost = scene.eliminations & scene.geometry.candidates_for(takers, union(ways) ^ part)
            named = {
                "cells": scene.cells(takers),
                "digits": digits_in(part),
                "lost": scene.digits(lost),
            }
            clauses.append(Message("variants.way.taken", clause=self.cannot(cells, part), **named))
        written = [added(digits_in(way)) for way in ways]
        return Message(
            "variants.way.fits_but", ways=written, count=len(ways), clauses=joined(clauses)
        )

    def by_remainders(self) -> list[Reason]:
        """For cells that may repeat a digit: what the others would have to make."""
        scene, (cells, total, _) = self._scene, self._left
        geometry, every = scene.geometry, bits_of(cells)
        limited = self._omissions(
            fit(geometry, cells, (geometry.all_digits,) * len(cells), total).digits
        )
        lines = []
        for cell in members(geometry.cells_of(scene.eliminations)):
            gone = scene.digits(scene.eliminations & scene.at(1 << cell))
            named = {"cell": scene.cell(cell), "others": scene.cells(every ^ 1 << cell)}
            if small := [digit for digit in gone if digit < total]:
                totals = [total - digit for digit in small]
                lines.append(Message("variants.way.rest", digits=small, totals=totals, **named))
            if large := gone[len(small) :]:
                lines.append(Message("variants.way.too_large", digits=large, **named))
        return [Reason([*limited, Message("variants.way.may_repeat")], lines)]
