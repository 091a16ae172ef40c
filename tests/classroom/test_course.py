"""Quizzes and whole terms."""

import re
from itertools import islice, pairwise
from random import Random

import pytest
from pypdf import PdfReader

from explainer.classroom.course import AGES, WEEKS, plan
from explainer.classroom.quiz import quiz_documents
from explainer.errors import ExplainerError
from explainer.jobs.course import course_files, make_course
from explainer.jobs.lesson import ClassOptions
from explainer.jobs.quiz import make_quiz
from explainer.rendering.formats import render_document
from explainer.solving.ladder import BASIC, LADDER, RANK


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


@pytest.mark.parametrize("age", AGES[:8])
def test_nothing_is_used_before_it_is_taught(age):
    for weeks in WEEKS:
        term, taught = plan(weeks, age), {"full-house"}  # the lesson on the rules teaches it
        assert [week.number for week in term] == list(range(1, weeks + 1))
        assert term[0].topic == "rules"
        for week in term:
            needed = {each.name for each in LADDER[: RANK.get(week.topic, 0)]}
            if week.topic == "pencil-marks":
                needed = {"hidden-single", "naked-single"}
            elif RANK.get(week.topic, 0) > RANK["naked-single"]:
                needed.add("pencil-marks")
            assert needed <= taught
            assert week.topic in taught or not week.revises
            taught.add(week.topic)
        assert [week.topic for week in term].count("magic-squares") == (weeks > 2)
        assert term[-1].has_quiz == (weeks > 1)


def test_ten_weeks_have_two_quizzes_and_older_pupils_go_further():
    young, old = plan(10, 8), plan(10, 14)
    assert [week.number for week in young if week.has_quiz] == [5, 10]
    assert (young[0].size, young[-1].size) == (4, 9)
    assert "pointing" in {week.topic for week in old} - {week.topic for week in young}


def test_a_course_writes_a_plan_and_a_folder_a_week(cli, tmp_path):
    flags = ["--weeks", 2, "--age", 7, "--pupils", 4, "--seed", 1]
    for older in ("week-01/quiz.pdf", "week-03/notes.pdf"):
        (tmp_path / "term" / older).parent.mkdir(parents=True)
        (tmp_path / "term" / older).touch()
    result = cli("course", *flags, "-o", tmp_path / "term")
    assert result.code == 0
    assert "no part of this one: week-01/quiz.pdf and week-03." in result.err
    for older in ("week-01/quiz.pdf", "week-03/notes.pdf"):
        (tmp_path / "term" / older).unlink()
    written = {path.relative_to(tmp_path / "term").as_posix() for path in tmp_path.rglob("*.*")}
    named = course_files(2, 7).items()
    assert written == {f"{folder}/{name}".lstrip("/") for folder, own in named for name in own}
    week = tmp_path / "term" / "week-02"
    sheets, homework = pages(week / "worksheets.pdf"), pages(week / "homework.pdf")
    assert (len(sheets), len(homework), len(pages(week / "quiz.pdf"))) == (4, 4, 8)
    (notes,) = pages(week / "notes.pdf")
    assert all(part in " ".join(notes.split()) for part in ("quiz.pdf", "homework.pdf", "4 in all"))
    assert "--weeks 2 --age 7 --pupils 4 --seed 1" in pages(tmp_path / "term" / "plan.pdf")[0]


def test_a_quiz_names_no_technique_and_its_points_add_up(lesson_of):
    lessons = [lesson_of(each.name) for each in BASIC]
    papers, key = (
        render_document(each, "text").decode()
        for each in quiz_documents(lessons, 1, None, Random(1), "Quiz")
    )
    assert not re.search("single|pair|full house|pointing|claiming", papers, re.IGNORECASE)
    points = [int(each) for each in re.findall(r"^\d\. \((\d) points\)", papers, re.MULTILINE)]
    assert len(points) == 8
    assert f"worth {sum(points)} points" in papers
    assert key.count("1 point:") == sum(points)
    named = re.findall(r"^ *[\d.]+ +\((\D+?)\)", key, re.MULTILINE)
    assert set(named) == {lesson.title for lesson in lessons}
    assert named != sorted(named, key=[lesson.title for lesson in lessons].index)


@pytest.mark.parametrize("technique", [*(each.name for each in BASIC), "x-wing", "w-wing"])
def test_each_answer_of_a_quiz_is_about_the_shaded_cell(technique, lesson_of):
    for task in islice(lesson_of(technique).question(0, list(RANK)[:10], Random(1)), 3):
        (cell,) = re.findall(r"r\dc\d", task.ask)
        assert task.answers
        for _, text in task.answers:
            assert cell in text[re.search("Write|Cross out", text).start() :]


def test_one_digit_throughout_earns_little_in_a_quiz(lesson_of):
    lessons = [lesson_of(name, 6) for name in ("hidden-single", "naked-single")]
    _, key = quiz_documents(lessons, 4, None, Random(1), "Quiz")
    digits = re.findall(r"So\s+(\d)\s+goes", render_document(key, "text").decode())
    assert len(digits) == 32
    for paper in (digits[start : start + 8] for start in range(0, 32, 8)):
        assert max(map(paper.count, paper)) == 2
        assert all(one != following for one, following in pairwise(paper))


def test_a_quiz_is_written_with_its_key(cli, tmp_path):
    flags = ["--size", 4, "--pupils", 3, "--versions", 2, "--seed", 5]
    assert cli("quiz", *flags, "-o", tmp_path).code == 0
    numbers = [re.search(r"Sheet (\d)", page)[1] for page in pages(tmp_path / "quiz.pdf")]
    assert "".join(numbers) == "112211"
    assert ["Your score" in page for page in pages(tmp_path / "quiz.pdf")] == [True, False] * 3
    assert "Marking scheme" in pages(tmp_path / "key.pdf")[0]


@pytest.mark.parametrize(
    ("job", "bad", "cause"),
    [
        (make_course, {"weeks": 31}, "from 1 to 30"),
        (make_course, {"age": 3}, "from 6 to 99"),
        (make_quiz, {"techniques": "x-wng"}, "did you mean x-wing"),
        (make_quiz, {"techniques": "hidden-quad", "size": 4}, "4×4"),
    ],
)
def test_a_bad_request_is_refused(job, bad, cause):
    with pytest.raises(ExplainerError, match=cause):
        job(options=ClassOptions(), **bad)
