"""Packs as files: what they hold, how they fit their pages, and what is refused."""

import io
import re
import zipfile
from functools import cache

import pytest
from pypdf import PdfReader

from explainer.classroom.tasks import LEVEL_MARKS
from explainer.errors import ExplainerError
from explainer.files import write_folder
from explainer.jobs.lesson import FILE_NAMES, ClassOptions, lesson_makers, lesson_pile, make_pack
from explainer.rendering.formats import render_document
from explainer.rendering.pdf import lay_out, markup_with_empty_figures, page_count
from explainer.solving.ladder import RANK


@cache
def small_pack():
    return make_pack(
        "hidden-single", ClassOptions(pupils=3, seed=7, title="<b>Class 2</b>"), size=4
    )


def pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def documents(lesson, levels=LEVEL_MARKS, pupils=3, paper="letter", title="Long title " * 3):
    return lesson_makers(lesson, lesson_pile(lesson, levels, pupils, None), title, paper)


def test_a_pack_has_a_page_a_pupil_and_the_answers_apart():
    files = small_pack().files
    assert tuple(files) == FILE_NAMES
    handed_out = pages(files["worksheets.pdf"])
    assert [re.findall(r"Sheet (\d+)", page) for page in handed_out] == [["1"], ["2"], ["3"]]
    assert all("Name:" in page and "<b>Class 2</b>" in page for page in handed_out)
    key = " ".join(pages(files["key.pdf"]))
    assert re.findall(r"Sheet (\d+)", key) == ["1", "2", "3"]
    for answer in (r"[A-D]\d = \d", "only a guess"):
        assert re.search(answer, key)
        assert not re.search(answer, " ".join(handed_out))
    assert all(b"<b>Class" not in files[name] for name in ("slides.html", "practice.html"))
    (notes,) = pages(files["notes.pdf"])
    assert re.search("Aim.*know first.*Outline.*Questions.*Support.*Extension", notes, re.DOTALL)


def test_a_seed_fixes_every_byte(cli, tmp_path):
    folder = tmp_path / "new" / "lesson"
    flags = ["--size", 4, "--pupils", 3, "--seed", 7, "--title", "<b>Class 2</b>"]
    assert cli("lesson", "hidden-single", *flags, "-o", folder).code == 0
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == small_pack().files
    with zipfile.ZipFile(io.BytesIO(small_pack().zipped())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == small_pack().files


@pytest.mark.parametrize("technique", RANK)
def test_every_technique_gets_a_lesson(technique, lesson_of):
    lesson = lesson_of(technique)
    made = documents(lesson)
    sheets, key = (render_document(made[n](), "text").decode() for n in FILE_NAMES[1:3])
    assert re.findall(r"^(\d)\. ", sheets, re.MULTILINE) == ["1", "2", "3", "4"] * 3
    assert sheets.count("Solve the puzzle") == 3 * (technique != "full-house")
    assert re.search(r"r\dc\d", key)
    assert [note.key for note in lesson.remarks] == ["classroom.note.banked"] * (
        RANK[technique] > 2
    )
    assert all(frame.figure.draw().shapes for frame in lesson.slides())
    assert next(lesson.drills()).answers


def test_slides_build_a_light_pattern_up_one_blocker_at_a_time(lesson_of):
    lesson = lesson_of("pointing")
    assert lesson.scenes[0].by_notes
    _, question, first, second, *_ = (len(each.figure.draw().shapes) for each in lesson.slides())
    assert question == first < second


def test_versions_are_shared_and_levels_are_marked_by_shape_alone(lesson_of):
    lesson = lesson_of("hidden-single", 6)
    assert [each.number for each in lesson_pile(lesson, ["core"], 7, 3)] == [1, 2, 3, 1, 2, 3, 1]
    pile = lesson_pile(lesson, list(LEVEL_MARKS), 8, 2)
    assert [each.number for each in pile] == [1, 2, 1, 3, 4, 3, 5, 6]
    made = lesson_makers(lesson, pile, "Title", "a4")
    sheets, key, notes = (
        render_document(made[name](), "text").decode()
        for name in ("worksheets.pdf", "key.pdf", "notes.pdf")
    )
    assert "".join(re.findall("[◆▲■]", sheets)) == "◆◆◆▲▲▲■■"
    assert not re.search("support|core|stretch", sheets, re.IGNORECASE)
    assert re.findall(r"Sheet (\d) . (\w+)", key)[::2] == list(zip("135", LEVEL_MARKS, strict=True))
    assert "Core, marked ▲: pages 4–6" in notes


def test_a_larger_class_keeps_the_earlier_sheets(lesson_of):
    def text(pupils):
        made = documents(lesson_of("full-house", 6), ["core"], pupils)
        return render_document(made["worksheets.pdf"](), "text")

    assert text(3).startswith(text(2))


def test_a_size_that_never_needs_the_technique_gets_positions_alone(lesson_of):
    lesson = lesson_of("naked-pair", 4)
    made = documents(lesson, ["core"], 1)
    sheet, key = (render_document(made[n](), "text").decode() for n in FILE_NAMES[1:3])
    assert re.findall(r"^(\d)\. ", sheet, re.MULTILINE) == ["1", "2", "3", "4"]
    assert "Solve the puzzle" not in sheet
    assert "No 4×4 puzzle needs" in key


def boxes(box, style):
    if box.element is not None and style in box.element.get("class", "").split():
        yield box
    else:
        for child in getattr(box, "children", ()):
            yield from boxes(getattr(child, "_box", child), style)


def bottom(box):
    return box.position_y + box.margin_height()


@pytest.mark.parametrize(
    ("topic", "size", "lang", "paper"),
    [
        ("rules", 9, "ru", "letter"),
        ("pencil-marks", 6, "bg", "letter"),
        ("magic-squares", 9, "ru", "letter"),
        ("hidden-single", 4, "bg", "a4"),
        ("hidden-pair", 6, "ru", "letter"),
        ("xy-chain", 9, "bg", "letter"),
    ],
)
def test_every_page_fits(topic, size, lang, paper, lesson_of):
    made = documents(lesson_of(topic, size, lang=lang), paper=paper)
    assert page_count(made["handout.pdf"](), paper) <= 2
    assert page_count(made["notes.pdf"](), paper) == 1
    laid_out = lay_out(markup_with_empty_figures(made["worksheets.pdf"](), paper)[0]).pages
    assert len(laid_out) == 3
    for page in laid_out:
        (sheet,), (notation,) = boxes(page._page_box, "sheet"), boxes(page._page_box, "notation")
        first, second, third, fourth = boxes(sheet, "task")
        assert bottom(notation) <= first.position_y
        assert max(bottom(first), bottom(second)) <= third.position_y
        assert max(bottom(third), bottom(fourth)) <= bottom(sheet)


def test_slides_work_offline_and_ask_before_they_answer(browser, tmp_path):
    path = tmp_path / "slides.html"
    path.write_bytes(small_pack().files["slides.html"])
    page = browser.new_page(viewport={"width": 1024, "height": 768})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    kickers = []
    for _ in range(int(page.inner_text("#counter").split("/")[1])):
        kickers.append(page.text_content("#stage .kicker"))
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight + 70")
        page.keyboard.press("ArrowRight")
    page.close()
    answers = [index for index, kicker in enumerate(kickers) if kicker == "Answer"]
    assert [kickers[index - 1] for index in answers] == ["Question"] * 4
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hiden-pair"], "did you mean hidden-pair"),
        (["pencil"], "did you mean pencil-marks"),
        (["magic"], "did you mean magic-squares"),
        (["single"], "did you mean hidden-single or naked-single"),
        (["singles"], "a set"),
        (["rules", "--levels", "core,hard"], "no level “hard”"),
        (["hidden-quad", "--size", 4], "4×4"),
        (["hidden-pair", "--pupils", 0], "--pupils"),
    ],
)
def test_a_bad_request_makes_no_folder(cli, tmp_path, arguments, cause):
    code, _, err = cli("lesson", *arguments, "-o", tmp_path / "lesson")
    assert code == 2
    assert cause in err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("bad", [{"size": 5}, {"pupils": 0}, {"lang": "xx"}, {"versions": 0}])
def test_the_entry_point_checks_its_arguments(bad):
    options = {name: value for name, value in bad.items() if name != "size"}
    with pytest.raises(ExplainerError, match=str(*bad.values())):
        make_pack("hidden-pair", ClassOptions(**options), bad.get("size", 9))


def test_a_folder_that_cannot_take_the_pack_is_refused(cli, tmp_path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "key.pdf").mkdir()
    assert "not a folder" in cli("lesson", "x-wing", "-o", tmp_path / "file" / "lesson").err
    assert "it is a folder" in cli("lesson", "x-wing", "-o", tmp_path).err


def test_a_failed_write_leaves_the_old_pack_and_no_new_folder(tmp_path):
    (tmp_path / "handout.pdf").write_text("old")
    files = {"handout.pdf": b"new", "missing/key.pdf": b"new"}
    for folder in (tmp_path, tmp_path / "a" / "b"):
        with pytest.raises(ExplainerError, match="cannot write"):
            write_folder(folder, files)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"handout.pdf": "old"}
