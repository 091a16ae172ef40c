"""Reads a grid's digits from a PDF's own text. They are never repaired."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable

from PIL import Image

from explainer.model.geometry import BLANK, Cell, geometry_for
from explainer.pictures import styles
from explainer.pictures.looks import Look
from explainer.pictures.pdf_lines import Lattice, border_weights, has_ink, tint
from explainer.pictures.pdf_text import Character, PageText
from explainer.pictures.regions import are_other_regions, borders, is_irregular
from explainer.pictures.sighting import Sighting, only, refused
from explainer.solving.counting import count_solutions

_SMALLEST_DIGIT = 0.2
"""As a share of the cell's height."""
_SMALL_MARK = 0.8
"""Text below this share of the usual digit's height is a mark, unless it completes an answer."""
_BLANKS = set("0.·•_-–")

_Texts = dict[Cell, list[Character]]


def read_grid(
    lattice: Lattice, text: PageText, page: Image.Image, coloured: Callable[[], Image.Image]
) -> Sighting | None:
    """`page` is grey, and `coloured` renders it in colour.

    None if the cells show what the text lacks, so that it must be read as a picture.
    """
    size, box = lattice.size, lattice.box
    inside = [each for each in text.characters if box.holds(*each.box.middle)]
    # A watermark's letters are larger than a cell.
    inside = [each for each in inside if _height(each) < box.height / size]
    # Some books hide the answer in white, or under a cover.
    inside = [each for each in inside if has_ink(page, each.box.widened(1))]
    turns = Counter(each.turns for each in inside).most_common(1)[0][0] if inside else 0
    order = _upright_order(size, turns)
    place = {cell: index for index, cell in enumerate(order)}
    texts = _by_cell(lattice, inside)
    large = _large(lattice, texts, turns)
    words = {cell: _joined(own) for cell, own in large.items() if _joined(own) not in _BLANKS}
    symbols = sorted(cell for cell in words if words[cell] not in set("123456789"[:size]))
    if _is_numbered(texts, size) or sum(words[cell].isdecimal() for cell in symbols) >= size:
        return Sighting(box, "hint")
    grid = "".join(BLANK if cell in symbols else words.get(cell, BLANK) for cell in order)
    if _has_sums(lattice, texts, large):
        return refused(box, "cages")._replace(givens=grid)
    drawn = [c for c in order if c not in texts and has_ink(page, lattice.cell(c, 0.27))]
    if len(symbols) > len(words) / 2 or (drawn and len(words) < size):
        return None
    geometry = geometry_for(size)
    if symbols:
        name = geometry.cell_names[place[symbols[0]]]
        return refused(box, "symbol", symbol=words[symbols[0]][:20], cell=name, size=size)
    if len(words) < size:
        return Sighting(box, "scratch")
    is_unique = count_solutions(geometry, grid).verdict == "unique"
    if BLANK in grid or not is_unique:  # A sound answer has the usual boxes.
        weights = {(place[a], place[b]): w for (a, b), w in border_weights(page, lattice).items()}
        tints = set()
        if not is_unique:
            grounds = [tint(coloured(), lattice.cell(cell, 0.1)) for cell in order]
            tints = {(a, b) for a, b in borders(size) if grounds[a] != grounds[b]}
        if is_irregular(size, weights, is_unique) or are_other_regions(size, tints, is_unique):
            return refused(box, "regions")._replace(givens=grid)
    looks = {place[cell]: _look(large[cell][0], text) for cell in words}
    entries, unsure = styles.part(geometry, grid, looks)
    if entries and not unsure:
        return Sighting(box, "digits", only(grid, set(looks) - entries), only(grid, set(entries)))
    # What is drawn in a cell may be a digit that the text lacks.
    doubtful = () if is_unique else tuple(sorted(place[cell] for cell in drawn))
    return Sighting(box, "digits", grid, "", bool(entries), doubtful)


def _joined(characters: list[Character]) -> str:
    return "".join(each.text for each in characters)


def _height(character: Character) -> float:
    return character.box.width if character.turns % 2 else character.box.height


def _body(character: Character) -> float:
    return max(character.line.width if character.turns % 2 else character.line.height, 1)


def _by_cell(lattice: Lattice, characters: list[Character]) -> _Texts:
    texts: _Texts = {}
    for each in characters:
        x, y = each.box.middle
        cell = bisect(lattice.ys[1:-1], y) * lattice.size + bisect(lattice.xs[1:-1], x)
        own = texts.setdefault(cell, [])
        # Some programs make bold by printing twice.
        if not any(other.text == each.text and other.box.holds(x, y) for other in own):
            own.append(each)
    return texts


def _large(lattice: Lattice, texts: _Texts, turns: int) -> _Texts:
    """The text that is no small mark."""
    pitch = lattice.box.height / lattice.size
    central = {
        cell: own
        for cell, own in texts.items()
        if len(own) == 1 and lattice.cell(cell, 0.25).holds(*own[0].box.middle)
        if _height(own[0]) > _SMALLEST_DIGIT * pitch
    }
    if len(central) == lattice.size**2 and all(_joined(e).isdecimal() for e in central.values()):
        return central
    if len(central) < len(texts) / 2 and _are_aligned_alike(lattice, texts):
        return texts
    # By the size of the font, since old-style figures differ in height.
    bodies = sorted(_body(own[0]) for own in central.values()) or [0]
    usual = bodies[len(bodies) * 7 // 8]
    least = _SMALLEST_DIGIT * pitch if central else _SMALL_MARK * pitch / 2

    def is_large(each: Character) -> bool:
        return each.turns == turns and _height(each) > least and _body(each) > _SMALL_MARK * usual

    large = {cell: list(filter(is_large, own)) for cell, own in texts.items()}
    return {cell: own for cell, own in large.items() if own}


def _are_aligned_alike(lattice: Lattice, texts: _Texts) -> bool:
    """Whether there are only single digits, all at one spot, as a spreadsheet sets numbers."""
    if len(texts) < lattice.size or not all(len(_joined(own)) == 1 for own in texts.values()):
        return False
    spots = [
        (own[0].line.right - lattice.cell(cell).right, own[0].line.top - lattice.cell(cell).top)
        for cell, own in texts.items()
    ]
    pitch = lattice.box.height / lattice.size
    is_legible = all(_height(own[0]) > _SMALLEST_DIGIT * pitch for own in texts.values())
    return is_legible and all(
        max(axis) - min(axis) < pitch / 5 for axis in zip(*spots, strict=True)
    )


def _is_numbered(texts: _Texts, size: int) -> bool:
    """Whether cells are numbered on from 1, as a hint grid gives the order of solving."""
    numbers = [
        int(word) for word in map(_joined, texts.values()) if word.isdecimal() and len(word) < 3
    ]
    high = sorted(number for number in numbers if number > size)
    return len(high) > 2 and high == list(range(size + 1, size + 1 + len(high)))


def _has_sums(lattice: Lattice, texts: _Texts, large: _Texts) -> bool:
    """Whether the small numbers are those of cages, and no pencil marks."""
    size, small, corners = lattice.size, [], set()
    for cell, own in texts.items():
        if rest := [each for each in own if each not in large.get(cell, ())]:
            small.append(_joined(rest))
            (x, y), (middle_x, middle_y) = rest[0].box.middle, lattice.cell(cell).middle
            corners.add((x < middle_x, y < middle_y))
    if len(corners) != 1 or len(small) < size:
        return False
    if sum(each[-1] in "+−×÷" and each[:-1].isdecimal() for each in small) >= size:
        return True
    if not all(each.isdecimal() and len(each) <= 2 and int(each) <= 45 for each in small):
        return False
    # Pencil marks rise, and have no zero.
    is_no_marks = sum(len(each) == 2 and each[0] >= each[1] for each in small) >= 3
    return is_no_marks or sum(map(int, small)) == size * size * (size + 1) // 2


def _upright_order(size: int, turns: int) -> list[Cell]:
    """The page's cells in the order in which the grid's own rows run."""
    rows = [list(range(start, start + size)) for start in range(0, size * size, size)]
    for _ in range(turns):
        rows = [list(column) for column in zip(*rows, strict=True)][::-1]
    return [cell for row in rows for cell in row]


def _look(character: Character, text: PageText) -> Look:
    weight = 1 + text.is_bold(character)
    return Look(text.colour(character), (255, 255, 255), weight, _body(character))
