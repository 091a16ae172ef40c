"""One puzzle a line, with an id before it and a label, comment or solution after."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from explainer.model.geometry import BLANK
from explainer.model.puzzle import Puzzle
from explainer.model.rules import SIZE_BY_CELL_COUNT
from explainer.readers import cells, codes
from explainer.readers.faults import Item, Notes, Origin, broken, excerpt
from explainer.readers.titles import declared, variant_in_remark
from explainer.readers.workbook import UNSAVED

_WORD = re.compile(r"""[^\s,;|:="'`()\[\]{}<>#/&]+""")
_NOTE = re.compile(r"[A-Za-z]?\d+(?:\.\d+)?")
_WITH_SHORT_NOTE = re.compile(r"[.0-9]{81}(?=(?:[\s,;].{0,39})?$)")
"""The usual line, on which there is no room for anything but a note."""
_SHORTEST = 13
"""Fewer symbols are no attempt at a puzzle, but an id or a date."""
_NEARLY_WHOLE = 70
"""So many cells are a 9×9 that has lost a row at most."""
LEVELS = "simple|easy|medium|intermediate|hard|expert|diabolical|evil|killer"


class _Span(NamedTuple):
    """Where on the line a puzzle is, and how to read it."""

    start: int
    end: int
    read: Callable[[], Puzzle]
    symbols: str = ""


_Words = list[re.Match[str]]


def read_line(text: str, origin: Origin, line: int) -> list[Item]:
    """The puzzles on the line, broken or whole; none if nothing on it looks like one."""
    if not (spans := _find(text)):
        return []
    before, after = text[: spans[0].start], text[spans[-1].end :]
    name, label = _first_field(before, before[-1:]), _first_field(after, after[:1])
    if name and not label and re.fullmatch(LEVELS, name.lower()):
        name, label = None, name
    solution = None
    # Of two grids on a line, a full one is the other's solution. Two sparse ones are puzzles.
    if len(spans) == 2 and (full := [span for span in spans if is_full(span.symbols)]):
        between = text[spans[0].end : spans[1].start]
        label = label or _first_field(between, between[:1])
        solution = cells.claimed(full[-1].symbols)
        spans.remove(full[-1])
    notes = Notes(name, label, solution)
    variants = variant_in_remark(before) + variant_in_remark(after)
    return [origin.item(partial(declared, span.read, variants), line, notes) for span in spans]


def holds_remains(text: str) -> bool:
    """Whether a line that no format reads has what looks like a small puzzle in parts."""
    runs = _runs(text[:1000])
    spans = [_span(run) for run in runs if run[2:] and all(len(word[0]) <= 9 for word in run)]
    return any(_is_attempt(s.symbols) and len(re.findall("[1-9]", s.symbols)) > 3 for s in spans)


def _first_field(text: str, delimiter: str) -> str | None:
    fields = text.split(delimiter) if delimiter and delimiter in ",;\t|" else [text]
    edges = ' "#' if delimiter == "\t" else " \t,;|:=\"'`[]{}<>#/-"
    notes = (cells.note(field.strip(edges)) for field in fields)
    return next((each for each in notes if each and each.strip("()")), None)


def is_full(symbols: str) -> bool:
    """A solution may have lost a digit or two."""
    return bool(symbols) and cells.dotted(symbols).count(BLANK) <= len(symbols) // 30


def holds_puzzle(text: str) -> bool:
    return bool(_find(text))


def read_value(text: str) -> Puzzle:
    """The puzzle in a field that is meant to hold one and nothing else."""
    text = " ".join(cells.plain_text(text).split()).strip("=\"'")
    if text in ("", UNSAVED):
        raise broken("reading.cells.unsaved" if text else "reading.cells.missing")
    spans = _find(text)
    if len(spans) == 1 and not _WORD.search(text[: spans[0].start] + text[spans[0].end :]):
        return spans[0].read()
    symbols = "".join(_WORD.findall(text))
    if len(symbols) < 4 or cells.foreign_count(symbols) > len(symbols) // 4:
        raise broken("reading.cells.not_a_puzzle", text=excerpt(text))
    return read_symbols(symbols)


def read_symbols(symbols: str) -> Puzzle:
    count = len(symbols)
    if codes.is_candidate_string(symbols):
        return codes.read_candidate_string(symbols)
    if re.search(r"\+[1-9]", symbols):
        return codes.read_hodoku(symbols)
    if re.fullmatch(r"[1-9](?=.*0)\d{44,79}", symbols):
        raise broken("reading.cells.lost_zeros", found=count, expected=81)
    size = SIZE_BY_CELL_COUNT.get(count, 9)
    if high := set(symbols) & set(cells.DIGITS[size:]):
        # One high digit may be a slip in a small puzzle. Several are the start of a large one.
        if len(high) > 1:
            raise broken("reading.cells.count", found=count, expected=81)
        cause = cells.bad_cell(min(high), symbols.index(min(high)), size).cause
        raise broken("reading.cells.or_too_short", cause=cause, found=count)
    return Puzzle(cells.to_grid(symbols))


def _is_attempt(word: str) -> bool:
    """True of a puzzle with a few slips; false of ids, dates, hashes and rules of dashes."""
    count = len(word)
    if count < _SHORTEST:
        return False
    digits, blanks = sum(map(word.count, cells.DIGITS)), max(map(word.count, cells.BLANKS))
    if count in [size * size for size in cells.LARGE_SIZES]:
        return digits > 0 and (blanks > count // 4 or word.isdecimal())
    if count >= 45:
        # The letter O for a zero is a slip, however often it is made.
        is_rule = not digits and bool(word.strip(".0"))
        return not is_rule and cells.foreign_count(re.sub("[+Oo]", "", word)) <= count // 8
    if word.isdecimal():  # Unlike most long numbers, it could be a small puzzle or a cut line.
        is_small = max(word) <= "6" and (15 <= count <= 17 or count >= 30)
        return is_small or (count >= 16 and blanks >= count / 2 and len(set(word)) > 5)
    return digits > 1 and blanks >= count / 3 and cells.foreign_count(word) <= 1 + count // 30


def _is_small_grid(word: str) -> bool:
    return cells.is_grid(word) and bool(word.strip("-_*–—Xx?"))


def _span(words: _Words) -> _Span:
    symbols = "".join(word[0] for word in words)
    return _Span(words[0].start(), words[-1].end(), partial(read_symbols, symbols), symbols)


def _find(text: str) -> list[_Span]:
    """Codes, or else what is spelled out. A code beside a puzzle is only a note on it."""
    if usual := _WITH_SHORT_NOTE.match(text):
        return [_span([usual])]
    text = text[:10_000] if "?load=" in text[:300] else text  # Its reader names the limit.
    if len(text) > 10_000:  # It can only be a run of puzzles.
        return [_span([w]) for w in _WORD.finditer(text) if w[0][45:] and _is_attempt(w[0])]
    for grammar, read in codes.CODES.items() if re.search("[A-Za-z:]", text) else ():
        if found := list(re.finditer(grammar, text)):
            if cells.PLAIN.search(rest := re.sub(grammar, lambda m: " " * len(m[0]), text)):
                return _spelled_out(rest)
            return [_Span(each.start(), each.end(), partial(read, each[0])) for each in found]
    return [] if len(text) < _SHORTEST else _one_cell_a_field(text) or _spelled_out(text)


def _one_cell_a_field(text: str) -> list[_Span]:
    """81 fields, where an empty one is a blank; or a group of pencil marks for each cell."""
    words = _WORD.findall(text)
    for delimiter in ",;\t":
        fields = [field.strip(' "') for field in text.split(delimiter, 81)]
        if len(fields) == 81 and words and all(len(field) < 2 for field in fields):
            return [_Span(0, len(text), partial(cells.to_puzzle, fields))]
    size = SIZE_BY_CELL_COUNT.get(len(words))
    others = [word for word in words if word not in cells.SYMBOLS]
    if size and others and all(cells.is_group(each, size) for each in others):
        return [_Span(0, len(text), partial(cells.to_puzzle, words))]
    return []


def _spelled_out(text: str) -> list[_Span]:
    """Each run of words is one puzzle in parts, or else each word may be a puzzle."""
    spans: list[_Span] = []
    for run in _runs(text):
        alone = [[word] for word in run if _is_small_grid(word[0]) or _is_attempt(word[0])]
        may_join = run[1:] and run[-1].end() - run[0].start() > _SHORTEST
        joined = may_join and (_even_parts(text, run) or _uneven_parts(text, run))
        spans += map(_span, joined or alone)
    # An id may look like a small puzzle, so the larger size counts, and then the dotted one.
    longest = max((len(span.symbols) for span in spans), default=0)
    spans = [span for span in spans if 2 * len(span.symbols) > min(longest, 81)]
    first, second, *_ = *(span.symbols for span in spans), "", ""
    is_odd = not _is_small_grid(first) or ("0" in first and BLANK in second)
    return spans[first.isdecimal() and _is_small_grid(second) and is_odd :]


def _runs(text: str) -> Iterator[_Words]:
    """Words of cells, with a slip or so, that stand together. Any other word stands alone."""

    def key(word: re.Match[str]) -> object:
        is_part = len(word[0]) == 1 or 3 * cells.foreign_count(word[0]) <= len(word[0])
        return (is_part and len(word[0]) < _NEARLY_WHOLE) or word.span()

    return (list(run) for _, run in groupby(_WORD.finditer(text), key))


def _even_parts(text: str, run: _Words) -> list[_Words]:
    """Puzzles with separators between their cells, boxes or rows."""
    if len(run) <= 9 and all(re.fullmatch("1?2?3?4?5?6?7?8?9?", word[0]) for word in run):
        return []  # A row of a pencil-mark grid.
    found = []
    for length, words in groupby(run, lambda word: len(word[0])):
        symbols = _span(parts := _without_notes(text, list(words))).symbols
        is_large = len(symbols) == 81 and _is_attempt(symbols)
        if parts[1:] and (is_large or (_is_small_grid(symbols) and length**2 <= len(symbols))):
            found.append(parts + _left_over(text, parts, symbols))
    return found


def _uneven_parts(text: str, run: _Words) -> list[_Words]:
    """A 9×9 with stray spaces, or a spaced one that has lost a cell."""
    # A short number at either end is an id or a rating, and must not stand in for a lost cell.
    notes = [word for word in (run[0], run[-1]) if re.fullmatch(r"[1-9]\d?|\w", word[0])]
    parts = _without_notes(text, [word for word in run if word not in notes or run[40:]])
    symbols = "".join(word[0] for word in parts)
    is_sparse = cells.dotted(symbols).count(BLANK) > 15 and cells.foreign_count(symbols) < 3
    is_one = len(symbols) > _NEARLY_WHOLE and not all(_is_small_grid(word[0]) for word in parts)
    return [parts] if is_one and is_sparse and _is_attempt(symbols) else []


def _without_notes(text: str, parts: _Words) -> _Words:
    """A number at either end is an id or a rating if it has a separator of its own."""
    if len(parts) < 5:
        return parts
    gaps = [text[before.end() : after.start()].strip(" ") for before, after in pairwise(parts)]
    first, last = (
        gaps[n] not in gaps[1:-1] and bool(_NOTE.fullmatch(parts[n][0])) for n in (0, -1)
    )
    return parts[first : len(parts) - last]


def _left_over(text: str, parts: _Words, symbols: str) -> _Words:
    """One more cell after the same separator, unless it could be a sound puzzle's rating."""
    gap, end = text[parts[-2].end() : parts[-1].start()], parts[-1].end()
    last = _WORD.match(text, end + len(gap))
    if not (last and last[0] in cells.SYMBOLS and text.startswith(gap, end)):
        return []
    around = text[: parts[0].start()][-1:] + text[last.end() :][:1]
    is_in_field = any(each in around and each not in gap for each in ",;\t")
    return [last] if is_in_field or last[0] in "._" or cells.typos_in(symbols) else []
