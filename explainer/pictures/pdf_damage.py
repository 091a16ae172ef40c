"""Finds the damaged pages of a PDF. PDFium draws what it can of those, and says nothing."""

import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import NoneType
from typing import Any

import pypdf
import pypdfium2.raw as pdfium
from PIL import ImageFont
from pypdf.filters import ASCII85Decode
from pypdf.generic import NameObject, NullObject, StreamObject

from explainer.pictures.limits import PDF_MEGABYTES, PDF_PAGES

logging.getLogger("pypdf").addHandler(logging.NullHandler())

# pypdf's own parser of page contents is too slow, and passes over most faults.
_STRING = rb"\((?:[^()\\]++|\\.|%s)*+\)"
_NESTED = _STRING % (_STRING % (_STRING % rb"(?!)"))
_INLINE_IMAGE = rb"BI\s*/.*?EI(?!\S|[\s -~]{0,9}[^\s -~])"  # Its bytes may spell "EI" too.
_FREE_BYTES = re.compile(rb"(?s)%s|<[\s\dA-Fa-f]*+>|%s|%%[^\r\n]*+" % (_NESTED, _INLINE_IMAGE))
"""Strings, inline images and comments."""
_NAME = rb"/[^\s\0()<>\[\]/]*+"
_TOKENS = re.compile(
    rb"(?:[-+.\d\s\[\]<>*'\"]++|%s|true|false|null|[A-Za-z]{1,3}+(?![A-Za-z]))*+" % _NAME
)
_UNFINISHED = re.compile(rb"(?:[-.\d\[\]<>]|%s|\s(?:[mlchWT]|re)|BT|T[fmdDjJ])\Z" % _NAME)
"""An operand without its operator, or a path or text that is never ended."""
_SAVES = re.compile(rb"(?<![^\s\]>])[qQ](?![A-Za-z])")
_USES = re.compile(rb"(%s)\s+(?:[-.\d]+\s+(Tf)|Do)" % _NAME)


def damaged_pages(document: Any) -> set[int]:
    # PDFium's copy is decrypted, and has just those objects that PDFium could find.
    copy, checker = io.BytesIO(), _Checker()
    document.save(copy, flags=pdfium.FPDF_REMOVE_SECURITY)
    damaged, unclosed = set(), set()
    with suppress(Exception):  # Without a tree of pages, PDFium fails to load them too.
        pages = _leaves(pypdf.PdfReader(copy).root_object["/Pages"])
        for number, page in enumerate(islice(pages, PDF_PAGES), 1):
            try:
                code = checker.page(page.get_object())
            except Exception:  # Malformed objects raise many kinds.
                code = None
            if code is None or number > len(document):
                damaged.add(number)
            elif (words := _SAVES.findall(code)).count(b"q") > words.count(b"Q"):
                unclosed.add(number)
    # A state that is saved and never restored shows a cut, unless it is the program's habit.
    return damaged | unclosed if len(unclosed) <= len(document) / 2 else damaged


def _leaves(node: Any) -> Iterator[Any]:
    """A missing page keeps its place, which it loses in pypdf's own list."""
    found = node.get_object()
    if isinstance(found, dict) and "/Kids" in found:
        for kid in found["/Kids"]:
            yield from _leaves(kid)
    else:
        yield node


class _Checker:
    """Raises an error at any fault in what a page draws. Resources that it only lists may lack."""

    def __init__(self) -> None:
        self._sound: set[int] = set()

    def page(self, page: Any) -> bytes:
        """Its operators and operands."""
        streams = _listed(page, "/Contents")
        _require(streams or page["/Type"] == "/Page")
        _require(all(isinstance(each, dict) for each in _listed(page, "/Resources")))
        code = _code(b"\n".join(map(_decoded, streams)))
        self._resources(code, page.get_inherited("/Resources"))
        return code

    def _resources(self, code: bytes, resources: Any) -> None:
        for name, is_font in set(_USES.findall(code)):
            key = NameObject.read_from_stream(io.BytesIO(name), None)
            used = resources["/Font" if is_font else "/XObject"][key]
            if id(used) in self._sound:  # Pages share fonts and pictures.
                continue
            if is_font:
                _check_font(used)
            elif used["/Subtype"] == "/Form":
                self._resources(_code(_decoded(used)), *_listed(used, "/Resources") or [resources])
            else:
                _check_picture(used)
            self._sound.add(id(used))


def _code(content: bytes) -> bytes:
    code = _FREE_BYTES.sub(lambda found: b" " if found[0][0] in b"%B" else b" 0 ", content)
    code = code.rstrip(b"\0 \t\r\n")
    _require(_TOKENS.fullmatch(code) and not _UNFINISHED.search(code[-99:]))
    return code


def _check_picture(picture: Any) -> None:
    data, encoding = _decoded(picture), _listed(picture, "/Filter")[-1:]
    if encoding == ["/DCTDecode"]:  # It has a start, and an end after its last scan.
        _require(b"\xff\xd8" in data[:99] and data.rfind(b"\xff\xd9") > data.rfind(b"\xff\xda"))
    least = picture["/Width"] * picture["/Height"] / 8
    _require(len(data) >= (least if encoding in ([], ["/FlateDecode"]) else 1))


def _check_font(font: Any) -> None:
    _require(isinstance(font, dict))
    for part in _listed(font, "/DescendantFonts", "/FontDescriptor"):
        _check_font(part)
    for program in _listed(font, "/FontFile", "/FontFile2", "/FontFile3"):
        ImageFont.truetype(io.BytesIO(_decoded(program)))
    glyphs = [glyph for each in _listed(font, "/CharProcs") for glyph in _listed(each, *each)]
    for stream in glyphs + _listed(font, "/ToUnicode", "/CIDToGIDMap"):
        if not isinstance(stream, NameObject):
            _decoded(stream)


def _listed(owner: Any, *keys: str) -> list[Any]:
    """What these keys hold, whether one object or several. A missing object is None."""
    values = [owner[key] for key in keys if not isinstance(owner.get(key), NullObject | NoneType)]
    found = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [None if each is None else each.get_object() for each in found]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _decoded(stream: Any) -> bytes:
    """Raises an error where pypdf would return as much as it can. Pictures stay encoded."""
    data = StreamObject.get_data(stream)
    for name in _listed(stream, "/Filter"):
        if name == "/ASCII85Decode":
            data = ASCII85Decode.decode(data)
        elif name == "/FlateDecode" and data:
            inflater = zlib.decompressobj(-zlib.MAX_WBITS)
            data = inflater.decompress(data[2:], PDF_MEGABYTES << 20)
            checksum = inflater.unused_data[:4]  # Some programs leave it out.
            _require(inflater.eof)
            _require(len(checksum) < 4 or checksum == zlib.adler32(data).to_bytes(4))
        elif name in ("/LZWDecode", "/RunLengthDecode", "/ASCIIHexDecode"):
            return bytes(stream.get_data())
    return data
