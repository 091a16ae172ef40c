import io
import subprocess
import sys
from random import Random

import pydyf
import pypdf
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from benchmarks.picture_sets.games import game
from benchmarks.picture_sets.paper import jigsaw_regions, photographed, sheet
from explainer.cli.main import main
from explainer.errors import ExplainerError, Unreadable
from explainer.pictures import pdf
from explainer.pictures.captions import id_and_label
from explainer.pictures.regions import borders, usual_boxes
from explainer.readers import read_bytes, read_file
from explainer.readers.notices import collected_notices
from explainer.wording import language

GAMES = [game(Random(seed)) for seed in range(4)]
GIVENS = [each.givens for each in GAMES]
KEYS = [each.claimed_solution for each in GAMES]
PLACES = [(40, 460), (320, 460), (40, 120), (320, 120)]
SIDE = 234


def text(x, y, words, size=10, before=""):
    return f"q {before} BT /F {size} Tf {x} {y} Td ({words}) Tj ET Q\n"


def cells(texts, place=0, before="", scale=0.6, shift=(0.33, 0.72)):
    size, (x, y) = round(len(texts) ** 0.5), PLACES[place]
    pitch = SIDE / size
    spots = (
        (c % size + shift[0], c // size + shift[1], t) for c, t in enumerate(texts) if t != "."
    )
    return "".join(
        text(x + a * pitch, y + SIDE - b * pitch, t, pitch * scale, before) for a, b, t in spots
    )


def grid(texts, place=0, above="", below="", regions=()):
    size, (x, y) = round(len(texts) ** 0.5), PLACES[place]
    regions = regions or usual_boxes(size)
    pitch, drawing = SIDE / size, f"2 w {x} {y} {SIDE} {SIDE} re S\n"
    for first, second in borders(size):
        left, top = x + second % size * pitch, y + SIDE - second // size * pitch
        end = (left, top - pitch) if second == first + 1 else (left + pitch, top)
        width = 0.3 if regions[first] == regions[second] else 2
        drawing += f"{width} w {left} {top} m {end[0]} {end[1]} l S\n"
    return drawing + cells(texts, place) + text(x, y + SIDE + 8, above) + text(x, y - 16, below)


def book(*pages, **entries):
    document, stream = pydyf.PDF(), io.BytesIO()
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"})
    for page in pages:
        content = pydyf.Stream([page.encode()])
        document.add_object(content)
        own = {"Type": "/Page", "Parent": document.pages.reference, "Contents": content.reference}
        own["Resources"] = pydyf.Dictionary({"Font": pydyf.Dictionary({"F": font})})
        document.add_page(pydyf.Dictionary({**own, "MediaBox": "[0 0 595 842]", **entries}))
    document.write(stream)
    return stream.getvalue()


def read(*pages, **entries):
    return list(read_bytes(book(*pages, **entries)))


def four(grids, **captions):
    return "".join(
        grid(each, place, **{side: form.format(place + 1) for side, form in captions.items()})
        for place, each in enumerate(grids)
    )


def scan(image):
    stream = io.BytesIO()
    image.save(stream, "PDF")
    return stream.getvalue()


@pytest.mark.parametrize("side", ["above", "below"])
def test_reading_order_pages_captions_and_keys(side):
    drawn_backwards = "".join(
        grid(GIVENS[place], place, **{side: f"No. {place + 1} - Easy"}) for place in (3, 1, 2, 0)
    )
    found = read(text(99, 500, "A book"), drawn_backwards, four(KEYS, above="Solution {}"))
    assert [(e.givens, e.page, e.id, e.label, e.claimed_solution) for e in found] == [
        (GIVENS[index], 2, f"No. {index + 1}", "Easy", KEYS[index]) for index in range(4)
    ]


def test_a_wrong_key_is_still_the_puzzles_claim():
    swapped = [KEYS[1], KEYS[0], *KEYS[2:]]
    found = read(four(GIVENS, above="Puzzle {}"), four(swapped, above="Puzzle {}"))
    assert [each.claimed_solution for each in found] == swapped
    faulty = ["11" + KEYS[0][2:], KEYS[1][::-1], *KEYS[2:]]
    assert [each.claimed_solution for each in read(four(GIVENS), four(faulty))] == faulty


def test_what_is_skipped_is_counted():
    turn = iter(range(1, 82))
    hints = [str(next(turn)) if each == "." else "." for each in GIVENS[0]]
    with collected_notices() as notices:
        (puzzle,) = read(four([GIVENS[0], "." * 81, hints, KEYS[1]]), grid("." * 81))
    assert puzzle.claimed_solution is None
    counts = [language()(each).split(" grid")[0] for each in notices]
    assert counts == ["1 hint", "2 empty or nearly empty", "1 answer"]


def test_text_is_never_repaired():
    clash = "55" + GIVENS[0][2:]
    first, second = read(four([clash, ["12", *GIVENS[0][1:]]], above="Puzzle {}"))
    assert (first.givens, first.doubtful) == (clash, ())
    assert (second.id, second.page) == ("Puzzle 2", 1)
    assert language()(second.message) == "page 1: “12” at r1c1 is not a digit from 1 to 9"


@pytest.mark.parametrize("hiding", ["1 g", "3 Tr"])
def test_hidden_text_and_small_marks_are_not_read(hiding):
    rest = [key if given == "." else "." for given, key in zip(GIVENS[0], KEYS[0], strict=True)]
    (puzzle,) = read(grid(GIVENS[0]) + cells(rest, 0, hiding))
    assert puzzle.filled == GIVENS[0]
    (puzzle,) = read(grid(GIVENS[0]) + cells(rest, 0, "", 0.28, (0.42, 0.6)))
    assert puzzle.filled == GIVENS[0]


def test_coloured_digits_are_entries():
    played = game(Random(5), played=True)
    (puzzle,) = read(grid(played.givens) + cells(played.entries, 0, "0 0 1 rg"))
    assert (puzzle.givens, puzzle.entries) == (played.givens, played.entries)


@pytest.mark.parametrize(
    ("turn", "entries"),
    [
        ("", {"Rotate": 90}),
        ("-1 0 0 -1 595 842 cm ", {}),
        ("0 1 -1 0 780 0 cm ", {}),
        ("0 1 -1 0 780 0 cm ", {"Rotate": 90, "CropBox": "[20 10 500 400]"}),
    ],
)
def test_turned_pages_and_grids(turn, entries):
    assert [each.givens for each in read(turn + grid(GIVENS[0]), **entries)] == GIVENS[:1]


def test_variants_are_not_read_as_classic():
    sums = ["45" if cell % 9 == 0 else "." for cell in range(81)]
    page = grid(GIVENS[0], regions=jigsaw_regions(Random(1)))
    page += grid(GIVENS[1], 1) + cells(sums, 1, "", 0.22, (0.07, 0.24))
    found = read(page + grid(GIVENS[2], 2, "Thermo Sudoku") + grid(GIVENS[3], 3, "Sudoku X"))
    assert [isinstance(each, Unreadable) for each in found] == [True, True, True, False]
    assert found[3].rules.diagonals


def test_a_scan_goes_the_pictures_way():
    for image in (sheet(GIVENS[0]), photographed(sheet(GIVENS[0]), Random(1), 4)):
        (puzzle,) = read_bytes(scan(image))
        assert (puzzle.givens, puzzle.page, bool(puzzle.picture)) == (GIVENS[0], 1, True)


def test_our_worksheet_and_its_key(tmp_path):
    puzzles = [GAMES[0], game(Random(1), 6), game(Random(1), 4)]
    (tmp_path / "in.txt").write_text("\n".join(each.givens for each in puzzles))
    main(["worksheet", str(tmp_path / "in.txt"), "-o", str(tmp_path / "sheet.pdf")])
    both = pypdf.PdfWriter(clone_from=tmp_path / "sheet.pdf")
    both.append(tmp_path / "sheet-key.pdf")
    both.write(tmp_path / "both.pdf")
    assert [(e.id, e.givens, e.claimed_solution) for e in read_file(tmp_path / "both.pdf")] == [
        (f"Puzzle {n}", each.givens, each.claimed_solution) for n, each in enumerate(puzzles, 1)
    ]


def test_text_needs_no_extra(tmp_path):
    (tmp_path / "text.pdf").write_bytes(book(grid(GIVENS[0])))
    (tmp_path / "scan.pdf").write_bytes(scan(sheet(GIVENS[0])))
    program = """import sys, explainer, pathlib
sys.modules.update(numpy=None, cv2=None, pillow_heif=None)
for name in sys.argv[1:]: print(*(each.givens for each in explainer.read(pathlib.Path(name))))"""
    command = [sys.executable, "-c", program, tmp_path / "text.pdf", tmp_path / "scan.pdf"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == GIVENS[:1]
    assert done.stderr.endswith("pip install 'explainer[photo]'\n")


def test_files_that_cannot_be_read(monkeypatch):
    locked, stream = pypdf.PdfWriter(clone_from=io.BytesIO(book(""))), io.BytesIO()
    locked.encrypt("secret")
    locked.write(stream)
    monkeypatch.setattr(pdf, "PDF_PAGES", 2)
    for data, cause in (
        (stream.getvalue(), "locked with a password"),
        (book(grid(GIVENS[0]))[:900], "damaged or cut short"),
        (book("", "", ""), "more pages than the limit of 2"),
        (book(text(9, 9, "Words")), "grid was found in this PDF"),
    ):
        with pytest.raises(ExplainerError, match=f"^proof: .*{cause}"):
            list(read_bytes(data, "proof"))


@pytest.mark.parametrize(
    ("caption", "name", "label"),
    [
        (["Puzzle 3 (Very hard)"], "Puzzle 3", "Very hard"),
        (["Puzzle 3 (A17, easy)"], "Puzzle 3, A17", "easy"),
        (["#12", "Difficulty: 4"], "#12", "4"),
        (["Sudoku 7 Medium"], "Sudoku 7", "Medium"),
        (["Easy 12"], "Easy 12", "Easy"),
        (["5. Tricky", "Solution on page 80"], "5", "Tricky"),
        (["Задача 2 · лёгкая"], "Задача 2", "лёгкая"),
        (["Puzzle #4 Level: Easy"], "Puzzle #4", "Easy"),
        (["Rätsel 1 leicht"], "Rätsel 1", "leicht"),
        (["Monday"], "Monday", None),
    ],
)
def test_id_and_label(caption, name, label):
    assert id_and_label(caption) == (name, label)


def test_a_heading_gives_the_label_and_nothing_of_a_caption_is_lost():
    page = text(40, 790, "Hard puzzles") + grid(GIVENS[0], below="No. 7, by Ann Lee, 24 clues")
    (puzzle,) = read(page)
    assert puzzle.columns == (("caption", "No. 7, by Ann Lee, 24 clues"),)
    assert (puzzle.id, puzzle.label) == ("No. 7", "Hard")


def test_a_chapters_title_page_gives_the_label():
    pages = [text(99, 500, "Medium"), grid(GIVENS[0]), text(99, 500, "Monsters"), grid(GIVENS[1])]
    assert [each.label for each in read(*pages)] == ["Medium", None]


def tiles(gap, box_gap, paint):
    pitch, (x, y) = SIDE / 9, PLACES[0]
    places = [index * pitch + gap / 2 + (index // 3 - 1) * box_gap for index in range(9)]
    return "".join(
        f"{x + a} {y + b} {pitch - gap} {pitch - gap} re {paint} " for a in places for b in places
    )


@pytest.mark.parametrize(
    "lines",
    [
        grid("." * 81).replace("2 w", "5 w"),
        grid("." * 81).replace("2 w", "[] 0 d 2 w").replace("0.3 w", "[1.5 1.5] 0 d 0.3 w"),
        grid("." * 81).replace("0.3 w", "0.8 G 0 w").replace("2 w", "0 G 1 w"),
        "0.8 g 118 460 78 234 re f 40 538 234 78 re f 0 g " + grid("." * 81),
        "0.5 w " + tiles(0, 2.5, "S"),
        "0.85 g " + tiles(2, 2, "f") + " 0 g ",
        "36 456 242 242 re f 1 g " + tiles(0.8, 1.5, "f") + " 0 g ",
    ],
    ids=["heavy", "dotted", "hairline", "shaded", "boxes apart", "tiles", "white on black"],
)
def test_ways_to_draw_the_lines(lines):
    (puzzle,) = read(lines + cells(GIVENS[0]))
    assert (puzzle.givens, puzzle.picture) == (GIVENS[0], None)


def test_smaller_digits_are_marks_unless_they_complete_an_answer():
    rest = [key if given == "." else "." for given, key in zip(GIVENS[0], KEYS[0], strict=True)]
    notes = cells(rest[:40] + ["."] * 41, 0, "", 0.42, (0.38, 0.65))
    answer = grid(GIVENS[0], 1) + cells(rest, 1, "", 0.42, (0.38, 0.65))
    (puzzle,) = read(grid(GIVENS[0]) + notes + answer)
    assert (puzzle.filled, puzzle.claimed_solution) == (GIVENS[0], KEYS[0])


def keyed(keys):
    return [each.claimed_solution for each in read(four(GIVENS, above="No. {}"), keys)]


def test_small_keys_side_by_side_are_read_from_their_text():
    keys = "".join(
        f"q 0.28 0 0 0.28 {20 + 70 * index} 500 cm {grid(key)} Q " for index, key in enumerate(KEYS)
    )
    assert [e.filled for e in pdf.read_pdf(book(keys), lambda: None).sightings] == KEYS


def test_keys_without_lines_keep_their_misprints():
    faulty = ["11" + KEYS[0][2:], *KEYS[1:]]
    assert keyed("".join(cells(key, place) for place, key in enumerate(faulty))) == faulty


def test_a_table_of_other_numbers_is_no_key():
    with collected_notices() as notices:
        assert keyed(cells("123456789" * 9)) == [None] * 4
    assert notices == []


def test_keys_with_only_the_missing_digits():
    pairs = (zip(*each, strict=True) for each in zip(GIVENS, KEYS, strict=True))
    assert keyed(four([[b if a == "." else "." for a, b in each] for each in pairs])) == KEYS


def test_a_variants_key_is_no_further_puzzle():
    regions = jigsaw_regions(Random(1))
    (item,) = read(grid(GIVENS[0], regions=regions), grid(KEYS[0], regions=regions))
    assert isinstance(item, Unreadable)


def test_regions_that_are_only_tinted():
    (x, y), pitch, tints = PLACES[0], SIDE / 9, ""
    for cell, region in enumerate(jigsaw_regions(Random(1))):
        row, column = divmod(cell, 9)
        tints += f"1 {1 - region % 3 / 9} {1 - region // 3 / 9} rg "
        tints += f"{x + column * pitch} {y + row * pitch} {pitch} {pitch} re f "
    (item,) = read(tints + "0 g " + grid(GIVENS[0][:60] + "." * 21, regions=[0] * 81))
    assert "not those of the usual boxes" in language()(item.message)


def test_a_watermark_is_not_read():
    (puzzle,) = read(text(50, 560, "PROOF 2", 52, "0.85 g") + grid(GIVENS[0]))
    assert puzzle.givens == GIVENS[0]


def test_a_number_in_the_margin_and_a_title_with_an_abbreviation():
    numbers = "".join(text(x - 14, y + SIDE - 10, n) for n, (x, y) in enumerate(PLACES, 1))
    assert [each.id for each in read(four(GIVENS) + numbers)] == list("1234")
    assert read(grid(GIVENS[0], above="Daily Sudoku No. 12"))[0].id == "Daily Sudoku No. 12"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_keeps_its_order_and_captions(degrees):
    found = read(four(GIVENS, above="No. {}"), Rotate=degrees)
    assert [(e.givens, e.id) for e in found] == [(e, f"No. {n}") for n, e in enumerate(GIVENS, 1)]


@pytest.mark.parametrize(("count", "gap"), [(3, 0), (9, 5)])
def test_boxes_without_cell_lines_and_separate_tiles_need_no_extra(count, gap):
    (x, y), pitch = PLACES[0], SIDE / count
    tiles = "".join(
        f"{x + a * pitch + gap / 2} {y + b * pitch + gap / 2} {pitch - gap} {pitch - gap} re S\n"
        for a in range(count)
        for b in range(count)
    )
    (sighting,) = pdf.read_pdf(book(tiles + cells(GIVENS[0])), lambda: None).sightings
    assert sighting.givens == GIVENS[0]


def test_a_spreadsheets_digits_in_the_corners_of_their_cells():
    def page(digits):
        return grid("." * 81) + cells(digits, scale=0.4, shift=(0.7, 0.9))

    (puzzle,) = read(page(GIVENS[0]), page(KEYS[0]))
    assert (puzzle.givens, puzzle.claimed_solution) == (GIVENS[0], KEYS[0])


def test_the_digits_in_a_forms_fields_are_its_text():
    writer, stream = pypdf.PdfWriter(clone_from=io.BytesIO(book(grid("." * 81)))), io.BytesIO()
    (x, y), pitch, fields = PLACES[0], SIDE / 9, ArrayObject()
    for cell in (cell for cell, digit in enumerate(GIVENS[0]) if digit != "."):
        left, bottom = x + cell % 9 * pitch, y + (8 - cell // 9) * pitch
        source = (
            f"<< /Subtype /Widget /FT /Tx /F 4 /Q 1 /T (c{cell}) /V ({GIVENS[0][cell]}) "
            f"/DA (/Helv 16 Tf 0 g) /Rect [{left} {bottom} {left + pitch} {bottom + pitch}] >>"
        )
        field = DictionaryObject.read_from_stream(io.BytesIO(source.encode()), writer)
        fields.append(writer._add_object(field))
    writer.pages[0][NameObject("/Annots")] = fields
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): fields})
    writer.write(stream)
    (sighting,) = pdf.read_pdf(stream.getvalue(), lambda: None).sightings
    assert sighting.givens == GIVENS[0]


def test_numbered_boxes_on_a_page_of_rules_are_no_unread_grid():
    numbers = "".join(text(40 + 30 * (n % 9), 700 - 30 * (n // 9), n % 9 + 1) for n in range(27))
    assert pdf.read_pdf(book(numbers), lambda: None).unseen_pages == []
