import io
import pickle
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfReader

from explainer.auditing import summary
from explainer.auditing.labels import Labels
from explainer.auditing.measuring import measure
from explainer.auditing.rows import AuditedItem
from explainer.errors import ExplainerError, Unreadable
from explainer.jobs.audit import AuditReport
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rating.difficulty import Difficulty
from explainer.rating.solve import rounds
from explainer.rendering.document import Figure, Group
from explainer.rendering.formats import render_document
from explainer.rendering.shapes import Circle, Label, Rect
from explainer.reports.audit.bottleneck import bottleneck_of
from explainer.reports.audit.pages import audit_document
from explainer.wording import language
from tests.audit.samples import (
    CLASH,
    FULL,
    MEDIUM,
    PUZZLE,
    TWO_SOLUTIONS,
    TYPO,
    disguised,
    easy_puzzles,
    solution_of,
)
from tests.support import classic

CHARTS = ["Spread of ratings", "Difficulty in book order", "Claimed against measured", "Techniques"]
MARKUP = "<i>![x](y)</i>"


def report(rows):
    return audit_document(rows, language())


def audited(items, minimal=False):
    return AuditReport(items, minimal).document(language())


def as_text(document):
    return render_document(document, "text").decode()


def made_up_rows(count):
    """Two labels, with a stray in every hundred, and every tenth puzzle a duplicate."""
    base = measure(Puzzle(PUZZLE))
    for number in range(1, count + 1):
        label = "Hard" if number % 2 else "Easy"
        hard = label == "Hard" or number % 100 == 2
        rating, band, effort = (4.2, "hard", 5) if hard else (1.2, "easy", 1)
        level = Difficulty(rating, band, "xy-wing", effort + number % 7 / 20, ("xy-wing",))
        puzzle = Puzzle(PUZZLE, source="big.csv", line=number, id=f"p{number}", label=label)
        first = number - 1 if number % 10 == 0 else None
        yield AuditedItem(number, puzzle, base._replace(difficulty=level), first)


@pytest.fixture
def book():
    grids = easy_puzzles(8)
    right = solution_of(MEDIUM)
    rows = [
        *(f"e{number},{grid},Easy," for number, grid in enumerate(grids, 1)),
        f"cut,{PUZZLE[:-1]},Easy,",
        f"clash,{CLASH},Easy,",
        f"typo,{TYPO},Easy,",
        f"two,{TWO_SOLUTIONS},Easy,",
        f"{MARKUP},{MEDIUM},,{right[0]}1{right[2:]}",
        f"same,{grids[0]},Easy,",
        f"turned,{disguised(grids[1], Random(0))},Easy,",
    ]
    Path("book.csv").write_text("\n".join(["id,puzzle,label,solution", *rows]))
    return "book.csv"


def test_the_report_opens_with_what_to_fix(cli, book):
    done = cli("audit", book)
    opening = done.out.partition(CHARTS[0])[0]
    assert done.code == 1
    for expected in [
        "7 puzzles need attention.",
        "No. 9 (id cut, line 10)  The puzzle has 80 cells, not 81.",
        "No. 10 (id clash, line 11)  5 appears twice",
        "r1c5",
        "No. 12 (id two, line 13)  It has 2 solutions.",
        "wrong in r1c2, which should be 9.",
        "No. 14 (id same, line 15)  An exact copy of No. 1 (id e1, line 2).",
        "No. 15 (id turned, line 16)  The same puzzle as No. 2 (id e2, line 3), but turned",
    ]:
        assert expected in opening
    assert all(title in done.out for title in CHARTS)


def test_a_sound_book_has_nothing_to_fix(cli):
    done = cli("audit", *easy_puzzles(2), "--minimal", "--title", "Spring")
    assert (done.code, done.out.split("\n")[0]) == (0, "Spring")
    assert "Nothing. Every puzzle" in done.out and "could go" in done.out


def test_an_id_stays_text_in_every_format(cli, book):
    for name in ("out.html", "out.md", "out.pdf"):
        cli("audit", book, "-o", name)
    assert "&lt;i&gt;![x](y)" in Path("out.html").read_text()
    assert r"&lt;i&gt;!\[x\](y)" in Path("out.md").read_text()
    first_page = PdfReader(io.BytesIO(Path("out.pdf").read_bytes())).pages[0].extract_text()
    assert MARKUP in first_page and "What to fix" in first_page.replace("ﬁ", "fi")


def test_a_stray_is_given_its_reason():
    assert (
        "No. 2 (id p2, line 2)  Labelled “Easy”, but as hard as the “Hard” puzzles. Its hardest "
        "step (XY-wing) rates 4.2. “Easy” goes up to 1.2."
    ) in as_text(report(made_up_rows(40)))


def opening(items):
    return as_text(audited(items)).partition(CHARTS[0])[0]


def labelled(labels, **fields):
    grids = easy_puzzles(len(labels))
    return [Puzzle(grid, label=label, **fields) for grid, label in zip(grids, labels, strict=True)]


def test_labels_that_cannot_be_told_apart_are_a_finding():
    text = opening(labelled(["Hard", "Tough"] * 5))
    assert "The labels need attention" in text and "Nothing" not in text
    assert "“Hard”" in text and "“Tough”" in text and "overlap" in text
    assert "overlap" not in as_text(report(made_up_rows(40)))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([None] * 3, "Labels were not checked"),
        (["Easy"] * 5, "The label “Easy” could not be checked against another"),
        (["Easy"] * 5 + ["Rare"], "fewer than 4 sound puzzles have it: “Rare”"),
        (["Easy"] * 5 + [None] * 2, "2 sound puzzles have no label"),
    ],
)
def test_the_opening_says_what_was_not_checked(labels, expected):
    text = opening(labelled(labels, columns=(("Stufe", "leicht"),)))
    assert expected in text and "not understood" in text and "“Stufe”" in text


def test_places_name_the_sheet_or_the_page():
    fault = Message("reading.at.sheet", sheet="May", row=3, cause=Message("reading.file.missing"))
    text = opening(
        [
            Puzzle(TYPO, source="a.xlsx", sheet="May", line=2),
            Unreadable(fault, "a.xlsx", 3, sheet="May"),
            Puzzle(CLASH, source="b.pdf", page=17, id="Puzzle 9"),
        ]
    )
    assert "No. 1 (a.xlsx, sheet “May”, row 2)" in text
    assert "No. 2 (a.xlsx, sheet “May”, row 3)  No such file" in text
    assert "No. 3 (id Puzzle 9, b.pdf, page 17)" in text


@pytest.mark.parametrize("others", [[], [Puzzle(MEDIUM)]])
def test_a_doubtful_reading_is_a_finding(others):
    document = AuditReport([Puzzle(PUZZLE, doubtful=("r1c5", "r2c1")), *others]).document
    assert "Compare E1 and A2 with the picture" in as_text(document(language("en", "A1")))


def test_counts_that_differ_say_why():
    text = as_text(audited(map(Puzzle, [PUZZLE, TYPO, TYPO])))
    assert "2 puzzles need attention. A puzzle with several faults is listed under each" in text
    assert "(1). 2 faulty puzzles have no rating" in text
    text = as_text(audited(labelled(["Easy"] * 5 + ["Rare", None])))
    assert "2 sound puzzles are not counted here" in text


def test_a_large_collection_is_summarised_with_true_totals():
    text = as_text(report(made_up_rows(3000)))
    assert "330 puzzles need attention" in text
    assert "300 puzzles are duplicates" in text and "And 280 more" in text
    assert "30 puzzles do not fit their labels" in text and "And 10 more" in text
    assert "No. 200 (id p200, line 200)  An exact copy of No. 199 (id p199, line 199)." in text
    assert "easy (1,470) and hard (1,530)" in text
    assert text.count("\n") < 170


def test_a_large_collection_with_few_defects_has_them_all_listed():
    text = as_text(report(made_up_rows(1000)))
    assert (text.count("An exact copy of"), text.count("Labelled “Easy”")) == (100, 10)


def test_the_summary_keeps_no_more_for_more_rows():
    fewer, more = (
        len(pickle.dumps(summary.Summary(made_up_rows(n), Labels()))) for n in (2100, 8400)
    )
    assert more < 1.1 * fewer


def charts_of(document):
    groups = (block.body for block in document.body if isinstance(block, Group))
    return [block for body in groups for block in body if isinstance(block, Figure)]


@pytest.mark.parametrize("count", [12, 200, 1000])
def test_all_four_charts_lie_within_their_frames(count):
    figures = charts_of(report(made_up_rows(count)))
    assert len(figures) == len(CHARTS)
    for drawing in (figure.draw() for figure in figures):
        for shape in drawing.shapes:
            if isinstance(shape, Rect | Circle | Label):
                assert 0 <= shape.x <= drawing.width and 0 <= shape.y <= drawing.height


@pytest.mark.parametrize(
    "grids",
    [[FULL, FULL], [TYPO, CLASH], [FULL], [TYPO], [TWO_SOLUTIONS], ["12.43.12..4343.1", PUZZLE]],
)
def test_odd_collections_are_reported(grids):
    page = render_document(audited(map(Puzzle, grids), minimal=True), "html").decode()
    assert "Audit of a Sudoku" in page


def test_a_puzzle_that_needs_a_guess_has_a_place_in_the_charts():
    rows = list(made_up_rows(12))
    level = Difficulty(None, "extreme", "guess", 900.0, ("guess",))
    rows[1] = rows[1]._replace(measure=rows[1].measure._replace(difficulty=level))
    document = report(rows)
    assert "It needs a guess" in as_text(document)
    for figure in charts_of(document):
        labels = [shape.text for shape in figure.draw().shapes if isinstance(shape, Label)]
        assert "guess" in map(str.lower, labels)


def test_one_puzzle_shows_its_open_moves_and_its_bottleneck():
    made = list(rounds(*classic(MEDIUM)))
    place = bottleneck_of(made)
    assert made[place].value == max(each.value for each in made)
    text = as_text(audited([Puzzle(MEDIUM)]))
    assert f"The bottleneck: round {place + 1} of {len(made)}, hidden pair" in text
    [marked] = [line for line in text.split("\n") if line.endswith("<- bottleneck")]
    assert marked.startswith(f"{place + 1}. hidden pair (2.0)")
    assert "=> Cross out" in text


def test_one_faulty_puzzle_gets_its_diagnosis_and_no_rating():
    text = as_text(audited([Puzzle(TYPO)]))
    assert "has no rating" in text and "r1c5" in text
    assert "Effort" not in text


def test_nothing_readable_is_an_error():
    with pytest.raises(ExplainerError, match="no such file"):
        audited([Unreadable(Message("reading.file.missing"))])
