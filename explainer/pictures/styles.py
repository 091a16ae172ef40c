"""Tells a player's typed digits from the givens, by their colour, weight, height or ground.

A difference counts only if the digits on one side of it are a unique puzzle by themselves.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import copysign, dist, inf, log
from statistics import median
from typing import NamedTuple

from explainer.model.geometry import BLANK, Cell, Geometry, Grid
from explainer.pictures.clusters import Split, linked, split
from explainer.pictures.looks import COLOUR_GAP, Colour, Look, distance, hues, perceived, plainness
from explainer.pictures.sighting import only
from explainer.solving.counting import count_solutions

_DISTINCT = 5
"""The separation from which two styles are told apart without doubt."""
_NOTICEABLE = 3
_GROUND_GAP = 16
_FEW = 3
"""So few digits may differ from the rest just because they are badly measured."""
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}


class Parting(NamedTuple):
    entries: frozenset[Cell] = frozenset()
    unsure: frozenset[Cell] = frozenset()
    """Cells that could be either."""


class _Cut(NamedTuple):
    """A guess at which digits are the givens."""

    kept: set[Cell]
    separation: float
    between: Sequence[Cell] = ()
    """Digits on either side that could be either. The likeliest givens come first."""
    is_measured: bool = False
    """Whether the difference is too slight for a few digits to show it."""
    is_plainest: bool = True
    """Whether it keeps the plainest and boldest side, as givens mostly are."""


def part(
    geometry: Geometry, grid: Grid, looks: Mapping[Cell, Look], grounds: Sequence[Colour] = ()
) -> Parting:
    """`looks` are those of the digits, and `grounds` those of all cells."""
    unmeasured = {cell for cell, symbol in enumerate(grid) if symbol != BLANK} - set(looks)

    def suffice(cells: set[Cell]) -> bool:
        return count_solutions(geometry, only(grid, cells | unmeasured)).verdict == "unique"

    def cuts(cells: set[Cell]) -> list[_Cut]:
        found = _cuts(grid, {cell: looks[cell] for cell in sorted(cells)}, grounds)
        fewest = _FEWEST_GIVENS[geometry.size] - _FEW
        large = (e for e in found if len(e.kept) > fewest and e.separation >= _NOTICEABLE)
        return sorted(
            large, key=lambda e: (len(cells - e.kept) < _FEW, not e.is_plainest, -e.separation)
        )

    givens, unsure = set(looks), set[Cell]()
    while found := next(
        ((cut, kept) for cut in cuts(givens) for kept in _trials(cut, givens) if suffice(kept)),
        None,
    ):
        cut, kept = found
        if kept == set(looks) and not suffice(kept - set(cut.between)):
            break  # The givens themselves have several colours.
        needed = {cell for cell in cut.between if cell in cut.kept and not suffice(kept - {cell})}
        unsure |= set(cut.between) - needed
        parted, is_faint = givens - kept, cut.separation < _DISTINCT
        if is_faint or (len(parted) <= _FEW and cut.is_measured):
            unsure |= parted
        if len(parted) < (_FEW if is_faint else 1 + cut.is_measured):
            break
        givens = kept
    # Without one solution, the puzzle has a fault or is of a variant, and looks alone must do.
    for cut in () if suffice(givens) else cuts(givens):
        if cut.separation >= _DISTINCT and len(givens - cut.kept) > _FEW * cut.is_measured:
            return Parting(frozenset(givens - cut.kept), frozenset(givens - cut.kept))
    entries = frozenset(looks) - givens
    return Parting(entries, frozenset(unsure | unmeasured if entries else unsure))


def _trials(cut: _Cut, cells: set[Cell]) -> Iterator[set[Cell]]:
    """A digit or two on the wrong side must not hide the whole difference."""
    others = [cell for cell in cut.between if cell not in cut.kept]
    for count in range(min(len(others), max(len(cells - cut.kept) - 1, 0)) + 1):
        yield cut.kept.union(others[:count])
    yield cut.kept - set(cut.between)


def _cuts(grid: Grid, looks: Mapping[Cell, Look], grounds: Sequence[Colour]) -> Iterator[_Cut]:
    def in_order(sides: Sequence[set[Cell]]) -> list[set[Cell]]:
        return sorted(sides, key=lambda side: -median(plainness(looks[cell]) for cell in side))

    if not looks:
        return
    tints = linked({cell: look.colour for cell, look in looks.items()}, distance, COLOUR_GAP)
    large = in_order([each for each in tints if len(each) > _FEW and len(tints) > 1])
    for main in large:
        cut = _by_colour(grid, looks, main, [each for each in tints if each is not main])
        yield cut._replace(is_plainest=main is large[0])
    # The colour of a highlighted cell runs into its digit.
    usual = [median(axis) for axis in zip(*(e.ground for e in looks.values()), strict=True)]
    tinted = {cell for cell in looks if distance(looks[cell].ground, usual) > COLOUR_GAP}
    lit = [cell for cell in tinted if distance(looks[cell].ground, usual) > 4 * COLOUR_GAP]
    for found in filter(None, _splits(grid, looks)):
        # In many faces a 1 is heavier than a 7.
        is_mixed = {grid[cell] for cell in found.low} & {grid[cell] for cell in found.high}
        if is_mixed and not any(side <= tinted for side in found[:2]):
            for rank, side in enumerate(in_order((found.low, found.high))):
                between = found.between if side is found.low else found.between[::-1]
                yield _Cut(side, found.separation, [*between, *lit], True, rank == 0)
    yield from _by_ground(grid, looks, grounds)
    yield from _by_sheen(grid, looks)


def _by_sheen(grid: Grid, looks: Mapping[Cell, Look]) -> Iterator[_Cut]:
    """Where only the givens stand on raised tiles, which a highlight does not hide."""
    way = copysign(1, sum(look.sheen for look in looks.values()))
    found = split({cell: max(way * look.sheen, 0) for cell, look in looks.items()}, _GROUND_GAP)
    # A wide digit may reach into the corners, but then it does so everywhere.
    if found and {grid[cell] for cell in found.high} & {grid[cell] for cell in found.low}:
        usual = median(way * looks[cell].sheen for cell in found.high)
        dull = {cell for cell in found.high if way * looks[cell].sheen < 0.8 * usual}  # A cursor?
        yield _Cut(found.high, found.separation, [*dull - set(found.between), *found.between[::-1]])


def _splits(grid: Grid, looks: Mapping[Cell, Look]) -> Iterator[Split | None]:
    yield split(hues(looks), 14)
    yield split({cell: log(look.weight) for cell, look in looks.items()}, log(1.25))
    yield split({cell: log(look.height) for cell, look in looks.items()}, log(1.25))
    yield _by_ink(grid, looks)


def _by_ink(grid: Grid, looks: Mapping[Cell, Look]) -> Split | None:
    """However small or blurred, like digits in one style have the same amount of ink."""
    most = {grid[cell]: looks[cell].ink for cell in sorted(looks, key=lambda c: looks[c].ink)}
    shares = {cell: log(look.ink / most[grid[cell]]) for cell, look in looks.items()}
    found = split(shares, log(1.15))
    # A scanner makes the odd digit a little lighter than its twin.
    if not found or (len(found.low) <= _FEW and not split(shares, log(1.35))):
        return None
    # A digit that has one style throughout can only be judged by its strokes.
    light, heavy = (median(plainness(looks[cell]) for cell in side) for side in found[:2])
    alone = set(most) - {grid[cell] for cell in found.low} if heavy > 1.1 * light else set()
    thin = {c for c in found.high if grid[c] in alone and plainness(looks[c]) < (light + heavy) / 2}
    between = [*(cell for cell in found.between if cell not in thin), *sorted(thin)]
    return Split(found.low | thin, found.high - thin, found.separation, between)


def _by_colour(
    grid: Grid, looks: Mapping[Cell, Look], main: set[Cell], tints: list[set[Cell]]
) -> _Cut:
    """An app may also colour the selected digit, or all that are like it."""
    lit, selected, given = set[Cell](), set[Cell](), looks[min(main)]
    usual = main.union(*(each for each in tints if len(each) > _FEW))
    for tint in tints:
        own, others = looks[min(tint)], set(looks) - tint
        is_apart = all(distance(own.ground, looks[cell].ground) > _GROUND_GAP for cell in usual)
        if {grid[cell] for cell in tint}.isdisjoint(grid[cell] for cell in others):
            lit |= tint
        elif len(tint) <= _FEW and is_apart:
            is_plain = dist(perceived(own.colour)[1:], perceived(given.colour)[1:]) < COLOUR_GAP
            (lit if is_plain or own.contrast * given.contrast < 0 else selected).update(tint)
    return _Cut(main | lit, inf, [*sorted(lit), *sorted(selected)])


def _by_ground(grid: Grid, looks: Mapping[Cell, Look], grounds: Sequence[Colour]) -> Iterator[_Cut]:
    """Where only the givens' cells are shaded, and entries have the ground of empty cells."""
    empty = [ground for ground, symbol in zip(grounds, grid, strict=False) if symbol == BLANK]
    if not empty:
        return
    shades = {cell: min(distance(grounds[cell], each) for each in empty) for cell in looks}
    found = split({cell: log(_GROUND_GAP + shade) for cell, shade in shades.items()}, log(1.5))
    # Raised tiles are told better by their sheen, since a highlight changes their colour.
    if found and abs(median(looks[cell].sheen for cell in found.high)) < _GROUND_GAP:
        # A selected cell has a ground of its own.
        tints = linked({cell: grounds[cell] for cell in found.high}, distance, _GROUND_GAP)
        selected = [cell for each in tints if len(each) == 1 for cell in each]
        between = [*selected, *found.between[::-1], *(found.low if len(found.low) == 1 else ())]
        # Under a highlight, a given's shading is weak.
        least = 5 + 2 * median(shades[cell] for cell in found.low)
        weak = (cell for cell in found.low - set(between) if shades[cell] > least)
        between += sorted(weak, key=lambda cell: -shades[cell])
        yield _Cut(found.high - set(selected), found.separation, between)
