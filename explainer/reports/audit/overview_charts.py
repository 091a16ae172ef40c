"""Charts of a whole collection: the spread of ratings, book order, and techniques."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from explainer.auditing.spread import BEYOND_SCALE, Spread, band_at
from explainer.auditing.summary import Summary
from explainer.model.step import GUESS
from explainer.rendering.document import Figure
from explainer.rendering.names import band_name, technique_name
from explainer.rendering.shapes import (
    ACCENT,
    INK,
    Circle,
    Drawing,
    Label,
    Pen,
    Polygon,
    Rect,
    Shape,
    Strokes,
)
from explainer.reports.audit import charts
from explainer.reports.audit.charts import AXIS, LIGHT, OUTLINE, SMALL, TITLE, WIDTH, Scale
from explainer.reports.audit.phrases import effort_text, rating_text, span
from explainer.solving.ladder import RANK
from explainer.wording import Language

_LEFT, _RIGHT = 42.0, WIDTH - 14
_BIN = 0.5
"""Every band's limit is a multiple of it."""


def spread_figure(summary: Summary, words: Language) -> Figure:
    bins = _rating_bins(summary.spread.ratings)

    def name(start: float) -> str:
        if start == BEYOND_SCALE:
            return rating_text(None, words)
        return span(rating_text(start, words), rating_text(start + _BIN - 0.1, words), words)

    rows = [(name(start), count) for start, count in bins.items()]
    return Figure(
        words.say("audit.spread.title"),
        lambda: _histogram(bins, words),
        lambda: charts.text_bars(rows, words),
    )


def _rating_bins(ratings: Counter[float]) -> dict[float, int]:
    """By where each starts. A full grid, rated 0, joins the easiest."""
    top = max([5.0, *(each for each in ratings if each < BEYOND_SCALE)])
    bins = {step * _BIN: 0 for step in range(int(1 / _BIN), int(top / _BIN) + 1)}
    for rating, count in sorted(ratings.items()):
        start = max(rating // _BIN * _BIN, 1.0)
        bins[start] = bins.get(start, 0) + count
    return bins


def _histogram(bins: dict[float, int], words: Language) -> Drawing:
    left, top, bottom = 16.0, 40.0, 150.0
    slot, most = (WIDTH - 2 * left) / len(bins), max(bins.values())
    count_font = SMALL._replace(size=min(11, 1.9 * slot / len(words.number(most))), colour=INK)
    shapes: list[Shape] = []
    x = left
    for band, members in groupby(bins, band_at):
        first = x
        for start in members:
            if count := bins[start]:
                height = max(1.0, (bottom - top) * count / most)
                shapes.append(Rect(x + 2, bottom - height, slot - 4, height, LIGHT, OUTLINE))
                shapes.append(
                    Label(x + slot / 2, bottom - height - 8, words.number(count), count_font)
                )
            tick = x + slot / 2 if start == BEYOND_SCALE else x
            shapes.append(Label(tick, bottom + 11, rating_text(start, words), SMALL))
            x += slot
        shapes.append(Strokes([[(first + 2, 21), (first + 2, 17), (x - 2, 17), (x - 2, 21)]], AXIS))
        shapes.append(Label((first + x) / 2, 8, words(band_name(band)), TITLE._replace(size=11)))
    shapes.append(Strokes([[(left, bottom), (x, bottom)]], AXIS))
    shapes.append(Label(WIDTH / 2, bottom + 26, words.say("audit.chart.rating"), TITLE))
    return Drawing(WIDTH, bottom + 34, shapes)


def order_figure(summary: Summary, words: Language) -> Figure:
    return Figure(
        words.say("audit.order.title"),
        lambda: _order_drawing(summary, words),
        lambda: _order_text(summary, words),
    )


def _order_drawing(summary: Summary, words: Language) -> Drawing:
    spread = summary.spread
    ratings, efforts = list(spread.ratings), list(spread.efforts)
    if not summary.rows:  # only the ranges are drawn, so only they need room
        ranges = [stretch.ranges() for stretch in summary.stretches if stretch.count]
        ratings = [value for each, _ in ranges for value in each]
        efforts = [value for _, each in ranges for value in each]
    scales = (
        charts.rating_scale(ratings, 112, 22, words),
        charts.effort_scale(efforts, 234, 144, words),
    )
    across = Scale([(0.5, ""), (summary.count + 0.5, "")], _LEFT, _RIGHT)
    shapes: list[Shape] = []
    for measure, title in enumerate(("audit.chart.rating", "audit.chart.effort")):
        scale = scales[measure]
        shapes += charts.upright_axis(scale, _LEFT, _RIGHT)
        shapes.append(
            Label(_LEFT, scale.end - 12, words.say(title), TITLE._replace(anchor="start"))
        )
        shapes += (_dots if summary.rows else _ribbon)(summary, measure, across, scale)
    base = 248.0
    faulty = [row.number for row in summary.rows if row.verdict != "unique"]
    shapes += [_cross(across(number), base - 6) for number in faulty]
    step = charts.round_step(summary.count, 10)
    numbers = sorted({1, *range(step, summary.count + 1, step)})
    notches = [[(across(n), base), (across(n), base + 4)] for n in numbers]
    shapes.append(Strokes([[(_LEFT, base), (_RIGHT, base)], *notches], AXIS))
    for number in numbers:
        text = words.number(number)
        x = min(across(number), WIDTH - 3 * len(text))
        shapes.append(Label(x, base + 13, text, SMALL))
    shapes.append(Label(WIDTH / 2, base + 28, words.say("audit.order.axis"), TITLE))
    return Drawing(WIDTH, base + 36, shapes)


def _dots(summary: Summary, measure: int, across: Scale, scale: Scale) -> list[Shape]:
    radius = 2.8 if summary.count <= 100 else 1.8
    return [
        Circle(across(row.number), scale(level.rounded[measure]), radius, ACCENT)
        for row in summary.rows
        if (level := row.level)
    ]


def _ribbon(summary: Summary, measure: int, across: Scale, scale: Scale) -> list[Shape]:
    width = (across.end - across.start) / len(summary.stretches)
    shapes: list[Shape] = []
    for place, stretch in enumerate(summary.stretches):
        if stretch.count:
            found = stretch.ranges()[measure]
            left, right = across.start + place * width + 1, across.start + (place + 1) * width - 1
            low, middle, high = map(scale, (found.lowest, found.median, found.highest))
            corners = [(left, low), (right, low), (right, high), (left, high)]
            shapes.append(Polygon(corners, LIGHT, Pen(INK, 0.4)))
            shapes.append(Strokes([[(left, middle), (right, middle)]], Pen(INK, 2.2)))
    return shapes


def _cross(x: float, y: float) -> Shape:
    lines = [[(x - 3, y - 3), (x + 3, y + 3)], [(x - 3, y + 3), (x + 3, y - 3)]]
    return Strokes(lines, Pen(INK, 1.2))


def _order_text(summary: Summary, words: Language) -> str:
    """Ten parts, each with its median effort."""
    parts: list[tuple[str, float]] = []
    total, count = len(summary.stretches), summary.count
    for _, group in groupby(range(total), lambda place: place * 10 // total):
        places = list(group)
        merged = Spread.merged(summary.stretches[place] for place in places)
        first, last = -(-places[0] * count // total) + 1, -(-(places[-1] + 1) * count // total)
        if merged.count:
            name = span(words.number(first), words.number(last), words)
            parts.append((name, merged.ranges()[1].median))
    bars = charts.text_bars(parts, words, effort_text)
    return f"{words.say('audit.order.text_key')}\n{bars}"


def techniques_figure(summary: Summary, words: Language) -> Figure:
    names = [name for name in (*RANK, GUESS) if summary.techniques[name]]
    rows = [
        (words.phrase(technique_name(n), "cap"), summary.techniques[n], summary.hardest_steps[n])
        for n in names
    ]
    return Figure(
        words.say("audit.techniques.title"),
        lambda: _technique_bars(rows, words),
        lambda: charts.text_bars([row[:2] for row in rows], words),
    )


def _technique_bars(rows: Sequence[tuple[str, int, int]], words: Language) -> Drawing:
    left, pitch = 170.0, 15.0
    unit = (WIDTH - left - 110) / max(used for _, used, _ in rows)
    shapes: list[Shape] = []
    for place, (name, used, hardest) in enumerate(rows):
        y, length = (place + 0.5) * pitch, max(1.0, used * unit)
        shapes.append(Label(left - 6, y, name, charts.SMALL_END._replace(colour=INK)))
        shapes.append(Rect(left, y - 5, length, 10, LIGHT, OUTLINE))
        if hardest:
            shapes.append(Rect(left, y - 5, max(1.0, hardest * unit), 10, ACCENT, OUTLINE))
        text = words.number(used) + (f" ({words.number(hardest)})" if hardest else "")
        shapes.append(Label(left + length + 5, y, text, charts.SMALL_START))
    return Drawing(WIDTH, len(rows) * pitch, shapes)
