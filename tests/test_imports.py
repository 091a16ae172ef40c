"""The flow runs one way: each part imports only the layers below it. See docs/architecture.md."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BASE = {"model", "errors", "wording", "templates", "files", "spool", "pool"}
SOLVING = BASE | {"techniques", "solving", "rating"}
PAGES = SOLVING | {"rendering", "reports"}
MAGIC = {"magic", "magic.solving", "magic.reports"}
JOBS = (
    PAGES | MAGIC | {"readers", "auditing", "reports.audit", "generating", "classroom", "results"}
)
JOBS |= {"writers", "publishing"}
SHELL = (JOBS | {"jobs"}) - {"techniques", "auditing", "reports.audit"}
MAY_IMPORT = {
    "model": set(),
    "templates": set(),
    "wording": {"model", "templates"},
    "errors": {"model", "wording"},
    "files": {"model", "errors"},
    "spool": {"files"},
    "pool": set(),
    "techniques": {"model"},
    "pictures": BASE | {"solving"},
    "readers": BASE | {"pictures"},
    "writers": BASE | {"rendering"},
    "publishing": SOLVING | {"rendering"},
    "rendering": BASE,
    "solving": BASE | {"techniques"},
    "rating": SOLVING,
    "auditing": SOLVING | {"readers"},
    "generating": SOLVING,
    "magic": BASE | {"readers"},
    "magic.solving": BASE | {"magic"},
    "reports": PAGES,
    "reports.audit": PAGES | {"auditing", "readers", "writers"},
    "magic.reports": BASE | MAGIC | {"rendering", "reports"},
    "classroom": PAGES | MAGIC | {"generating"},
    "results": PAGES,
    "jobs": JOBS,
    "api": SHELL,
    "web": SHELL,
    "cli": SHELL | {"web", "reports.audit"},
}
ENTRY_POINTS = {"", "__main__"}


@cache
def imports():
    """For each module, the project's modules that it imports, at the top or later."""
    paths = {}
    for folder in ("explainer", "techniques", "templates"):
        for path in (ROOT / folder).rglob("*.py"):
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            paths[name.removesuffix(".__init__").removeprefix("explainer").lstrip(".")] = path
    found = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not any(each.name.startswith("explainer") for each in node.names), path
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                if node.module.startswith("explainer"):
                    home = node.module.removeprefix("explainer").lstrip(".")
                    inner = (f"{home}.{each.name}".lstrip(".") for each in node.names)
                    found[name] |= {each if each in paths else home for each in inner}
    return found


def part_of(module):
    two = ".".join(module.split(".")[:2])
    return two if two in MAY_IMPORT else module.partition(".")[0]


def imported_by(prefix):
    return {each for name, used in imports().items() if name.startswith(prefix) for each in used}


def test_every_part_is_listed():
    assert set(map(part_of, imports())) - ENTRY_POINTS == set(MAY_IMPORT)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_import_directions(part):
    used = {each for name, own in imports().items() if part_of(name) == part for each in own}
    assert set(map(part_of, used)) - {part} <= MAY_IMPORT[part]


def test_there_is_no_circle():
    parts = {part: allowed - {part} for part, allowed in MAY_IMPORT.items()}
    for graph in (parts, imports()):
        assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_the_architecture_page_lists_every_part_above_all_that_it_may_import():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Layer |")[2].partition("\n\n")[0]
    folders = " ".join(row.split("|")[2] for row in table.splitlines()[2:])
    listed = [name.replace("/", ".") for name in re.findall(r"`(\S+?)(?:/|\.py)`", folders)]
    assert sorted(listed) == sorted(MAY_IMPORT.keys() - BASE | {"model"})
    for place, part in enumerate(listed):
        assert MAY_IMPORT[part] <= BASE.union(listed[place:]), part


def test_the_shells_reach_the_solvers_only_through_jobs():
    solvers = {"solving.counting", "solving.engine", "solving.trace", "solving.hints"}
    assert not solvers & (imported_by("cli") | imported_by("web") | imported_by("api"))


def test_what_magic_squares_share_knows_nothing_of_sudoku():
    shared = {"reports.report", "reports.booklet"}
    assert {each for each in imported_by("magic") if part_of(each) == "reports"} <= shared
    used = imported_by("reports.report") | imported_by("reports.booklet")
    assert {each for each in used if part_of(each) in SOLVING - {"errors", "wording"}} == {
        "model.message"
    }


def test_the_checker_shares_no_code_with_the_finders():
    used = {each for each in imported_by("solving.checker") if "checker" not in each}
    assert set(map(part_of, used)) == {"model", "errors"}
