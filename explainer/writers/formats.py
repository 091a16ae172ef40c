"""The formats that puzzles can be written in, and what each can hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from explainer.model.puzzle import Puzzle
from explainer.writers import lists
from explainer.writers.entry import ExportedPuzzle
from explainer.writers.ipuz import write_ipuz
from explainer.writers.pictures import write_png, write_svg

_LONGEST_ID_IN_A_NAME = 40


class Holds(NamedTuple):
    """A puzzle of another size or with other rules is refused. Its details are only left out."""

    details: frozenset[str] = frozenset()
    """Of "id", "label" and "columns"; "shared label" is one for the whole file."""
    only_size: int | None = None
    variants: bool = False

    def refusal(self, puzzle: Puzzle) -> str | None:
        if not (self.variants or puzzle.rules.is_classic):
            return "variant"
        return None if self.only_size in (None, puzzle.size) else "size"

    def lost(self, entries: Sequence[ExportedPuzzle]) -> Iterator[str]:
        kept = set(self.details)
        if "shared label" in kept and lists.shared_label(entries):
            kept.add("label")
        for detail in ("id", "label", "columns"):
            if detail not in kept and any(getattr(each.puzzle, detail) for each in entries):
                yield detail


class FileWriter(NamedTuple):
    write: Callable[[Sequence[ExportedPuzzle]], bytes]
    holds: Holds


class FolderWriter(NamedTuple):
    """Files of its own for each puzzle."""

    write: Callable[[Sequence[ExportedPuzzle]], Iterable[Sequence[bytes]]]
    holds: Holds
    endings: tuple[str, ...]
    """Of the names of one puzzle's files."""

    def files(self, entries: Sequence[ExportedPuzzle]) -> dict[str, bytes]:
        """Named by their place in the selection, and by as much of the id as is safe in a name."""
        files: dict[str, bytes] = {}
        width = max(3, len(str(len(entries))))
        for number, (entry, own) in enumerate(zip(entries, self.write(entries), strict=True), 1):
            words = re.findall(r"\w+", (entry.puzzle.id or "")[:_LONGEST_ID_IN_A_NAME])
            stem = "-".join([f"{number:0{width}}", *words])
            files.update(zip((stem + ending for ending in self.endings), own, strict=True))
        return files


_NAMES = frozenset({"id", "label"})
_ALL = _NAMES | {"columns"}
_PICTURE = Holds(frozenset({"id"}), variants=True)

WRITERS: dict[str, FileWriter | FolderWriter] = {
    "text": FileWriter(lists.write_text, Holds(_NAMES, variants=True)),
    "csv": FileWriter(lists.write_csv, Holds(_ALL, variants=True)),
    "xlsx": FileWriter(lists.write_xlsx, Holds(_ALL, variants=True)),
    "json": FileWriter(lists.write_json, Holds(_ALL, variants=True)),
    "sdm": FileWriter(lists.write_sdm, Holds()),
    "opensudoku": FileWriter(
        lists.write_opensudoku, Holds(frozenset({"shared label"}), only_size=9)
    ),
    "ipuz": FolderWriter(write_ipuz, Holds(_NAMES), (".ipuz",)),
    "svg": FolderWriter(write_svg, _PICTURE, (".svg", "-solution.svg")),
    "png": FolderWriter(write_png, _PICTURE, (".png", "-solution.png")),
}
