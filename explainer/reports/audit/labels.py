"""The report's account of labels: claimed against measured."""

from collections.abc import Iterator, Sequence

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.scale import LabelScale
from explainer.auditing.spread import Percentiles
from explainer.auditing.summary import Mislabelled, Summary
from explainer.rating.difficulty import BANDS
from explainer.rendering.document import (
    Block,
    Figure,
    Group,
    Heading,
    Line,
    Lines,
    Paragraph,
    Table,
)
from explainer.rendering.names import band_name
from explainer.rendering.plain import printable
from explainer.rendering.shapes import INK, PAPER, Circle, Drawing, Label, Pen, Rect, Shape, Strokes
from explainer.reports.audit import charts
from explainer.reports.audit.charts import AXIS, LIGHT, OUTLINE, TITLE, WIDTH, Scale, shortened
from explainer.reports.audit.misfits import meaning
from explainer.reports.audit.phrases import LONGEST_NAME, counted, quoted, source_name, usual
from explainer.wording import Language

_MOST_SCALES = 6
_MOST_GROUPS = 12
_PITCH = 22.0


def label_blocks(summary: Summary, words: Language) -> Iterator[Block]:
    heading = Heading(words.say("audit.labels.title"), 2)
    scales = [scale for scale in summary.labels.scales if scale.groups]
    if not scales:
        yield from (heading, Paragraph(words.say("audit.labels.none")))
        return
    opening: list[Block] = [heading, Paragraph(words.say("audit.labels.key"), "legend")]
    for scale in scales[:_MOST_SCALES]:
        if scale.source and len(summary.sources) > 1:
            opening.append(Paragraph(source_name(scale.source, words), "kicker"))
        yield Group([*opening, *_scale_blocks(scale, summary, words)], "together")
        opening = []
    if (more := len(scales) - _MOST_SCALES) > 0:
        yield Paragraph(counted("audit.labels.more_files", more, words), "small")
    if rest := summary.spread.count - sum(g.spread.count for each in scales for g in each.groups):
        yield Paragraph(counted("audit.labels.left_out", rest, words), "small")


def _scale_blocks(scale: LabelScale, summary: Summary, words: Language) -> Iterator[Block]:
    largest = sorted(scale.groups, key=lambda group: -group.spread.count)[:_MOST_GROUPS]
    groups = [group for group in scale.groups if group in largest]
    yield Figure(
        words.say("audit.labels.title"), lambda: _box_plots(groups, summary.mislabelled, words)
    )
    counts = {group: group.spread.bands() for group in groups}
    bands = [band for band in BANDS if any(each[band] for each in counts.values())]
    columns = ("label", "puzzles", "misfits", "usual_rating", "usual_effort")
    head = [words.say(f"audit.column.{name}") for name in columns]
    head += [words.say("audit.column.measured", band=band_name(band)) for band in bands]
    rows = [
        [
            shortened(group.name, LONGEST_NAME),
            *map(words.number, (group.spread.count, summary.misfits[group])),
            *usual(group, words),
            *(words.number(counts[group][band]) for band in bands),
        ]
        for group in groups
    ]
    yield Table(head, rows)
    if len(groups) > 1 or groups[0].ceiling:
        yield Paragraph(words.say("audit.limit.title"))
        yield Lines([_meaning_line(group, words) for group in groups], "entries")
    if more := len(scale.groups) - len(groups):
        yield Paragraph(counted("audit.labels.more_labels", more, words), "small")


def _meaning_line(group: LabelGroup, words: Language) -> Line:
    said = words.paragraph(meaning(group, words)) or words.say("audit.limit.none")
    return Line("•", said, words(quoted(group.name)))


def _box_plots(
    groups: Sequence[LabelGroup], mislabelled: Sequence[Mislabelled], words: Language
) -> Drawing:
    top, bottom = 18.0, 18 + len(groups) * _PITCH
    heights = {group: top + (place + 0.5) * _PITCH for place, group in enumerate(groups)}
    rings = [
        (heights[flagged.misfit.own], flagged.misfit.level)
        for flagged in mislabelled
        if flagged.misfit.own in heights
    ]
    font = charts.SMALL_END._replace(colour=INK)
    shapes: list[Shape] = [
        Label(104, y, shortened(printable(group.name), 15), font) for group, y in heights.items()
    ]
    panels = (
        ("audit.chart.rating", charts.rating_scale, 118.0, 362.0),
        ("audit.chart.effort", charts.effort_scale, 400.0, WIDTH - 16),
    )
    for measure, (title, make_scale, start, end) in enumerate(panels):
        values = [value for group in groups for value in group.ranges[measure]]
        scale = make_scale(values + [level[measure] for _, level in rings], start, end, words)
        shapes.append(Label((start + end) / 2, 7, words.say(title), TITLE))
        shapes += charts.level_axis(scale, top, bottom)
        for group, y in heights.items():
            shapes += _box(group.ranges[measure], y, scale)
        shapes += [
            Circle(scale(level[measure]), y, 3.4, PAPER, Pen(INK, 1.4)) for y, level in rings
        ]
    return Drawing(WIDTH, bottom + 20, shapes)


def _box(found: Percentiles, y: float, scale: Scale) -> list[Shape]:
    lowest, low, median, high, highest = map(scale, found)
    return [
        Strokes([[(lowest, y), (highest, y)]], AXIS),
        Rect(low, y - 6, max(high - low, 1), 12, LIGHT, OUTLINE),
        Strokes([[(median, y - 8), (median, y + 8)]], Pen(INK, 2.4)),
    ]
