"""Finds the grids that are spelled out on a line, and what is left over but looks like one.

A grid is one word of cells, or words of one length: its cells, boxes or rows. The words around
it are notes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from explainer.model.geometry import BLANK
from explainer.readers import cells

WORD = re.compile(r"""[^\s,;|:="'`()\[\]{}<>#/&]+""")
SHORTEST = 12
"""A 4×4 that has lost a row."""
_NEARLY_WHOLE = 70
"""No row is this long, and no id."""
_TIMESTAMP = len("20261231235959")
_MOST_NOTES, _MOST_SEPARATORS = 3, 9
"""At each end, and in kinds. They bound the work on a line of other data."""
_TIME = re.compile(r"(?<![\d:])\d\d:\d\d(?::\d\d)?(?![\w.]|:\d)")
_NUMBER = re.compile(r"(?=.{1,20}$)[A-Za-z+]?\d+(?:[._-]\d+){0,3}\.?")
_NOTE = re.compile(r"[A-Za-z]?[1-9]\d{0,2}(?:\.\d{0,2})?|[-–—*A-WYZa-wyz]|\d{4}-\d\d-\d\d")
"""An id, a rating, a dash or a date, which must not stand in for lost cells."""

_Words = list[re.Match[str]]


class Spelling(NamedTuple):
    words: _Words
    symbols: str

    @property
    def is_sure(self) -> bool:
        """If not, it may be a row of some grid, or a date."""
        if self.words[1:]:
            is_long = len(self.symbols) > _NEARLY_WHOLE and not is_full(self.symbols)
            return is_long or _is_whole(self.words)
        return len(self.symbols) > (_TIMESTAMP if self.is_numbers else SHORTEST)

    @property
    def is_numbers(self) -> bool:
        return all(_NUMBER.fullmatch(word[0]) for word in self.words)


def is_full(symbols: str) -> bool:
    """A solution may have lost a digit or two."""
    return bool(symbols) and cells.dotted(symbols).count(BLANK) <= len(symbols) // 30


def looks_like_puzzle(symbols: str) -> bool:
    """Nearly all are cells, and they are many, or sparse, or within a row of a small grid."""
    count, digits = len(symbols), sum(map(symbols.count, cells.DIGITS))
    share = max(map(symbols.count, cells.BLANKS)) / count
    if count in [size * size for size in cells.LARGE_SIZES] and digits and share > 1 / 4:
        return True  # Its letters are digits.
    # The letter O for a zero is one slip, however often it is made. A plus is HoDoKu's.
    if count < SHORTEST or cells.foreign_count(re.sub("[+Oo]", "", symbols)) > count // 8:
        return False
    if count > _NEARLY_WHOLE or cells.is_grid(symbols):
        return digits > 0 or not symbols.strip(".0")  # Other blanks alone are a rule.
    sizes = [n for n in cells.SIZES if abs(count - n * n) <= n]
    is_near = any(cells.misfits(symbols, n) <= (count == n * n) for n in sizes)
    is_number = _NUMBER.fullmatch(symbols)
    is_sparse = share >= 1 / 2 and count > _TIMESTAMP if is_number else share >= 1 / 3
    return digits > 1 and (is_near or is_sparse or count > 81 / 2)


def find(text: str) -> list[Spelling]:
    """The puzzles, broken or whole, and their solutions, without the notes that resemble them."""
    runs = (run for run in _runs(text) if len(_joined(run)) >= SHORTEST)
    found = [each for run in runs for each in _cut(run)]
    if len(found) < 2:
        return found
    puzzles = [each for each in found if not is_full(each.symbols)]
    best = max(map(_rank, puzzles), default=None)
    found = [each for each in found if each not in puzzles or _rank(each) == best]
    longest = min(81, max(len(each.symbols) for each in found))
    return [each for each in found if not each.is_numbers or 2 * len(each.symbols) > longest]


def _rank(spelling: Spelling) -> tuple[bool, ...]:
    """Beside a puzzle, an id may look like a small one, and a row of counts like a broken one."""
    words, symbols = spelling
    is_whole = _is_whole(words)
    is_dotted = BLANK in symbols and spelling.is_sure and not spelling.is_numbers
    is_plain = is_dotted or len(symbols) > _NEARLY_WHOLE
    is_no_id = not spelling.is_numbers or (is_whole and len(words) > 1)
    return is_plain, is_plain or is_no_id, is_plain or is_whole


def _joined(words: _Words) -> str:
    return "".join([word[0] for word in words])


def _gaps(words: _Words) -> list[str]:
    return [a.string[a.end() : b.start()].strip(" ") for a, b in pairwise(words)]


def _runs(text: str) -> Iterator[_Words]:
    """Words of cells, with a slip at most, that stand together. Any other word stands alone."""

    def key(word: re.Match[str]) -> object:
        return (len(word[0]) < _NEARLY_WHOLE and cells.foreign_count(word[0]) < 2) or word.span()

    words = WORD.finditer(_TIME.sub(lambda time: "t" * len(time[0]), text))
    return (list(run) for _, run in groupby(words, key))


def _cut(run: _Words) -> Iterator[Spelling]:
    """The whole grids, and what looks like a puzzle in the stretches between them."""
    alike = (list(words) for _, words in groupby(run, lambda word: len(word[0])))
    grids = (grid + _cells_too_many(grid, run) for words in alike for grid in _grids(words))
    numbers = {word: n for n, grid in enumerate(grids) for word in grid}
    for _, stretch in groupby(run, numbers.get):
        words = list(stretch)
        words = words if words[0] in numbers else _without_notes(words)
        if looks_like_puzzle(symbols := _joined(words)):
            yield Spelling(words, symbols)
        else:
            yield from (Spelling([word], word[0]) for word in words if looks_like_puzzle(word[0]))


def _grids(words: _Words) -> list[_Words]:
    """Words of one length are parted at their rarest separator until they are whole."""
    if _is_whole(words):
        return [words]
    if len(words) == 1:
        return []
    gaps = _gaps(words)
    kinds = Counter(gaps)
    rarest = min(kinds, key=kinds.__getitem__) if len(kinds) <= _MOST_SEPARATORS else None
    ends = [n for n, gap in enumerate(gaps, 1) if rarest in (gap, None)]
    return [grid for a, b in pairwise([0, *ends, len(words)]) for grid in _grids(words[a:b])]


def _is_whole(words: _Words) -> bool:
    symbols, length = _joined(words), len(words[0][0])
    if not cells.is_grid(symbols):
        return False
    if len(words) == 1:
        return True
    is_marks = len(words) <= 9 and all(re.fullmatch("1?2?3?4?5?6?7?8?9?", w[0]) for w in words)
    is_even = all(len(word[0]) == length for word in words)
    # Rows of 9×9 grids side by side may make 36 cells, and so may two fields with a 4×4 each.
    is_no_six = len(symbols) == 36 and (length == 9 or 1 in Counter(_gaps(words)).values())
    is_several = len(words) == 2 or is_no_six
    return is_even and not (is_marks or is_several or _is_note(words, 0) or _is_note(words, -1))


def _without_notes(words: _Words) -> _Words:
    for end in (0, -1) * _MOST_NOTES:
        if _is_note(words, end):
            words = words[:-1] if end else words[1:]
    return words


def _is_note(words: _Words, end: int) -> bool:
    """A number at either end is one if its separator or its length is unlike the parts'."""
    text, rest = words[end][0], words[:-1] if end else words[1:]
    is_note, is_number = _NOTE.fullmatch(text), _NUMBER.fullmatch(text)
    if not (rest and (is_note or is_number)):
        return False
    gaps, length = _gaps(words), sorted(len(word[0]) for word in rest)[len(rest) // 2]
    is_apart = len(gaps) > 3 and gaps[end] not in gaps[1:-1]
    is_unlike = len(text) != length or (length > 1 and cells.foreign_count(text))
    return bool((is_number and is_apart) or (is_note and is_unlike))


def _cells_too_many(grid: _Words, words: _Words) -> _Words:
    """A shorter part after the same separator, unless it could be the puzzle's rating."""
    after = words[words.index(grid[-1]) + 1 :][:1]
    part = _joined(after)
    if not (grid[1:] and 0 < len(part) < len(grid[0][0])) or cells.foreign_count(part):
        return []
    text, (gap, next_gap) = grid[0].string, _gaps(grid[-2:] + after)
    around = text[: grid[0].start()].rstrip(" ")[-1:] + text[after[0].end() :][:1]
    is_in_field = any(each in around and each not in gap for each in ",;\t")
    is_odd = is_in_field or cells.typos_in(_joined(grid)) > 1
    are_cells = not _NUMBER.fullmatch(part) and ("." in part or "_" in part)
    may_be_cells = part in cells.SYMBOLS or not ("." in part or _NOTE.fullmatch(part))
    return after if gap == next_gap and (are_cells or (is_odd and may_be_cells)) else []
