"""Which of a table's columns, or of a JSON object's fields, is the puzzle, its id, its label…"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from explainer.model.puzzle import Puzzle
from explainer.model.rules import Rules
from explainer.readers import cells, spellings, titles
from explainer.readers.faults import Notes, broken, excerpt
from explainer.readers.progress import with_state
from explainer.readers.variants.own import is_rules, read_rules

_ID = r"(?:.* )?id"
# The likeliest names come first.
_NAMES = {
    "puzzle": (
        r"(?:sudoku )?(?:puzzles?|quiz|quizzes)(?: (?:string|grid))?",
        r"task|givens|initial ?(?:board|grid)?",
        "sudokus?|grids?|boards?|questions?|problems?|positions?|mission|задача|судоку|пъзел",
    ),
    "solution": (
        r"solutions?|solved ?(?:board|grid)?",
        r"(?:.* )?(?:solutions?|answers?|solved|решение|ответ|отговор)(?! correct)(?: .*)?",
    ),
    "entries": (r"entries|saved|progress|current ?(?:board|grid)?",),
    "rules": ("rules",),
    "id": (
        _ID,
        r"(?:(?:game|puzzle) )?(?:no|nr|number|#|№|номер)",
        "name|title|имя|име",
        "uniqueid|uid|puzzle|quiz|sudoku|grid|question|problem|задача|судоку",
    ),
    "label": (
        "label|difficulty(?: .*)?|level|grade|сложность|трудност|уровень|ниво",
        "(?:.* )?rating|se|band|score|stars",
    ),
}
_FALSE = ("", "0", "no", "n", "false", "none", "null", "-", "[]")
_TRUE = ("1", "yes", "y", "true", "x", "да")
_RULE_NAMES: dict[str, Callable[[str, str], titles.Names]] = {
    "variant|type|kind|rules": lambda _, text: (
        () if is_rules(text) else titles.variant_declared(text)
    ),
    "name|title": lambda _, text: titles.variant_in_title(text),
    "killer ?(?:cages?)?|jigsaw|cages|zones|anti ?k(?:night|ing)": (
        lambda name, text: () if text.strip().lower() in _FALSE else (name,)
    ),
    "diagonals?|windoku": lambda name, text: _switch(name, text.strip().lower()),
}
"""Columns that may show a variant, and how each gives the variants' names."""
_SELECT_RESULTS = "schema|clues|rating|band|hardest|effort"
_AUDIT_RESULTS = (
    f"{_SELECT_RESULTS}|index|source|line|sheet|page|verdict|error|symmetry|duplicate_of|needs"
    "|solution_correct|spare_clues|diagnosis|conflicts|suspects|suggested_label|entries|doubtful"
    "|rules|columns"
)
"""In our own tables, which begin with `schema`, these are results and not the collection's data."""


def _switch(name: str, value: str) -> titles.Names:
    """Any other value, such as "main", may change the rule, and so makes an unknown name."""
    return () if value in _FALSE else (name if value in _TRUE else f"{name}: {value}",)


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[#№]", name[:80].lower()))


@lru_cache(256)
def find_role(names: tuple[str, ...], role: str) -> int | None:
    plain = list(map(_plain, names))
    found = (n for each in _NAMES[role] for n, name in enumerate(plain) if re.fullmatch(each, name))
    return next(found, None)


def is_header(names: tuple[str, ...]) -> bool:
    return bool(_rule_columns(names)) or any(find_role(names, role) is not None for role in _NAMES)


def variant_of(names: Sequence[str], texts: Sequence[str]) -> titles.Names:
    found = (read(name, texts[n]) for n, name, read in _rule_columns(tuple(names)))
    return sum(found, ())


@lru_cache(256)
def _rule_columns(names: tuple[str, ...]) -> list[tuple[int, str, Callable[..., titles.Names]]]:
    pairs = product(enumerate(map(_plain, names)), _RULE_NAMES.items())
    return [(n, name, read) for (n, name), (each, read) in pairs if re.fullmatch(each, name)]


class Layout(NamedTuple):
    """The place of each thing in a record."""

    names: tuple[str, ...]
    puzzles: list[int]
    """Several, if the record does not say which is the one."""
    solution: int | None
    entries: int | None
    id: int | None
    label: int | None
    others: list[tuple[int, str]]
    rules: int | None
    is_plain: bool
    """Whether it has one puzzle, and no field for rules or progress."""
    may_name_variant: bool

    def notes(self, texts: Sequence[str]) -> Notes:
        others = self.others
        if self.rules is not None and is_rules(texts[self.rules]):
            others = [each for each in others if each[0] != self.rules]
        return Notes(
            None if self.id is None else cells.note(texts[self.id]),
            None if self.label is None else cells.note(texts[self.label]),
            None if self.solution is None else cells.claimed(texts[self.solution]),
            tuple([(name, cells.note(texts[n]) or "") for n, name in others]) if others else (),
        )

    def puzzle(self, texts: Sequence[str], read: Callable[[int, Rules | None], Puzzle]) -> Puzzle:
        """`read` gives the grid in the field of that number, under the rules of a variant."""
        if len(self.puzzles) > 1:
            names = [excerpt(self.names[n]) for n in self.puzzles]
            raise broken("reading.cells.several", first=names[0], second=names[1])
        place, stated = self.puzzles[0], "" if self.rules is None else texts[self.rules]
        rules = read_rules(stated, texts[place]) if is_rules(stated) else None
        puzzle = titles.declared(lambda: read(place, rules), variant_of(self.names, texts))
        if self.entries is None or len(texts[self.entries]) < len(puzzle.givens):
            return puzzle
        state = read(self.entries, rules)
        return with_state(puzzle, state.filled, state.marks)


def layout_of(names: tuple[str, ...], grids: Mapping[int, str]) -> Layout | None:
    """`grids` has the text of each field that holds a grid.

    Content outweighs names: "Puzzle" may head its number, and "grid" its solution.
    """
    named, solution, entries = (find_role(names, r) for r in ("puzzle", "solution", "entries"))
    entries = entries if entries in grids or "entries" in names else None  # Not a date "saved".
    grids = {n: re.sub(r"[\s,;|/\[\]]", "", text) for n, text in grids.items()}
    rules = find_role(names, "rules")
    ids = [n for n in grids if len(grids[n]) < 36 and re.fullmatch(_ID, _plain(names[n]))]
    held = [n for n in grids if n not in (solution, entries, rules, *ids) and names[n].strip()]
    full = [n for n in held if spellings.is_full(grids[n])]
    likely = [n for n in held if n not in full] or full
    longest = max((len(grids[n]) for n in likely), default=0)
    puzzles = [n for n in likely if len(grids[n]) == longest]
    if named is not None and (named in likely or not likely):
        puzzles = [named]
    if not puzzles:
        return None
    if solution is None:
        solution = next((n for n in full if n not in puzzles and len(grids[n]) == longest), None)
    is_ours = "schema" in names[:1]
    results = _AUDIT_RESULTS if "verdict" in names else _SELECT_RESULTS
    taken = {*puzzles, solution, entries}
    taken |= {n for n, name in enumerate(names) if is_ours and re.fullmatch(results, name)}
    free = tuple("" if n in taken else name for n, name in enumerate(names))
    known = tuple(name if name in ("id", "label") else "" for name in free) if is_ours else free
    name, label = find_role(known, "id"), find_role(known, "label")
    own = [(n, each.strip()) for n, each in enumerate(free) if n not in (name, label)]
    others = [(n, each.removeprefix("columns.") if is_ours else each) for n, each in own if each]
    is_plain = len(puzzles) == 1 and entries is None and rules is None
    places = solution, entries, name, label, others, rules
    return Layout(names, puzzles, *places, is_plain, bool(_rule_columns(names)))
