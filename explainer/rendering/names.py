"""Cells, houses and techniques as the fields of a sentence."""

from collections.abc import Iterable, Sequence

from explainer.model.bits import members
from explainer.model.geometry import BLANK, Candidate, Cell, CellSet, Geometry, Grid, House
from explainer.model.message import Message
from explainer.model.rules import Rules
from explainer.wording import Language


def cell_names(geometry: Geometry, cells: CellSet | Iterable[Cell]) -> list[str]:
    listed = members(cells) if isinstance(cells, int) else cells
    return [geometry.cell_names[cell] for cell in listed]


def cell_and_digit(geometry: Geometry, candidate: Candidate) -> dict[str, object]:
    cell = geometry.cell_names[geometry.cell_of[candidate]]
    return {"cell": cell, "digit": geometry.digit_of[candidate]}


def house_name(geometry: Geometry, house: House) -> Message:
    """Rows, columns and boxes have numbers. Any other group goes by its first cell."""
    kind = kind_name(geometry, house)
    if kind in ("row", "column", "box"):
        return Message(f"grammar.house.{kind}", number=geometry.house_number(house))
    total = geometry.cage_total(house) if kind == "cage" else 0
    first = geometry.cell_names[geometry.cells_in[house][0]]
    return Message(f"grammar.house.{kind}", cell=first, total=total)


def kind_name(geometry: Geometry, house: House) -> str:
    is_region = house in geometry.boxes and geometry.rules.regions
    return "region" if is_region else geometry.house_kind(house)


def house_names(geometry: Geometry, houses: Iterable[House]) -> list[Message]:
    return [house_name(geometry, house) for house in houses]


def parallel_lines_name(geometry: Geometry, lines: Sequence[House]) -> Message:
    numbers = [geometry.house_number(line) for line in lines]
    return Message(f"grammar.houses.{geometry.house_kind(lines[0])}", numbers=numbers)


def technique_name(technique: str) -> Message:
    return about(technique, "name")


def about(technique: str, entry: str, /, **fields: object) -> Message:
    """An entry of the technique's own file, templates/<language>/techniques/<technique>.toml."""
    return Message(f"techniques/{technique}.{entry}", **fields)


def band_name(band: str) -> Message:
    return Message(f"names.band.{band}")


def grid_in_words(words: Language, geometry: Geometry, grid: Grid) -> str:
    """A text alternative from which the whole grid can be rebuilt."""
    size = geometry.size
    blank = words.say("names.blank")
    symbols = [blank if symbol == BLANK else symbol for symbol in grid]
    rows = (" ".join(symbols[start : start + size]) for start in range(0, len(grid), size))
    content = (Message("names.row_content", number=n, digits=row) for n, row in enumerate(rows, 1))
    return words.paragraph([*content, *layout_in_words(geometry)])


def layout_in_words(geometry: Geometry) -> list[Message]:
    """What a drawing shows of a variant, for a reader who has none."""
    usual = geometry.boxes.start if geometry.rules.regions else geometry.boxes.stop
    return [
        Message(
            "variants.cells_of", house=house_name(geometry, g), cells=cell_names(geometry, cells)
        )
        for g, cells in enumerate(geometry.cells_in[usual:], usual)
    ]


def variant_name(rules: Rules) -> list[Message]:
    return [Message(f"variants.name.{kind}") for kind in rules.kinds]


def rules_in_words(rules: Rules) -> list[Message]:
    """The sentences that a solver needs before starting."""
    first = "jigsaw" if rules.regions else "classic"
    kinds = [first, *(kind for kind in rules.kinds if kind != "jigsaw")]
    return [Message(f"variants.rules.{kind}", size=rules.size) for kind in kinds]
