"""Finds square blocks of cells on a sheet. It knows nothing of what the cells mean."""

from collections.abc import Callable, Collection, Iterable

from explainer.readers.workbook import SheetRow, Spot

CornerTest = Callable[[int, int], bool]
"""Whether something speaks for a block whose corner is at this row and column."""


def spots_of(rows: list[SheetRow], counts: Callable[[str], object] = bool) -> list[Spot]:
    cells = (((row, n), text) for row, it in enumerate(rows) for n, text in enumerate(it.cells))
    return [spot for spot, text in cells if text and counts(text)]


def extent(spots: Collection[Spot]) -> tuple[range, range]:
    """The rows and the columns that the spots span."""
    if not spots:
        return range(0), range(0)
    down, across = zip(*spots, strict=True)
    return range(min(down), max(down) + 1), range(min(across), max(across) + 1)


def stretches(places: Iterable[int], size: int) -> list[range]:
    """Cuts rows or columns into those of each block. A stretch longer than `size` is broken."""
    found: list[range] = []
    for place in sorted(set(places)):
        if found and (place < found[-1].start + size or place == found[-1].stop):
            found[-1] = range(found[-1].start, place + 1)
        else:
            found.append(range(place, place + 1))
    steps = ((each, len(each) if len(each) % size else size) for each in found)
    return [each[n : n + step] for each, step in steps for n in range(0, len(each), step)]


def starts(span: range, size: int) -> range:
    """Where a block could begin so as to cover the span."""
    return range(max(0, span.stop - size), span.start + 1)


def corners(tops: Iterable[int], lefts: range, evidence: Iterable[CornerTest]) -> list[Spot]:
    """An empty outer row could lie at either end; each kind of evidence narrows the choice."""
    found = [(top, left) for top in tops for left in lefts]
    for speaks_for in evidence:
        if len(found) > 1:
            found = [corner for corner in found if speaks_for(*corner)] or found
    return found


def window(rows: list[SheetRow], top: int, left: int, size: int) -> list[SheetRow]:
    """The block with this corner, with the empty cells that the sheet left out."""
    inside = rows[top : top + size]
    inside += [SheetRow(inside[-1].line + n + 1, []) for n in range(size - len(inside))]
    return [SheetRow(n, [*cells[left : left + size], *[""] * size][:size]) for n, cells in inside]
