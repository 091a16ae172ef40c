"""Corrects the model, which sees one cell at a time, by comparing each with the grid's print."""

from collections.abc import Mapping
from math import dist

import numpy as np

from explainer.model.geometry import Cell
from explainer.pictures.looks import Look, perceived
from explainer.pictures.network import OTHER, Array, Guesses

_SMALL_MARK = 0.6
"""A figure below this share of the printed digits' height is a pencil mark."""
_FEWEST_PRINTED = 4
_FEWEST_WRITTEN = 2
_MOST_BLEMISHED = 2
"""So many printed digits may differ from their twins by a fold or a blot."""
_SUSPECT = 0.03
"""The least odds that an odd digit is neat handwriting: doubtful, unless the puzzle needs it."""
_TWIN_GAP = 0.045, 0.1
"""How far the correlation of two prints of a digit falls short of 1, in sharp and poor pictures."""
_FAINT = 0.45
"""Below this share of the print's contrast, an unclear figure is probably dirt."""


def compared(guesses: Guesses, looks: list[Look], is_screen: bool) -> Guesses:
    classes, handwritten = guesses.classes.copy(), guesses.handwritten
    is_digit = classes[:, 1:OTHER].sum(axis=1) > 0.5
    is_printed = is_digit & (handwritten < 0.2)
    if is_printed.sum() < max(_FEWEST_PRINTED, is_digit.sum() / 6):
        return guesses
    heights = np.array([max(look.reach, look.height) for look in looks])
    is_small = is_digit & (heights > 1) & (heights < _SMALL_MARK * np.median(heights[is_printed]))
    kept = np.where(handwritten[is_small] > 0.5, 0.3, 0.1)
    classes[is_small] *= kept[:, None]
    classes[is_small, 0] += 1 - kept
    in_size, in_colour = _unlikeness(looks, is_printed)
    unlikeness = np.maximum(in_size, in_colour)
    classes[is_digit & (unlikeness < 3), 0] /= 30  # It is as large as the others, and so no mark.
    classes /= classes.sum(axis=1, keepdims=True)
    odds = handwritten / np.maximum(1 - handwritten, 1e-6)
    # On a screen, typed entries have another colour too.
    plain = odds * np.exp(np.clip(2 * ((in_size if is_screen else unlikeness) - 4), -5.7, 3.4))
    best = classes[:, 1:OTHER].max(axis=1)
    oddness = np.log10(handwritten + 1e-6) + np.minimum(unlikeness, 5)
    oddness -= np.quantile(oddness[is_printed], 0.35)
    is_lone = _without_twin(looks, classes.argmax(axis=1), is_printed)
    hands = plain[best > 0.9]
    if (hands > 20).sum() >= _FEWEST_WRITTEN or (hands > 1000).any():  # Someone has written here.
        is_suspect = (oddness > 2) | is_lone
        odds = np.maximum(odds, 0.003) * np.exp(np.clip(2 * (unlikeness - 2.3), -4, 8))
    else:
        odds, is_suspect = plain, is_digit & (oddness > 4)
        is_suspect &= not is_screen and is_suspect.sum() > _FEWEST_WRITTEN
        is_neat = (is_lone & (handwritten > 0.005)).sum() > _MOST_BLEMISHED
        if not is_screen and (is_neat or (hands > 1).any()):
            is_suspect |= is_lone
        contrast = np.array([dist(e.colour, e.ground) for e in map(_evenly_lit, looks)])
        is_dirt = (contrast < _FAINT * np.median(contrast[is_printed])) & (best < 0.9)
        # What the model takes for a written digit stays doubtful.
        classes[is_dirt, 0] *= np.where(is_digit & (handwritten > 0.5), 3, 20)[is_dirt]
        is_smudge = (classes[:, 0] < 0.5) & (best < 0.7) & (odds > 20)
        classes[is_smudge, 0] += 1
        classes /= classes.sum(axis=1, keepdims=True)
        odds /= 20
    odds = np.maximum(odds, _SUSPECT * is_suspect)
    return guesses._replace(classes=classes, handwritten=odds / (1 + odds))


def on_one_ground(looks: Mapping[Cell, Look]) -> dict[Cell, Look]:
    """Undoes a screen's highlights, which show through thin strokes and lessen their contrast."""
    side = np.sign(sum(look.contrast for look in looks.values()))
    fullest = side * max((side * perceived(e.colour)[0] for e in looks.values()), default=0)

    def undone(look: Look) -> Look:
        room = max(side * (fullest - perceived(look.ground)[0]), abs(look.contrast), 1)
        tint = np.subtract(look.colour, look.ground)
        tint -= look.contrast
        more = min(room / max(abs(look.contrast), 1), 2) - 1
        return look._replace(colour=(look.colour + more * tint).tolist(), ink=look.ink / room)

    return {cell: undone(look) for cell, look in looks.items()}


def by_hue(look: Look) -> Look:
    """With ink at full strength, which undoes blur and uneven light."""
    ink = np.subtract(look.colour, look.ground)
    if ink.sum() > 0:
        return look._replace(colour=(150 * ink / ink.max()).tolist(), ground=(0, 0, 0), ink=1)
    ink /= np.add(look.ground, 10)
    return look._replace(
        colour=(150 - 150 * ink / min(ink.min(), -0.01)).tolist(), ground=(150,) * 3, ink=1
    )


def _evenly_lit(look: Look) -> Look:
    """As if on one grey paper."""
    colour = [150 * (a + 10) / (b + 10) for a, b in zip(look.colour, look.ground, strict=True)]
    return look._replace(colour=colour, ground=(150, 150, 150))


def _unlikeness(looks: list[Look], is_printed: Array) -> tuple[Array, Array]:
    """How far each cell is from the print in size and in colour, in units of the print's spread."""
    rows = []
    for look in map(_evenly_lit, looks):
        red, green, blue = look.colour
        hue = red - green, (red + green) / 2 - blue
        rows.append((np.log(look.height), np.log(look.weight), look.level, green, *hue))
    measures = np.array(rows)
    gaps = measures - np.median(measures[is_printed], axis=0)
    gaps[:, 1] = np.minimum(gaps[:, 1], 0)  # Blur fills the loops of an 8, and makes it heavy.
    gaps = np.abs(gaps)
    spread = np.maximum(1.5 * np.median(gaps[is_printed], axis=0), (0.04, 0.1, 1.5, 8, 4, 5))
    return (gaps / spread)[:, :3].max(axis=1), (gaps / spread)[:, 3:].max(axis=1)


def _without_twin(looks: list[Look], digits: Array, is_printed: Array) -> Array:
    """Print repeats a digit's shape exactly. These differ from every other print of theirs."""
    gaps = np.zeros(len(looks))
    cells = [cell for cell in np.flatnonzero(is_printed) if looks[cell].shape]
    for cell in cells:
        others = [
            looks[each].shape for each in cells if each != cell and digits[each] == digits[cell]
        ]
        gaps[cell] = 1 - np.corrcoef(looks[cell].shape, others)[0, 1:].max() if others else 0
    usual = np.median(gaps[gaps > 0]) if gaps.any() else 0
    return np.asarray(gaps > np.clip(4 * usual, *_TWIN_GAP))
