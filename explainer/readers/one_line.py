"""One puzzle a line, with an id before it and a label, comment or solution after."""

import re
from collections.abc import Callable, Iterable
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
    runs = _runs(_WORD.finditer(text[:1000]))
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
    if count < 13:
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


def _coded(text: str, _: _Words) -> list[_Span]:
    """A code beside a puzzle that is spelled out is only a note on it."""
    for grammar, read in codes.CODES.items() if re.search("[A-Za-z:]", text) else ():
        if found := list(re.finditer(grammar, text)):
            if cells.PLAIN.search(rest := re.sub(grammar, lambda m: " " * len(m[0]), text)):
                return _long_words(rest, list(_WORD.finditer(rest)))
            return [_Span(each.start(), each.end(), partial(read, each[0])) for each in found]
    return []


def _long_words(_: str, words: _Words) -> list[_Span]:
    long = [word for word in words if len(word[0]) >= 45 and _is_attempt(word[0])]
    return [_span([word]) for word in long] if any(len(w[0]) >= 70 for w in long) else []


def _one_cell_a_field(text: str, words: _Words) -> list[_Span]:
    """81 fields, where an empty one is a blank; or a group of pencil marks for each cell."""
    for delimiter in ",;\t":
        fields = [field.strip(' "') for field in text.split(delimiter, 81)]
        if len(fields) == 81 and words and all(len(field) < 2 for field in fields):
            return [_Span(0, len(text), partial(cells.to_puzzle, fields))]
    size = SIZE_BY_CELL_COUNT.get(len(words))
    others = [word[0] for word in words if word[0] not in cells.SYMBOLS]
    if size and others and all(cells.is_group(each, size) for each in others):
        return [_Span(0, len(text), partial(cells.to_puzzle, [word[0] for word in words]))]
    return []


def _is_cells(word: re.Match[str]) -> bool:
    """With a slip or so, unlike a label."""
    return 3 * cells.foreign_count(word[0]) <= len(word[0])


def _runs(words: Iterable[re.Match[str]]) -> list[_Words]:
    return [list(run) for are_cells, run in groupby(words, _is_cells) if are_cells]


def _equal_parts(text: str, words: _Words) -> list[_Span]:
    """A puzzle with separators between its cells, boxes or rows."""
    if len(words) <= 9 and all(re.fullmatch("1?2?3?4?5?6?7?8?9?", word[0]) for word in words):
        return []  # A row of a pencil-mark grid.
    lengths = {16: (1, 2, 4), 36: (1, 3, 6), 81: (1, 3, 9, 27)}
    spans = []
    for (length, _), run in groupby(words, lambda w: (len(w[0]), _is_cells(w) or len(w[0]) < 3)):
        symbols = _span(parts := _without_notes(text, list(run))).symbols
        is_likely = _is_small_grid(symbols) or (symbols[36:] and _is_attempt(symbols))
        if length in lengths.get(len(symbols), ()) and is_likely:
            spans.append(_span([*parts, *_left_over(text, parts, symbols)]))
    return spans


def _without_notes(text: str, parts: _Words) -> _Words:
    """A number at either end is an id or a rating if it has a separator of its own."""
    if len(parts) < 5:
        return parts
    symbols = _span(parts).symbols
    if cells.is_grid(symbols) and not cells.has_clash(symbols):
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
    return [last] if is_in_field or last[0] in "._" or cells.has_clash(symbols) else []


def _uneven_parts(text: str, words: _Words) -> list[_Span]:
    """A puzzle with stray spaces, or a spaced one that has lost a cell."""
    # A short number at either end is an id or a rating, and must not stand in for a lost cell.
    notes = [w for w in (*words[:1], *words[-1:]) if re.fullmatch(r"[1-9]\d?", w[0])]
    words = [w for w in words if w not in notes] if len(words) < 40 else words
    spans = [_span(_without_notes(text, run)) for run in _runs(words)]
    sparse = [s for s in spans if s.symbols[70:] and cells.dotted(s.symbols).count(BLANK) > 15]
    return [s for s in sparse if cells.foreign_count(s.symbols) < 3 and _is_attempt(s.symbols)]


def _short_words(_: str, words: _Words) -> list[_Span]:
    """An id may look like a small puzzle, so the longer word counts, and then the dotted one."""
    likely = [word for word in words if _is_small_grid(word[0]) or _is_attempt(word[0])]
    longest = max((len(word[0]) for word in likely), default=0)
    likely = [word for word in likely if len(word[0]) > longest * 0.7]
    if likely[1:] and likely[0][0].isdecimal() and _is_small_grid(likely[1][0]):
        is_id = not _is_small_grid(likely[0][0]) or ("0" in likely[0][0] and BLANK in likely[1][0])
        likely = likely[is_id:]
    return [_span([word]) for word in likely]


_GRAMMARS = _coded, _long_words, _one_cell_a_field, _equal_parts, _uneven_parts, _short_words


def _find(text: str) -> list[_Span]:
    """By the first grammar that finds any. A very long line can only be a run of puzzles."""
    text = text[:10_000] if "?load=" in text[:300] else text  # Its reader names the limit.
    words = list(_WORD.finditer(text))
    grammars = [_coded] if len(text) < 13 else [_long_words] if len(text) > 10_000 else _GRAMMARS
    return next(filter(None, (find(text, words) for find in grammars)), [])
