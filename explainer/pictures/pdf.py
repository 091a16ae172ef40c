"""Reads every grid of a PDF: from its text where it has some, else as a picture."""

import re
import threading
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import pairwise
from math import isqrt
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from explainer.errors import ExplainerError
from explainer.model.message import Message
from explainer.pictures import captions
from explainer.pictures.answers import is_answer
from explainer.pictures.limits import MEGAPIXELS, PDF_PAGES
from explainer.pictures.pdf_blocks import answer_blocks
from explainer.pictures.pdf_damage import damaged_pages
from explainer.pictures.pdf_grids import read_grid
from explainer.pictures.pdf_lines import Lattice, lattices, loose_lattices
from explainer.pictures.pdf_text import Character, PageText, digit_height, phrases, turn_upright
from explainer.pictures.sighting import Box, Contents, Phrase, Sighting, in_reading_order, refused

PictureReader = Callable[[Image.Image], list[Sighting]]

_PIXELS = 1_600_000
"""Of a page's rendering: about 130 to the inch for A4."""
_PICTURE_ZOOM = 1.75
_DIGIT_PIXELS = 14
_SMALLEST_PICTURE = 0.02
"""As a share of the page."""
_LOOSE = re.compile(r"(?!1 2 3 4)[1-9](?: [1-9])*")
_PDFIUM = threading.Lock()
"""The library must not be entered by two threads at once."""


def read_pdf(data: bytes, picture_reader: Callable[[], PictureReader | None]) -> Contents:
    """`picture_reader` is called only when a page needs it, since it loads heavy libraries."""
    sightings: list[Sighting] = []
    sides: list[tuple[captions.Side, ...]] = []
    unseen = []
    chapter = None  # The grade on the latest page with words and no grid.
    with _PDFIUM, closing(_opened(data)) as document:
        damaged = damaged_pages(document)
        for number in range(1, len(document) + 1):
            try:
                with closing(_loaded(document, number)) as page:
                    found, words, is_seen = _read_page(page, picture_reader)
            except pypdfium2.PdfiumError:
                damaged.add(number)
                continue
            unseen += [] if is_seen else [number]
            boxes = [each.box for each in found]
            grade = captions.page_grade(words, boxes)
            if not found and not all(each.text.isdecimal() for each in words):
                chapter = grade
            for each in in_reading_order(found):
                sightings.append(each._replace(page=number, grade=grade or chapter))
                sides.append(captions.sides(each.box, words, boxes))
    for answers in (False, True):
        kept = (index for index, each in enumerate(sightings) if each.kind in ("digits", "refused"))
        group = [index for index in kept if is_answer(sightings[index]) == answers]
        for index, caption in zip(group, captions.chosen([sides[i] for i in group]), strict=True):
            sightings[index] = sightings[index]._replace(caption=caption)
    return Contents(sightings, unseen, sorted(damaged))


def _opened(data: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        key = "locked" if is_locked else "damaged_pdf"
        raise ExplainerError(Message(f"pictures.file.{key}")) from error
    if len(document) > PDF_PAGES:
        document.close()
        raise ExplainerError(Message("pictures.limit.pages", limit=PDF_PAGES))
    document.init_forms()  # Some puzzles are forms, to be filled in on screen.
    return document


def _loaded(document: Any, number: int) -> Any:
    if document.formenv:  # What its fields show becomes the page's own text.
        with closing(document[number - 1]) as page:
            pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return document[number - 1]


def _read_page(
    page: Any, picture_reader: Callable[[], PictureReader | None]
) -> tuple[list[Sighting], list[Phrase], bool]:
    """Its grids, its text, and whether all that might be a grid was looked at."""
    turn_upright(page)
    width, height = page.get_size()
    has_picture = _has_picture(page, width * height)
    scale = min((_PIXELS / max(width * height, 1)) ** 0.5, 8000 / max(width, height, 1))
    # The lines of a small key run together with its digits, unless it is enlarged.
    zoom = min(max(_DIGIT_PIXELS / (digit_height(page) * scale), 1), _PICTURE_ZOOM)
    image = page.render(scale * zoom, grayscale=True).to_pil().convert("L")
    coloured = cache(lambda: page.render(scale * zoom).to_pil())
    text = PageText(page, *image.size)
    read = [(each.box, read_grid(each, text, image, coloured)) for each in lattices(image)]

    def outside() -> list[Character]:
        return [c for c in text.characters if not any(b.holds(*c.box.middle) for b, _ in read)]

    read += [(each.box, each) for each in answer_blocks(outside())]
    words, whole = phrases(outside()), Box(0, 0, *image.size)
    for lattice in loose_lattices(image) if _has_loose_digits(words, whole) else ():
        is_filled = _has_loose_digits(words, lattice.box)
        sighting = read_grid(lattice, text, image, coloured) if is_filled else None
        if sighting and not sighting.cause:
            read.append((lattice.box, sighting))
            words = phrases(outside())
    found = [sighting for _, sighting in read if sighting]
    textless = [box for box, sighting in read if not sighting]
    # Beside grids of text, a picture is an ornament, unless it shows a grid's lines.
    has_picture &= not any(each.kind == "digits" for each in found)
    # Rows and columns may be numbered just outside a grid.
    apart = [
        e for e in words if not any(b.widened(b.width / 10).holds(*e.box.middle) for b, _ in read)
    ]
    if not (textless or has_picture or _has_loose_digits(apart, whole)):
        return found, words, True
    reader = picture_reader()
    if reader is None:
        return found, words, False
    for each in reader(page.render(scale * _PICTURE_ZOOM).to_pil().convert("RGB")):
        box = Box(*(edge * zoom / _PICTURE_ZOOM for edge in each.box))
        if any(other.box.holds(*box.middle) for other in found):
            continue
        if _has_loose_digits(apart, box):
            lattice = Lattice.even(box, isqrt(len(each.givens)) or 9)
            found.append(read_grid(lattice, text, image, coloured) or each._replace(box=box))
        elif textless or has_picture or each.kind == "digits":
            found.append(each._replace(box=box))
    missed = [box for box in textless if not any(each.box.holds(*box.middle) for each in found)]
    return found + [refused(box, "illegible") for box in missed], words, True


def _has_loose_digits(words: list[Phrase], box: Box) -> bool:
    """Digits that stand alone may be a grid whose lines were not recognised."""
    loose = (e.text for e in words if box.holds(*e.box.middle) and _LOOSE.fullmatch(e.text))
    digits = [int(each) for each in " ".join(loose).split()]
    # Those that count up only number something, such as the boxes.
    return len(digits) >= 17 and sum(b != a + 1 for a, b in pairwise(digits)) >= 9


def _has_picture(page: Any, area: float) -> bool:
    """Whether one is large enough to hold a grid. One past the limit is refused undecoded."""
    covered = 0.0
    for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=4):
        columns, rows = each.get_px_size()
        if columns * rows > MEGAPIXELS * 1_000_000:
            raise ExplainerError(Message("pictures.limit.pixels", limit=MEGAPIXELS))
        left, bottom, right, top = each.get_bounds()
        # Inside a form, the bounds are in the form's own units.
        covered += (
            area if each.level and min(columns, rows) > 200 else (right - left) * (top - bottom)
        )
    return covered > _SMALLEST_PICTURE * area
