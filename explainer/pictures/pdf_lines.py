"""Finds the upright grids on a rendered page, with Pillow alone.

A rendering shows the lines however they were made: strokes, boxes, glyphs or a picture.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops

from explainer.model.geometry import Cell
from explainer.pictures.regions import borders
from explainer.pictures.sighting import SIZES, Box

_STEP = 3
"""Lines are followed in pieces of this many pixels."""
_RUN = re.compile(rb"\xff{2,}(?:\x00{1,2}\xff{2,})*")
_BROKEN_RUN = re.compile(rb"\xff{4,}(?:\x00{1,9}\xff{4,})*")
_SHORTEST = 45
_ACROSS = 3
"""Pixels this far apart are compared, so that a line's thin and thick parts share an edge."""
_THICKEST = 9


class Rule(NamedTuple):
    """A straight line: where it lies across its direction, and where it starts and ends."""

    at: float
    start: float
    end: float


class Lattice(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]

    @classmethod
    def even(cls, box: Box, size: int) -> "Lattice":
        shares = [line / size for line in range(size + 1)]
        return cls(
            [box.left + box.width * s for s in shares], [box.top + box.height * s for s in shares]
        )

    @property
    def size(self) -> int:
        return len(self.xs) - 1

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def cell(self, index: Cell, inset: float = 0) -> Box:
        row, column = divmod(index, self.size)
        left, right, top, bottom = *self.xs[column : column + 2], *self.ys[row : row + 2]
        dx, dy = inset * (right - left), inset * (bottom - top)
        return Box(left + dx, top + dy, right - dx, bottom - dy)


def lattices(page: Image.Image) -> list[Lattice]:
    """`page` is grey."""
    return _lattices(page, _RUN, SIZES)


def loose_lattices(page: Image.Image) -> list[Lattice]:
    """Those of separate tiles, or with lines only around the boxes. Some are no grids."""
    found = _lattices(page, _BROKEN_RUN, (*SIZES, 3))
    return [Lattice.even(each.box, 9) if each.size == 3 else each for each in found]


def _lattices(page: Image.Image, run: re.Pattern[bytes], sizes: Sequence[int]) -> list[Lattice]:
    level, upright = _rules(page, run), _rules(page.transpose(Image.Transpose.TRANSPOSE), run)
    found: list[Lattice] = []
    for size in sizes:
        for left, right in sorted({rule[1:] for rule in level}):
            slack = max((right - left) / size / 3, 2 * _STEP)
            taken = [each.box for each in found if each.box.holds((left + right) / 2, each.ys[1])]
            rows = [
                each
                for each in _covering(level, left + slack, right - slack)
                if not any(box.top < each.at < box.bottom for box in taken)
            ]
            alike = sum(each.start > left - slack and each.end < right + slack for each in rows)
            for ys in _ladders(rows, size, left, right) if alike >= size // 2 else ():
                lines = _covering(upright, ys[0] + slack, ys[-1] - slack)
                between = [each for each in lines if left + slack < each.at < right - slack]
                for xs in _ladders(between, size, ys[0], ys[-1]):
                    lattice = Lattice(xs, ys)
                    fits = max(abs(xs[0] - left), abs(xs[-1] - right)) < 1.5 * slack
                    is_new = fits and not any(e.box.holds(*lattice.box.middle) for e in found)
                    if is_new and not (_is_divided(xs, between) and _is_divided(ys, rows)):
                        found.append(lattice)
    return found


def _covering(rules: list[Rule], start: float, end: float) -> list[Rule]:
    return [each for each in rules if each.start <= start and each.end >= end]


def _rules(page: Image.Image, pattern: re.Pattern[bytes]) -> list[Rule]:
    """The level lines, each made of the long edges that lie together."""
    edges = ImageChops.difference(page, ImageChops.offset(page, 0, _ACROSS))
    mask = edges.point(lambda step: 255 * (step > 10)).reduce((_STEP, 1))
    pieces = mask.point(lambda share: 255 * (share > 60))
    data, width = pieces.tobytes(), pieces.width
    done: list[tuple[int, int, int, int]] = []
    growing: list[tuple[int, int, int, int]] = []
    for y in range(pieces.height):
        for run in pattern.finditer(data, y * width, (y + 1) * width):
            start, end = (run.start() - y * width) * _STEP, (run.end() - y * width) * _STEP
            if end - start >= _SHORTEST:
                done += [each for each in growing if y - each[0] > _THICKEST]
                growing = [each for each in growing if y - each[0] <= _THICKEST]
                same = [
                    e
                    for e in growing
                    if min(end, e[3]) - max(start, e[2]) > 0.7 * max(end - start, e[3] - e[2])
                ]
                top = y
                for each in same:
                    growing.remove(each)
                    top, start, end = min(top, each[0]), min(start, each[2]), max(end, each[3])
                growing.append((top, y, start, end))
    return sorted(
        Rule((top + bottom + 1 - _ACROSS) / 2, *ends) for top, bottom, *ends in done + growing
    )


def _ladders(rules: list[Rule], size: int, start: float, end: float) -> Iterator[list[float]]:
    """Where evenly spaced lines lie, most of which run from `start` to `end`.

    They are found by their inner lines, since a border may be missing or part of a frame.
    """
    for index, first in enumerate(rules[: max(len(rules) - size + 2, 0)]):
        for second in rules[index + 1 : index + 6]:
            pitch, rungs = second.at - first.at, [first, second]
            if not 0.55 < pitch * size / (end - start) < 1.8:
                continue
            for each in rules[index + 2 :]:
                if len(rungs) < size - 1 and abs(each.at - rungs[-1].at - pitch) < 0.15 * pitch + 1:
                    rungs.append(each)
            misses = [max(abs(each.start - start), abs(each.end - end)) for each in rungs]
            if len(rungs) == size - 1 and median(misses) < pitch / 2:
                pitch = (rungs[-1].at - first.at) / (size - 2)
                yield [first.at - pitch, *(each.at for each in rungs), rungs[-1].at + pitch]


def _is_divided(places: Sequence[float], rules: list[Rule]) -> bool:
    """Whether these are only every second or third line of a finer grid."""
    return all(
        any(abs(each.at - (a + b) / 2) < (b - a) / 4 for each in rules) for a, b in pairwise(places)
    )


def crop(page: Image.Image, box: Box) -> Image.Image:
    left, top = round(box.left), round(box.top)
    return page.crop((left, top, max(round(box.right), left + 1), max(round(box.bottom), top + 1)))


def has_ink(page: Image.Image, box: Box) -> bool:
    pixels = crop(page, box).tobytes()
    return max(pixels) - min(pixels) > 30


def tint(page: Image.Image, box: Box) -> object:
    """The commonest colour."""
    cell = crop(page, box)
    return max(cell.getcolors(cell.width * cell.height) or ())[1]


def border_weights(page: Image.Image, lattice: Lattice) -> dict[tuple[Cell, Cell], float]:
    weights = {}
    for first, second in borders(lattice.size):
        a, b = lattice.cell(first, 0.36), lattice.cell(second, 0.36)
        reach = a.width * 0.8
        if second == first + 1:
            strip = crop(page, Box(a.right + reach, a.top, b.left - reach, a.bottom))
            profile = strip.reduce((1, strip.height)).tobytes()
        else:
            strip = crop(page, Box(a.left, a.bottom + reach, a.right, b.top - reach))
            profile = strip.reduce((strip.width, 1)).tobytes()
        ground = min(profile[0], profile[-1])
        weights[first, second] = float(sum(max(ground - value, 0) for value in profile))
    return weights
