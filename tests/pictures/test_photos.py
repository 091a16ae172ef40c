import io
import subprocess
import sys
from dataclasses import replace
from random import Random, seed

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from benchmarks.digit_model.glyphs import penned
from benchmarks.picture_sets import paper
from benchmarks.picture_sets.games import game
from benchmarks.picture_sets.paper import CELL, caged, corner, digits, photographed, put, sheet
from explainer.errors import ExplainerError, Unreadable
from explainer.model.geometry import geometry_for
from explainer.pictures import limits, photo
from explainer.pictures.doubt import settle
from explainer.pictures.mesh import Mesh
from explainer.readers import read_bytes
from explainer.readers.notices import collected_notices
from explainer.solving.counting import count_solutions
from tests.support import random_puzzle

CLASSIC = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PLAYED = game(Random(3), played=True)


def encoded(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def read(image):
    return list(read_bytes(encoded(image, compress_level=1), "photo"))


def reading(image):
    (puzzle,) = read(image)
    return puzzle.givens, puzzle.entries, puzzle.doubtful


def refusal(image):
    (item,) = read(image)
    assert isinstance(item, Unreadable)
    return item.message.fields["cause"].key.rpartition(".")[2]


def side_by_side(*images):
    page = Image.new("RGB", (sum(each.width for each in images), images[0].height), "white")
    for index, each in enumerate(images):
        page.paste(each, (sum(before.width for before in images[:index]), 0))
    return page


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_formats(format):
    pillow_heif.register_heif_opener()
    givens = random_puzzle(1, 4)
    (puzzle,) = read_bytes(encoded(sheet(givens), format))
    assert (puzzle.givens, puzzle.doubtful) == (givens, ())
    assert Image.open(io.BytesIO(puzzle.picture)).format == "JPEG"


@pytest.mark.parametrize(
    ("size", "degrees"), [(9, 8), (9, 95), (9, 180), (9, 228), (6, 270), (4, 170)]
)
def test_a_curved_shadowed_and_turned_page(size, degrees):
    givens = random_puzzle(degrees, size)
    assert reading(photographed(sheet(givens), Random(degrees), degrees))[:2] == (givens, "")


def test_a_stale_turn_in_the_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6
    (puzzle,) = read_bytes(encoded(sheet(CLASSIC), "JPEG", exif=exif))
    assert puzzle.givens == CLASSIC


def test_a_dark_theme_and_a_single_inverted_cell():
    assert reading(sheet(CLASSIC, ink="#ddd", ground="#112")) == (CLASSIC, "", ())
    page = sheet(CLASSIC)
    cell = (*corner(0, 9), *corner(10, 9))
    page.paste(ImageOps.invert(page.crop(cell)), cell)
    assert reading(page)[0] == CLASSIC


def test_a_transparent_ground_and_a_close_crop():
    page = sheet(CLASSIC).crop((*corner(0, 9), *(each + CELL for each in corner(80, 9))))
    clear = Image.new("RGBA", page.size)
    clear.putalpha(ImageOps.invert(page.convert("L")))
    assert reading(clear) == (CLASSIC, "", ())


def test_several_grids_in_order_and_an_answer():
    other = random_puzzle(2, 6)
    page = side_by_side(sheet(PLAYED.givens), sheet(other), sheet(PLAYED.claimed_solution))
    found = [(each.givens, each.claimed_solution) for each in read(page)]
    assert found == [(PLAYED.givens, PLAYED.claimed_solution), (other, None)]


@pytest.mark.parametrize(("face", "colour"), [("regular", "#1565d8"), ("bold", "black")])
def test_an_apps_entries_and_marks(face, colour):
    page = digits(sheet(PLAYED.givens, face=face), PLAYED.entries, fill=colour)
    for cell, marks in enumerate(PLAYED.marks):
        x, y = corner(cell, 9)
        for row, column in (divmod(int(mark) - 1, 3) for mark in marks):
            put(page, (x + 12 + 18 * column, y + 12 + 18 * row), str(3 * row + column + 1), 19)
    assert reading(page) == (PLAYED.givens, PLAYED.entries, ())


def test_entries_where_only_the_givens_are_shaded():
    page = sheet("." * 81)
    for cell in (cell for cell in range(81) if PLAYED.givens[cell] != "."):
        x, y = corner(cell, 9)
        ImageDraw.Draw(page).rectangle((x + 2, y + 2, x + CELL - 2, y + CELL - 2), "#ddd")
    assert reading(digits(page, PLAYED.filled)) == (PLAYED.givens, PLAYED.entries, ())


def test_a_colour_for_each_digit_makes_no_entries():
    page = sheet("." * 81)
    for digit, colour in zip("123456789", ["red", "green", "blue"] * 3, strict=True):
        digits(page, [each if each == digit else "." for each in CLASSIC], fill=colour)
    assert reading(page) == (CLASSIC, "", ())


def test_handwriting_is_the_players_and_a_wrong_digit_is_doubtful():
    cell = next(cell for cell, digit in enumerate(PLAYED.entries) if digit != ".")
    entries = list(PLAYED.entries)
    entries[cell] = "3" if entries[cell] != "3" else "2"
    played = replace(PLAYED, entries="".join(entries))
    np.random.seed(1)
    seed(1)
    page = paper.by_hand(sheet(played.givens), played, penned, Random(1))
    givens, read_entries, doubtful = reading(photographed(page, Random(1)))
    names = played.geometry.cell_names
    misread = {name for name, a, b in zip(names, read_entries, entries, strict=True) if a != b}
    assert givens == played.givens
    assert len(misread) <= 2
    assert misread | {names[cell]} <= set(doubtful)


@pytest.mark.parametrize("misprint", ["55" + CLASSIC[2:], "1" + CLASSIC[1:]])
def test_a_clear_misprint_is_not_repaired(misprint):
    assert reading(photographed(sheet(misprint), Random(2)))[0] == misprint


def test_a_blotted_digit_is_doubtful_and_is_told():
    page, (x, y) = sheet(CLASSIC), corner(1, 9)
    ImageDraw.Draw(page).ellipse((x + 14, y + 12, x + 46, y + 48), "#222")
    with collected_notices() as notices:
        assert reading(page)[2] == ("r1c2",)
    assert [each.fields["cause"].fields for each in notices] == [{"cells": ["r1c2"]}]


def test_other_kinds_of_grid_are_refused():
    assert refusal(caged(sheet("." * 81), 9)) == "cages"
    assert refusal(photographed(caged(sheet(CLASSIC), 9), Random(1))) == "cages"
    assert refusal(sheet(CLASSIC, paper.jigsaw_regions(Random(1)))) == "regions"
    tall_boxes = [(cell // 18, cell % 6 // 2) for cell in range(36)]
    assert refusal(sheet(random_puzzle(1, 6), tall_boxes)) == "regions"
    letters = CLASSIC.translate(str.maketrans("123456789", "ACEFHKMNR"))
    assert refusal(sheet(letters)) == "symbols"


@pytest.mark.parametrize(
    ("image", "advice"),
    [
        (lambda: Image.new("RGB", (1, 1)), "whole grid in view"),
        (lambda: Image.effect_noise((400, 300), 60), "whole grid in view"),
        (lambda: sheet((CLASSIC * 4)[:256], range(256)), "whole grid in view"),
        (lambda: sheet("." * 81), "too few digits"),
    ],
)
def test_no_puzzle(image, advice):
    with pytest.raises(ExplainerError, match=advice):
        read(image())


@pytest.mark.parametrize("lost", [0.8, 1.5, 3, 5])
def test_a_grid_cut_by_the_edge_is_never_a_puzzle(lost):
    page = sheet(CLASSIC)
    cut = page.crop((0, 0, page.width, page.height - paper.MARGIN - round(lost * CELL)))
    try:
        assert all(isinstance(each, Unreadable) for each in read(cut))
    except ExplainerError as error:
        assert "whole grid in view" in str(error)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_picture(format):
    data = encoded(sheet(CLASSIC), format)
    with pytest.raises(ExplainerError, match=r"^photo: this picture is damaged"):
        list(read_bytes(data[: len(data) // 2], "photo"))


def test_limits(monkeypatch):
    header = bytearray(encoded(Image.new("L", (8, 8)), "JPEG"))
    at = header.index(b"\xff\xc0") + 5
    header[at : at + 4] = (20_000).to_bytes(2) * 2
    with pytest.raises(ExplainerError, match="limit of 300 megapixels"):
        list(read_bytes(bytes(header)))
    monkeypatch.setattr(limits, "PICTURE_MEGABYTES", 1)
    with pytest.raises(ExplainerError, match="limit of 1 MB"):
        list(read_bytes(b"\x89PNG" + bytes(1_100_000)))


def test_without_the_extra_one_message_says_how_to_install_it(tmp_path):
    sheet(CLASSIC).save(tmp_path / "photo.png")
    program = (
        "import sys; sys.modules['cv2'] = None; import explainer.cli.main as m; exit(m.main())"
    )
    command = [sys.executable, "-c", program, "solve", tmp_path / "photo.png"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.endswith("pip install 'explainer[photo]'\n")


def test_a_scanners_further_pages_are_not_dropped():
    pages = encoded(sheet(CLASSIC), "TIFF", save_all=True, append_images=[sheet(CLASSIC)])
    with pytest.raises(ExplainerError, match="several pages"):
        list(read_bytes(pages))


def test_one_coloured_digit_in_a_photo_of_a_screen_is_doubtful():
    page = digits(sheet(CLASSIC), "..4" + "." * 78, fill="#1565d8")
    assert reading(photographed(page, Random(3)))[2] == ("r1c3",)


def test_a_clue_lost_to_glare_is_doubtful_though_the_puzzle_stays_unique():
    givens = CLASSIC[:40] + "5" + CLASSIC[41:]
    page, (x, y) = sheet(givens), corner(40, 9)
    ImageDraw.Draw(page).ellipse((x - 14, y - 14, x + CELL + 14, y + CELL + 14), "white")
    read_givens, _, doubtful = reading(photographed(page, Random(4)))
    assert (read_givens, "r5c5" in doubtful) == (CLASSIC, True)


def test_an_app_with_no_border_and_short_lines():
    page = Image.new("RGB", sheet(CLASSIC).size, "white")
    for first, second in paper.borders(9):
        (x, y), is_level = corner(second, 9), second != first + 1
        gap = 12 * bool((second // 9 if is_level else second) % 3)
        ends = (x + gap, y, x + CELL - gap, y) if is_level else (x, y + gap, x, y + CELL - gap)
        ImageDraw.Draw(page).line(ends, "#ccc" if gap else "#d84", 1 if gap else 3)
    assert reading(digits(page, CLASSIC)) == (CLASSIC, "", ())


def painted(colours, regions=()):
    """An empty grid whose cells have these grounds."""
    page = Image.new("RGB", sheet(CLASSIC).size, "white")
    for cell, colour in enumerate(colours):
        x, y = corner(cell, 9)
        ImageDraw.Draw(page).rectangle((x, y, x + CELL, y + CELL), colour)
    return ImageChops.multiply(page, sheet("." * 81, regions))


def played_in(style):
    if style == "shade":
        shades = ["white" if each == "." else "#ddd" for each in PLAYED.givens]
        return digits(painted(shades), PLAYED.filled)
    if style == "weight":
        return digits(sheet(PLAYED.givens, face="bold"), PLAYED.entries)
    return digits(sheet(PLAYED.givens), PLAYED.entries, fill=style)


@pytest.mark.parametrize("style", ["shade", "weight", "#00008b", "#006400", "#666"])
@pytest.mark.parametrize("pitch", [16, 24])
def test_entries_in_a_small_compressed_screenshot(style, pitch):
    (puzzle,) = read_bytes(encoded(thumbnail(played_in(style), pitch), "JPEG", quality=70))
    assert (puzzle.givens, puzzle.entries) == (PLAYED.givens, PLAYED.entries)


def test_entries_that_are_all_of_one_digit_are_not_sure_givens():
    solution = count_solutions(geometry_for(9), CLASSIC).solutions[0]
    givens = "".join(
        "." if b == "2" or (c % 2 and a == ".") else b
        for c, (a, b) in enumerate(zip(CLASSIC, solution, strict=True))
    )
    twos = [each if each == "2" else "." for each in solution]
    (puzzle,) = read(digits(sheet(givens), twos, fill="#1565d8"))
    names = [puzzle.geometry.cell_names[cell] for cell in range(81) if twos[cell] != "."]
    assert puzzle.doubtful == tuple(names)


@pytest.mark.parametrize("is_written", [False, True])
def test_a_cell_that_is_not_quite_empty_is_doubtful_where_someone_has_written(is_written):
    grid, cell = PLAYED.filled if is_written else PLAYED.givens, PLAYED.filled.index(".")
    classes = np.eye(11)[[int(each.replace(".", "0")) for each in grid]]
    handwritten = np.array([each == "." for each in PLAYED.givens], float)
    classes[cell, [0, 4]] = 0.95, 0.05
    assert settle(PLAYED.geometry, classes, handwritten, False).doubtful == (
        {cell} if is_written else set()
    )


def test_a_stroke_that_passes_for_a_printed_1_is_no_sure_given():
    np.random.seed(1)
    seed(1)
    cell = next(
        c for c in range(81) if (PLAYED.filled[c], PLAYED.claimed_solution[c]) == (".", "1")
    )
    page = paper.by_hand(sheet(PLAYED.givens), replace(PLAYED, marks=()), penned, Random(1))
    x, y = corner(cell, 9)
    ImageDraw.Draw(page).line([(x + 23, y + 21), (x + 30, y + 16), (x + 30, y + 43)], "black", 5)
    givens, _, doubtful = reading(photographed(page, Random(1)))
    assert givens == PLAYED.givens or PLAYED.geometry.cell_names[cell] in doubtful


def test_regions_and_cages_that_are_only_tinted_are_refused():
    tints = ["#fdd", "#dfd", "#ddf", "#ffc", "#fdf", "#cff", "#fdb", "#ddd", "#dfa"]
    few = CLASSIC[:60] + "." * 21
    regions = paper.jigsaw_regions(Random(1))
    assert refusal(digits(painted([tints[each] for each in regions], [0] * 81), few)) == "regions"
    page = digits(painted([tints[cell // 3 * 2 % 9] for cell in range(81)]), few)
    for cell in range(0, 81, 3):
        x, y = corner(cell, 9)
        put(page, (x + 13, y + 12), str(10 + cell % 14), 15)
    assert refusal(page) == "cages"


def test_a_mirrored_picture_is_refused():
    assert refusal(ImageOps.mirror(photographed(sheet(PLAYED.givens), Random(1)))) == "symbols"


def test_a_trace_of_pencil_is_doubtful_where_someone_has_written():
    np.random.seed(1)
    seed(1)
    cell = PLAYED.filled.index(".")
    page = paper.by_hand(sheet(PLAYED.givens), replace(PLAYED, marks=()), penned, Random(1))
    name, (x, y) = PLAYED.geometry.cell_names[cell], corner(cell, 9)
    assert name not in reading(photographed(page, Random(1)))[2]
    ImageDraw.Draw(page).line([(x + 26, y + 28), (x + 33, y + 31)], "#bbb", 2)
    assert name in reading(photographed(page, Random(1)))[2]


def thumbnail(page, pitch):
    return page.resize((12 * pitch,) * 2, Image.Resampling.LANCZOS)


def test_in_a_thumbnail_no_entry_is_a_sure_given_and_no_fault_is_believed():
    givens, _, doubtful = reading(thumbnail(sheet("534" + CLASSIC[3:]), 15))
    assert (givens[:3], "r1c3" in doubtful) == ("534", True)
    assert refusal(thumbnail(sheet("55" + CLASSIC[2:]), 15)) == "illegible"


def test_solid_cages_with_faint_sums_around_a_classic_puzzle_are_refused():
    page = sheet("." * 81, ink="#ccc")
    for cell in (cell for cell in range(81) if cell % 3 == 0):
        x, y = corner(cell, 9)
        ImageDraw.Draw(page).rectangle((x + 4, y + 4, x + 3 * CELL - 4, y + CELL - 4), None, "#888")
        put(page, (x + 13, y + 13), str(10 + cell % 14), 13, "#888")
    assert refusal(thumbnail(digits(page, CLASSIC), 28)) == "cages"


def test_digits_as_small_as_a_terminal_sets_them():
    page = digits(sheet("." * 81), PLAYED.givens, size=22)
    page = digits(page, PLAYED.entries, size=22, fill="#1565d8")
    assert reading(page) == (PLAYED.givens, PLAYED.entries, ())


def test_givens_on_raised_tiles_that_have_the_colour_of_the_other_cells():
    page = painted(["#9bd" if 4 in divmod(cell, 9) else "#bbb" for cell in range(81)])
    slope = Image.linear_gradient("L").resize((CELL - 6,) * 2).point(lambda level: level // 4)
    for cell in (cell for cell in range(81) if PLAYED.givens[cell] != "."):
        x, y = corner(cell, 9)
        tile = x + 3, y + 3, x + CELL - 3, y + CELL - 3
        page.paste(ImageChops.add(page.crop(tile), slope.convert("RGB"), offset=-32), tile)
    assert reading(digits(page, PLAYED.filled)) == (PLAYED.givens, PLAYED.entries, ())


def test_a_mesh_that_has_slipped_by_a_row_is_moved_back(monkeypatch):
    steps = paper.MARGIN + CELL * np.arange(10, dtype=np.float32)
    slipped = Mesh(np.stack(np.meshgrid(steps, steps + CELL), axis=-1))
    monkeypatch.setattr(photo, "find_meshes", lambda grey: [slipped])
    assert reading(sheet(PLAYED.givens)) == (PLAYED.givens, "", ())
