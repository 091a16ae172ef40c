"""Writes a puzzle in each format, independently of the readers."""

import io
import json
from dataclasses import replace

from openpyxl import Workbook
from openpyxl.styles import Border, Side

from explainer.model.puzzle import Puzzle

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"
SHORT_CODE = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"


def cut(items, length):
    return [items[start : start + length] for start in range(0, len(items), length)]


def beside(left, right, between="    "):
    return "\n".join(map(between.join, zip(left.split("\n"), right.split("\n"), strict=True)))


def each_line(pattern, text):
    return "\n".join(pattern.format(line) for line in text.split("\n"))


def rows_of(cells):
    return cut(cells, round(len(cells) ** 0.5))


def numbers(grid, blank=0):
    return rows_of([blank if symbol == "." else int(symbol) for symbol in grid])


def plain(grid, blank=".", between=""):
    return "\n".join(between.join(row) for row in rows_of(grid.replace(".", blank)))


def framed(cells, between=" ", bar="|", dash="-", cross="+"):
    rows = rows_of(cells)
    height, width = BOXES[len(rows)]
    boxes = [[between + between.join(box) + between for box in cut(row, width)] for row in rows]
    border = cross + cross.join(dash * len(box) for box in boxes[0]) + cross
    bands = ["\n".join(bar + bar.join(row) + bar for row in band) for band in cut(boxes, height)]
    return f"{border}\n" + f"\n{border}\n".join(bands) + f"\n{border}"


def delimited(grid, delimiter=",", blank=""):
    return "\n".join(delimiter.join(map(str, row)) for row in numbers(grid, blank))


def markdown(grid, blank=" "):
    rows = numbers(grid, blank)
    lines = [[" "] * len(rows), ["---"] * len(rows), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def xlsx(*sheets, ruled=None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for row in sheet[ruled] if ruled else ():
            for cell in row:
                cell.border = Border(left=Side("thin"))
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def ruled_xlsx(grid):
    rows = numbers(grid, None)
    block = [[None, None, *row] for row in rows]
    corner = f"{'ABCDEFGHIJK'[len(rows) + 1]}{len(rows) + 2}"
    return xlsx([["Homework 3"], [], *block], ruled=f"C3:{corner}")


def solo(grid):
    height, width = BOXES[len(rows_of(grid))]
    code, blanks = "", 0
    for symbol in grid + "$":
        if symbol == ".":
            blanks += 1
            continue
        code += "z" * (blanks // 26) + (chr(96 + blanks % 26) if blanks % 26 else "")
        if symbol != "$":
            code += "_" * code[-1:].isdigit() + symbol
        blanks = 0
    return f"{height}x{width}:{code}"


def short_code(grid):
    values = []
    for symbol in grid.replace(".", "0"):
        if symbol == "0" and values and values[-1] < 50:
            values[-1] += 10
        else:
            values.append(int(symbol))
    return "https://sudokuexchange.com/play/?s=" + "".join(SHORT_CODE[value] for value in values)


def cell_states(puzzle):
    count = len(puzzle.givens)
    entries, marks = puzzle.entries or "." * count, puzzle.marks or [""] * count
    return list(zip(puzzle.givens, entries, marks, strict=True))


def sudokuwiki(puzzle):
    def value(given, entry, marks):
        if given != "." or entry != ".":
            return int(given) if given != "." else 9 + int(entry)
        return 18 + sum(1 << int(digit) - 1 for digit in marks) if marks else 0

    values = [value(*state) for state in cell_states(puzzle)]
    code = "".join(BASE_36[each // 36] + BASE_36[each % 36] for each in values)
    return f"https://www.sudokuwiki.org/sudoku.htm?bd=S9B{code}"


def sdk(puzzle):
    marks = "\n".join(",".join(row) for row in rows_of([m for _, _, m in cell_states(puzzle)]))
    return (
        f"#A Author 12\n[Puzzle]\n{plain(puzzle.givens)}\n[State]\n{plain(puzzle.filled)}\n"
        f"[PencilMarks]\n{marks}\n[Colours]\n{plain('1' * len(puzzle.givens))}"
    )


def erased(puzzle):
    """Each cell and digit that the grid allows and the marks lack."""
    return [
        (cell, digit)
        for cell, marks in enumerate(puzzle.marks)
        for digit in (allowed(puzzle.filled, cell) if marks else "")
        if digit not in marks
    ]


def allowed(grid, cell):
    board = Puzzle(grid).geometry
    seen = {grid[other] for other in board.cells if board.peers[cell] >> other & 1}
    return "".join(str(digit) for digit in board.digits if str(digit) not in seen)


def hodoku(puzzle):
    size = puzzle.size
    grid = "".join(
        given if entry == "." else f"+{entry}" for given, entry, _ in cell_states(puzzle)
    )
    deleted = [f"{digit}{cell // size + 1}{cell % size + 1}" for cell, digit in erased(puzzle)]
    return f":0000:x:{grid}:{' '.join(deleted)}:::"


def simple_sudoku(puzzle):
    moves = [f"I{cell:02}{entry}" for cell, entry in enumerate(puzzle.entries) if entry != "."]
    moves += [f"E{cell:02}00{digit}" for cell, digit in erased(puzzle)]
    return "\n".join([framed(puzzle.givens, between="", cross="*"), *moves])


def groups(puzzle, entry_sign=""):
    every = "123456789"[: puzzle.size]
    return [
        given if given != "." else entry_sign + entry if entry != "." else marks or every
        for given, entry, marks in cell_states(puzzle)
    ]


def candidate_string(puzzle):
    every = "123456789"[: puzzle.size]
    return "".join(digit if digit in group else "." for group in groups(puzzle) for digit in every)


def ipuz(puzzle):
    fields = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"]}
    fields |= {"puzzle": numbers(puzzle.givens), "saved": numbers(puzzle.filled)}
    return json.dumps(fields, indent=1)


def as_groups(puzzle, entry_sign):
    """What a format of digit groups keeps: a lone digit counts as a given."""
    found = groups(puzzle, entry_sign)
    entries = "".join(group[1] if group[0] == "u" else "." for group in found)
    marks = tuple(group if len(group) > 1 and group[0] != "u" else "" for group in found)
    givens = "".join(group if len(group) == 1 else "." for group in found)
    return Puzzle(givens, entries=entries if entries.strip(".") else "", marks=marks)


GIVENS_WRITERS = {
    "line": lambda grid: grid,
    "line with notes": lambda grid: f"17 {grid.replace('.', '0')} 2.6",
    "line with spaces": lambda grid: " ".join(rows_of(grid)),
    "line with commas": lambda grid: ",".join(grid.replace(".", "0")),
    **{f"rows with {blank}": lambda grid, b=blank: plain(grid, b) for blank in ".0_*?X-·"},
    **{f"spaced {blank}": lambda grid, b=blank: plain(grid, b, " ") for blank in ".0_*-"},
    "frame": framed,
    "frame with dashes": lambda grid: framed(grid.replace(".", "-")),
    "frame with spaces": lambda grid: framed(grid.replace(".", " ")),
    "box drawing": lambda grid: framed(grid, bar="│", dash="─", cross="┼"),
    "json rows": lambda grid: json.dumps(numbers(grid)),
    "json indented": lambda grid: json.dumps(numbers(grid, None), indent=2),
    "python": lambda grid: "board = " + str(numbers(grid, None)).replace("], ", "],\n  "),
    "python line": lambda grid: "board = " + str(numbers(grid)),
    "markdown": markdown,
    "markdown with dots": lambda grid: markdown(grid, "."),
    "csv": delimited,
    "csv with zeros": lambda grid: delimited(grid, ";", 0),
    "tsv": lambda grid: delimited(grid, "\t"),
    "table": lambda grid: f'id,puzzle,level\n1,"{grid}",easy',
    "json line": lambda grid: json.dumps({"schema": 1, "puzzle": grid, "verdict": "unique"}),
    "opensudoku": lambda grid: f'<opensudoku><game data="{grid.replace(".", "0")}"/></opensudoku>',
    "sudokuwiki": lambda grid: f"https://sudokuwiki.org/sudoku.htm?bd={grid.replace('.', '0')}",
    "short code": short_code,
    "solo": solo,
    "xlsx block": ruled_xlsx,
    "xlsx table": lambda grid: xlsx([["No.", "Puzzle"], [1, grid]]),
}

# Each with what it can hold of a puzzle.
PROGRESS_WRITERS = {
    "sdk": (sdk, lambda puzzle: puzzle),
    "S9B": (sudokuwiki, lambda puzzle: puzzle),
    "hodoku": (hodoku, lambda puzzle: puzzle),
    "ss": (simple_sudoku, lambda puzzle: puzzle),
    "ipuz": (ipuz, lambda puzzle: replace(puzzle, marks=())),
    "sdx": (
        lambda puzzle: "\n".join(" ".join(row) for row in rows_of(groups(puzzle, "u"))),
        lambda puzzle: as_groups(puzzle, "u"),
    ),
    "sdx line": (lambda puzzle: " ".join(groups(puzzle, "u")), lambda p: as_groups(p, "u")),
    "pencil marks": (lambda puzzle: framed(groups(puzzle)), lambda p: as_groups(p, "")),
    "candidates": (candidate_string, lambda puzzle: as_groups(puzzle, "")),
}
