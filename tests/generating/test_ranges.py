import json
from itertools import islice
from random import Random

import pytest

import explainer
from explainer.generating.generator import WorkBudget, generate
from explainer.generating.ranges import Range, Ranges
from explainer.jobs.arguments import range_of
from explainer.model.disguise import random_disguise
from explainer.model.geometry import clue_count, geometry_for
from explainer.model.symmetry import SYMMETRIES, symmetry_of
from explainer.solving.following import needs
from tests.support import classic


@pytest.fixture
def generated(cli):
    def run(*flags):
        code, out, _ = cli("generate", *flags, "--seed", 1, "--format", "json")
        assert code == 0
        return list(map(json.loads, out.splitlines()))

    return run


def test_a_newspapers_easy_puzzles_carry_their_measures(generated):
    records = generated("--clues", 38, "--effort", "0.55..0.65", "--count", 10)
    assert len({explainer.fingerprint(each["puzzle"]) for each in records}) == 10
    for each in records:
        rated = explainer.rate(each["puzzle"])
        assert (each["rating"], each["band"], each["effort"]) == (
            rated.rating,
            "easy",
            rated.effort,
        )
        assert 0.55 <= rated.effort <= 0.65
        assert each["clues"] == 81 - each["puzzle"].count(".") == 38


@pytest.mark.parametrize(
    ("name", "low", "high"), [("rating", 2.6, 3.0), ("effort", 2, 3), ("clues", 24, 25)]
)
def test_each_range_is_hit(generated, name, low, high):
    found = [each["puzzle"] for each in generated(f"--{name}", f"{low}..{high}", "--count", 3)]
    assert [low <= getattr(row, name) <= high for row in explainer.audit(found)] == [True] * 3


def test_a_batch_fills_its_range_of_clues(generated):
    assert len({each["clues"] for each in generated("--clues", "30..45", "--count", 12)}) > 4


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("size", [6, 9])
def test_clues_have_just_the_symmetry_asked_for(generated, symmetry, size):
    found = generated("--symmetry", symmetry, "--size", size, "--count", 2)
    assert [symmetry_of(*classic(each["puzzle"])) for each in found] == [symmetry] * 2


def test_variations_keep_the_ranges_and_the_symmetry():
    ranges, geometry = Ranges(clues=Range(32, 40)), geometry_for(9)
    run = generate("x-wing", geometry, Random(1), WorkBudget(0, 0), ranges, "mirror-left-right")
    for grid, origin in [next(run), *islice(run, 1)]:
        assert (origin, symmetry_of(geometry, grid)) == ("variation", "mirror-left-right")
        assert 32 <= clue_count(grid) <= 40
        assert needs(geometry, grid, "x-wing")


def test_an_earlier_book_is_avoided_even_in_disguise(cli, tmp_path):
    flags = ("generate", "--count", 3, "--seed", 1)
    before, book = cli(*flags).out.split(), tmp_path / "book.txt"
    book.write_text("\n".join(map(random_disguise(geometry_for(9), Random(1)).grid, before)))
    after = cli(*flags, "--not-in", book).out.split()
    assert len(set(map(explainer.fingerprint, before + after))) == 6
    assert "will not write over" in cli(*flags, "--not-in", book, "-o", book).err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--clues ..16", "from 17 to 80 clues, not ..16"),
        ("--clues 81", "from 17 to 80 clues"),
        ("--clues 30.5", "whole numbers"),
        ("--clues 38 --symmetry rotational-90", "the nearest is 37"),
        ("--rating 3-4", "such as 1.5..3"),
        ("--rating 20..", "no puzzle is rated 20.."),
        ("--rating 3.. --band easy", "no puzzle of the band “easy”"),
        ("--effort 2..1", "did you mean 1..2"),
        ("--not-in missing.txt", "no such file"),
    ],
)
def test_what_cannot_be_is_refused_without_a_search(cli, flags, cause):
    code, out, err = cli("generate", *flags.split())
    assert (code, out) == (2, "")
    assert cause in err


def test_ranges_as_people_write_them():
    for given in ("1.5..3", " 1,5 .. 3 ", (1.5, 3), [1.5, 3.0]):
        assert range_of("rating", given) == (1.5, 3)
    assert [str(range_of("x", each)) for each in ("..3", "2..", 38, (None, 0), range(3, 6))] == [
        *("..3", "2..", "38", "0", "3..5")
    ]


def test_a_sheet_has_the_rules_and_a_key_beside_it(cli, tmp_path):
    _, _, err = cli("generate", "--size", 4, "--seed", 1, "-o", tmp_path / "x.pdf")
    assert (tmp_path / "x-key.pdf").read_bytes().startswith(b"%PDF")
    assert "x-key.pdf" in err
    assert "digits 1 to 4" in cli("generate", "--size", 4, "--format", "md").out
