"""The sample files, against files/expected.tsv."""

from pathlib import Path

import pytest

from explainer.errors import ExplainerError
from explainer.readers import read_file
from explainer.wording import language

FILES = Path(__file__).parent / "files"
EXPECTED = dict(line.split("\t") for line in (FILES / "expected.tsv").read_text().splitlines()[1:])
ENTRIES = ".9" + "." * 20 + "8" + "." * 58


def read(name):
    return list(read_file(FILES / name))


@pytest.mark.parametrize("name", [name for name in EXPECTED if not name.startswith("bad-")])
def test_givens(name):
    assert [puzzle.givens for puzzle in read(name)] == EXPECTED[name].split()


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("bad-")])
def test_errors_name_the_file_and_the_cause(name):
    try:
        (broken,) = read(name)
        text = language()(broken.message)
    except ExplainerError as error:
        text = str(error)
    assert name in text
    assert EXPECTED[name].removeprefix("error: ").replace("line 5", "line 5: row 5") in text


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("bank.txt", [(1, "00015097c6c3", "2.6"), (2, "000274921395", "2.0")]),
        ("labelled.csv", [(3, "101", "Easy"), (5, "102", "hard")]),
        ("euler.txt", [(2, "Grid 01", None), (12, "Grid 02", None)]),
        ("folder.opensudoku", [(4, None, None), (5, None, None)]),
        ("offset.xlsx", [(3, None, None)]),
        ("puzzle.ipuz", [(1, "No. 12", None)]),
        (
            "lines-with-notes.txt",
            [(4, None, "Medium"), (5, None, "ED=2.0/1.2/1.2"), (6, None, "round 3")],
        ),
    ],
)
def test_lines_ids_and_labels(name, notes):
    assert [(puzzle.line, puzzle.id, puzzle.label) for puzzle in read(name)] == notes
    assert {puzzle.source for puzzle in read(name)} == {str(FILES / name)}


@pytest.mark.parametrize("name", ["quizzes.csv", "puzzle.ipuz"])
def test_claimed_solution(name):
    assert read(name)[0].claimed_solution.startswith("598367241146592837")


@pytest.mark.parametrize(
    ("name", "index", "entries", "marks_of_r1c4", "uncertain"),
    [
        ("sections.sdk", 0, ENTRIES, None, False),
        ("hodoku-line.txt", 0, ENTRIES, None, False),
        ("played.sdx", 0, ENTRIES, "13467", True),
        ("links.txt", 1, ENTRIES, "13467", False),
        ("pencil-marks.txt", 0, "", "13467", True),
        ("candidates-729.txt", 0, "", "13467", True),
    ],
)
def test_givens_entries_and_marks_stay_apart(name, index, entries, marks_of_r1c4, uncertain):
    puzzle = read(name)[index]
    assert (puzzle.entries, puzzle.givens_uncertain) == (entries, uncertain)
    assert (puzzle.marks[3] if puzzle.marks else None) == marks_of_r1c4
