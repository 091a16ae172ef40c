"""A board in fixed-width characters."""

from explainer.model.bits import members
from explainer.model.geometry import BLANK, Geometry, Grid
from explainer.rendering.marks import Marks


def board_text(geometry: Geometry, grid: Grid, marks: Marks, headings: list[str]) -> str:
    """[5] is new, !5! is at fault, and (47-9) are candidates, of which the 9 is crossed out."""
    cells = list(grid)
    for cell in geometry.cells if marks.pencilled else ():
        options = marks.pencilled & geometry.fact_options[geometry.cell_fact(cell)]
        kept = "".join(map(str, geometry.digits_of(options & ~marks.struck)))
        struck = "".join(map(str, geometry.digits_of(options & marks.struck)))
        if options and grid[cell] == BLANK:
            cells[cell] = f"({kept}-{struck})" if struck else f"({kept})"
    for candidate, _ in marks.written:
        cells[geometry.cell_of[candidate]] = f"[{geometry.digit_of[candidate]}]"
    for cell in members(marks.faulty):
        cells[cell] = f"!{cells[cell]}!"

    size, is_jigsaw = geometry.size, geometry.rules.regions
    box_height, box_width = (size, size) if is_jigsaw else (geometry.box_height, geometry.box_width)
    least = 3 if marks.written or marks.faulty else 1
    widths = [max(least, *map(len, cells[column::size])) for column in range(size)]

    def line(texts: list[str], margin: str, bar: str, fill: str = " ") -> str:
        padded = [text.center(width, fill) for text, width in zip(texts, widths, strict=True)]
        boxes = (fill.join(padded[at : at + box_width]) for at in range(0, size, box_width))
        return f"{margin} {bar}{''.join(f'{fill}{box}{fill}{bar}' for box in boxes)}".rstrip()

    rule = line([""] * size, "  ", "+", "-")
    lines = [line(headings, "  ", " ")]
    prefix = "r" if headings[0].isdigit() else " "
    for row in geometry.rows:
        if row % box_height == 0:
            lines.append(rule)
        lines.append(line(cells[row * size : (row + 1) * size], f"{prefix}{row + 1}", "|"))
    return "\n".join([*lines, rule])
