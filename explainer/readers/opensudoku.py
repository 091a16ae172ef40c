"""OpenSudoku's XML."""

import io
import re
from dataclasses import replace
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

from explainer.model.message import Message
from explainer.readers import cells, limits, one_line
from explainer.readers.faults import BrokenPuzzleError, Item, Origin
from explainer.readers.titles import variant_in


def read_xml(text: str, origin: Origin) -> list[Item]:
    games = _Games(origin)
    # The text is decoded already, so what its declaration says of the encoding no longer holds.
    text = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text)
    try:
        sax.parse(io.BytesIO(text.encode(errors="replace")), games)
    except DefusedXmlException as error:
        raise origin.error(Message("reading.file.xml_entities")) from error
    except SAXParseException as error:
        cause = Message("reading.file.bad_xml", column=(error.getColumnNumber() or 0) + 1)
        if not games.items:
            raise origin.error(cause, error.getLineNumber()) from error
        games.items.append(origin.unreadable(BrokenPuzzleError(cause), error.getLineNumber()))
    return games.items


class _Games(ContentHandler):
    def __init__(self, origin: Origin) -> None:
        super().__init__()
        self.items: list[Item] = []
        self._origin = origin
        self._place: Locator | None = None
        self._open: list[str] = []
        self._texts = {"name": "", "level": ""}

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802
        self._place = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        line = self._place.getLineNumber() if self._place else None
        self._open.append(name.lower())
        if len(self._open) > limits.NESTING:
            raise self._origin.error(Message("reading.limit.nesting", limit=limits.NESTING), line)
        if name.lower() in self._texts:
            self._texts[name.lower()] = ""
        elif name.lower() == "folder":
            self._texts["name"] = attrs.get("name", "")
        elif name.lower() == "game":
            self.items.append(self._read_game(attrs.get("data", ""), line))

    def endElement(self, name: str) -> None:  # noqa: N802
        self._open.pop()

    def characters(self, content: str) -> None:
        if self._open[-1] in self._texts:
            self._texts[self._open[-1]] = (self._texts[self._open[-1]] + content)[:200]

    def _read_game(self, data: str, line: int | None) -> Item:
        label = cells.note(self._texts["level"])
        try:
            if variant := variant_in(self._texts["name"]):
                raise BrokenPuzzleError(variant)
            puzzle = one_line.read_value(data)
        except BrokenPuzzleError as fault:
            return self._origin.unreadable(fault, line, label=label)
        return replace(puzzle, source=self._origin.source, line=line, label=label)
