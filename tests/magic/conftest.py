"""A second opinion on magic squares, which uses nothing from the package."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest


class Oracle:
    @staticmethod
    def lines(n):
        named = {f"r{i + 1}": [i * n + j for j in range(n)] for i in range(n)}
        named |= {f"c{i + 1}": [j * n + i for j in range(n)] for i in range(n)}
        named["d1"] = [i * (n + 1) for i in range(n)]
        named["d2"] = [(i + 1) * (n - 1) for i in range(n)]
        return named

    def is_magic(self, n, cells):
        return len({sum(cells[i] for i in line) for line in self.lines(n).values()}) == 1

    def linear_verdict(self, n, cells, constant=None):
        """By the ranks of the system in all the cells and the magic sum."""
        size = n * n + 1
        rows = [[int(i in line) for i in range(n * n)] + [-1, 0] for line in self.lines(n).values()]
        for index, value in enumerate([*cells, constant]):
            if value is not None:
                rows.insert(0, [int(i == index) for i in range(size)] + [value])
        rank = 0
        for column in range(size):
            pivot = next((row for row in rows if row[column]), None)
            if pivot:
                rank += 1
                rows.remove(pivot)
                rows = [
                    [a * pivot[column] - b * row[column] for a, b in zip(row, pivot, strict=True)]
                    if row[column]
                    else row
                    for row in rows
                ]
        if any(row[-1] for row in rows):
            return "unsolvable"
        return "unique" if rank == size else "multiple"

    def fillings(self, n, cells, numbers):
        """Every way to use the numbers, by trying each in each gap."""
        cells, lines = list(cells), list(self.lines(n).values())
        left = Counter(numbers) - Counter(cells)
        target = Fraction(sum(numbers), n)
        gaps = []
        while open_lines := [
            g for line in lines if (g := [i for i in line if cells[i] is None and i not in gaps])
        ]:
            gaps += min(open_lines, key=len)
        ends = {None: [], **{gap: [] for gap in gaps}}
        for line in lines:
            ends[next((gap for gap in reversed(gaps) if gap in line), None)].append(line)

        def fill(depth, last):
            if any(sum(cells[i] for i in line) != target for line in ends[last]):
                return
            if depth == len(gaps):
                yield tuple(cells)
                return
            for value in [value for value in left if left[value]]:
                left[value] -= 1
                cells[gaps[depth]] = value
                yield from fill(depth + 1, gaps[depth])
                left[value] += 1

        return fill(0, None)

    @staticmethod
    def check_arithmetic(text):
        """Works out every "3 + 5 = 8" in a sentence, and returns how many there were."""
        number = r"\(*−?\d+(?:[./]\d+)?\)*"
        side = rf"{number}(?: [-+−×÷] {number})*"
        found = re.findall(rf"(?<![\w/.])(?<![-+−×÷] )({side}) = ({side})", text)
        for pair in found:
            exact = (re.sub(r"\d+(?:[./]\d+)?", r"F('\g<0>')", each) for each in pair)
            left, right = (
                eval(each.translate(str.maketrans("−×÷", "-*/")), {"F": Fraction}) for each in exact
            )
            assert left == right, text
        return len(found)


@pytest.fixture(scope="session")
def oracle():
    return Oracle()


@pytest.fixture
def magic_json(cli):
    """The exit code and the records of a magic command."""

    def run(*arguments):
        code, out, _ = cli("magic", *arguments, "--format", "json")
        return code, [json.loads(line) for line in out.splitlines()]

    return run
