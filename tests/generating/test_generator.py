import json
from itertools import islice
from random import Random

import pytest

from explainer.generating import generator
from explainer.generating.bank import bank, banked_puzzles
from explainer.generating.clues import is_unique, keeps_half_turn
from explainer.generating.generator import WorkBudget, generate
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import geometry_for
from explainer.model.position import Position
from explainer.model.step import GUESS
from explainer.rating.difficulty import BANDS, rate_grid
from explainer.solving.counting import count_solutions, solutions
from explainer.solving.engine import solve
from explainer.solving.following import finishes
from explainer.solving.ladder import LADDER, RANK, SINGLES, technique_named
from tests.support import classic

NO_SEARCH = WorkBudget(0, 0)


def hardest(grid, technique):
    """By the walkthrough's own engine, which the generator does not call."""
    assert count_solutions(*classic(grid)).verdict == "unique"
    ladder = LADDER[: max(RANK[technique] + 1, len(SINGLES))]
    used = {move.step.technique for move in solve(Position.from_grid(*classic(grid)), ladder)}
    return GUESS if GUESS in used else max(used, key=RANK.get)


@pytest.mark.parametrize(
    ("technique", "size"),
    [
        *((name, 9) for name in ("full-house", "hidden-single", "naked-single", "hidden-pair")),
        ("full-house", 4),
        ("hidden-single", 4),
        ("hidden-single", 6),
    ],
)
def test_new_puzzles_need_their_technique(technique, size):
    found = list(islice(generate(technique, geometry_for(size), Random(1)), 3))
    assert [each.origin for each in found] == ["search"] * 3
    assert len({fingerprint(*classic(each.grid)) for each in found}) == 3
    for grid, *_ in found:
        assert len(grid) == size**2
        assert keeps_half_turn(grid)
        assert hardest(grid, technique) == technique


@pytest.mark.parametrize("technique", ["naked-single", "hidden-pair", "x-wing"])
def test_6_by_6_puzzles_beyond_hidden_singles(technique):
    found = list(islice(generate(technique, geometry_for(6), Random(1), NO_SEARCH), 6))
    assert [hardest(each.grid, technique) for each in found] == [technique] * 6


@pytest.mark.parametrize("band", BANDS[:-1])
def test_puzzles_lie_in_their_band(cli, band):
    code, out, _ = cli("generate", "--band", band, "--count", 2, "--seed", 1)
    assert code == 0
    assert [rate_grid(*classic(grid)).band for grid in out.split()] == [band] * 2


@pytest.mark.parametrize(("size", "name"), list(bank()))
def test_every_puzzle_of_the_bank(size, name):
    grids = banked_puzzles(size, name)
    assert len({fingerprint(*classic(grid)) for grid in grids}) == len(grids)
    for grid in grids:
        if name in RANK:
            assert hardest(grid, name) == name
        else:
            assert is_unique(*classic(grid))
            assert rate_grid(*classic(grid)).band == name


def test_the_bank_has_every_technique_beyond_the_first_two():
    assert [name for name in list(RANK)[2:] if not banked_puzzles(9, name)] == []


@pytest.mark.parametrize("technique", ["swordfish", "unique-rectangle"])
def test_a_lesson_gets_disguises_of_the_bank_and_then_variations(technique):
    stock, budget = banked_puzzles(9, technique), NO_SEARCH._replace(bank_first=True)
    found = list(islice(generate(technique, geometry_for(9), Random(2), budget), len(stock) + 2))
    assert [each.origin for each in found] == ["bank"] * len(stock) + ["variation"] * 2
    assert {fingerprint(*classic(each.grid)) for each in found[:-2]} == {
        fingerprint(*classic(grid)) for grid in stock
    }
    assert len({fingerprint(*classic(each.grid)) for each in found}) == len(found)
    assert not {each.grid for each in found} & set(stock)
    assert {hardest(each.grid, technique) for each in found} == {technique}


def test_two_seeds_share_no_puzzle_with_each_other_or_with_the_bank():
    runs = (generate("swordfish", geometry_for(9), Random(seed), NO_SEARCH) for seed in (1, 2))
    grids = [each.grid for run in runs for each in islice(run, 3)]
    stock = banked_puzzles(9, "swordfish")
    assert len({fingerprint(*classic(grid)) for grid in [*grids, *stock]}) == 6 + len(stock)
    assert {hardest(grid, "swordfish") for grid in grids} == {"swordfish"}


def test_hidden_singles_finish_every_4_by_4_puzzle():
    grids = {
        fingerprint(*classic(grid)) for grid in solutions(Position.from_grid(*classic("." * 16)))
    }
    minimal = 0
    for solution in grids:
        unique = set()
        for kept in range(1 << 16):  # a puzzle comes after all those with fewer of its clues
            if any(kept ^ 1 << cell in unique for cell in range(16) if kept >> cell & 1):
                unique.add(kept)
                continue
            grid = "".join(d if kept >> cell & 1 else "." for cell, d in enumerate(solution))
            if is_unique(*classic(grid)):
                unique.add(kept)
                minimal += 1
                assert finishes(*classic(grid), SINGLES[:2]), grid
                assert rate_grid(*classic(grid)).band == "easy"
    assert minimal > 100
    assert not (technique_named("naked-single").needed_from <= 4)


def test_a_seed_fixes_the_puzzles_and_is_told_when_chosen(cli):
    _, out, err = cli("generate", "--count", 3)
    seed = err.split("--seed ")[1].split()[0]
    assert cli("generate", "--count", 3, "--seed", seed) == (0, out, "")
    assert cli("generate", "--count", 3, "--seed", int(seed) + 1).out != out


def test_puzzles_from_the_bank_are_declared(cli, monkeypatch):
    monkeypatch.setattr(generator, "attempts", lambda *_: [])
    monkeypatch.setattr(generator, "variations", lambda *_: [])
    code, out, err = cli("generate", "--technique", "jellyfish", "--count", 2, "--format", "json")
    records = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert "run out of new puzzles, so 2 are disguises" in err
    assert [record["origin"] for record in records] == ["bank"] * 2
    assert count_solutions(*classic(records[0]["puzzle"])).solutions == (records[0]["solution"],)


@pytest.mark.parametrize(
    "goal",
    [
        ("--technique", "x-wing", "--size", 4),
        ("--technique", "naked-quad", "--size", 6),
        ("--band", "hard", "--size", 4),
    ],
)
def test_an_impossible_request_leaves_the_file_alone(cli, tmp_path, goal):
    target = tmp_path / "puzzles.txt"
    target.write_text("mine")
    code, _, err = cli("generate", *goal, "-o", target)
    assert code == 2
    assert f"no {goal[-1]}×{goal[-1]} puzzle" in err
    assert target.read_text() == "mine"


def test_a_search_that_runs_out_keeps_what_it_found(cli, monkeypatch):
    search = generator.attempts
    monkeypatch.setattr(generator, "attempts", lambda *given: islice(search(*given), 10))
    code, out, err = cli("generate", "--technique", "full-house", "--size", 4, "--count", 9999)
    assert code == 2
    assert f"after {len(out.split())} of the 9999" in err
    assert out
