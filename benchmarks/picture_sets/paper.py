"""Simulated photos: python -m benchmarks.picture_sets.paper FOLDER SEED mnist_5k.csv.gz

The print is in a typeface, and the handwriting from a part of MNIST, that the model never saw.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.digit_model.glyphs import written
from benchmarks.picture_sets.games import game, write_truth
from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.pictures.regions import borders, usual_boxes
from explainer.rendering.fonts import FONT_FILES

CELL = 60
MARGIN = 90


def corner(cell: int, size: int) -> tuple[int, int]:
    return MARGIN + cell % size * CELL, MARGIN + cell // size * CELL


def put(
    page: Image.Image, at: tuple[float, float], text: str, size=42, fill="black", face="regular"
):
    ImageDraw.Draw(page).text(at, text, fill, ImageFont.truetype(FONT_FILES[face], size), "mm")


def digits(page: Image.Image, grid: Sequence[str], **style) -> Image.Image:
    for cell, text in enumerate(grid):
        x, y = corner(cell, round(len(grid) ** 0.5))
        put(page, (x + CELL / 2, y + CELL / 2), text.strip(BLANK), **style)
    return page


def sheet(givens: str, regions: Sequence = (), ink="black", ground="white", face="regular"):
    size = round(len(givens) ** 0.5)
    regions = regions or usual_boxes(size)
    page = Image.new("RGB", (size * CELL + 2 * MARGIN,) * 2, ground)
    draw, far = ImageDraw.Draw(page), MARGIN + size * CELL
    for first, second in borders(size):
        x, y = corner(second, size)
        end = (x, y + CELL) if second == first + 1 else (x + CELL, y)
        draw.line([(x, y), end], ink, 1 if regions[first] == regions[second] else 4)
    draw.rectangle((MARGIN - 2, MARGIN - 2, far + 2, far + 2), None, ink, 4)
    return digits(page, givens, fill=ink, face=face)


def caged(page: Image.Image, size: int) -> Image.Image:
    """Dashed cages of two cells, with sums."""
    draw = ImageDraw.Draw(page)
    for cell in range(size * size):
        if cell % size % 2 == 0:
            x, y = corner(cell, size)
            right = x + CELL * min(2, size - cell % size) - 6
            for along in range(x + 24, right, 8):
                draw.line([(along, y + 6), (along + 4, y + 6)], "black")
            for along in range(x + 6, right, 8):
                draw.line([(along, y + CELL - 6), (along + 4, y + CELL - 6)], "black")
            for along in range(y + 6, y + CELL - 6, 8):
                draw.line([(right, along), (right, along + 4)], "black")
            put(page, (x + 12, y + 10), str(5 + cell % 12), 15)
    return page


def by_hand(
    page: Image.Image, puzzle: Puzzle, glyph: Callable[[int], np.ndarray], random: Random
) -> Image.Image:
    colour = random.choice(((30, 40, 140), (25, 25, 30), (105, 105, 110), (150, 30, 30)))

    def write(digit: str, x: float, y: float, height: float) -> None:
        mask = Image.fromarray((glyph(int(digit)) * 255).astype(np.uint8))
        mask = mask.resize([max(1, round(side * height / max(mask.size))) for side in mask.size])
        page.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    for cell, digit in enumerate(puzzle.entries):
        x, y = corner(cell, puzzle.size)
        if digit != BLANK:
            write(digit, x + random.gauss(30, 3), y + random.gauss(30, 3), random.uniform(32, 48))
        for index, mark in enumerate(puzzle.marks[cell] if puzzle.marks else ""):
            write(mark, x + 11 + 12 * index, y + random.gauss(13, 1), random.uniform(12, 18))
    return page


def photographed(page: Image.Image, random: Random, degrees: float = 0) -> Image.Image:
    """Curved, tilted, turned, half in shadow, blurred and noisy."""
    width, height = page.size
    y, x = np.mgrid[:height, :width].astype(np.float32)
    bent = y + random.uniform(-16, 16) * np.sin(x / width * random.uniform(2, 5))
    image = cv2.remap(np.asarray(page), x, bent, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    side = round(max(page.size) * 1.35)
    flat = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    tilted = flat + np.float32([[random.uniform(-0.08, 0.08) * width for _ in "xy"] for _ in flat])
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    moved = cv2.getPerspectiveTransform(flat, cv2.transform(tilted[None], turn)[0])
    image = cv2.warpPerspective(image, moved, (side, side), borderValue=(120, 90, 60))
    y, x = np.mgrid[:side, :side] / side - 0.5
    shadow = np.tanh((x * random.gauss(0, 1) + y * random.gauss(0, 1)) * random.uniform(3, 40))
    image = (image * 0.78 + 25) * (0.8 + 0.2 * shadow)[..., None] * (1, 0.97, 0.9)
    image = cv2.GaussianBlur(image, (0, 0), random.uniform(0.6, 1.5))
    image += np.random.default_rng(random.randrange(1000)).normal(0, 3, image.shape)
    return Image.fromarray(np.clip(image, 0, 255).astype(np.uint8))


def misprinted(puzzle: Puzzle, random: Random) -> Puzzle:
    givens = list(puzzle.givens)
    cell = random.choice([cell for cell, digit in enumerate(givens) if digit != BLANK])
    givens[cell] = random.choice([each for each in ".123456789" if each != givens[cell]])
    return replace(puzzle, givens="".join(givens))


def jigsaw_regions(random: Random) -> list[int]:
    """Boxes that trade a corner cell or two with their neighbours."""
    regions = [cell // 27 * 3 + cell % 9 // 3 for cell in range(81)]
    for top in random.sample((2, 5, 29, 32, 56, 59), random.randint(1, 6)):
        regions[top], regions[top + 19] = regions[top + 19], regions[top]
    return regions


def main() -> None:
    root, random = Path(sys.argv[1]), Random(sys.argv[2])
    hands = written(Path(sys.argv[3]), held_out=True)

    def written_with(wear: int, digit: int) -> np.ndarray:
        return cv2.erode(random.choice(hands[digit]), np.ones((wear, wear), np.uint8))

    for kind in ("turned", "handwritten", "worn", "misprinted", "variants"):
        glyph = partial(written_with, 4 if kind == "worn" else 2)
        (root / kind).mkdir(parents=True, exist_ok=True)
        truth = {}
        for number in range(30):
            size = 9 if kind in ("misprinted", "variants") else random.choice((9, 9, 6, 4))
            puzzle = game(random, size, kind in ("handwritten", "worn"))
            puzzle = misprinted(puzzle, random) if kind == "misprinted" else puzzle
            is_jigsaw = kind == "variants" and number % 2
            page = sheet(puzzle.givens, jigsaw_regions(random) if is_jigsaw else ())
            if kind == "variants":
                page, puzzle = page if is_jigsaw else caged(page, size), Puzzle("")
            degrees = random.uniform(0, 360) if kind == "turned" else random.gauss(0, 6)
            photo = photographed(by_hand(page, puzzle, glyph, random), random, degrees)
            photo.save(root / kind / f"{number}.jpg", quality=80)
            truth[f"{number}.jpg"] = puzzle
        write_truth(root / kind, truth)


if __name__ == "__main__":
    main()
