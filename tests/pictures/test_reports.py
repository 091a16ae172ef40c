import json
import re
from random import Random

import pypdf
import pytest
from PIL import ImageDraw

from benchmarks.picture_sets.games import game
from benchmarks.picture_sets.paper import corner, digits, sheet
from explainer.cli.main import main
from tests.support import random_puzzle

GIVENS = random_puzzle(4, 6)
CELL = GIVENS.index(".")
NAME = f"r{CELL // 6 + 1}c{CELL % 6 + 1}"


@pytest.fixture(scope="module")
def blotted(tmp_path_factory):
    page, (x, y) = sheet(GIVENS), corner(CELL, 6)
    ImageDraw.Draw(page).ellipse((x + 14, y + 12, x + 46, y + 48), "#222")
    path = tmp_path_factory.mktemp("photos") / "photo.png"
    page.save(path)
    return str(path)


@pytest.mark.parametrize("command", ["explain", "check", "solve", "hint"])
def test_text_warns_of_doubtful_cells_once_in_the_report(command, blotted, capsys):
    main([command, blotted])
    out, err = capsys.readouterr()
    assert " ".join(out.split()).count(f"Compare the marked cell, {NAME},") == 1
    assert f"{NAME} may be misread" in err


def test_json_names_them(blotted, capsys):
    main(["check", blotted, "--format", "json"])
    assert json.loads(capsys.readouterr().out)["doubtful"] == [NAME]


def test_pages_show_the_picture(blotted, tmp_path):
    for name in ("out.pdf", "out.html"):
        main(["check", blotted, "-o", str(tmp_path / name)])
    (image,) = pypdf.PdfReader(tmp_path / "out.pdf").pages[0].images
    assert image.image.width == image.image.height > 300
    assert (tmp_path / "out.html").read_text().count('href="data:image/jpeg;base64,') == 1


def test_a_typed_puzzle_has_no_reading(capsys):
    main(["check", GIVENS])
    assert "What was read" not in capsys.readouterr().out


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_the_legend_tells_how_this_format_shows_entries(format, tmp_path, capsys):
    played = game(Random(3), played=True)
    digits(sheet(played.givens), played.entries, fill="#1565d8").save(tmp_path / "app.png")
    main(["solve", str(tmp_path / "app.png"), "--format", format])
    out = capsys.readouterr().out
    assert ("are lighter" in out) == (format == "html")
    if format != "html":
        grid = out[out.index("What was read") : out.index("your own digits look like")]
        assert "".join(re.findall(r"\[(\d)\]", grid)) == played.entries.replace(".", "")
