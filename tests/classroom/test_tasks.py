"""Tasks are read from their figures and words, and judged by the definitions."""

import re
from itertools import combinations, islice, pairwise

import pytest

from explainer.classroom.tasks import LEVEL_MARKS
from explainer.classroom.topics import sudoku
from explainer.generating.clues import solution_of
from explainer.jobs.lesson import lesson_makers, lesson_pile
from explainer.model.clashes import find_clashes
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import clue_count
from explainer.model.position import Position
from explainer.rendering.formats import render_document
from explainer.solving.following import finishes, needs
from explainer.solving.ladder import ladder_up_to
from tests.support import classic

SINGLES = ["full-house", "hidden-single", "naked-single"]
FOR_BEGINNERS = ["rules", *SINGLES, "pencil-marks"]


@pytest.fixture
def sheets(monkeypatch):
    """Gives some sheets of a level. Each task's figure is replaced by its grid and marks."""

    def board(words, geometry, grid, givens, marks=None):
        return grid, marks

    def make(lesson, level, count=3):
        with monkeypatch.context() as patch:
            patch.setattr(sudoku, "board_figure", board)
            return list(islice(zip(*lesson.tasks(level), strict=True), count))

    return make


def singles(grid, technique):
    """By the definitions: cell names with their digits."""
    geometry, size = classic(grid)[0], round(len(grid) ** 0.5)
    fits = {
        cell: set(range(1, size + 1))
        - {
            int(grid[c])
            for h in geometry.houses_of[cell]
            for c in geometry.cells_in[h]
            if grid[c] != "."
        }
        for cell in geometry.cells
        if grid[cell] == "."
    }
    found = {(cell, *own) for cell, own in fits.items() if len(own) == 1}
    if technique != "naked-single":
        found = set()
        for cells in geometry.cells_in:
            gaps = [cell for cell in cells if cell in fits]
            for digit in geometry.digits:
                places = [cell for cell in gaps if digit in fits[cell]]
                if len(places) == 1 and (technique == "hidden-single" or len(gaps) == 1):
                    found.add((places[0], digit))
    return {(geometry.cell_names[cell], str(digit)) for cell, digit in found}


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("technique", SINGLES)
def test_no_single_gives_itself_away_and_the_key_has_them_all(technique, size, lesson_of, sheets):
    lesson = lesson_of(technique, size, cells="r1c1")
    for level in LEVEL_MARKS:
        for tasks in sheets(lesson, level):
            assert not any(task.figure[1].pencilled for task in tasks)
            assert not any(task.figure[1].written for task in tasks[:2])
    for tasks in sheets(lesson, "stretch"):
        for task in tasks[:2]:
            listed = re.findall(r"(r\dc\d) = (\d)", task.answers[0].text)
            assert set(listed) == singles(task.figure[0], technique) != set()


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("topic", FOR_BEGINNERS)
def test_a_beginners_puzzle_has_enough_clues_and_needs_nothing_untaught(
    topic, size, lesson_of, sheets
):
    lesson, counts = lesson_of(topic, size), []
    for level in LEVEL_MARKS:
        ((*_, task),) = sheets(lesson, level, 1)
        (grid, _), (end, _) = task.figure, task.answers[0].figure
        counts.append(clue_count(grid))
        if "." in end:
            assert (size, lesson.technique) == (9, "full-house")
            assert f"Stop at {clue_count(end) - clue_count(grid)} digits" in task.ask
            assert not singles(end, "full-house")
        else:
            assert finishes(*classic(grid), ladder_up_to(lesson.technique))
        assert all(a in (".", b) for a, b in zip(end, solution_of(*classic(grid)), strict=True))
    least, most = {4: (8, 12), 6: (16, 28), 9: (36, 50)}[size]
    assert most >= counts[0] >= counts[1] >= counts[2] >= least


@pytest.mark.parametrize("topic", [*FOR_BEGINNERS, "naked-pair", "pointing", "x-wing", "xy-chain"])
def test_support_shades_and_starts_the_reason_and_stretch_gives_no_tip(topic, lesson_of, sheets):
    lesson = lesson_of(topic)
    ((*support, _),), (stretch,) = sheets(lesson, "support", 1), sheets(lesson, "stretch", 1)
    assert all(task.figure[1].shaded and task.lines[0] for task in support)
    assert not any(task.figure[1].shaded for task in (*stretch[:2], stretch[-1]))
    assert not any("Tip" in task.ask or any(task.lines) for task in stretch)


def test_the_hidden_single_is_shown_in_a_box_and_in_a_line(lesson_of):
    for size in (4, 6, 9):
        first, second = (each.ask for each in lesson_of("hidden-single", size).examples[:2])
        assert " in box " in first
        assert re.search(" in (row|column) ", second)


def test_pupils_get_the_same_logic_with_different_answers(lesson_of, sheets):
    pile = sheets(lesson_of("hidden-pair"), "core", 28)
    puzzles = [tasks[3].figure[0] for tasks in pile]
    assert len({fingerprint(*classic(grid)) for grid in puzzles}) == 1
    assert all(needs(*classic(grid), "hidden-pair") for grid in puzzles)
    for number in range(4):
        assert len({tasks[number].answers[0].text for tasks in pile}) == 28


@pytest.mark.parametrize("topic", ["rules", "magic-squares"])
def test_neighbours_never_have_the_same_answer(topic, lesson_of):
    for tasks in lesson_of(topic, 4).tasks("support")[:2]:
        texts = [task.answers[0].text for task in islice(tasks, 40)]
        assert all(one != other for one, other in pairwise(texts))


def hidden_pairs(position):
    """By the definition, without the finder."""
    geometry = position.geometry
    for cells in geometry.cells_in:
        places = {d: [c for c in cells if position.places[d] >> c & 1] for d in geometry.digits}
        for a, b in combinations(geometry.digits, 2):
            pair = places[a]
            crowded = any(position.cell_digits[cell].bit_count() > 2 for cell in pair)
            if pair == places[b] and len(pair) == 2 and crowded:
                yield a, b, *(geometry.cell_names[cell] for cell in pair)


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_key_draws_every_valid_pattern(size, lesson_of, sheets):
    for tasks in sheets(lesson_of("hidden-pair", size, cells="r1c1"), "stretch"):
        for task in tasks[:2]:
            grid, marks = task.figure
            position = Position.from_grid(*classic(grid)).eliminate(~marks.candidates)
            listed = set()
            for (_, shown), text in task.answers:
                a, b, *cells = re.search(
                    r"(\d) and (\d) only in (r\dc\d) and (r\dc\d)", text
                ).groups()
                listed.add((int(a), int(b), *cells))
                assert shown.discs.bit_count() == 4
                assert shown.struck
            assert listed == set(hidden_pairs(position))


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_broken_rule_is_broken_just_where_the_key_says(size, lesson_of, sheets):
    for level, number in (("support", 1), ("stretch", 2)):
        for _, task, *_ in sheets(lesson_of("rules", size, cells="r1c1"), level, 6):
            geometry, grid = classic(task.figure[0])
            clashes = find_clashes(geometry, grid)
            named = [geometry.cell_names[cell] for each in clashes for cell in each.cells]
            assert len(clashes) == number
            assert re.findall(r"r\dc\d", task.answers[0].text) == named


@pytest.mark.parametrize("size", [4, 6, 9])
def test_pencil_marks_are_complete_and_up_to_date(size, lesson_of, sheets):
    for work_out, update, *_ in sheets(lesson_of("pencil-marks", size), "core", 6):
        (grid, asked), (_, told) = work_out.figure, work_out.answers[0].figure
        start = Position.from_grid(*classic(grid))
        assert not asked.pencilled
        assert told.notes == start.candidates & start.geometry.candidates_for(
            asked.shaded, (1 << size) - 1
        )
        grid, told = update.answers[0].figure
        after = Position.from_grid(*classic(grid)).place(told.written[0].candidate)
        assert told.struck
        assert told.candidates ^ told.struck == after.candidates


@pytest.mark.parametrize("level", LEVEL_MARKS)
def test_the_magic_squares_of_the_key_are_magic_and_keep_their_givens(level, lesson_of):
    for tasks in islice(zip(*lesson_of("magic-squares").tasks(level), strict=True), 8):
        for task in tasks:
            for figure, text in task.answers:
                cells = figure.alt.split()
                assert all(
                    a in ("·", b) for a, b in zip(task.figure.alt.split(), cells, strict=True)
                )
                n, numbers = round(len(cells) ** 0.5), list(map(int, cells))
                lines = [numbers[:: n + 1], numbers[n - 1 : -1 : n - 1]]
                lines += [part for i in range(n) for part in (numbers[i::n], numbers[i * n :][:n])]
                assert len(set(map(sum, lines))) == 1
                assert not re.search("computer|guess|cancel|both contain", text)
        assert len(tasks[2].answers) == (2 if level == "stretch" else 1)


@pytest.mark.parametrize("lang", ["en", "ru", "bg"])
@pytest.mark.parametrize("topic", [*FOR_BEGINNERS, "magic-squares"])
def test_childrens_pages_use_a_childs_words(topic, lang, lesson_of):
    lesson = lesson_of(topic, 4, lang=lang)
    made = lesson_makers(lesson, lesson_pile(lesson, LEVEL_MARKS, 3, None), lesson.title, "a4")
    sheets = render_document(made["worksheets.pdf"](), "text").decode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("explainer.rendering.pdf.page_count", lambda *_: 1)
        text = sheets + render_document(made["handout.pdf"](), "text").decode()
    text = text.replace(lesson.words.say("walkthrough.key.text_marks"), "")  # not in print
    assert not re.search(r"r\dc\d", text)
    if topic != "pencil-marks":
        assert not re.search("candidate|кандидат|pencil", text)
    if lang == "bg":
        assert not re.search(r"\b\w+(аме|яме|ваме)\b|\bпишем\b", sheets)
