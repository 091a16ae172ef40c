"""What the words around a puzzle say about it."""

import re
from typing import NamedTuple

from explainer.model.message import Message
from explainer.readers.faults import excerpt


class Title(NamedTuple):
    """A line of words, or a comment."""

    text: str


_KINDS = (
    r"diagonal|killer|jigsaw|irregular|squiggly|nonomino|hyper|thermo|samurai|sandwich|kropki"
    r"|arrow|consecutive|anti-?\s?(?:knight|king)|even[-/ ]odd|odd[-/ ]even|greater[- ]than"
    r"|диагонал\w*|киллер|килър|убийца|фигурн\w*"
)
_SUDOKU = r"(?:su\s?dokus?|судоку)"
_NAMED = (
    rf"\b(?P<before>{_KINDS})[-_ ]?(?:{_SUDOKU}|puzzles?|variants?)\b"
    rf"|\b(?:{_SUDOKU}|variant|type|rules?)[-_ :=(]+(?P<after>{_KINDS})\b(?!\s+symmetr)"
    rf"|\b(?P<x>x[-_ ]{_SUDOKU}|{_SUDOKU}[-_ ]?x)\b(?![- ]?(?:wing|chain|cycle|\d))"
    r"|\b(?P<own>windoku|sumdoku|kenken|futoshiki)\b"
    rf"|^(?:#[a-z]\s)?[\W\d]*(?P<alone>{_KINDS})(?:\s+no\b)?[\W\d]*$"
    rf"|\((?P<aside>{_KINDS})\)"
)
_HINTS = "doku|доку|diag|kill|jigs|irreg|squig|nonom|hyper|therm|samur|sandw|kropk|arrow|consec"
_MAY_NAME = re.compile(_HINTS + "|anti|odd|greater|kenk|futo|диаг|кил|убий|фигур")
_DENIAL = r"\b(?:not?|non|without|unlike|nor|не)\b[-\s]*(?:an?\s+)?$"


def variant_in(text: str) -> Message | None:
    """The refusal, if the words name a variant. "Diagonal symmetry" and "X-Wing" name none."""
    text = text[:500].lower()
    if not _MAY_NAME.search(text):
        return None
    for match in re.finditer(_NAMED, text):
        if not re.search(_DENIAL, text[: match.start()]):
            return refusal("x" if match["x"] else match[match.lastgroup or 0])
    return None


def declared_variant(value: str) -> Message | None:
    """The refusal, if a field that gives the kind of puzzle names a variant."""
    return refusal("x") if value.strip().lower() == "x" else variant_in(value)


def refusal(name: str) -> Message:
    if name == "x" or name.startswith(("diagonal", "диагонал")):
        return Message("reading.variant.diagonal")
    if name in ("killer", "cages", "sumdoku", "киллер", "килър", "убийца"):
        return Message("reading.variant.killer")
    if name in ("jigsaw", "zones", "irregular", "squiggly", "nonomino"):
        return Message("reading.variant.jigsaw")
    return Message("reading.variant.other", name=excerpt(name))


def is_numbered(title: str) -> bool:
    """Whether the title is like "Grid 01" or "No. 12", and so serves as an id."""
    words = r"grid|puzzle|sudoku|game|problem|no\.?|nr\.?|задача|судоку"
    return bool(re.fullmatch(rf"(?:(?:{words})\s*[#№]?|[#№])\s?\d+", title, re.IGNORECASE))


def is_solution_heading(title: str) -> bool:
    words = "solution|solved|answer|решение|ответ|отговор"
    return bool(re.fullmatch(rf"\W*(?:{words})[\W\d]*", title, re.IGNORECASE))


def label_in(title: str) -> str | None:
    """The difficulty in a line such as "Difficulty: Easy", or an .sdk file's "#L Easy"."""
    match = re.match(r"(?:#L\s|\W*(?i:difficulty|level|rating)\s*[:=])\s*(\S.*)", title)
    return match[1] if match else None
