"""The text of a PDF page, placed as in its rendering."""

import ctypes
import re
import unicodedata
from collections.abc import Iterable, Iterator
from math import inf, pi
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from explainer.pictures.looks import Colour
from explainer.pictures.sighting import Box, Phrase

_BOLD = re.compile(rb"bold|black|heavy|demi|-bd|[a-z]bx\d|ssbx|-medi\b", re.IGNORECASE)


class Character(NamedTuple):
    text: str
    box: Box
    """Of its ink."""
    line: Box
    """As tall as its font, and as wide as its advance."""
    turns: int
    """Quarter turns, clockwise."""
    number: int


class PageText:
    def __init__(self, page: Any, width: int, height: int) -> None:
        self._text = page.get_textpage()
        self._turns = page.get_rotation() // 90
        self._bounds, self._size = page.get_bbox(), (width, height)
        self.characters = list(self._characters())

    def _characters(self) -> Iterator[Character]:
        text = self._text
        for index in range(text.count_chars()):
            code = pdfium.FPDFText_GetUnicode(text, index)
            symbol = chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"
            if symbol.isspace():
                continue
            # A scan may carry a machine's guess at its text, unseen.
            mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text, index))
            if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
                continue
            turns = round(pdfium.FPDFText_GetCharAngle(text, index) * 2 / pi) + self._turns
            box, line = (self._placed(text.get_charbox(index, loose)) for loose in (False, True))
            yield Character(str(unicodedata.digit(symbol, symbol)), box, line, turns % 4, index)

    def _placed(self, box: tuple[float, float, float, float]) -> Box:
        left, bottom, right, top = self._bounds
        x0, x1 = ((x - left) / (right - left) for x in box[::2])
        y1, y0 = ((top - y) / (top - bottom) for y in box[1::2])
        for _ in range(self._turns):
            x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
        width, height = self._size
        return Box(x0 * width, y0 * height, x1 * width, y1 * height)

    def colour(self, character: Character) -> Colour:
        channels = [ctypes.c_uint() for _ in "rgba"]
        pdfium.FPDFText_GetFillColor(self._text, character.number, *channels)
        return [each.value for each in channels[:3]]

    def is_bold(self, character: Character) -> bool:
        name = ctypes.create_string_buffer(256)
        pdfium.FPDFText_GetFontInfo(self._text, character.number, name, len(name), None)
        return bool(_BOLD.search(name.value))


def turn_upright(page: Any) -> None:
    """Turns a page whose words all lie on their side or head. Digits alone may be a key's."""
    text = page.get_textpage()
    places = [index for index, each in enumerate(text.get_text_range()) if each.isalpha()]
    angles = (
        pdfium.FPDFText_GetCharAngle(text, index) for index in places[:: len(places) // 50 + 1]
    )
    turns = {-round(angle * 2 / pi) % 4 for angle in angles}
    if len(turns) == 1:
        page.set_rotation(90 * turns.pop())


def digit_height(page: Any) -> float:
    """The usual one, in points, if the page has enough digits for a full grid."""
    text = page.get_textpage()
    places = [index for index, each in enumerate(text.get_text_range()) if each in "123456789"]
    boxes = (text.get_charbox(index) for index in places[:: len(places) // 20 + 1])
    heights = [max(top - bottom, right - left, 1) for left, bottom, right, top in boxes]
    return float(median(heights)) if len(places) >= 81 else inf


def phrases(characters: Iterable[Character]) -> list[Phrase]:
    """Runs of upright text, parted where a line ends or has a wide gap."""
    found: list[Phrase] = []
    last = None
    for each in characters:
        if each.turns or not each.text.isprintable():
            continue
        gap = each.line.left - last.line.right if last else 0
        height = max(each.line.height, last.line.height if last else 0)
        is_level = last and abs(each.line.middle[1] - last.line.middle[1]) < height / 2
        if last and is_level and -height < gap < height:
            space = " " * (
                gap > height / 2 or (gap > height / 20 and each.number > last.number + 1)
            )
            found[-1] = Phrase(found[-1].text + space + each.text, found[-1].box.joined(each.line))
        else:
            found.append(Phrase(each.text, each.line))
        last = each
    return found
