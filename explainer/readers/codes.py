"""Puzzles that other programs pack into one word. `CODES` lists them in the order tried."""

import re
from collections.abc import Callable
from dataclasses import replace

from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.readers import cells, links
from explainer.readers.faults import broken, excerpt, refusing
from explainer.readers.progress import without_candidates
from explainer.readers.variants import f_puzzles, map_parts, solo, sudokuwiki

_SIZE_BY_CANDIDATE_COUNT = {size**3: size for size in cells.SIZES}


def read_hodoku(grid: str, deleted: str = "") -> Puzzle:
    """+5 is an entry. A deleted candidate is its digit, row and column."""
    parts = re.findall(r"\+?.", grid)
    givens = cells.to_grid(["" if part[1:] else part for part in parts])
    puzzle, size = cells.with_progress(givens, [part[1:] for part in parts]), cells.size_of(givens)
    removals = []
    for text in deleted.split():
        if not re.fullmatch(f"[1-{size}]{{3}}", text):
            raise broken("reading.code.candidate", text=excerpt(text))
        removals.append(((int(text[1]) - 1) * size + int(text[2]) - 1, text[0]))
    return without_candidates(puzzle, removals)


def is_candidate_string(text: str) -> bool:
    """729 characters can be nothing else. 64 or 216 could be a broken line, so must be in order."""
    size = _SIZE_BY_CANDIDATE_COUNT.get(len(text))
    if size is None or size == 9:
        return size == 9
    placed = [(n, symbol) for n, symbol in enumerate(cells.dotted(text)) if symbol != BLANK]
    return len(placed) >= size * size and all(each == cells.DIGITS[n % size] for n, each in placed)


def read_candidate_string(text: str) -> Puzzle:
    size = _SIZE_BY_CANDIDATE_COUNT[len(text)]
    groups = [""] * size**2
    for position, symbol in enumerate(cells.dotted(text)):
        cell, offset = divmod(position, size)
        if symbol == cells.DIGITS[offset]:
            groups[cell] += symbol
        elif symbol != BLANK:
            name, shown = cells.cell_name(cell, size), excerpt(symbol)
            raise broken("reading.cells.candidate", cell=name, symbol=shown, digit=offset + 1)
    if "" in groups:
        raise broken("reading.cells.no_candidate", cell=cells.cell_name(groups.index(""), size))
    return replace(cells.to_puzzle(groups), givens_uncertain=True)


_PART = r"""[^\s,;"'<>()]"""


def _link(mark: str) -> str:
    """A word that has this in it, at its start or after one of ?&#/.="""
    is_link = r"(?=[^\s=?:]{0,300}+[=?:])"  # It spares other words the slow search.
    return rf"(?<!{_PART}){is_link}(?:{_PART}{{0,300}}?[?&#/.=])?(?:{mark}){_PART}*"


def _read_rounded(number: str) -> Puzzle:
    raise broken("reading.cells.number", number=excerpt(number))


_HODOKU = r":(?:\d{4}[-\w]{0,4})?:[^:\s]{0,12}:[^:\s]{12,}(?::[^:]*(?::[^:\t]*){0,3})?"
_ROUNDED = r"(?<![\w.])\d(?:[.,]\d+)?[Ee](?:\+0?(?:1[5-9]|[2-7]\d)|3[5-9]|[4-7]\d|\+?80)(?![\w.])"

CODES: dict[str, Callable[[str], Puzzle]] = {
    _link(r"(?<=[#&])givens="): links.read_share_link,
    _link(r"f-puzzles\.com/\S{0,20}\?\w+=|(?<=\?)load=N4I"): f_puzzles.read_link,
    _link(r"bd=[^\s&#]") + rf"(?:,\d{{100}}{_PART}*)?": sudokuwiki.read_link,
    r"\b[SXWJLM][469]B[0-9a-zA-Z]{30,}": sudokuwiki.read_packed,
    _link(r"s=(?=[\w.]{16})(?=[A-Za-z_.]*\d)|sudokuexchange\S{0,80}[?&]s=\w"): links.read_exchange,
    solo.SOLO_ID: solo.read_solo,
    r"\b[23]x[23]\w{0,8}#\d{6,}": refusing("reading.code.no_puzzle_in_link"),  # A seed of Solo's.
    _link(r"(?<=://)\S{0,300}?(?<![\w.])[.0-9]{81}(?![\w.])"): links.read_other_link,
    _link(r"sudoku(?:wiki\.org|exchange\.com)/\S{0,80}\?\S"): links.read_other_link,
    _HODOKU: lambda code: read_hodoku(*code.split(":")[3:5]),
    map_parts.MAP_LINE: map_parts.read_map_line,
    _ROUNDED: _read_rounded,  # What a spreadsheet leaves of 81 digits.
}
"""A regular expression for the whole code, and what reads it or raises BrokenPuzzleError."""
