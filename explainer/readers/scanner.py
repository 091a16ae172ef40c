"""Goes through text line by line. `Scanner._FORMATS` lists what a line can be, in order."""

import re
from collections import deque
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.readers import cells, codes, limits, one_line, progress, rows, tables
from explainer.readers.blocks import is_header
from explainer.readers.context import Drawn, Event, Progress
from explainer.readers.faults import Notes, Origin, refusing
from explainer.readers.grids import GridReader
from explainer.readers.json_formats import read_json_line
from explainer.readers.passages import sheet_passage, typed_passage
from explainer.readers.titles import Title
from explainer.readers.variants.headings import MAP_HEADING
from explainer.readers.workbook import Spot

_COMMENT = re.compile(
    rf"\t*#\s[^\t]*$|(?!(?:{rows.NO_VALUE})[\t,;])#(?![\d\t,;|])|//|%|--\s[^\W\d]"
)
_PAGE = re.compile(r"(?:[^\W\d_]{2,} ?){1,5}+(?:\. ?){10,79}\d{1,4}|([-*_])\1{4,} \d{1,4} \1{5,}")
"""A page's number after a word and a row of dots, or between two rules."""
_USUAL = re.compile(
    r"(?:(?=[A-Za-z_]*\d)(\w{1,40})[ \t,;]+)?([.0-9]{81})(?:[ \t,;]+([1-9]{81}))?"
    rf"(?:[ \t,;]+([0-9][.0-9]{{0,7}}|(?i:{one_line.LEVELS})))?\s*",
    re.ASCII,
)
"""The form of the large collections, which is worth a short cut."""
_LONGEST_FIELD = 60
"""In lines. A quote that stays open for longer was a stray one."""
_HELD_ROWS = 1008
"""A multiple of every size, so that grids with no gap between them come out even."""

_Events = Sequence[Event] | None
"""What a line completes; None if the line is not of the format."""


class Scanner:
    """`ruled` is given for a workbook's sheet, whose rows come as lines with tabs."""

    def __init__(self, origin: Origin, ruled: Set[Spot] = frozenset()) -> None:
        self._origin, self._ruled = origin, ruled
        self._rows: list[rows.Row] = []
        """Rows of cells wait here, and are read together when something else comes."""
        self._delimiter = ""  # Between their cells, if they are a sheet's.
        self._gap = 0
        self._table: tables.PuzzleTable | None = None
        self._earlier: deque[tuple[int, str]] = deque(maxlen=20)
        """The lines since the latest puzzle, of which one may be a table's header."""
        self._saved: Progress | None = None

    def scan(self, lines: Iterator[tuple[int, str]]) -> Iterator[Event]:
        spare: deque[tuple[int, str]] = deque()
        while record := spare.popleft() if spare else next(lines, None):
            line, text = record
            is_idle = not (self._rows or self._saved or self._table or self._earlier)
            if is_idle and (usual := _USUAL.fullmatch(text)):
                yield self._origin.plain(usual[2], line, Notes(usual[1], usual[4], usual[3]))
                continue
            if text.count('"') % 2 and (self._table or self._earlier):
                spare.extend(islice(lines, _LONGEST_FIELD - len(spare)))
                count = tables.lines_in_record([text, *(more for _, more in spare)])
                text = " ".join([text, *(spare.popleft()[1] for _ in range(count - 1))])
            if self._table and (item := self._table.read_row(text, line)):
                yield from (*self._finish(), item) if self._rows or self._saved else (item,)
                continue
            self._earlier.append((line, re.sub(r"^# *(?=\w)", "", text)))
            text = cells.plain_text(text).strip("\f\x1a")
            found = (read(self, text, text.strip(), line) for read in self._FORMATS)
            yield from next(events for events in found if events is not None)
        yield from self._finish()

    def _finish(self) -> list[Event]:
        events = self._read_rows()
        events += [self._saved] if self._saved and self._saved.lines else []
        self._rows, self._delimiter, self._gap, self._saved = [], "", 0, None
        return events

    def _read_rows(self) -> list[Event]:
        if not self._rows:
            return []
        row, *others = self._rows  # One row alone is no grid, but may be a line with a puzzle.
        if not others and (items := one_line.read_line(row.text, self._origin, row.line, True)):
            return list(items)
        if self._delimiter:
            passage = sheet_passage(self._rows, self._origin.sheet is not None)
        else:
            passage = typed_passage(self._rows)
        found = progress.join_games(GridReader(passage, self._ruled, self._origin).read())
        return [each if isinstance(each, Title) else Drawn(each) for each in found]

    def _add(self, row: rows.Row, delimiter: str = "") -> list[Event]:
        # Lone digits go with a sheet's rows, and are only captions to typed ones.
        is_other = delimiter != self._delimiter
        is_new = not delimiter and row.width > 1 if self._has_only_digits() else is_other
        gap, events = self._gap, self._finish() if is_new or self._saved else []
        self._rows.append(row._replace(gap=gap))
        self._delimiter, self._gap = delimiter, 0
        if len(self._rows) < _HELD_ROWS:
            return events
        # A long file is read up to its last whole grid but one, so that it takes little memory.
        events = self._read_rows()
        items = [event.item if isinstance(event, Drawn) else None for event in events]
        starts = [item.line or 0 if isinstance(item, Puzzle) else 0 for item in items]
        cut = max((n for n in starts if self._rows[40].line < n < self._rows[-40].line), default=0)
        self._rows = [each for each in self._rows if each.line >= cut] if cut else []
        return events[: starts.index(cut)] if cut else events

    def _has_only_digits(self) -> bool:
        """A digit alone is a grid's number, or a sheet's row whose delimiters were trimmed."""
        return all(row.width == 1 for row in self._rows)

    def _section(self, _: str, bare: str, line: int) -> _Events:
        """In an .sdk file. Marks and colours are set apart, since they only look like grids."""
        if not re.fullmatch(r"\[(?![Xx]+\])[A-Za-z ]{4,30}\]", bare):
            return None
        events, name = self._finish(), bare.lower().replace(" ", "")
        if name == "[pencilmarks]":
            self._saved = Progress(progress.with_pencil_marks, [])
        elif re.search(r"colou?rs?]", name):
            self._saved = Progress(lambda puzzle, lines: puzzle, [])
        return [*events, Title(bare)]

    def _map_heading(self, _: str, bare: str, line: int) -> _Events:
        """Where maps are not sought, as in a workbook, the grid above one is not a classic."""
        if not re.match(MAP_HEADING, bare):
            return None
        return [*self._finish(), Progress(refusing("reading.map.misplaced"), []), Title(bare)]

    def _progress(self, _: str, bare: str, line: int) -> _Events:
        is_move, events = progress.MOVE.fullmatch(bare), []
        if is_move and not self._saved:
            events, self._saved = self._finish(), Progress(progress.with_moves, [])
        if not self._saved or (self._saved.change is progress.with_moves and not is_move):
            return None
        if len(self._saved.lines) >= limits.PROGRESS_LINES:
            cause = Message("reading.limit.progress", limit=limits.PROGRESS_LINES)
            raise self._origin.error(cause, line)
        if bare and not bare.startswith("#"):
            self._saved.lines.append((line, bare))
        return events

    def _comment(self, text: str, bare: str, _: int) -> _Events:
        if not _COMMENT.match(text.lstrip(" ")) or rows.is_border(bare):
            return None
        is_inside_grid = 0 < len(self._rows) < 8 and min(row.width for row in self._rows) >= 9
        return [] if is_inside_grid else [*self._finish(), Title(bare, is_comment=True)]

    def _page_number(self, text: str, bare: str, line: int) -> _Events:
        return self._title(text, bare, line) if _PAGE.fullmatch(bare) else None

    def _wide_row(self, text: str, bare: str, line: int) -> _Events:
        """It waits for the next lines, as it may be wrapped, or be a row of a 16×16."""
        is_tail = self._rows and self._rows[-1].width > rows.WIDEST_ROW
        is_part = (0 if is_tail else rows.WIDEST_ROW) < len(bare) < 81 and not self._delimiter
        if is_part and cells.SYMBOLS.issuperset(bare) and not rows.is_border(bare):
            is_whole = cells.is_grid(bare) or codes.is_candidate_string(bare)
            return None if is_whole else self._add(rows.Row(line, list(bare), bare))
        has_parts = not self._delimiter and re.fullmatch(r"(?:[^\s,;]++[,;\t]?+ *+){16,25}", bare)
        row = rows.parse_row(text, line) if has_parts else None
        return self._add(row) if row and row.width == 16 else None

    def _puzzles(self, text: str, bare: str, line: int) -> _Events:
        items = read_json_line(bare, self._origin, line)
        if not items and (found := tables.find_table(list(self._earlier), self._origin)):
            self._table, items = found
            # The header, and rows before the first whole puzzle, may have passed for cells.
            self._rows = [row for row in self._rows if row.line < self._table.line]
            self._delimiter = self._delimiter if self._rows else ""
        if not (items := items or one_line.read_line(text, self._origin, line)):
            return None
        self._earlier.clear()
        return [*self._finish(), *items]

    def _sheet_row(self, text: str, bare: str, line: int) -> _Events:
        if self._delimiter == "|" and self._rows and re.fullmatch(r"(?:\| ?:?-+:? ?)+\|", bare):
            above = self._rows[-1]
            if (len(self._rows) == 1 or above.gap) and "-" not in above.cells:
                return self._markdown_header()
        delimiter, fields = rows.split_row(text) or ("", [])
        filled = [field for field in fields if field]
        # One cell may hold a whole row; but a short number by a block is a total or a year.
        whole = filled[0] if len(filled) == 1 and len(filled[0]) > 2 else ""
        is_by_block = self._delimiter and any(any(row.cells) for row in self._rows[-9:])
        is_number = is_by_block and re.fullmatch(r"\d{3,8}", whole)
        if whole and not is_number and (events := self._typed_row(whole, whole, line)) is not None:
            return events
        may_be_sheet = self._delimiter or self._has_only_digits()
        is_ornament = len(self._rows) == 1 and set(self._rows[0].cells).isdisjoint(cells.DIGITS)
        if fields and (filled or may_be_sheet or is_ornament or delimiter == "|"):
            return self._add(rows.Row(line, fields, text), delimiter)
        if may_be_sheet and re.fullmatch(f".|{rows.ROW_NAME}", bare):
            return self._add(rows.Row(line, [bare], bare), self._delimiter)
        return None

    def _markdown_header(self) -> list[Event]:
        """The row above the rule begins a table, and is one of the grid's only if it has digits."""
        above, events = self._rows.pop(), self._finish()
        counts = is_header(above.cells) or is_header(above.cells[1:])
        is_row = not (counts or cells.SYMBOLS.isdisjoint(above.cells))
        self._rows, self._delimiter = [above._replace(gap=0)] * is_row, "|"
        return events

    def _typed_row(self, text: str, bare: str, line: int) -> _Events:
        if not bare or rows.is_border(text):
            self._gap += 1
            return []
        row = rows.parse_row(text, line)
        return self._add(row) if row else None

    def _remains(self, text: str, _: str, line: int) -> _Events:
        if not (items := one_line.read_line(text, self._origin, line, is_last_try=True)):
            return None
        self._earlier.pop()  # A table that is found later must not report it again.
        return [*self._finish(), *items]

    def _title(self, text: str, bare: str, _: int) -> _Events:
        return [*self._finish(), Title(text.strip(' \t,;"') or bare)]

    _FORMATS = (
        _section, _map_heading, _progress, _comment, _page_number, _wide_row, _puzzles, _sheet_row,
        _typed_row, _remains, _title,
    )  # fmt: skip
