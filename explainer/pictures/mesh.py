"""Fits a mesh to a grid's lines, which may be curved, and straightens the picture by it."""

from typing import NamedTuple

import cv2
import numpy as np

from explainer.pictures.network import Array
from explainer.pictures.outlines import Outline, outlines
from explainer.pictures.sighting import Box

_PITCH = 24
"""Of a cell while its lines are sought, in pixels."""
_PRESENT = 0.25
"""The least evidence, from 0 to 1, of a piece of line."""
_MOST_TRIALS = 400


class Mesh(NamedTuple):
    nodes: Array
    """Where the lines cross in the picture, by row and column."""
    score: float = 0

    @property
    def size(self) -> int:
        return len(self.nodes) - 1

    @property
    def box(self) -> Box:
        points = self.nodes.reshape(-1, 2)
        return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    @property
    def corners(self) -> Array:
        return np.asarray(self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]], np.float32)

    @property
    def side(self) -> float:
        return Outline(self.corners, ()).side

    @property
    def is_upright(self) -> bool:
        """Whether its lines are more exactly level and plumb than a camera is ever held."""
        xs, ys = self.nodes[1:-1, 1:-1].transpose(2, 0, 1)
        slants = xs - np.median(xs, axis=0), ys - np.median(ys, axis=1, keepdims=True)
        # In a thumbnail, lines are found only to a fraction of a pixel.
        return bool(
            np.abs(slants).mean() < (0.4 if self.side < 25 * self.size else self.side / 2000)
        )

    def holds(self, corners: Array) -> bool:
        return cv2.pointPolygonTest(self.corners, corners.mean(axis=0).tolist(), False) > 0

    def moved(self, rows: int) -> "Mesh":
        return Mesh(self.at(_places(0, self.size) + np.array([0, rows])), self.score)

    def at(self, places: Array) -> Array:
        """The picture's points for a square array of (column, row), which may lie outside."""
        whole = np.clip(np.floor(places), 0, self.size - 1).astype(int)
        x, y = whole[..., 0], whole[..., 1]
        right, down = (places - whole)[..., :1], (places - whole)[..., 1:]
        upper = self.nodes[y, x] * (1 - right) + self.nodes[y, x + 1] * right
        lower = self.nodes[y + 1, x] * (1 - right) + self.nodes[y + 1, x + 1] * right
        return np.asarray(upper * (1 - down) + lower * down, np.float32)


class Pyramid:
    """A picture at halving scales, so that shrinking it loses no thin line."""

    def __init__(self, image: Array) -> None:
        self._levels = [image]
        self._beyond = cv2.mean(image)

    def straightened(self, mesh: Mesh, pitch: int) -> Array:
        """The grid with a margin of one cell."""
        level = max(0, int(np.log2(mesh.side / mesh.size / pitch / 0.75)))
        while len(self._levels) <= level:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        # Resizing interpolates between the middles of its pixels, so there is a ring to spare.
        points = mesh.at(_places(-2, mesh.size + 2)) / 2**level
        start, side = pitch + pitch // 2, (mesh.size + 2) * pitch
        where = cv2.resize(points, None, fx=pitch, fy=pitch)[start:, start:][:side, :side]
        return cv2.remap(
            self._levels[level], where, None, cv2.INTER_LINEAR, borderValue=self._beyond
        )


def find_meshes(grey: Array) -> list[Mesh]:
    pyramid = Pyramid(grey)
    found: list[Mesh] = []
    tried: list[tuple[Array, int]] = []
    for outline in outlines(grey):
        for size in outline.sizes:
            corners, side = outline.corners, outline.side
            rivals = [each for each in found if each.holds(corners)]
            if any(_outranks(each, size, side) for each in rivals):
                break
            near = side / 100
            if any(size == n and np.abs(corners - other).max() < near for other, n in tried):
                continue
            if len(tried) == _MOST_TRIALS:
                return found
            tried.append((corners, size))
            mesh = _fitted(pyramid, corners, size)
            if mesh and all((size, mesh.score) > (each.size, each.score) for each in rivals):
                found = [each for each in found if not each.holds(corners)] + [mesh]
    return found


def _outranks(mesh: Mesh, size: int, side: float) -> bool:
    """Whether an outline that lies on this mesh is not worth a trial."""
    if size > mesh.size:
        return side < 0.15 * mesh.side  # The coarser mesh may be the frames of several grids.
    return size < mesh.size or mesh.score > 0.97 or side < 0.8 * mesh.side


def _places(first: int, last: int) -> Array:
    steps = np.arange(first, last + 1, dtype=np.float32)
    return np.stack(np.meshgrid(steps, steps), axis=-1)


def _fitted(pyramid: Pyramid, corners: Array, size: int) -> Mesh | None:
    places = _places(0, size)
    to_picture = cv2.getPerspectiveTransform(Mesh(places).corners, corners)
    mesh = Mesh(cv2.perspectiveTransform(places, to_picture))
    if not cv2.isContourConvex(mesh.corners) or mesh.side < 9 * size:
        return None
    # On a screen the lines are straight, and following the edges of tiles would bend them.
    square = Mesh(corners.mean(axis=0) + (places / size - 0.5) * mesh.side)
    is_square = np.abs(corners - square.corners).max() < 1.8
    stiff = _followed(pyramid, square, is_stiff=True) if is_square else None
    return stiff or _followed(pyramid, mesh, is_stiff=False)


def _followed(pyramid: Pyramid, mesh: Mesh, is_stiff: bool) -> Mesh | None:
    size = mesh.size
    places = _places(0, size)
    for reach, least in ((5, 0.8), (3, 0.9)) if is_stiff else ((10, 0.4), (6, 0.6)):
        large = pyramid.straightened(mesh, 2 * _PITCH)
        image = cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        ridges = [_ridges(each.astype(np.float32)) for each in (image, image.T)]
        (downs, across), (rights, upright) = (_follow(each, size, reach) for each in ridges)
        present = np.array([across, upright])[:, 1:-1] > _PRESENT
        if present.mean(axis=(1, 2)).min() < least:
            return None
        at_nodes = _evenly if is_stiff else _at_nodes
        moves = np.stack([at_nodes(rights).T, at_nodes(downs)], axis=-1) / _PITCH
        mesh = Mesh(mesh.at(places + moves), float(present.mean()))
    unevenness = _unevenness(mesh)
    # Each row and column must be crossed by lines, or the mesh overhangs the grid.
    if present.mean(axis=1).min() < 0.3 or unevenness > 0.3:
        return None
    goes_on = _goes_on(ridges[0], downs), _goes_on(ridges[1], rights)
    if all(goes_on) or all(_is_finer(each, 0.75 if is_stiff else 0.85) for each in ridges):
        return None
    # On one side there may be a row of buttons, or the mesh may have slipped onto them.
    fault = 0.04 + unevenness if any(goes_on) else max(unevenness - 0.15, 0)
    return mesh._replace(score=mesh.score - fault)


def _ridges(image: Array) -> Array:
    """The evidence, from 0 to 1, of a level line through each pixel, dark or light."""
    smooth = cv2.blur(image, (5, 1))
    beside = np.array([[np.roll(smooth, way * far, axis=0) for far in (2, 3)] for way in (1, -1)])
    kinds = []
    for depth in (beside.max(axis=1).min(axis=0) - smooth, smooth - beside.min(axis=1).max(axis=0)):
        long = cv2.morphologyEx(np.maximum(depth, 0), cv2.MORPH_OPEN, np.ones((1, 11), np.uint8))
        kinds.append(long / (long + 3) + np.minimum(long, 100) / 400)
    # A line has a faint halo of the other kind, which must not draw the mesh aside.
    minor, major = sorted(kinds, key=np.sum)
    # Beside a shaded cell, a faint line is only a step.
    step = np.abs(np.roll(smooth, 1, axis=0) - np.roll(smooth, -1, axis=0))
    step = cv2.morphologyEx(step, cv2.MORPH_OPEN, np.ones((1, 11), np.uint8))
    return np.asarray(np.max([major, 0.6 * minor, 0.5 * step / (step + 8)], axis=0))


def _follow(ridges: Array, size: int, reach: int) -> tuple[Array, Array]:
    """For each level line and each cell along it, how far down the line lies, and its evidence."""
    pieces = ridges.reshape(len(ridges), size + 2, _PITCH)[:, 1:-1, 4:-4]
    by_cell = (pieces.mean(axis=2) + pieces.min(axis=2)) / 2  # The bar of a 7 is no whole piece.
    offsets = np.arange(-reach, reach)
    evidence = by_cell[(np.arange(1, size + 2) * _PITCH)[:, None] + offsets].transpose(0, 2, 1)
    shifts = offsets + 0.5
    gains = evidence - 0.15 * (shifts / reach) ** 2
    bends = 0.08 * np.abs(shifts[:, None] - shifts) ** 1.5
    inner = _best_paths(gains[1:-1], bends)
    # A frame or a neighbour may run beside the border, which is sought where the rest points.
    for border, (near, far) in ((0, inner[:2]), (-1, inner[:-3:-1])):
        expected = shifts[near] + np.mean(shifts[near] - shifts[far])
        gains[border] = evidence[border] - 0.02 * (shifts - expected[:, None]) ** 2
    first, last = _best_paths(gains[[0, -1]], bends)
    paths = np.vstack([first, inner, last])
    return shifts[paths], np.take_along_axis(evidence, paths[..., None], axis=2)[..., 0]


def _best_paths(gains: Array, bends: Array) -> Array:
    """Viterbi's algorithm, for all the lines at once."""
    totals, sources = gains[:, 0], []
    for step in range(1, gains.shape[1]):
        options = totals[:, None, :] - bends
        sources.append(options.argmax(axis=2))
        totals = options.max(axis=2) + gains[:, step]
    path = [totals.argmax(axis=1)]
    for source in reversed(sources):
        path.append(source[np.arange(len(source)), path[-1]])
    return np.array(path[::-1]).T


def _at_nodes(shifts: Array) -> Array:
    padded = np.pad(shifts, ((0, 0), (1, 1)), "edge")
    return np.asarray((padded[:, 1:] + padded[:, :-1]) / 2)


def _evenly(shifts: Array) -> Array:
    """The nearest shifts, at the nodes, that leave the lines straight and evenly spaced."""
    lines = np.arange(len(shifts))
    even = np.polyval(np.polyfit(lines, shifts.mean(axis=1), 1), lines)
    return np.tile(even[:, None], len(shifts))


def _unevenness(mesh: Mesh) -> float:
    """The greatest change in width from one row or column to the next, as a share."""
    changes = []
    for nodes in (mesh.nodes, mesh.nodes.transpose(1, 0, 2)):
        gaps = np.linalg.norm(np.diff(nodes, axis=0), axis=2).mean(axis=1)
        changes.append(np.maximum(gaps[1:] / gaps[:-1], gaps[:-1] / gaps[1:]).max() - 1)
    return float(max(changes))


def _is_finer(ridges: Array, unbroken: float) -> bool:
    """Whether lines also run through the cells, as when the mesh has caught every second one."""
    count = len(ridges) // _PITCH
    cells = ridges.reshape(count, _PITCH, count, _PITCH)[1:-1, 6:-6, 1:-1, 2:-2]
    return bool(((cells > _PRESENT).mean(axis=3).max(axis=1) > unbroken).mean() > 0.6)


def _goes_on(ridges: Array, shifts: Array) -> bool:
    """Whether the inner lines run on unbroken past a border, as in part of a larger grid."""
    thick = cv2.dilate(ridges, np.ones((5, 1), np.uint8))
    for end, margin in ((0, thick[:, 4 : _PITCH - 4]), (-1, thick[:, 4 - _PITCH : -4])):
        rows = np.arange(2, len(shifts)) * _PITCH + shifts[1:-1, end].astype(int)
        if (margin[rows] > _PRESENT).all(axis=1).mean() > 0.7:
            return True
    return False
