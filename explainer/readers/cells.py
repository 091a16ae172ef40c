"""What a cell may hold, and how a list of cells becomes a puzzle."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from dataclasses import replace
from math import isqrt

from explainer.model import clashes
from explainer.model.geometry import BLANK, Grid, clue_count, geometry_for
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.rules import FEWEST_CLUES, SIZE_BY_CELL_COUNT, Rules
from explainer.readers.faults import BrokenPuzzleError, broken, excerpt
from explainer.readers.workbook import UNSAVED

DIGITS = "123456789"
BLANKS = ".0_*?Xx-·•∙⋅・×–—−□"
SYMBOLS = frozenset(DIGITS + BLANKS)
SIZES = (4, 6, 9)
LARGE_SIZES = (12, 16, 25)
PLAIN = re.compile(r"[.0-9]{81}")

_TO_DOTS = str.maketrans(dict.fromkeys(BLANKS, BLANK))
_LOOKALIKES = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # Full width.
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060", "")
    | dict.fromkeys(map(chr, range(0x2500, 0x2580)), "=")  # Box drawing, then its uprights.
    | dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|")
    | {"…": "...", "‥": "..", "“": '"', "”": '"'}
)


def plain_text(text: str) -> str:
    """Undoes what word processors and input methods do to digits, dots and spaces."""
    return text if text.isascii() else text.translate(_LOOKALIKES)


def dotted(symbols: str) -> str:
    return symbols.translate(_TO_DOTS)


def note(text: str) -> str | None:
    """An id or a label, as one printable line. Joiners stay, since they are part of a word."""
    if not text.isprintable():
        kept = (each if each.isprintable() or each in "\u200c\u200d" else " " for each in text)
        text = " ".join("".join(kept).split())
    return text.strip() or None


def commonest(numbers: Iterable[int]) -> int:
    return Counter(numbers).most_common(1)[0][0]


def nearest_size(width: int) -> int:
    return min(SIZES, key=lambda size: (abs(size - width), -size))


def foreign_count(symbols: str) -> int:
    return 0 if SYMBOLS.issuperset(symbols) else sum(each not in SYMBOLS for each in symbols)


def is_grid(symbols: str) -> bool:
    size = SIZE_BY_CELL_COUNT.get(len(symbols))
    return size is not None and set(symbols) <= set(BLANKS + DIGITS[:size])


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"


def digits_of(mask: int) -> str:
    """Bit 0 stands for the digit 1."""
    return "".join(digit for bit, digit in enumerate(DIGITS) if mask >> bit & 1)


def size_of(cells: Sequence[str]) -> int:
    count = len(cells)
    if count in SIZE_BY_CELL_COUNT:
        return SIZE_BY_CELL_COUNT[count]
    if count in [size * size for size in LARGE_SIZES]:
        raise broken("reading.cells.size", size=isqrt(count))
    meant = (81, 729) if set(cells) & set("789") else (16, 36, 81, 729)
    key = "count_or_jigsaw" if count in (25, 49, 64) else "count"
    expected = min(meant, key=lambda n: abs(n - count))
    raise broken(f"reading.cells.{key}", found=count, expected=expected, size=isqrt(count))


def to_grid(cells: Sequence[str], lines: Sequence[int] = (), size: int | None = None) -> Grid:
    """`cells` has a symbol, or "", for each cell; `lines` has the line of each row."""
    size = size or size_of(cells)
    if len(cells) != size * size:
        raise broken("reading.cells.count", found=len(cells), expected=size * size)
    allowed = {"", *BLANKS, *DIGITS[:size]}
    if not allowed.issuperset(cells):
        cell = next(cell for cell, text in enumerate(cells) if text not in allowed)
        raise bad_cell(cells[cell], cell, size, lines[cell // size] if lines else None)
    return dotted("".join([text or BLANK for text in cells]))


def bad_cell(text: str, cell: int, size: int, line: int | None = None) -> BrokenPuzzleError:
    name, shown = cell_name(cell, size), excerpt(text)
    if text == UNSAVED:
        return broken("reading.cells.formula", line, cell=name)
    if text.isdecimal() and not text.startswith("0"):
        return broken("reading.cells.too_high", line, number=shown, cell=name, size=size)
    if not text.isascii():
        return broken("reading.cells.foreign", line, symbol=shown, cell=name)
    key = "reading.cells.letter" if len(text) == 1 and text.isalpha() else "reading.cells.symbol"
    return broken(key, line, symbol=shown, cell=name)


def is_group(text: str, size: int) -> bool:
    """Whether the text is a cell's pencil marks, or a player's entry such as u5."""
    digits = text[1:] if len(text) == 2 and text[0] in "uU" else text
    return len(text) > 1 and len(set(digits).intersection(DIGITS[:size])) == len(digits)


def misfits(texts: Iterable[str], size: int) -> int:
    """Each symbol that a grid of this size cannot hold is one slip, however often it comes."""
    others = set(texts) - {"", *BLANKS, *DIGITS[:size]}
    return sum(not is_group(text, size) for text in others)


def to_puzzle(cells: Sequence[str], lines: Sequence[int] = ()) -> Puzzle:
    """Like `to_grid`, but cells may also hold groups of pencil marks, and entries such as u5."""
    size = size_of(cells)
    groups = [text if is_group(text, size) else "" for text in cells]
    entries = [text[1] if text[:1] in ("u", "U") else "" for text in groups]
    count, has_blanks = sum(map(bool, groups)), not {"", *BLANKS}.isdisjoint(cells)
    # Among blanks, a stray group or two are slips of the finger, not pencil marks.
    if not count or (has_blanks and not any(entries) and count < 3):
        return Puzzle(to_grid(cells, lines))
    givens = to_grid(["" if is_group(text, size) else text for text in cells], lines)
    return replace(with_progress(givens, entries, groups), givens_uncertain=True)


def with_progress(
    givens: Grid, entries: Sequence[str] = (), marks: Sequence[str] = (), rules: Rules | None = None
) -> Puzzle:
    """A puzzle with those of the entries and marks, one for each cell, that lie in empty cells."""
    rules = rules or Rules(size_of(givens))
    if entries and len(entries) != len(givens):
        raise broken("reading.cells.progress_size")
    size, state = rules.size, to_grid(entries or givens, size=rules.size)
    entered = "".join(BLANK if g != BLANK else e for g, e in zip(givens, state, strict=True))
    puzzle = Puzzle(givens, entries=entered if clue_count(entered) else "", rules=rules)
    pairs = zip(puzzle.filled, marks, strict=False)
    noted = tuple("".join(sorted(set(each))) if digit == BLANK else "" for digit, each in pairs)
    for cell, digits in enumerate(noted):
        if not set(digits) <= set(DIGITS[:size]):
            raise bad_cell(marks[cell], cell, size)
    # A few digits, and in every other cell marks that rule out more than those digits do.
    blanks = puzzle.filled.count(BLANK)
    if rules.is_classic and sum(map(bool, noted)) == blanks > len(givens) - FEWEST_CLUES[size]:
        options = zip(noted, open_digits(puzzle), strict=True)
        if any(each and set(allowed) - set(each) for each, allowed in options):
            raise broken("reading.variant.marks")
    return replace(puzzle, marks=noted if any(noted) else ())


def open_digits(puzzle: Puzzle) -> list[str]:
    return list(map(digits_of, Position.from_grid(puzzle.geometry, puzzle.filled).cell_digits))


def typos_in(cells: Sequence[str]) -> int:
    """How many it takes to explain the clashes: 0, 1, or 2 for any more."""
    geometry = geometry_for(size_of(cells))
    digits = set(DIGITS[: geometry.size])
    grid = "".join(text if text in digits else BLANK for text in cells)
    if not clashes.has_clash(geometry, grid):
        return 0
    found = [set(clash.cells) for clash in clashes.find_clashes(geometry, grid)]
    return 1 if set.intersection(*found) else 2


def claimed(text: str) -> str | None:
    """A claimed solution, right or wrong, without separators and with dots for blanks."""
    if PLAIN.fullmatch(text):
        return text.replace("0", BLANK)
    if re.search(r"\d[Ee]\+?\d", text):
        return None  # Rounded by a spreadsheet, so no longer anybody's claim.
    text = re.sub(r"^(\d{16}|\d{36}|\d{81})\.0+$", r"\1", text)
    symbols = re.sub(r"""[\s|,;/=+"'\[\]]""", "", plain_text(text))
    is_attempt = sum(map(symbols.count, DIGITS)) > max(7, len(symbols) // 2)
    return note(dotted(symbols)) if is_attempt or is_grid(symbols) or text.isdecimal() else None


def size_of_rows(widths: Sequence[int]) -> int:
    """The size that rows of these widths were meant to have."""
    width = commonest(widths)
    is_near = len(widths) in SIZES and abs(width - len(widths)) == 1
    return len(widths) if is_near else nearest_size(width)


def check_shape(rows: Sequence[Sized], lines: Sequence[int], height: int, width: int) -> None:
    if len(rows) != height:
        line = lines[0] if lines else None
        raise broken("reading.grid.row_count", line, count=len(rows), expected=height)
    for row, found in enumerate(map(len, rows), 1):
        if found != width:
            line = lines[row - 1] if lines else None
            raise broken("reading.grid.row_length", line, row=row, found=found, expected=width)


def from_rows(
    rows: Sequence[Sequence[str]], lines: Sequence[int] = (), size: int | None = None
) -> Puzzle:
    """Rows of cells, which must make a square. Every grid comes through here.

    `size` is that of a variant, whose cells hold no pencil marks.
    """
    widths, is_variant = list(map(len, rows)), bool(size)
    count, size = len(rows), size or size_of_rows(widths)
    width = commonest(widths)
    is_other = set(widths) == {count} or (width in LARGE_SIZES and 2 * count > width)
    if is_other and width > 4 and width not in (*SIZES, size):
        raise broken("reading.cells.size", size=width)
    if count != size and 2 * widths.count(size) <= count:
        raise broken("reading.grid.ragged")
    check_shape(rows, lines, size, size)
    found = [text for row in rows for text in row]
    return Puzzle(to_grid(found, lines, size)) if is_variant else to_puzzle(found, lines)
