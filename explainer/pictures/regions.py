"""What a grid's lines tell: whether its boxes are the usual ones, and where it is hidden."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

from explainer.model.geometry import Cell, geometry_for


def usual_boxes(size: int) -> list[int]:
    """The box of each cell."""
    return [houses[2] for houses in geometry_for(size).houses_of]


def borders(size: int) -> list[tuple[Cell, Cell]]:
    """Each cell with the one below it, row by row; then with the one to its right, by column."""
    pairs = [(line, along) for line in range(size - 1) for along in range(size)]
    level = [(row * size + column, (row + 1) * size + column) for row, column in pairs]
    return level + [(row * size + column, row * size + column + 1) for column, row in pairs]


def hidden_cells(weights: Mapping[tuple[Cell, Cell], float]) -> set[Cell]:
    """Those that have lost most of their lines, to glare or a finger. They only look empty."""
    thin = sorted(weights.values())[len(weights) * 2 // 5]
    sides = Counter(cell for border in weights for cell in border)
    lost = Counter(cell for border in weights if weights[border] < thin / 6 for cell in border)
    return {cell for cell in lost if lost[cell] >= max(2, sides[cell] - 1)}


def are_cages(size: int, weights: Mapping[tuple[Cell, Cell], float], sums: set[Cell]) -> bool:
    """Whether heavy lines within the boxes make corners, and specks of print sit just in those."""
    box_of = usual_boxes(size)
    inner = {(a, b): weight for (a, b), weight in weights.items() if box_of[a] == box_of[b]}
    ordered = sorted(inner.values())
    light, dark = ordered[len(ordered) * 15 // 100], ordered[len(ordered) * 7 // 10]
    if dark <= 3 * light:
        return False
    unwalled = {b for (_, b), weight in inner.items() if weight < (2 * light + dark) / 3}
    corners = size * size - len(unwalled)
    in_corners = len(sums - unwalled)
    return in_corners > max(0.45 * corners, 0.85 * len(sums), size)


def is_irregular(size: int, weights: Mapping[tuple[Cell, Cell], float], is_unique: bool) -> bool:
    """`weights` says how much ink each border has. `is_unique` is of the digits, read as classic.

    Other regions hardly ever give a classic puzzle, so only exact ones count against such.
    """
    ordered = sorted(weights.values())
    light, dark = ordered[len(ordered) * 3 // 10], ordered[len(ordered) * 88 // 100]
    if dark <= 1.4 * light:
        return False
    limit = max(sqrt(light * dark), dark / 2.5)
    heavy = {border for border, weight in weights.items() if weight > limit}
    box_of = usual_boxes(size)
    usual = {(a, b) for a, b in weights if box_of[a] != box_of[b]}
    is_far = min(len(heavy - usual), len(usual - heavy)) >= len(usual) / 4
    return are_other_regions(size, heavy, is_unique, 2) or (is_far and not is_unique)


def are_other_regions(
    size: int, walls: set[tuple[Cell, Cell]], is_unique: bool, enough: int = 5
) -> bool:
    """Whether heavy lines, or changes of tint, enclose regions that are not the usual boxes.

    A highlight may hide some, so `enough` of them will do. Four may be tinted windows.
    """
    regions = [frozenset([cell]) for cell in range(size * size)]
    for a, b in set(borders(size)) - walls:
        joined = regions[a] | regions[b]
        regions = [joined if cell in joined else own for cell, own in enumerate(regions)]
    whole, houses_of = {each for each in regions if len(each) == size}, geometry_for(size).houses_of
    # Rows or columns stand out where the lines of one direction are heavier, or in stripes.
    odd = sum(not set.intersection(*(set(houses_of[cell]) for cell in each)) for each in whole)
    return (odd > 0 and len(whole) == size) or (odd >= min(enough, size - 2) and not is_unique)
