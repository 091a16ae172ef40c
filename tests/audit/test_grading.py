"""Labels by techniques, from real puzzles to the report and the rows."""

import csv
import io
import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from explainer.auditing import runner
from explainer.auditing.label_names import with_file_labels
from explainer.auditing.technique_rules import finishing_rules, known_rules, rule_named
from explainer.generating.clues import is_unique, random_solution, with_clues_removed
from explainer.jobs.audit import AuditReport
from explainer.model.geometry import BLANK, geometry_for
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.symmetry import HALF_TURN
from explainer.solving.following import finishes, moves, needs
from explainer.solving.ladder import ladder_up_to, select
from explainer.wording import language
from tests.audit.samples import FULL, MEDIUM, PUZZLE, TYPO, easy_puzzles
from tests.support import classic

RULE = "singles,pointing"


@cache
def pools():
    """Puzzles that RULE finishes, the harder first; and others, none slow to rate."""
    random, geometry = Random(0), geometry_for(9)
    solutions = (random_solution(geometry, random) for _ in range(140))
    grids = [
        with_clues_removed(geometry, x, random, HALF_TURN, lambda g: is_unique(geometry, g))
        for x in solutions
    ]
    within = [grid for grid in grids if finishes(geometry, grid, select(RULE))]
    within.sort(key=lambda grid: finishes(geometry, grid, select("singles")))
    beyond = [g for g in grids if g not in within and finishes(geometry, g, ladder_up_to("w-wing"))]
    beyond.sort(key=lambda grid: finishes(geometry, grid, select("basic")))
    return within[:20], beyond


@pytest.fixture
def book():
    """The first Medium and the first Hard have exchanged labels."""
    medium, hard = pools()
    rows = [(hard[0], "Medium"), (medium[0], "Hard")]
    rows += [(grid, "Medium") for grid in medium[1:]] + [(grid, "Hard") for grid in hard[1:]]
    Path("book.csv").write_text("\n".join(["puzzle,label", *map(",".join, rows)]))
    return "book.csv"


def rows_of(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def suggestions(name):
    return {row["index"]: row["suggested_label"] for row in rows_of(name) if row["suggested_label"]}


def test_each_rule_finishes_what_a_walkthrough_with_it_finishes():
    stated = (rule_named("hidden-single,pointing,claiming"), rule_named("xy-chain"))
    rules, random = known_rules(stated), Random(0)
    for grid in (*pools()[0][:8], *pools()[1][:8]):
        found = finishing_rules(Puzzle(grid), stated)
        for rule in (*rules[:2], *stated, *random.sample(rules, 4)):
            steps = [step for _, step in moves(Position.from_grid(*classic(grid)), select(rule))]
            solved = sum(step.placement is not None for step in steps) == grid.count(BLANK)
            assert found >> rules.index(rule) & 1 == solved


@pytest.mark.parametrize("flags", [[], ["--rule", f"medium={RULE}"], ["--rule", "MEDIUM=pointing"]])
def test_a_rule_is_found_or_stated_and_flags_in_report_and_rows(cli, book, flags):
    text = cli("audit", book, *flags).out
    assert "“Medium”  Can be finished with singles and pointing." in text
    assert "“Hard”  Needs more than singles and pointing." in text
    assert "2 puzzles do not fit their labels" in text
    assert "as easy as the “Medium” puzzles. It can be finished with singles and pointing." in text
    assert ("You stated" in text) == bool(flags)
    assert cli("audit", book, *flags, "-o", "out.json").code == 0
    assert suggestions("out.json") == {1: "Hard", 2: "Medium"}


def test_a_stated_rule_overrides_the_one_that_fits(cli, book):
    cli("audit", book, "--rule", "medium=singles", "-o", "out.json")
    expected = {
        row["index"]: "Hard"
        for row in rows_of("out.json")
        if row["label"] == "Medium" and not finishes(*classic(row["puzzle"]), select("singles"))
    }
    assert suggestions("out.json") == expected and len(expected) > 1


def test_a_stated_rule_needs_no_other_label_or_puzzle(cli, audit_json):
    Path("warm-up.txt").write_text(MEDIUM)
    flags = "warm-up.txt", "--rule", "warm-up=singles"
    assert "It cannot be finished with singles. Adding" in cli("audit", *flags).out
    assert audit_json(*flags)[1][0]["suggested_label"] == "medium"


def test_a_rule_for_a_missing_label_is_pointed_out(cli, book):
    flags = book, "--rule", "Meduim=singles"
    assert "The rule for “Meduim” was not used" in cli("audit", *flags).out
    assert "The rule for “Meduim” was not used" in cli("audit", *flags, "-o", "out.csv").err


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (["singles"], "a label and its techniques"),
        (["easy="], "a label and its techniques"),
        (["easy=pointng"], "pointing"),
        (["easy=singles", "Easy=basic"], "twice"),
    ],
)
def test_a_bad_rule_is_refused(cli, rules, cause):
    done = cli("audit", PUZZLE, *(f"--rule={rule}" for rule in rules))
    assert (done.code, done.out, cause in done.err) == (2, "", True)


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_a_resumed_audit_suggests_the_same_labels(cli, book, monkeypatch, name):
    cli("audit", book, "--needs", "--jobs", 1, "-o", f"whole-{name}")
    note = runner.Audit.note

    def failing(audit, *arguments):
        if audit.count == 20:
            raise KeyboardInterrupt
        return note(audit, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(runner.Audit, "note", failing)
        assert cli("audit", book, "--needs", "--jobs", 1, "-o", name).code == 130
    cli("audit", book, "--needs", "--jobs", 1, "-o", name, "--resume")
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()


def test_needs_is_what_generate_means(cli, audit_json):
    grids = [*easy_puzzles(1), "." + FULL[1:], *pools()[0][:8], *pools()[1][:6]]
    _, rows = audit_json(*grids, FULL, TYPO, "--needs")
    assert all(needs(*classic(row["puzzle"]), row["needs"]) for row in rows[:-2])
    assert [row["needs"] for row in rows[-2:]] == [None, None]
    assert (
        "finish them, with all easier ones: full house (1)"
        in cli("audit", *grids[:2], "--needs").out
    )


def test_files_of_bare_puzzles_take_their_names_as_labels(cli):
    medium, hard = pools()
    Path("monday.txt").write_text("\n".join([hard[0], *medium]))
    Path("friday.txt").write_text("\n".join(hard[1:]))
    cli("audit", "monday.txt", "friday.txt", "-o", "out.json")
    assert {row["label"] for row in rows_of("out.json")} == {"monday", "friday"}
    assert suggestions("out.json") == {1: "friday"}


@pytest.mark.parametrize(
    ("source", "fields", "inputs", "label"),
    [
        ("pool/Easy.txt", {}, 1, "Easy"),
        ("лёгкие.txt", {}, 1, "лёгкие"),
        ("book.txt", {}, 1, None),
        ("-", {}, 2, None),
        ("book.xlsx", {"sheet": "Hard"}, 1, "Hard"),
        ("may.csv", {"columns": (("Stufe", "leicht"),)}, 2, None),
        ("easy.csv", {"columns": (("date", "1 May"),)}, 2, "easy"),
    ],
)
def test_which_names_serve_as_labels(source, fields, inputs, label):
    items = with_file_labels([Puzzle(PUZZLE, source=source, **fields)] * 2, [source, "b"][:inputs])
    assert [item.label for item in items] == [label] * 2


def test_a_file_of_one_puzzle_is_no_label():
    items = [Puzzle(PUZZLE, source=name) for name in ("scan.jpg", "easy_1.sdk")]
    assert list(with_file_labels(items, [item.source for item in items])) == items


def test_a_file_with_labels_of_its_own_keeps_its_gaps():
    items = [Puzzle(PUZZLE, source="easy.csv", label=label) for label in (None, "Hard", None)]
    assert list(with_file_labels(items)) == items


def test_the_other_columns_are_carried_and_get_columns_of_their_own():
    first, second = {"date": "1-2", "source": "=A1"}, {"author": "Я"}
    items = [Puzzle(g, columns=tuple(x.items())) for g, x in ((PUZZLE, first), (MEDIUM, second))]
    assert [row.columns for row in AuditReport(items).rows(language())] == [first, second]
    stream = io.BytesIO()
    AuditReport(items).write_rows(stream, language(), "csv")
    rows = list(csv.DictReader(io.StringIO(stream.getvalue().decode())))
    assert [json.loads(row["columns"]) for row in rows] == [first, second]
    assert [list(row.items())[-3:] for row in rows] == [
        [("date", "'1-2"), ("columns.source", "'=A1"), ("author", "")],
        [("date", ""), ("columns.source", ""), ("author", "Я")],
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_the_audits_own_rows_read_back_unchanged(cli, name):
    Path("a.csv").write_text(
        f"id,puzzle,label,date,source\n007,{PUZZLE},7.2,1-2,=A1\n'x,{MEDIUM},1.10,,Я\n9,{TYPO},,,\n",
        encoding="utf-8",
    )
    cli("audit", "a.csv", "-o", "first.json")
    cli("audit", "a.csv", "-o", name)
    cli("audit", name, "-o", "again.json")
    first, again = (
        [{**row, "source": None, "line": None} for row in rows_of(each)]
        for each in ("first.json", "again.json")
    )
    assert again == first
    assert (first[0]["label"], first[0]["columns"]) == ("7.2", {"date": "1-2", "source": "=A1"})
