"""Made-up files beside the first release: python -m benchmarks.layouts DATA_FOLDER PYTHON [SEED]

PYTHON is an interpreter that has that release installed. Each file holds one to three puzzles in
a random layout, and in a third of the files one puzzle has a slip. A fifth of the 9×9 puzzles have
a miscopied digit, which is no slip: they must be read as they stand.
"""

import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from math import isqrt
from pathlib import Path
from random import Random

from openpyxl import Workbook

from explainer.model.rules import Rules

FILES = 6000
SMALL = ("1.....2..3.....4", ".2..3..41..2..4.", "1..4...5...32..5...6...23..6...4...5")
FULL = {
    4: "1243342143122134",
    6: "123456456123214365365214531642642531",
    9: "".join(
        str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
    ),
}
TITLES = ("Grid 01", "Week 3", "2026", "12.03.2026", "No. 12", "1.", "Easy", "* * *")
READER = """
import json, pathlib, sys
from explainer.errors import ExplainerError
from explainer.readers import read_file
for path in sorted(pathlib.Path().iterdir()):
    try:
        print(json.dumps([getattr(item, "givens", None) for item in read_file(path)]))
    except ExplainerError:
        print("[null]")
"""

Rows = list[list[str]]
Truth = list[str | None]
"""None stands for a puzzle with a slip, which should be reported."""


def _groups(items: Sequence[str], length: int) -> list[list[str]]:
    return [list(items[n : n + length]) for n in range(0, len(items), length)]


def _slip(rng: Random, rows: Rows) -> None:
    row = rng.choice([n for n, cells in enumerate(rows) if set(cells) != {"."}])
    cells, column = rows[row], rng.randrange(len(rows))
    before, after = cells[:column], cells[column + 1 :]
    lost_cell, extra_cell, letter = before + after, [*cells, "3"], [*before, "S", *after]
    rows[row : row + 1] = rng.choice([[], [cells, cells], [lost_cell], [extra_cell], [letter]])


def _typed(rng: Random, grids: list[Rows], rules: Rules, title: str) -> bytes:
    blank, space, bar = rng.choice("..00_*-x"), rng.choice(["", " "]), rng.choice(["", " ", " | "])
    band, gap = rng.choice([[], [""], ["---+---+---"]]), [""] * rng.choice([0, 1, 1, 2])
    header = _groups("123456789"[: rules.size], rules.size) * (rng.random() < 0.15)
    lines = []
    for rows in grids:
        lines += [title] * bool(title)
        for number, row in enumerate(header + rows, -len(header)):
            text = (bar or space).join(map(space.join, _groups(row, rules.box_width)))
            lines += band * (number > 0 and number % rules.box_height == 0)
            lines.append(text.replace(".", blank))
        lines += gap
    return "\n".join(lines).encode()


def _one_line(rng: Random, grids: list[Rows], rules: Rules, title: str) -> bytes:
    blank, part = rng.choice("..00_"), rng.choice([99, 99, 1, rules.box_width, rules.size])
    between, delimiter = rng.choice([(" ", ","), (",", ";"), ("|", " "), ("/", "\t")])
    name, label = rng.choice(["", "{}", "p{}"]), rng.choice(["", "easy", "2.6"])
    solution = FULL[rules.size] * (rng.random() < 0.25)
    lines, is_regrouped = [title], part == 99 or rng.random() < 0.5
    for number, rows in enumerate(grids, 1):
        # A program regroups the cells after a slip. A person leaves one part short or long.
        stretches = ["".join(map("".join, rows))] if is_regrouped else map("".join, rows)
        parts = ["".join(each) for cells in stretches for each in _groups(cells, part)]
        text = between.join(parts).replace(".", blank)
        lines.append(delimiter.join(filter(None, [name.format(number), text, solution, label])))
    return "\n".join(lines).encode()


def _sheet(rng: Random, grids: list[Rows], rules: Rules, title: str) -> Rows:
    blank, left = rng.choice(["", "", "0"]), [""] * rng.choice([0, 0, 1, 2])
    header = rng.choice([[], [], [], [list("ABCDEFGHI"[: rules.size])]])
    empty, gap = [""] * (len(left) + rules.size), rng.choice([0, 1, 1, 2])
    found: Rows = []
    for rows in grids:
        found += [empty] * gap * bool(found) + [[title, *empty[1:]]] * bool(title)
        found += [left + [cell.replace(".", blank) for cell in row] for row in header + rows]
    return found


def _csv(rng: Random, grids: list[Rows], rules: Rules, title: str) -> bytes:
    delimiter, last = rng.choice(",;\t"), [""] * (rng.random() < 0.15)
    return "\n".join(
        delimiter.join(row + last) for row in _sheet(rng, grids, rules, title)
    ).encode()


def _xlsx(rng: Random, grids: list[Rows], rules: Rules, title: str) -> bytes:
    book, data = Workbook(), io.BytesIO()
    for row in _sheet(rng, grids, rules, title):
        book.worksheets[0].append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


LAYOUTS: dict[str, Callable[[Random, list[Rows], Rules, str], bytes]] = {
    "typed rows": _typed,
    "one line": _one_line,
    "CSV block": _csv,
    "xlsx block": _xlsx,
}


def made_up(rng: Random, layout: str, large: list[str], has_slip: bool) -> tuple[bytes, Truth]:
    size = rng.choice([9, 9, 9, 6, 4])
    pool = [grid.replace("0", ".") for grid in (*large, *SMALL) if isqrt(len(grid)) == size]
    puzzles = rng.choices(pool, k=rng.choice([1, 1, 2, 3]))
    grids, broken = [_groups(each, size) for each in puzzles], rng.randrange(len(puzzles))
    if has_slip:
        _slip(rng, grids[broken])
    truth = [None if has_slip and n == broken else each for n, each in enumerate(puzzles)]
    title = rng.choice(TITLES) if rng.random() < 0.5 else ""
    return LAYOUTS[layout](rng, grids, Rules(size), title), truth


def _miscopied(rng: Random, grid: str) -> str:
    cell = rng.randrange(len(grid))
    return grid[:cell] + rng.choice("123456789") + grid[cell + 1 :]


def grade(found: Truth, truth: Truth) -> str:
    """A file is misread if a puzzle comes out that it does not hold, or one is lost in silence."""
    if found == truth:
        return "right"
    is_made_up = any(each and each not in truth for each in found)
    return "misread" if is_made_up or None not in found else "refused"


def main(data: Path, release: str, seed: int) -> None:
    rng, large = Random(seed), (data / "easy300.txt").read_text().split()
    large = [_miscopied(rng, grid) if rng.random() < 0.2 else grid for grid in large]
    kinds = [(rng.choice(list(LAYOUTS)), rng.random() < 1 / 3) for _ in range(FILES)]
    files = [made_up(rng, layout, large, has_slip) for layout, has_slip in kinds]
    counts: dict[tuple[bool, str, str], Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, (content, _) in enumerate(files):
            Path(folder, f"{number:05}").write_bytes(content)
        for name, python in (("now", sys.executable), ("release", release)):
            lines = subprocess.check_output([python, "-c", READER], cwd=folder).splitlines()
            for (layout, has_slip), (_, truth), line in zip(kinds, files, lines, strict=True):
                count = counts.setdefault((has_slip, layout, name), Counter())
                count[grade(json.loads(line), truth)] += 1
    for (has_slip, layout, name), count in sorted(counts.items()):
        figures = ", ".join(f"{count[each]} {each}" for each in ("right", "refused", "misread"))
        print(f"{layout}, {'with a slip' if has_slip else 'sound'}, {name}: {figures}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]) if sys.argv[3:] else 1)
