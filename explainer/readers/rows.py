"""What one line of a grid is: a border, a row of typed cells, or a row of a sheet."""

import re
from typing import NamedTuple

from explainer.readers import cells
from explainer.readers.tables import DELIMITERS, split_fields

ROW_NAME = r"(?i:row|line|ряд|ред|строка) ?\d"
NO_VALUE = r"#[A-ZА-Я/]{3,}0?[!?]?|\b(?i:n/a|nan|null)\b"
"""What a spreadsheet shows for a cell that has lost its value."""
WIDEST_ROW = 13
"""A longer one is a larger size, grids side by side, or a line that was wrapped."""
_SEPARATORS = re.compile(r"""[\s|,;:+!/\\\[\](){}"'`]+""")
_FRAME = frozenset(" \t-–—−=+|*.:'_~#`,;!/\\[](){}")
_RULE = re.compile(r"[-–—−=_~*#]{2}|:-|[-=]\s?[+|]|[+|]\s?[-=]|^[\s|,;\[\](){}`+]*$")
_DATE_OR_SIZE = re.compile(
    r"(?:\d\d?[./-]\d\d?[./-]20\d\d|\d\d[./-]\d\d[./-]19\d\d|20\d\d[./-]\d\d?[./-]\d\d?"
    r"|\d\d?/\d\d?/\d\d|\d\d?:\d\d(?::\d\d)?|\d ?[x×] ?\d|20\d\d ?[-/–] ?20\d\d"
    r"|(?:\([Cc]\)|©) ?\d{4})(?:,?\s+\d\d?:\d\d(?::\d\d)?)?"
)
_LABEL = re.compile(r"^[\s|]*(?:(?i:row|r)\s?\d0?|[A-J])(?=[\s|:)])")
_SPACED_BOXES = (
    (r"\|(?:(?: [1-9 ]){2,3} \|){2}|\|(?:(?: [1-9 ]){3} \|){3}", slice(1, None, 2)),
    (r"\|(?:(?: [1-9 ] ){3}\|){2,3}", slice(1, None, 3)),
    (r"\|(?:[1-9 ] [1-9 ] [1-9 ]\|){3}", slice(0, None, 2)),
)
"""Rows with spaces for blanks, such as "| 5   8 |       | 2     |", and a box's places."""
_ANNOTATED = r"[A-Za-z]{0,2}[-*#@^+~%&$!(\[]*[1-9][-*#@^+~%&$!'()\[\]1-9]*+[A-Za-z]{0,2}[*#]?"
_DRESSED = r"""(?:="?|\*\*|['`])?(\d)(?:[.,]0+)?(?:[Ee]\+?0+)?(?:\*\*|["'`])?|=""|&nbsp;"""
"""A cell as Excel or Markdown may dress it: ="5", 5.0 or **5**."""
_LETTERED = r"(?=(?:.*[.0_-]){3})[-._\dA-P]+"
_SIGN = rf"[^\0-\x7f{re.escape(cells.BLANKS)}]"
"""Any of these may draw a frame: as a border, or as the bars between boxes."""
_DRAWN_BORDER = rf"\s*+(?={_SIGN}{{7,99}}\s*$).*(.)\1\1.*"
_BOX = r"(?: *+[.0-9]){2,3} *+"
_DRAWN_BARS = rf"\s*+{_SIGN}?{_BOX}(?:{_SIGN}{_BOX}){{1,2}}{_SIGN}?\s*"
_LONGEST_ROW = 20_000


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    gap: int = 0
    """How many blank lines and borders come before it."""
    filled: frozenset[int] = frozenset()
    """The columns that hold a digit or a blank, unlike a note. The reader of grids finds them."""

    @property
    def is_title(self) -> bool:
        """A lone letter is none, since it may name an empty row."""
        return not self.filled and len(re.sub(NO_VALUE, "", "".join(self.cells))) > 1

    @property
    def width(self) -> int:
        return len(self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_border(text: str) -> bool:
    """Dashes that could be a row of blanks are left for the whole grid to settle."""
    if not _FRAME.issuperset(text) or not _RULE.search(text) or _spaced_boxes(text):
        return bool(re.fullmatch(_DRAWN_BORDER, text))
    symbols = _SEPARATORS.sub("", text)
    could_be_row = len(symbols) in cells.SIZES and len(set(symbols)) == 1 and "+" not in text
    return ":-" in text or not (could_be_row and symbols[0] in cells.BLANKS)


def parse_row(text: str, line: int) -> Row | None:
    """None for a line of words."""
    if len(text) > 1000 or _DATE_OR_SIZE.fullmatch(text.strip(" \t,;")):
        return None
    body = re.sub(r"^[> ]*>|\s(?:#\s|#[^\W\d]|//).*", "", text)
    if re.fullmatch(_DRAWN_BARS, body) and len(re.findall("[.0-9]", body)) in cells.SIZES:
        body = re.sub(_SIGN, "|", body)
    if "[" in body or "{" in body:  # A row of a nested list, with a program around it.
        body = re.sub(r"^.*=|^\s*[\w.]+\(", "", body)
        body = re.sub(r"""\b(?:None|null|nil)\b|(?<=[\[{,\s])(?:" ?"|' ?')""", ".", body)
    found = _cells_of(_LABEL.sub("", body))
    if found is None or (len(found) not in cells.SIZES and not re.match(r"[\s|]*[rR]", body)):
        found = _cells_of(body) or found
    return Row(line, found, text.strip()) if found else None


def _spaced_boxes(text: str) -> list[str] | None:
    for grammar, places in _SPACED_BOXES if "|" in text else ():
        if re.fullmatch(grammar, text.strip()):
            return [each.strip() for box in text.strip().split("|")[1:-1] for each in box[places]]
    return None


def _annotated_marks(text: str) -> list[str] | None:
    """On forums, signs and letters beside a cell's digits show a pattern."""
    parts = text.replace("|", " ").split()
    if len(parts) != 9 or not all(re.fullmatch(_ANNOTATED, part) for part in parts):
        return None
    return [part if cells.is_group(part, 9) else re.sub("[^1-9]", "", part) for part in parts]


def _whole_cells(text: str) -> list[str] | None:
    """Each word is one cell: a group of pencil marks, or a number of a larger puzzle."""
    parts = [part for part in _SEPARATORS.split(text) if part]
    symbols, count = "".join(parts), len(parts)
    misfits = [part for part in parts if not (part in cells.SYMBOLS or cells.is_group(part, 9))]
    if count in cells.LARGE_SIZES:
        fits = all(re.fullmatch(r"[12]\d", part) for part in parts if part not in cells.SYMBOLS)
    elif count == 9:
        fits = len(misfits) <= 2
    elif count in cells.SIZES:
        fits = not misfits and max(symbols.lower().replace("u", "")) <= str(count)
    else:  # A row of marks with a cell too few or too many.
        fits = 5 <= count <= 11 and not misfits and len(symbols) > count + 3
    return parts if fits and len(symbols) > count else None


def _single_symbols(text: str) -> list[str] | None:
    """With a slip or two, or with one wrong sign for every blank, such as the letter O."""
    symbols = _SEPARATORS.sub("", text)
    foreign = [symbol for symbol in symbols if symbol not in cells.SYMBOLS]
    is_word = re.match(r"[^\W\dXx_]{2}|[#№]", symbols)
    has_slips = not is_word and len(foreign) <= min(2, len(symbols) // 4)
    has_own_blank = len(set(foreign)) == 1 and not re.match(r"[^\W\dOo]", foreign[0])
    is_large = len(symbols) in cells.LARGE_SIZES and re.fullmatch(_LETTERED, symbols)
    fits = has_slips or is_large or (has_own_blank and len(symbols) == 9)
    return list(symbols) if fits and len(symbols) > 2 else None


def _cells_of(text: str) -> list[str] | None:
    grammars = _spaced_boxes, _annotated_marks, _whole_cells, _single_symbols
    return next(filter(None, (read(text) for read in grammars)), None)


def split_row(text: str) -> tuple[str, list[str]] | None:
    """The delimiter and cells of a line that is laid out as one cell a field."""
    for delimiter in DELIMITERS:
        if delimiter not in text or len(text) > _LONGEST_ROW:
            continue
        fields = _bar_fields(text) if delimiter == "|" else split_fields(text, delimiter)
        fields = [field.strip() for field in fields]
        if delimiter == "|" and list(map(len, fields))[1:] == [3, 3, 3] and "*" in text:
            return None  # A row's name and its boxes, where "3**" is three cells and not bold.
        fields = [m[1] or "" if f[1:] and (m := re.fullmatch(_DRESSED, f)) else f for f in fields]
        long = [field for field in fields if field[1:] and not re.fullmatch(r"[\drRcC]\d", field)]
        is_code = any(f[:1] in ("[", "{") or f[-1:] in ("]", "}") for f in fields)
        are_marks = len(fields) > 3 and all(cells.is_group(field, 9) for field in long)
        has_cells = not long or are_marks or sum(len(field) < 2 for field in fields) >= 3
        if fields and has_cells and not is_code:
            return delimiter, fields
    return None


def _bar_fields(text: str) -> list[str]:
    text = re.sub(r"^(\|(?:.\|){9})\.$", r"\1", text.strip())  # LaTeX ends a row with a dot.
    fields = text.split("|")[text.startswith("|") : -1 if text.endswith("|") else None]
    if any(fields):
        fields = [field for field in fields if field]  # A double bar between boxes is no cell.
    return fields if len(fields) > 3 else []
