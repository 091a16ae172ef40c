"""The flow runs one way: each part imports only the parts listed for it."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "explainer"
BASE = {"model", "errors", "wording", "templates"}
SOLVING = BASE | {"techniques", "solving", "rating"}
PAGES = SOLVING | {"rendering", "reports"}
JOBS = PAGES | {"readers", "files", "audit", "classroom", "magic"}
MAY_IMPORT = {
    "model": set(),
    "techniques": {"model"},
    "readers": BASE,
    "solving": BASE | {"techniques"},
    "rating": SOLVING,
    "rendering": BASE,
    "reports": PAGES,
    "audit": PAGES | {"readers", "files"},
    "classroom": PAGES | {"audit", "files"},
    "magic": BASE | {"rendering", "readers"},
    "web": JOBS,
    "cli": JOBS | {"web"},
}


def imported_parts(folder):
    modules = []
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                modules += [f"{node.module}.{alias.name}" for alias in node.names]
            elif isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
    return {name.split(".")[1] for name in modules if name.startswith("explainer.")}


def test_every_part_is_listed():
    parts = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert parts - {"templates"} == set(MAY_IMPORT)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_import_directions(part):
    assert imported_parts(PACKAGE / part) - {part} <= MAY_IMPORT[part]


def test_the_checker_shares_no_code_with_the_finders():
    assert imported_parts(PACKAGE / "solving" / "checker") == {"model", "errors", "solving"}
    sources = "".join(path.read_text() for path in (PACKAGE / "solving" / "checker").glob("*.py"))
    assert sources.count("explainer.solving") == sources.count("explainer.solving.checker")
