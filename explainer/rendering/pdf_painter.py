"""Paints drawings into the empty boxes of a laid-out PDF.

WeasyPrint takes some 30 times longer over a grid given as SVG or as a table.
"""

import io
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import pydyf
from PIL import Image

from explainer.rendering.fonts import FONT_FILES, Glyph, font_subset, glyphs
from explainer.rendering.shapes import (
    Circle,
    Drawing,
    Face,
    Label,
    Pen,
    Photo,
    Point,
    Polygon,
    Rect,
    Shape,
    Strokes,
)

POINTS_PER_PIXEL = 0.75
_ARC_HANDLE = 0.5523
_ANCHOR_SHARE = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Painter:
    """A WeasyPrint finisher. `drawings` maps the id of each empty box to what it shows.

    With `spare` characters, each page ends in an empty stream, where labels can be added later.
    """

    def __init__(self, drawings: Mapping[str, Callable[[], Drawing]], spare: str = "") -> None:
        self._drawings, self._spare = drawings, spare
        self._characters: dict[Face, set[str]] = defaultdict(set)
        if spare:
            self._characters["regular"].update(spare)
        self._photos: list[bytes] = []

    def __call__(self, document: Any, pdf: Any) -> None:
        # The page's own stream leaves its transformation in force, so it is wrapped in q … Q.
        save_state = _added(pdf, pydyf.Stream([b"q"]))
        for page, number in zip(document.pages, pdf.pages["Kids"][::3], strict=True):
            scale = POINTS_PER_PIXEL
            operators = ["Q", f"{scale} 0 0 {-scale} 0 {page.height * scale:.3f} cm"]
            for anchor, box in page.anchors.items():
                if anchor in self._drawings:
                    operators += self._figure(self._drawings[anchor](), box)
            stream = pydyf.Stream(["\n".join(operators).encode()], compress=True)
            pdf_page = pdf.objects[number]
            streams = [save_state, pdf_page["Contents"], _added(pdf, stream)]
            if self._spare:
                streams.append(_added(pdf, pydyf.Stream()))
            pdf_page["Contents"] = pydyf.Array(streams)
        resources = _referred(pdf, pdf_page["Resources"])  # one dictionary serves all pages
        fonts = _referred(pdf, resources["Font"])
        for face, characters in self._characters.items():
            fonts[f"figure-{face}"] = _embed(pdf, face, frozenset(characters))
        for number, jpeg in enumerate(self._photos):
            resources["XObject"][f"photo-{number}"] = _embed_photo(pdf, jpeg)

    def _figure(self, drawing: Drawing, box: Sequence[float]) -> list[str]:
        left, top, right, _ = box
        scale = (right - left) / drawing.width
        placing = f"q {scale:.5f} 0 0 {scale:.5f} {left:.2f} {top:.2f} cm"
        return [placing, *map(self._shape, drawing.shapes), "Q"]

    def _shape(self, shape: Shape) -> str:
        match shape:
            case Label(text=text, font=font):
                self._characters[font.face].update(text)
                return label_operators(shape)
            case Rect(x, y, width, height, fill, pen):
                return _paint(f"{x:.2f} {y:.2f} {width:.2f} {height:.2f} re", fill, pen)
            case Circle(x, y, radius, fill, pen):
                return _paint(_circle(x, y, radius), fill, pen)
            case Polygon(points, fill, pen):
                return _paint(f"{_path(points)} h", fill, pen)
            case Strokes(lines, pen):
                return _paint(" ".join(map(_path, lines)), None, pen) if lines else ""
            case Photo(x, y, width, height, jpeg):
                self._photos.append(jpeg)
                placing = f"{width:.2f} 0 0 {-height:.2f} {x:.2f} {y + height:.2f} cm"
                return f"q {placing} /photo-{len(self._photos) - 1} Do Q"


@lru_cache(maxsize=8192)  # figures repeat the same digits in the same cells
def label_operators(label: Label) -> str:
    font = label.font
    used = [_glyph(font.face, character) for character in label.text]
    x = label.x - sum(glyph.width for glyph in used) * font.size / 1000 * _ANCHOR_SHARE[font.anchor]
    ids = "".join(f"{glyph.id:04x}" for glyph in used)
    return (
        f"BT {_colour(font.colour)} rg /figure-{font.face} {font.size:.2f} Tf "
        f"1 0 0 -1 {x:.2f} {label.baseline:.2f} Tm <{ids}> Tj ET"
    )


def _glyph(face: Face, character: str) -> Glyph:
    return glyphs(face).get(character) or glyphs(face)["?"]


def _added(pdf: Any, item: Any) -> bytes:
    pdf.add_object(item)
    return bytes(item.reference)


def _referred(pdf: Any, reference: bytes) -> Any:
    return pdf.objects[int(reference.split()[0])]


@cache
def _colour(code: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(code[1:]))


def _paint(path: str, fill: str | None, pen: Pen | None) -> str:
    filling = f"{_colour(fill)} rg " if fill else ""
    if pen is None:
        return f"{filling}{path} {'f' if fill else 'n'}"
    dash = " ".join(f"{length:.2f}" for length in pen.dash)
    stroking = f"{_colour(pen.colour)} RG {pen.width:.2f} w [{dash}] 0 d"
    return f"{filling}{stroking} {path} {'B' if fill else 'S'}"


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if i else 'm'}" for i, (x, y) in enumerate(points))


def _circle(x: float, y: float, radius: float) -> str:
    arcs = [f"{x + radius:.2f} {y:.2f} m"]
    dx, dy = radius, 0.0
    for _ in range(4):
        turned_x, turned_y = -dy, dx
        arcs.append(
            f"{x + dx + turned_x * _ARC_HANDLE:.2f} {y + dy + turned_y * _ARC_HANDLE:.2f} "
            f"{x + turned_x + dx * _ARC_HANDLE:.2f} {y + turned_y + dy * _ARC_HANDLE:.2f} "
            f"{x + turned_x:.2f} {y + turned_y:.2f} c"
        )
        dx, dy = turned_x, turned_y
    return " ".join(arcs) + " h"


def _embed_photo(pdf: Any, jpeg: bytes) -> bytes:
    width, height = Image.open(io.BytesIO(jpeg)).size
    entries = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
    entries |= {"ColorSpace": "/DeviceRGB", "BitsPerComponent": 8, "Filter": "/DCTDecode"}
    return _added(pdf, pydyf.Stream([jpeg], entries))


def _embed(pdf: Any, face: Face, characters: frozenset[str]) -> bytes:
    """Adds the face as real, searchable text, and returns its reference."""
    add = partial(_added, pdf)
    characters = frozenset(each if each in glyphs(face) else "?" for each in characters)
    name = f"/FIGURE+{FONT_FILES[face].stem}"
    used = {character: glyphs(face)[character] for character in sorted(characters)}
    program = font_subset(face, characters, for_web=False)
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": 4,
        "FontBBox": pydyf.Array([-200, -300, 1200, 1000]),
        "ItalicAngle": 0,
        "Ascent": 750,
        "Descent": -250,
        "CapHeight": 660,
        "StemV": 80,
        "FontFile2": add(pydyf.Stream([program], {"Length1": len(program)}, compress=True)),
    }
    system = {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0}
    descendant = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": pydyf.Dictionary(system),
        "CIDToGIDMap": "/Identity",
        "W": pydyf.Array([f"{glyph.id} [{glyph.width}]" for glyph in used.values()]),
        "FontDescriptor": add(pydyf.Dictionary(descriptor)),
    }
    font = {
        "Type": "/Font",
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": pydyf.Array([add(pydyf.Dictionary(descendant))]),
        "ToUnicode": add(pydyf.Stream([_unicode_map(used)], compress=True)),
    }
    return add(pydyf.Dictionary(font))


def _unicode_map(used: Mapping[str, Glyph]) -> bytes:
    entries = "\n".join(
        f"1 beginbfchar\n<{glyph.id:04x}> <{character.encode('utf-16-be').hex()}>\nendbfchar"
        for character, glyph in used.items()
    )
    return (
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
        f"1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n{entries}\n"
        "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend"
    ).encode()
