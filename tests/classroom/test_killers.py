"""Lessons on killers, and the variants in `techniques` and `worksheet`."""

import json
from itertools import islice
from random import Random

import pytest

from explainer.classroom.pages import two_sided_handout
from explainer.classroom.positions.killer_puzzles import killer_copies, killer_puzzles
from explainer.classroom.positions.killer_slips import killer_misses
from explainer.classroom.positions.killers import killer_exhibits
from explainer.classroom.topics import killer_tasks
from explainer.classroom.topics.catalogue import KILLER_TOPICS, topic_named
from explainer.classroom.worksheet import NumberedPuzzle, puzzle_pages, rules_line
from explainer.cli.main import main
from explainer.errors import ExplainerError
from explainer.generating.variants import variant_puzzles
from explainer.jobs import worksheet
from explainer.jobs.lesson import FILE_NAMES, ClassOptions, lesson_on, make_pack
from explainer.model.bits import members
from explainer.model.geometry import clue_count
from explainer.model.position import Position
from explainer.rendering.formats import render_document
from explainer.rendering.pdf import page_count
from explainer.solving.counting import count_solutions
from explainer.solving.following import follow
from explainer.solving.ladder import RANK, TECHNIQUES, ladder_up_to
from explainer.wording import language

every_topic = pytest.mark.parametrize("topic", KILLER_TOPICS)


def solution_of(position):
    verdict, (solution,) = count_solutions(position.geometry, position.grid)
    assert verdict == "unique"
    return solution


def entry(kind, size=6):
    puzzle = next(variant_puzzles([kind], size, Random(1)))
    return NumberedPuzzle(1, puzzle, puzzle.claimed_solution)


@every_topic
@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_position_is_right_and_no_single_answers_it(topic, size):
    lesson = lesson_on(topic, size, 1)
    for tier in range(3):
        each = next(killer_exhibits(topic, size, tier, Random(tier)))
        position, (step,) = each.position, each.steps
        geometry, solution = position.geometry, solution_of(position)
        true = {geometry.candidate(cell, int(digit)) for cell, digit in enumerate(solution)}
        assert step.technique == topic
        assert step.placement in true or not true & set(members(step.eliminations(position)))
        for name in ("full-house", "hidden-single", "naked-single"):
            for single in TECHNIQUES[name].find(position):
                assert not step.evidence.cells >> geometry.cell_of[single.placement] & 1
        bare = lesson.board(position).as_text()
        assert killer_tasks.guided(lesson, each, "support").figure.as_text() == bare
        for tapped in killer_tasks.drill(lesson, each).answers:
            (cell,) = tapped.cells
            assert (int(solution[cell]) in tapped.digits) == (topic != "cage-overlap")


@every_topic
@pytest.mark.parametrize("size", [4, 6])
def test_a_near_miss_is_wrong_in_its_puzzle(topic, size):
    misses = list(islice(killer_misses(topic, size, Random(2)), 3))
    assert len(misses) == 3
    for miss in misses:
        at, fields = miss.focused, miss.fields
        solution, names = solution_of(at.position), at.geometry.cell_names
        held = [int(solution[names.index(name)]) for name in fields["cells"]]
        assert sum(held) == fields["total"]
        assert int(solution[at.cell]) == fields["digit"]
        claimed = {"missed_cell": fields.get("wrong"), "second_leftover": fields["total"]}
        assert claimed.get(miss.kind) != fields["digit"]
        assert fields.get("digits") != sorted(held)
        assert not miss.shown.pencilled and not miss.shown.written


@pytest.mark.parametrize("topic", KILLER_TOPICS[:3])
def test_each_pupils_puzzle_differs_and_needs_the_technique(topic):
    puzzles = killer_puzzles(topic, 6, Random(1))
    assert all(clue_count(p["support"].grid) >= clue_count(p["stretch"].grid) for p in puzzles)
    copies = list(islice(killer_copies([p["core"] for p in puzzles], Random(1)), 12))
    assert len({each.first.geometry.rules for each in copies}) == 12
    for each in copies:
        start = Position.from_grid(each.first.geometry, each.grid)
        assert solution_of(start) == each.end
        assert not follow(start, ladder_up_to(topic, start.geometry.rules)[:-1]).position.solved


@pytest.mark.parametrize("lang", ["en", "ru", "bg"])
@every_topic
def test_every_sentence_of_a_lesson_can_be_said(topic, lang):
    lesson = lesson_on(topic, 6, 1, lang)
    lesson._puzzles = []
    for level in ("support", "core", "stretch"):
        tasks = [next(each) for each in lesson.tasks(level)]
        assert len(tasks) == 4
        assert all(task.ask and task.answers[0].text for task in tasks)
    assert next(lesson.question(0, [topic], Random(1))).scheme
    assert next(lesson.drills()).answers
    assert all(lesson.advice(part) for part in ("aim", "first", "support", "extension"))
    assert len(lesson.slides()) > 6
    assert "classroom.note.none_found" in [each.key for each in lesson.remarks]


def test_slides_show_the_rules_first_and_no_notes_before_their_question():
    slides = lesson_on("cage-combinations", 6, 1).slides()
    assert "cage" in slides[0].body[0].text
    assert [("(" in each.figure.as_text()) for each in slides[:-2]] == [
        each.kicker == "Answer" for each in slides[:-2]
    ]


def test_killer_is_the_first_lesson_and_a_whole_pack():
    assert topic_named("Killer") == "last-in-cage"
    pack = make_pack("killer", ClassOptions(pupils=3, seed=1), 4, "support,core,stretch")
    assert tuple(pack.files) == FILE_NAMES
    assert "innies-outies" in language().paragraph(pack.notes)
    assert b"r1c1" not in pack.files["practice.html"]
    assert page_count(two_sided_handout(lesson_on("rule-of-45", 9, 1, "ru"), "", "a4"), "a4") == 2


@pytest.mark.parametrize("name", ["crossover", "jigsaw"])
def test_other_variants_have_no_lesson_and_say_where_to_look(name):
    with pytest.raises(ExplainerError, match=f"explainer techniques {name}"):
        topic_named(name)


def test_the_variants_techniques_are_listed_apart(capsys):
    def rows(*asked):
        assert main(["techniques", *asked, "--format", "json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    assert [row["technique"] for row in rows()] == list(RANK)
    added = {row["technique"]: row for row in rows("variants")}
    assert added.keys() == TECHNIQUES.keys() - RANK.keys()
    assert (added["leftovers"]["variants"], added["leftovers"]["rank"]) == (["jigsaw"], None)
    main(["techniques"])
    text = capsys.readouterr().out
    assert text.index("forcing-chain") < text.index("For variants") < text.index("last-in-cage")
    for name in added:
        (row,) = rows(name, "--size", "9" if name == "hidden-window" else "6")
        assert row["rules"] and row["steps"][0]["technique"] == name
    assert main(["techniques", "hidden-window", "--size", "6"]) == 2
    assert "no 6×6 position" in capsys.readouterr().err


def test_a_page_has_the_rules_of_every_kind_on_it():
    words, killer, jigsaw = language(), entry("killer"), entry("jigsaw")
    assert "cage" in rules_line(words, [killer]) and "region" not in rules_line(words, [killer])
    assert "box" not in rules_line(words, [jigsaw])
    assert all(word in rules_line(words, [killer, jigsaw]) for word in ("Killer:", "Jigsaw:"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("per_page", [2, 6])
def test_variants_fit_their_page_with_legible_sums(per_page, paper):
    import pypdfium2

    others = [entry("jigsaw"), entry("diagonal"), entry("windoku", 4)]
    entries = [entry("killer", 9), *others, *others][:per_page]
    document = puzzle_pages(language("ru"), entries, per_page, "Sudoku")
    (page,) = pypdfium2.PdfDocument(render_document(document, "pdf", paper))
    text = page.get_textpage()
    digits = (n for n in range(text.count_chars()) if text.get_text_range(n, 1).isdigit())
    heights = [top - bottom for _, bottom, _, top in map(text.get_charbox, digits)]
    assert min(heights) >= 7 * 0.63  # a digit's share of the type size


def test_an_undecided_puzzle_is_named_and_left_out(monkeypatch):
    monkeypatch.setattr(worksheet, "count_solutions", lambda *puzzle: ("undecided", []))
    made = worksheet.puzzle_worksheet([entry("killer").puzzle], 4, True, language(), None)
    assert made.printed == 0
    assert "Puzzle 1 is left out: the search could not decide" in language()(made.faults[0])


def test_worksheet_takes_the_rules_that_a_grid_cannot_state(capsys):
    grid = entry("diagonal").puzzle.givens
    assert main(["worksheet", grid]) == 1
    assert main(["worksheet", grid, "--variant", "diagonal"]) == 0
    assert "long diagonals" in capsys.readouterr().out
