"""Proposes where grids may be: large quadrilaterals, and lattices of small ones."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from explainer.pictures.network import Array
from explainer.pictures.sighting import SIZES

_WORKING_PIXELS = 1_500_000
_SMALLEST_CELL = 9
_SMALLEST_GRID = 60
_MOST_QUADS = 2000
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class Outline(NamedTuple):
    corners: Array
    """Clockwise, from the one nearest the top left."""
    sizes: tuple[int, ...]
    """The numbers of rows to try."""

    @property
    def side(self) -> float:
        return float(cv2.contourArea(self.corners) ** 0.5)


def outlines(grey: Array) -> list[Outline]:
    """The largest first. Most are wrong: fitting a mesh tells which."""
    scale = min(1.0, (_WORKING_PIXELS / grey.size) ** 0.5)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    found: list[Outline] = []
    for mask in _line_masks(small):
        quads = _quads(mask)
        found += [Outline(quad, SIZES) for quad in quads]
        found += [outline for lattice in _lattices(quads) for outline in _around(lattice)]
    large = (each for each in found if each.side >= _SMALLEST_GRID)
    scaled = (Outline(_upright((each.corners + 0.5) / scale - 0.5), each.sizes) for each in large)
    return sorted(scaled, key=lambda each: -each.side)


def _line_masks(grey: Array) -> Iterator[Array]:
    """Faint dark lines, strong dark lines, and light lines."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.9)
    reach = max(9, int(grey.size**0.5 / 45))
    darker = cv2.blur(smooth, (reach, reach)) - smooth
    for mask in (darker > 2.5, darker > 10, darker < -3):
        yield mask.astype(np.uint8)
    # A screenshot may be cropped so closely that the picture's edge is the grid's.
    yield np.ones_like(grey)


def _quads(mask: Array) -> list[Array]:
    """The shapes and holes that are roughly squares in perspective."""
    quads = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if min(width, height) < max(_SMALLEST_CELL, max(width, height) / 2.5):
            continue
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        is_large = area > _SMALLEST_GRID**2
        if len(hull) < 4 or not (is_large or cv2.contourArea(contour) > 0.6 * area):
            continue
        quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        if len(quad) == 4 and area > 0.85 * cv2.contourArea(quad) > 0:
            sides = np.hypot(*(quad - quad[[1, 2, 3, 0]]).T)
            if sides.max() < 2.5 * sides.min():
                quads.append(quad)
        if area > 0.98 * width * height and is_large and 1.03 < height / width < 1.3:
            # A window's menu or status bar may touch the grid.
            tops = top, top + height - width
            quads += [(_SQUARE * width + (left, each)).astype(np.float32) for each in tops]
        if is_large and 0.7 < area / (width * height) < 0.85 and abs(width - height) < width / 20:
            # Some apps draw no border, and only the lines between boxes are joined.
            quads.append((_SQUARE * (width, height) + (left, top)).astype(np.float32))
    return sorted(quads, key=cv2.contourArea)[-_MOST_QUADS:]


def _lattices(quads: list[Array]) -> Iterator[dict[tuple[int, int], Array]]:
    """Groups of like quadrilaterals that stand side by side: their middles, by column and row."""
    if not quads:
        return
    corners = np.array(quads)
    middles = corners.mean(axis=1)
    a, b, c, d = corners.transpose(1, 0, 2)
    axes = np.stack([b - a + c - d, d - a + c - b], axis=1) / 2
    areas = np.abs(np.linalg.det(axes))
    free = areas > 1
    for seed in range(len(quads)):
        if not free[seed]:
            continue
        free[seed] = False
        lattice, waiting = {(0, 0): middles[seed]}, [(seed, np.zeros(2, int), axes[seed])]
        while waiting:
            index, place, own_axes = waiting.pop()
            inverse = np.linalg.inv(own_axes)
            steps = (middles - middles[index]) @ inverse
            lengths = np.abs(steps)
            far, near = lengths.max(axis=1), lengths.min(axis=1)
            alike = free & (areas < 1.5 * areas[index]) & (areas > areas[index] / 1.5)
            for other in np.flatnonzero(alike & (far > 0.9) & (far < 1.49) & (near < 0.25)):
                turn = np.rint(axes[other] @ inverse)
                if np.abs(turn).sum() == 2 and abs(np.linalg.det(turn)) > 0.5:
                    free[other] = False
                    there = place + np.rint(steps[other]).astype(int)
                    lattice[there[0], there[1]] = middles[other]
                    waiting.append((int(other), there, turn.T @ axes[other]))
        if len(lattice) >= 4:
            yield lattice


def _around(lattice: dict[tuple[int, int], Array]) -> Iterator[Outline]:
    """The grids of which these could be the boxes, or most of the cells."""
    places = np.array(list(lattice), np.float32)
    places -= places.min(axis=0)
    columns, rows = (int(last) + 1 for last in places.max(axis=0))
    if min(columns, rows) < 2 or max(columns, rows) > max(SIZES):
        return
    to_picture = cv2.findHomography(places + 0.5, np.array(list(lattice.values())))[0]
    if to_picture is None:
        return

    def outline(left: int, top: int, width: int, height: int, size: int) -> Iterator[Outline]:
        square = (_SQUARE * (width, height) - (left, top)).astype(np.float32)
        corners = cv2.perspectiveTransform(square[None], to_picture)[0]
        if np.abs(corners).max() < 1e5 and cv2.isContourConvex(corners):
            yield Outline(corners, (size,))

    if boxed := {(3, 3): 9, (2, 3): 6, (3, 2): 6, (2, 2): 4}.get((columns, rows)):
        yield from outline(0, 0, columns, rows, boxed)
    for size in SIZES:
        spare = size - columns, size - rows
        if min(spare) >= 0 and max(spare) <= size // 3 and len(lattice) >= size * size / 5:
            for left, top in product(range(spare[0] + 1), range(spare[1] + 1)):
                yield from outline(left, top, size, size, size)


def _upright(corners: Array) -> Array:
    corners = corners.astype(np.float32)
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    rightwards = (np.roll(corners, -1, axis=0) - corners)[:, 0]
    return np.ascontiguousarray(np.roll(corners, -int(rightwards.argmax()), axis=0))
