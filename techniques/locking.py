"""The search behind subsets and fish: n items whose options number only n between them."""

from collections.abc import Iterator, Sequence


def locked_sets(options: Sequence[int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yields indexes into `options`, with their united options. Singles take no part."""
    usable = [(index, each) for index, each in enumerate(options) if 1 < each.bit_count() <= size]
    if len(usable) < size:
        return
    partial: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for index, each in usable:
        for chosen, united in partial.copy():
            grown = united | each
            if grown.bit_count() > size:
                continue
            if len(chosen) + 1 < size:
                partial.append(((*chosen, index), grown))
            elif grown.bit_count() == size:
                yield (*chosen, index), grown
