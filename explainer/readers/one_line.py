"""One puzzle a line, with an id before it and a label, comment or solution after."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from explainer.model.puzzle import Puzzle
from explainer.model.rules import SIZE_BY_CELL_COUNT
from explainer.readers import cells, codes, spellings
from explainer.readers.faults import Item, Notes, Origin, broken, excerpt
from explainer.readers.spellings import SHORTEST, WORD, Spelling
from explainer.readers.titles import declared, variant_in_remark
from explainer.readers.workbook import UNSAVED

_WITH_SHORT_NOTE = re.compile(r"[.0-9]{81}(?=(?:[\s,;].{0,39})?$)")
"""The usual line, on which there is no room for anything but a note."""
LEVELS = "simple|easy|medium|intermediate|hard|expert|diabolical|evil|killer"


class _Span(NamedTuple):
    """Where on the line a puzzle is, and how to read it."""

    start: int
    end: int
    read: Callable[[], Puzzle]
    symbols: str = ""


def read_line(text: str, origin: Origin, line: int, is_last_try: bool = False) -> list[Item]:
    """The puzzles on the line, broken or whole; none if nothing on it looks like one.

    What might be a row of a grid counts only on the last try, when it has proved to be none.
    """
    if not (spans := _find(text, is_last_try)):
        return []
    before, after = text[: spans[0].start], text[spans[-1].end :]
    name, label = _first_field(before, before[-1:]), _first_field(after, after[:1])
    if name and not label and re.fullmatch(LEVELS, name.lower()):
        name, label = None, name
    solution = None
    # Of two grids on a line, a full one is the other's solution. Two sparse ones are puzzles.
    if len(spans) == 2 and (full := [span for span in spans if spellings.is_full(span.symbols)]):
        between = text[spans[0].end : spans[1].start]
        label = label or _first_field(between, between[:1])
        solution = cells.claimed(full[-1].symbols)
        spans.remove(full[-1])
    notes = Notes(name, label, solution)
    variants = variant_in_remark(before) + variant_in_remark(after)
    return [origin.item(partial(declared, span.read, variants), line, notes) for span in spans]


def _first_field(text: str, delimiter: str) -> str | None:
    fields = text.split(delimiter) if delimiter and delimiter in ",;\t|" else [text]
    edges = ' "#' if delimiter == "\t" else " \t,;|:=\"'`[]{}<>#/-"
    notes = (cells.note(field.strip(edges)) for field in fields)
    return next((each for each in notes if each and each.strip("()")), None)


def holds_puzzle(text: str, is_last_try: bool = False) -> bool:
    return bool(_find(text, is_last_try))


def read_value(text: str) -> Puzzle:
    """The puzzle in a field that is meant to hold one and nothing else."""
    text = " ".join(cells.plain_text(text).split()).strip("=\"'")
    if text in ("", UNSAVED):
        raise broken("reading.cells.unsaved" if text else "reading.cells.missing")
    spans = _find(text)
    if len(spans) == 1 and not WORD.search(text[: spans[0].start] + text[spans[0].end :]):
        return spans[0].read()
    symbols = "".join(WORD.findall(text))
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


def _span(spelling: Spelling) -> _Span:
    words, symbols = spelling
    return _Span(words[0].start(), words[-1].end(), partial(read_symbols, symbols), symbols)


def _spelled_out(text: str, is_last_try: bool) -> list[_Span]:
    found = spellings.find(text)
    if found and not any(each.is_sure for each in found):
        # Numbers that follow a word belong to it, as in "Pages 10, 20, 30".
        is_prose = re.search(r"[^\W\d]{2}\W*$", text[: found[0].words[0].start()][-40:])
        found = found if is_last_try and not (is_prose and found[0].is_numbers) else []
    return list(map(_span, found))


def _find(text: str, is_last_try: bool = False) -> list[_Span]:
    """Codes, or else what is spelled out. A code beside a puzzle is only a note on it."""
    if usual := _WITH_SHORT_NOTE.match(text):
        return [_span(Spelling([usual], usual[0]))]
    text = text[:10_000] if "?load=" in text[:300] else text  # Its reader names the limit.
    if len(text) > 10_000:  # It can only be a run of puzzles.
        words = (Spelling([word], word[0]) for word in WORD.finditer(text) if word[0][45:])
        return [_span(each) for each in words if spellings.looks_like_puzzle(each.symbols)]
    for grammar, read in codes.CODES.items() if re.search("[A-Za-z:]", text) else ():
        if found := list(re.finditer(grammar, text)):
            if cells.PLAIN.search(rest := re.sub(grammar, lambda m: " " * len(m[0]), text)):
                return _spelled_out(rest, is_last_try)
            return [_Span(each.start(), each.end(), partial(read, each[0])) for each in found]
    if len(text) < SHORTEST:
        return []
    return _one_cell_a_field(text) or _spelled_out(text, is_last_try)


def _one_cell_a_field(text: str) -> list[_Span]:
    """81 fields, where an empty one is a blank; or a group of pencil marks for each cell."""
    words = WORD.findall(text)
    for delimiter in ",;\t":
        fields = [field.strip(' "') for field in text.split(delimiter, 81)]
        if len(fields) == 81 and words and all(len(field) < 2 for field in fields):
            return [_Span(0, len(text), partial(cells.to_puzzle, fields))]
    size = SIZE_BY_CELL_COUNT.get(len(words))
    others = [word for word in words if word not in cells.SYMBOLS]
    if size and others and all(cells.is_group(each, size) for each in others):
        return [_Span(0, len(text), partial(cells.to_puzzle, words))]
    return []
