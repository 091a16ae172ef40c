"""Broken input, and the message that each slip gets."""

import json

import pytest

from explainer.readers import read_text
from explainer.wording import language
from tests.readers.examples import (
    FOUR,
    LARGE,
    LARGE_CSV,
    LOST_ROW,
    NO_TOP,
    SIX,
    SOLVED_A,
    SOLVED_B,
    ZEROS_A,
    ZEROS_B,
    A,
    B,
    assert_matches,
    block,
)
from tests.readers.writers import (
    cut,
    delimited,
    each_line,
    numbers,
    plain,
    rows_of,
    short_code,
    xlsx,
)

BROKEN = {
    "in its place": (f"{A}\n{A[:80]}\n{B}", [A, "line 2: the puzzle has 80 cells, not 81", B]),
    "not padded by a rating": (f"{A[:80]} 3", ["80 cells"]),
    "not padded by an id": (f"1 {A[:80]}", ["80 cells"]),
    "lost cell among notes": (f"p1 {'/'.join(rows_of(A))[:-1]} easy\n{B}", ["80 cells", B]),
    "parts not padded by an id": (f"1;{','.join(cut(ZEROS_A[:80], 3))}", ["80 cells"]),
    "header is no row": ("A,B,C,D,E,F,G,H,I\n" + delimited(A).split("\n", 1)[1], ["8 rows"]),
    "a lost row and no gap": (f"{plain(A)[10:]}\n{plain(B)}", ["line 1: the grid that", B]),
    "numbers are no row": ("123456789\n" + plain(A)[10:], ["if it numbers the columns"]),
    "a cell left over": (f"{'|'.join(rows_of(A))}|. easy", ["82 cells"]),
    "a digit left in the field": (f"p1,{' '.join(rows_of(A))} 3,easy", ["82 cells"]),
    "a space is no row": (
        f"{delimited(LOST_ROW)}\nNext,,,,,,,,\n{delimited(B)}",
        ["only 8 of 9 rows", B],
    ),
    "cells not padded by an id": (f"#1;{'|'.join(A[:80])}", ["80 cells"]),
    "cells not padded by a numeric id": (f"7;{','.join(NO_TOP[1:])};easy", ["80 cells"]),
    "a last row of zeros cut short": (delimited(A, "\t", 0)[:-2], ["row 9 has 8 cells"]),
    "a 4×4 with a row twice is no 6×6": (
        xlsx([numbers(FOUR, None)[0], *numbers(FOUR, None)]), ["5 rows, not 4"]
    ),
    "small one in parts": (f"p1 {'|'.join(rows_of(SIX))[:-1]} easy\n{A}", ["35 cells, not 36", A]),
    "wrapped with a lost cell": ("\n".join(cut(A[:80], 27) + cut(B, 27)), ["80 cells", B]),
    "not completed by a number": (f"{FOUR[:15]}\n2\n{FOUR}", ["15 cells", FOUR]),
    "a title is no row": (
        "Easy,,,,,,,,,\n" + each_line(",{}", delimited(A).split("\n", 1)[1]), ["8 rows"]
    ),
    "a row too many in a csv": (delimited(A) + "\n,1,,,,,,,", ["10 rows, not 9"]),
    "a lost cell among zeros": (xlsx([numbers(A)[0][1:], *numbers(A)[1:]]), ["row 1 has 8 cells"]),
    "cut after five rows": (f"{plain(A)[:49]}\n\n{plain(B)}", ["5 rows, not 9", B]),
    "a letter in each of two": ("\n".join([delimited(A).replace("7", "T")] * 2), ["letter T"] * 2),
    "numbers of one length are no captions": (
        "\n".join(row[1:] for row in rows_of(ZEROS_A)) + f"\n\n{plain(B)}", ["8 columns, not 9", B]
    ),
    "a row of dashes too many": (f"---------\n{plain(A, '-')}", ["10 rows, not 9"]),
    "a long row with a note": (delimited(A).replace("\n", ",3,,easy\n", 1), ["row 1 has"]),
    "a lost cell before a last comma": (
        each_line("{},", delimited(A, ",", 0)).replace("0,", "", 1), ["row 1 has 8 cells"]
    ),
    "a lost comma before a last one": (
        each_line("{},", delimited(A)).replace(",,", ",", 1), ["row 1 has 8 cells"]
    ),
    "a tenth named row": (
        "\n".join(f"Row {n}: {row}" for n, row in enumerate([*rows_of(A), A[:9]], 1)), ["10 rows"]
    ),
    "82 cells": (A + "1", ["82 cells, not 81"]),
    "cut short": (f"{A}\n{A[:30]}\n{B}", [A, "30 cells", B]),
    "15 cells": (f"{FOUR}\n{FOUR[1:]}", [FOUR, "15 cells, not 16"]),
    "high digit": (FOUR.replace("4", "5"), ["5 at r4c4 is too high"]),
    "high digit in rows": (plain(SIX).replace("6", "7"), ["line 4: 7 at r4c2"]),
    "high digit on a sheet": (xlsx(block(FOUR.replace("4", "7"))), ["7 at r4c4"]),
    "letter O": (plain(A, "O"), ["the letter O at r1c2"]),
    "letter in a row": (plain(A).replace("69", "6g"), ["line 3: the letter g at r3c9"]),
    "letter in a field": (delimited(A).replace("7", "T"), ["line 4: the letter T at r4c7"]),
    "two digits": (plain(A, ".", " ").replace("7", "77", 1), ["77 at r4c7"]),
    "error value": (delimited(A, "\t").replace("6", "#DIV/0!", 1), ["“#DIV/0!” at r2c3"]),
    "link without a puzzle": (f"https://sudokuexchange.com/play/?d=2\n{A}", ["no puzzle", A]),
    "solo with a slip": ("3x3:zzzZ1a", ["letter Z at r9c7"]),
    "letters only": ("a,b\nc,d", ["no puzzle"]),
    "ten rows twice": ((plain(A) + "\n.1.......\n\n") * 2, ["10 rows, not 9"] * 2),
    "ten rows": (plain(A) + "\n.1.......", ["10 rows, not 9"]),
    "long field row": (delimited(A).replace("\n", "\n,", 1), ["row 2 has 10 cells"]),
    "scientific": (f"id,puzzle\n1,4.3E+78\n2,{B}", ["number 4.3E+78", B]),
    "scientific alone": ("4,3E+78", ["spreadsheet"]),
    "scientific cell": (xlsx([["puzzle"], [float(ZEROS_A)], [B]]), ["spreadsheet", B]),
    "scientific 4×4": (xlsx([["puzzle"], [1000002003000004]]), ["spreadsheet"]),
    "rounded": (f"id,puzzle\n1,{ZEROS_A[:15].ljust(81, '0')}", ["spreadsheet"]),
    "lost zeros": (f"id,puzzle\n1,{ZEROS_B.lstrip('0')}", ["leading zeros"]),
    "empty field": (f"id,puzzle\n1,\n2,{A}\n3,soon\n4,", ["empty", A, "“soon”", "empty"]),
    "only a solution": (f"puzzle,solution\n,{SOLVED_B}\n{A},{SOLVED_A}", ["empty", A]),
    "16×16 rows": ("\n".join(map("".join, LARGE)), ["16×16"]),
    "16×16 line": ("".join(map("".join, LARGE)), ["16×16"]),
    "16×16 numbers": (LARGE_CSV.replace(",", " "), ["16×16"]),
    "16×16 csv": (LARGE_CSV, ["16×16"]),
    **{
        f"16×16 with a row like a 4×4, {delimiter!r}": (
            "\n".join([",".join(FOUR), *LARGE_CSV.split()[1:]]).replace(",", delimiter), ["16×16"]
        )
        for delimiter in ",;\t"
    },
    "16×16 solo": ("4x4:a1b16c", ["16×16"]),
    "unknown edges": (xlsx([[], [], *block("5" + "." * 62 + "...8...1." + "." * 9, 3)]), ["edges"]),
    "note": (f"{A} # jigsaw sudoku\n{B}", ["jigsaw", B]),
    "zones": (json.dumps({"puzzle": numbers(A), "zones": [[1]]}), ["jigsaw"]),
    "crossword": ('{"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1]]}', ["not a Sudoku"]),
    "solo jigsaw": ("9j:a1b2,_a_b", ["outlines"]),
    "solo killer": ("3x3k:zzzc,_a_b,a12_3", ["3 cells, not 81"]),
    "solo tall boxes": ("3x2:1zi", ["3 high and 2 wide"]),
    "short link": (short_code(A[:80]), ["80 cells"]),
    "json line": (f'{{"puzzle": "{A}"}}\n{{"puzzle": "5.\n{{"puzzle": "{B}"}}', [A, "line 2", B]),
    "json": ('{"puzzle":\n [[1, 2', ["line 2: the JSON is broken"]),
    "json row": (json.dumps({"puzzle": [*numbers(A)[:8], [1] * 8]}), ["row 9 has 8 cells"]),
    "xml cut short": (f'<opensudoku>\n<game data="{ZEROS_A}"/>\n<game da', [A, "XML is broken"]),
    "state": (f"[Puzzle]\n{plain(A)}\n[State]\n{plain('4' + A[1:])}", ["4 at r1c1"]),
    "deleted": (f":0000:x:{A}:12:::", ["“12” is not a candidate"]),
    "candidates": ("2" + "123456789" * 80 + "12345678", ["candidates of r1c1"]),
}  # fmt: skip


@pytest.mark.parametrize("name", BROKEN)
def test_reports(name):
    assert_matches(*BROKEN[name])


def test_rows_with_spaces_for_blanks_are_told_to_use_dots():
    rows = [A[start : start + 9].replace(".", " ") for start in range(0, 81, 9)]
    item, *_ = read_text("\n".join(rows))
    assert "write a dot for each blank" in language()(item.message)
