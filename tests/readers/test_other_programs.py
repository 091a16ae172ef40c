"""Files as other programs save them, against sources/expected.tsv, and cases of the same kinds."""

import csv
import io
import json
import pickle
import zipfile
from pathlib import Path

import pytest

from explainer.errors import ExplainerError
from explainer.readers import read_bytes, read_file
from explainer.readers.decoding import decode
from explainer.writers.spreadsheet import csv_file, xlsx_file
from tests.readers.examples import (
    FOUR,
    LARGE,
    SIX,
    SOLVED_A,
    ZEROS_A,
    ZEROS_B,
    A,
    B,
    assert_matches,
    block,
    read,
)
from tests.readers.writers import framed, plain, ruled_xlsx, xlsx

SOURCES = Path(__file__).parent / "sources"
with (SOURCES / "expected.tsv").open(encoding="utf-8") as file:
    EXPECTED = {name: grids.split() for name, grids, *_ in list(csv.reader(file, "excel-tab"))[1:]}
REFUSED = {
    "formula-without-result.xlsx": "row 5: the formula at r5c2 has no saved result",
    "fpuzzles-variant.json": "anti-knight",
    "gnome-save.json": "GNOME Sudoku",
    "ipuz-latin-square.ipuz": "Latin square",
    "ksudoku.xml": "KSudoku",
    "libresudoku-backup.json": "LibreSudoku",
    "marks-only.txt": "set by its pencil marks",
    "sdku.sdku": "SDKU",
    "sixteen-spaced.txt": "16×16",
    "strict-open-xml.xlsx": "Strict Open XML",
    "sudokuwiki-colour.txt": "variant (“colour”)",
}
ENTRIES = "4..........3.........2.........7............7" + "." * 36


def source(name):
    return list(read_file(SOURCES / name))


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - REFUSED.keys()))
def test_givens(name):
    assert [puzzle.givens for puzzle in source(name)] == EXPECTED[name]


@pytest.mark.parametrize("name", REFUSED)
def test_refused_once_by_name(name):
    assert_matches((SOURCES / name).read_bytes(), [REFUSED[name]])


@pytest.mark.parametrize(
    ("name", "cell", "marks"),
    [
        ("own-share-link.txt", 2, "125"),
        ("opensudoku-export.opensudoku", 5, "135"),
        ("ipuz-saved-marks.ipuz", 36, "5"),
        ("simple-sudoku-copy.txt", 36, "5"),
        ("sudokuwiki-s9b-bare.txt", 2, "125"),
        ("fpuzzles-entries.json", 2, ""),
    ],
)
def test_a_saved_game_keeps_entries_and_marks(name, cell, marks):
    (game,) = source(name)
    assert (game.entries, game.givens_uncertain) == (ENTRIES, False)
    assert (game.marks[cell] if game.marks else "") == marks


@pytest.mark.parametrize("name", ["pm-letters.txt", "pm-star-after.txt", "pm-step.txt"])
def test_annotations_leave_the_marks_whole(name):
    (puzzle,) = source(name)
    assert [puzzle.marks[cell] for cell in (2, 6, 14)] == ["125", "2357", "4569"]


@pytest.mark.parametrize(
    ("name", "id", "label", "solution"),
    [
        ("api-dosuku.json", None, "Medium", "495381762"),
        ("api-grid-and-task.json", None, None, "495381762"),
        ("coach.txt", None, None, ""),
        ("lists-in-cells.csv", "5100", None, "576421398"),
        ("qqwing-givens-count.csv", None, "Easy", ""),
        ("qqwing-one-solution.txt", None, None, "495381762"),
        ("sudocue-level.sdk", None, "Easy", ""),
    ],
)
def test_notes(name, id, label, solution):
    puzzle = source(name)[0]
    assert (puzzle.id, puzzle.label, (puzzle.claimed_solution or "")[:9]) == (id, label, solution)


@pytest.mark.parametrize("name", ["coloured-last-row.xlsx", "stray-last-row.xlsx"])
def test_a_cell_in_the_last_row_changes_nothing(name):
    (puzzle,) = source(name)
    assert (puzzle.givens[:9], puzzle.line, puzzle.sheet) == (".6......9", 1, "Sheet")


def with_result(result):
    """A workbook whose first cell is a formula, with this for its type and value."""
    rows = block(A)
    rows[0][0] = "=2+3"
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx(rows))) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode().replace("<v></v>", "<v />").replace("<v/>", "<v />")
            new.writestr(name, text.replace("><f>2+3</f><v />", result))
    return packed.getvalue()


SHARED = f"http://localhost/#givens={ZEROS_A}"
SEVEN_ROWS = A[:63] + "." * 18
MARKS = framed([cell.replace(".", "1479") for cell in A])
CASES = {
    "share link cut short": (f"{SHARED}&entries=000", ["cut short"]),
    "share link with a bad mark": (f"{SHARED}&marks=82.1&v=1", ["“82.1” names no cell"]),
    "two links": (f"{SHARED}&v=1 {SHARED.replace(ZEROS_A, ZEROS_B)}&v=1", [A, B]),
    "link with two grids": (f"https://a.example/?p={ZEROS_A}&q={ZEROS_B}", ["several grids"]),
    "link with a solution": (f"https://a.example/?k={SOLVED_A}&p={ZEROS_A}", [A]),
    "link beside a puzzle": (f"{A} https://a.example/?bd={ZEROS_A}", [A]),
    "f-puzzles link": ("https://f-puzzles.com/?load=N4IgzglgXgpiBcBOA+NCA5g", ["f-puzzles"]),
    "size above a grid": ("4 4\n\n" + plain(FOUR, "-", " "), [FOUR]),
    "no rules": (json.dumps({"puzzle": A, "rules": None}), [A]),
    "json with two puzzles": (json.dumps({"easy": A, "hard": B}), [A, B]),
    "json with a list too": (json.dumps({"today": A, "earlier": [B]}), [A, B]),
    "json records with notes": (json.dumps([{"puzzle": A, "notes": ""}] * 16), [A] * 16),
    "two puzzle columns": (f"level,left,right\n1,{A},{B}", ["“left” and “right” each hold"]),
    "full grid column": (f"grid,cells\n{SOLVED_A},{A}", [A]),
    "killer as a label": (f"{A} Killer\nKiller {B}\n{A} # jigsaw", [A, B, A]),
    "killer as a heading": (f"Killer\n{A}\nDifficulty: Killer\n{B}", [A, B]),
    "killer in a comment": (f"# harder than a killer sudoku\n{A}", [A]),
    "cut to 36": (f"{B}\n{A[:36]}\n{B}", [B, "has 36 cells, not 81", B]),
    "zeros cut to 36": (ZEROS_A[:36], ["has 36 cells, not 81"]),
    "cut to 16": (A[:16], ["has 16 cells, not 81"]),
    "slip or cut": (SIX.replace("1", "7"), ["too high: a 6×6 puzzle uses the digits 1 to 6; or"]),
    "spaced 4×4 lines": ("\n".join([" ".join(FOUR)] * 16), [FOUR] * 16),
    "two 16×16": ("\n\n".join(["\n".join(map(" ".join, LARGE))] * 2), ["16×16"] * 2),
    "seven rows": (xlsx(block(SEVEN_ROWS)), ["only 7 of 9 rows"]),
    "seven rows in a frame": (ruled_xlsx(SEVEN_ROWS), [SEVEN_ROWS]),
    "a deleted row": (xlsx(block(SOLVED_A)[:1] + block(SOLVED_A)[2:]), ["only 8 of 9 rows"]),
    "saved formula": (with_result("><f>2+3</f><v>5</v>"), [A]),
    "formula for a blank": (with_result(' t="str"><f>2+3</f><v />'), ["." + A[1:]]),
    "formula for a puzzle": (xlsx([["id", "puzzle"], [1, "=C1&D1"]]), ["no saved result"]),
    "formula beside a puzzle": (xlsx([["puzzle", "clues"], [A, "=LEN(A2)"]]), [A]),
    "game without entries": (f"{framed(A)}\n\n{MARKS}\n\n{framed(B)}", [A, B]),
    "easier version": (f"{plain(A)}\n\n{plain('59' + A[2:])}", [A, "59" + A[2:]]),
    "DOS frame": (framed(A, bar="│", dash="─", cross="┼").encode("cp437"), [A]),
    "odd sign for a blank": (plain("123.456.7" + A[9:], "○"), ["“○” at r1c4"]),
    "double DOS frame": (framed(SIX, bar="║", dash="═", cross="╬").encode("cp437"), [SIX]),
}


@pytest.mark.parametrize("name", CASES)
def test_cases(name):
    assert_matches(*CASES[name])


def test_other_columns_are_kept_in_order():
    rows = [["Date", "ID", "Puzzle", "Setter"], ["2026-03-02", 7, A, "Ann"], ["", 8, "soon", "Bo"]]
    kept = [(("Date", "2026-03-02"), ("Setter", "Ann")), (("Date", ""), ("Setter", "Bo"))]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    objects = json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])
    for content in text, objects, xlsx(rows):
        assert [item.columns for item in read(content)] == kept
    assert [item.sheet for item in read(xlsx(rows))] == ["Sheet"] * 2


@pytest.mark.parametrize("write", [csv_file, xlsx_file])
@pytest.mark.parametrize("text", ["=1+1", "007", "-x", "'tis", "1-2", "TRUE", 'a, "b"', "é …"])
def test_our_own_tables_read_back(write, text):
    head = ["schema", "id", "label", "puzzle", "solution", "rating", "columns.rating", "=page"]
    (puzzle,) = read(write(head, [[1, text, text, ZEROS_A, SOLVED_A, 2.6, text, text]]))
    assert (puzzle.id, puzzle.label, puzzle.claimed_solution) == (text, text, SOLVED_A)
    assert (puzzle.givens, puzzle.columns) == (A, (("rating", text), ("=page", text)))


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_audit_reads_back(cli, tmp_path, format):
    book, rows = tmp_path / "book.csv", tmp_path / f"rows.{format}"
    book.write_text(f"id,puzzle,level,rating,Setter\n007,{A},-1,3.5,@ann\n")
    cli("audit", book, "-o", rows, "--jobs", 1)
    (puzzle,) = read_file(rows)
    assert (puzzle.givens, puzzle.id, puzzle.label) == (A, "007", "-1")
    assert puzzle.columns == (("rating", "3.5"), ("Setter", "@ann"))


def test_a_hash_heads_the_ids():
    assert read(f"#,puzzle\n7,{A}")[0].id == read(f"# id,puzzle\n7,{A}")[0].id == "7"


def test_our_own_entries_read_back():
    entries = ".9" + "." * 79
    assert read(json.dumps({"schema": 1, "puzzle": A, "entries": entries}))[0].entries == entries


@pytest.mark.parametrize(("label", "encoding"), [("лесно", "cp1251"), ("Łatwe średnie", "cp1250")])
@pytest.mark.parametrize("before", [0, 500, 2000])
def test_a_late_label_decides_the_encoding(label, encoding, before):
    assert read((f"{A}\n" * before + f"{B} {label}\n").encode(encoding))[-1].label == label


def test_a_named_encoding_is_used(cli, tmp_path):
    data = f"{A} Εύκολο".encode("cp1253")
    assert next(read_bytes(data, encoding="cp1253")).label == "Εύκολο"
    (tmp_path / "greek.txt").write_bytes(data + b"\n" + data)
    assert "Εύκολο" in cli("check", tmp_path / "greek.txt", "--encoding", "cp1253").out
    with pytest.raises(ExplainerError, match="no text encoding called “base64”"):
        decode(data, encoding="base64")


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        ("facile, moyen, très difficile", "cp1252"),
        ("leicht, mäßig, schwer", "cp1252"),
        ("lehké, střední, těžké", "cp1250"),
        ("Εύκολο, Μέτριο, Δύσκολο", "cp1253"),
        ("简单, 中等, 困难", "gbk"),
        ("лесно, средно, трудно", "utf-16-le"),
        ("лесно, средно, трудно", "utf-16-be"),
    ],
)
def test_short_labels(labels, encoding):
    text = "".join(f"{A} {label}\r\n" for label in labels.split(", "))
    assert ", ".join(puzzle.label for puzzle in read(text.encode(encoding))) == labels


@pytest.mark.parametrize(
    ("data", "is_told"),
    [
        (f"{A} 쉬움".encode("cp949"), True),
        ("쉬움".encode("cp949"), True),
        (f"{A} é\n".encode() + b"\n" * 200_000 + f"{B} fácil".encode("cp1252"), True),
        (f"{A} 쉬움".encode(), False),
        (f"{A} 쉬움".encode("utf-16"), False),
    ],
    ids=["label", "no puzzle", "two encodings", "utf-8", "utf-16"],
)
def test_text_that_may_be_garbled_names_the_flag(cli, tmp_path, data, is_told):
    (tmp_path / "book.txt").write_bytes(data)
    assert cli("check", tmp_path / "book.txt").err.count("--encoding") == is_told


@pytest.mark.parametrize(
    "text",
    [
        f"p7,{ZEROS_A},{SOLVED_A},Easy",
        f"id,puzzle,solution,level,name\np7,{ZEROS_A},{SOLVED_A},Easy,Ann",
    ],
)
def test_the_short_cut_for_usual_lines_reads_as_the_long_way_does(text):
    (quick,), (slow,) = read(text), read(text.replace(ZEROS_A, A.replace(".", "_")))
    assert quick == slow == pickle.loads(pickle.dumps(quick))
    assert (quick.id, quick.label, quick.claimed_solution) == ("p7", "Easy", SOLVED_A)


@pytest.mark.parametrize(
    ("format", "kept"),
    [("csv", 5), ("xlsx", 5), ("json", 5), ("text", 3), ("ipuz", 3), ("opensudoku", 2), ("sdm", 1)],
)
def test_what_select_writes_reads_back(cli, tmp_path, format, kept):
    book, out = tmp_path / "book.csv", tmp_path / "chosen"
    book.write_text(f"id,puzzle,level,solution,source,rating\n007 b,{A},-1 x,{SOLVED_A},@ann,3.50")
    assert cli("select", book, "--format", format, "-o", out).code == 0
    (puzzle,) = read_file(next(out.iterdir()) if out.is_dir() else out)
    found = puzzle.givens, puzzle.label, puzzle.id, puzzle.claimed_solution, puzzle.columns
    expected = A, "-1 x", "007 b", SOLVED_A, (("source", "@ann"), ("rating", "3.50"))
    assert found[:kept] == expected[:kept]
