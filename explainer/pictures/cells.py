"""Measures the cells of a straightened grid, which has a margin of one cell."""

from itertools import product

import cv2
import numpy as np

from explainer.model.geometry import Cell
from explainer.pictures import network
from explainer.pictures.looks import Look
from explainer.pictures.network import OTHER, SIDE, Array, Guesses
from explainer.pictures.regions import borders

PITCH = 2 * network.PITCH
_ZOOMS = (network.PITCH - 2, network.PITCH + 2)
_BEYOND_DOUBT = 0.9995
_SMALLEST_DIGIT, _SMALL_DIGIT = 0.15, 0.34
"""Shares of a cell's height."""
_GREY = np.array([0.3, 0.59, 0.11], np.float32)


def upright(straight: Array) -> tuple[int, Guesses]:
    """The quarter turns, anticlockwise, that make the digits read best, and how they then read."""
    cells = _model_input(straight, network.PITCH)
    first = network.guess(cells)
    inked = first.classes[:, 0] < 0.5
    turns = 0
    if first.classes[:, OTHER].sum() > 0.5 and inked.any():
        turned = (network.guess(np.rot90(cells[inked], each, (1, 2))) for each in range(4))
        scores = [
            (g.classes[:, 1:OTHER].max(axis=1) * (1 - g.handwritten / 2)).mean() for g in turned
        ]
        scores[0] += 0.03
        turns = int(np.argmax(scores))
    if turns:
        straight = np.ascontiguousarray(np.rot90(straight, turns))
        first = network.guess(_model_input(straight, network.PITCH))
    # A cell is clear only if it reads alike a little larger and a little smaller.
    again = (first.classes.max(axis=1) < _BEYOND_DOUBT) | (first.classes[:, 0] < 0.5)
    if again.any():
        zoomed = [network.guess(_model_input(straight, pitch)[again]) for pitch in _ZOOMS]
        for own, *others in zip(first, *zoomed, strict=True):
            own[again] = np.mean([own[again], *others], axis=0)
    return turns, first


def enlarged(straight: Array) -> Array:
    """With each cell's middle magnified, if even the tallest digits are as small as marks.

    A terminal or a table sets them so. Otherwise, this is `straight` itself.
    """
    heights = sorted(look.height for look in looks(straight, True))
    usual = heights[-4]  # A cursor is taller.
    if not _SMALLEST_DIGIT < usual / PITCH < _SMALL_DIGIT:
        return straight
    result, inner = straight.copy(), PITCH - 10
    side = round(inner * usual / PITCH) * 2
    starts = range(PITCH + 5, len(straight) - PITCH, PITCH)
    for (y, x), middle in zip(product(starts, starts), _crops(straight, PITCH, side), strict=True):
        result[y : y + inner, x : x + inner] = cv2.resize(middle, (inner, inner))
    return result


def _crops(image: Array, pitch: int, side: int) -> Array:
    starts = range(pitch + (pitch - side) // 2, len(image) - pitch - side // 2, pitch)
    return np.array([image[y : y + side, x : x + side] for y in starts for x in starts], np.float32)


def _model_input(straight: Array, pitch: int) -> Array:
    side = len(straight) // PITCH * pitch
    colours = _crops(cv2.resize(straight, (side, side), interpolation=cv2.INTER_AREA), pitch, SIDE)
    grey = colours @ _GREY
    ink, contrast = network.ink_of(grey)
    usual = max(float(np.quantile(contrast, 0.88)), 8)
    for channel in range(3):  # Yellow on white, or blue on black, is faint in grey.
        own_ink, own = network.ink_of(colours[..., channel])
        noise = np.quantile(own, 0.1)
        better = own > np.maximum(1.6 * contrast, max(0.7 * usual, min(6 * noise, usual)))
        ink[better], contrast[better] = own_ink[better], own[better]
    light = np.median(grey.reshape(len(grey), -1), axis=1) + 1
    # In a shadow, ink has less contrast.
    return network.scaled(ink, contrast, usual * np.clip(light / np.median(light), 0.4, 1))


def looks(straight: Array, is_screen: bool) -> list[Look]:
    return [_look(cell, is_screen) for cell in _crops(straight, PITCH, PITCH - 8)]


def is_flat(straight: Array) -> bool:
    """Whether the grounds are as flat as only a computer makes them."""
    cells = _crops(straight[..., 1], PITCH, PITCH - 16).reshape(-1, (PITCH - 16) ** 2)
    flat = (cells == np.median(cells, axis=1, keepdims=True)).mean(axis=1)
    return bool(np.median(flat) > 0.55)


def _look(cell: Array, is_screen: bool) -> Look:
    pixels = cell[3:-3, 3:-3].reshape(-1, 3)
    # A small tile's ground is less than half of its cell, but all of one colour.
    counts = np.bincount(pixels[:, 1].astype(int), minlength=256)
    commonest = pixels[:, 1] == counts.argmax()
    spread = np.convolve(counts, np.ones(21), "same")  # As compression leaves that colour.
    if is_screen and spread.max() > 2 * spread[int(np.median(pixels[:, 1]))]:
        commonest = np.abs(pixels[:, 1] - spread.argmax()) <= 10
    ground = np.median(pixels[commonest] if commonest.mean() > 1 / 3 else pixels, axis=0)
    ink = np.linalg.norm(cell - ground, axis=2)
    peak = max(float(np.sort(ink[10:-10, 12:-12], axis=None)[-12]), 1)
    _, labels, boxes, middles = cv2.connectedComponentsWithStats((ink > peak / 2).astype(np.uint8))
    is_central = (np.abs(middles - len(cell) / 2) < 17).all(axis=1) & (boxes[:, 2] < len(cell) - 4)
    areas = boxes[:, 4] * is_central
    areas[0] = 0
    if not areas.any():
        return Look(ground.tolist(), ground.tolist(), 1, 1)
    mask = (areas > areas.max() / 5)[labels].astype(np.uint8)
    contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    length = sum(cv2.arcLength(contour, True) + 3 for contour in contours) / 2
    mass = np.minimum(ink / peak, 1)[cv2.dilate(mask, np.ones((3, 3), np.uint8)) > 0].sum()
    core = cell[(mask > 0) & (ink >= np.quantile(ink[mask > 0], 0.8))].mean(axis=0)
    # Compression smears a hue around the strokes, so it is gathered from there too.
    left, top, width, height = cv2.boundingRect(mask)
    around = cell[max(top - 3, 0) : top + height + 3, max(left - 3, 0) : left + width + 3]
    total = (around - ground).sum(axis=(0, 1))
    amount = max(abs(float(total @ _GREY)), 1)
    if is_screen and amount > np.linalg.norm(total) / 4:
        core = ground + total * abs((core - ground) @ _GREY) / amount
    reach = int((ink[:, 10:-10].max(axis=1) > peak / 4).sum())
    weight = float(mass / length)
    moments = cv2.moments(mask)
    middle = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    shape = cv2.getRectSubPix(cv2.blur(ink, (3, 3)), (27, 33), middle)[::2, ::2].ravel()
    level = top + height / 2
    sheen = _sheen(cell) if is_screen else 0
    return Look(
        core.tolist(), ground.tolist(), weight, height, level, reach, amount, shape.tolist(), sheen
    )


def _sheen(cell: Array) -> float:
    return float(np.median(cell[6:14, 6:11] @ _GREY) - np.median(cell[-14:-6, -11:-6] @ _GREY))


def cornered(straight: Array) -> Array:
    """For each cell, how much more print its top left corner has than the other corners."""
    # A sum shows both near the lines and further in. The rim of a tile does not.
    return np.asarray(np.minimum(_cornered(straight, 4), _cornered(straight, 8)))


def _cornered(straight: Array, inset: int) -> Array:
    grey = _crops(straight, PITCH, PITCH - 2 * inset) @ _GREY
    corners = np.array([grey[:, ::y, ::x][:, :12, :13] for y in (1, -1) for x in (1, -1)])
    for axis in (1, 2, 3):  # This takes out what all cells have, and straight lines.
        corners -= np.median(corners, axis=axis, keepdims=True)
    first, *others = corners.std(axis=(2, 3))
    return np.asarray(first - 2 * np.median(others, axis=0))


def traces(straight: Array) -> tuple[Array, Array]:
    """The darkest stroke in each cell's middle: in levels of grey, and as a share of the light."""
    grey = cv2.GaussianBlur(straight.astype(np.float32) @ _GREY, (0, 0), 1.2)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    strokes = _crops(paper - grey, PITCH, PITCH - 18)
    darkest = strokes[:, 5:-5, 5:-5].max(axis=(1, 2))
    # The foot of a small mark above is no trace.
    darkest *= darkest > 0.7 * strokes[:, :5, 3:-3].max(axis=(1, 2))
    return darkest, darkest / (_crops(paper, PITCH, PITCH // 2).mean(axis=(1, 2)) + 1)


def border_weights(straight: Array) -> dict[tuple[Cell, Cell], float]:
    grey = cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY).astype(np.float32)
    size = len(grey) // PITCH - 2
    profiles = np.array(
        [
            np.median(image[y - 10 : y + 10, x + 10 : x + PITCH - 10], axis=1)
            for image in (grey, grey.T)
            for y in range(2 * PITCH, (size + 1) * PITCH, PITCH)
            for x in range(PITCH, (size + 1) * PITCH, PITCH)
        ]
    )
    sides = profiles[:, [0, -1]]
    dark = np.maximum(sides.min(axis=1, keepdims=True) - profiles, 0).sum(axis=1)
    light = np.maximum(profiles - sides.max(axis=1, keepdims=True), 0).sum(axis=1)
    weights = dark / (sides.mean(axis=1) + 20) if dark.sum() > light.sum() else light
    return dict(zip(borders(size), weights.tolist(), strict=True))
