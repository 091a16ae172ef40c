"""One puzzle's open moves, round by round, and the place where it is tightest."""

from collections.abc import Iterator, Sequence

from explainer.auditing.spread import BEYOND_SCALE
from explainer.model.geometry import BLANK, Geometry, Grid
from explainer.model.step import Step
from explainer.rating.solve import Round, rounds
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Figure, Group, Heading, Panel, Paragraph
from explainer.rendering.mark_key import mark_key
from explainer.rendering.marks import Marks
from explainer.rendering.names import technique_name
from explainer.rendering.panels import fitted, step_panel
from explainer.rendering.shapes import (
    ACCENT,
    INK,
    PAPER,
    Drawing,
    Label,
    Polygon,
    Rect,
    Shape,
    Strokes,
)
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene
from explainer.reports.audit import charts
from explainer.reports.audit.charts import AXIS, LIGHT, OUTLINE, SMALL, TITLE, WIDTH, Scale
from explainer.reports.audit.phrases import rating_text
from explainer.solving.ladder import SINGLE_NAMES, technique_named
from explainer.wording import Language

_FULL_HOUSE = "full-house"


def bottleneck_of(made: Sequence[Round]) -> int:
    """Of the rounds with the hardest step, the one with the fewest moves for its empty cells."""

    def tightness(place: int) -> tuple[float, float]:
        each = made[place]
        return each.value or BEYOND_SCALE, each.before.grid.count(BLANK) / open_moves(each)

    return max(range(len(made)), key=tightness)


def open_moves(made: Round) -> int:
    """Hidden singles in boxes count with the full houses, which are hardly easier to see."""
    if made.technique != _FULL_HOUSE:
        return made.moves
    return (made.placements | made.before.singles(made.before.geometry.box_flags)).bit_count()


def solve_blocks(geometry: Geometry, grid: Grid, words: Language) -> Iterator[Block]:
    if not (made := list(rounds(geometry, grid))):
        return
    tightest = bottleneck_of(made)
    title = words.say("audit.single.moves")
    figure = Figure(
        title, lambda: _bars(made, tightest, words), lambda: _text_bars(made, tightest, words)
    )
    legend = Paragraph(words.say("audit.single.moves_key"), "legend")
    yield Group([Heading(title, 2), legend, figure], "together")
    name = technique_name(made[tightest].technique)
    kicker = words.say("audit.single.kicker", round=tightest + 1, rounds=len(made), technique=name)
    panel, marks = _panel(made[tightest], grid, kicker, words)
    yield from (panel, mark_key(words, geometry, [marks]))


def _panel(made: Round, givens: Grid, kicker: str, words: Language) -> tuple[Panel, Marks]:
    position = made.before
    key = "audit.single.stuck" if made.value is None else "audit.single.open"
    rating, empty = rating_text(made.value, words), position.grid.count(BLANK)
    opening = [Paragraph(words.say(key, count=open_moves(made), rating=rating, empty=empty))]
    if step := _example(made):
        scene = Scene(position, step)
        return fitted(step_panel(words, scene, givens, kicker, opening=opening)), tell(scene).marks
    marks = Marks(candidates=position.candidates)
    if made.value is not None:  # a move that the ladder cannot word: only its result is drawn
        changed = made.eliminations | made.placements
        marks = marks._replace(
            shaded=position.geometry.cells_of(changed),
            struck=made.eliminations,
            discs=made.placements,
        )
        opening.append(Paragraph(words.say("audit.single.result"), "legend"))
    figure = board_figure(words, position.geometry, position.grid, givens, marks)
    return Panel(figure, kicker, "", opening), marks


def _example(made: Round) -> Step | None:
    """The shortest step of the teaching ladder that makes one of the round's moves."""
    if made.value is None:
        return None
    position = made.before

    def belongs(step: Step) -> bool:
        if step.placement is not None:
            return bool(made.placements >> step.placement & 1)
        singles = step.apply(position).singles(position.geometry.house_flags)
        return bool(step.reach & made.eliminations or singles & made.placements)

    steps = filter(belongs, technique_named(made.technique).find(position))
    return min(steps, key=lambda step: len(step.basis), default=None)


def _bars(made: Sequence[Round], tightest: int, words: Language) -> Drawing:
    left, right, top, bottom = 30.0, WIDTH - 10, 24.0, 124.0
    most = max(open_moves(each) for each in made)
    step = charts.round_step(most, 5)
    scale = Scale([(value, str(value)) for value in range(0, most + step, step)], bottom, top)
    slot = min((right - left) / len(made), 60)
    numbered = charts.round_step(len(made), 25)
    shapes = charts.upright_axis(scale, left, right)
    for place, each in enumerate(made):
        x, y = left + (place + 0.5) * slot, scale(open_moves(each))
        fill = ACCENT if place == tightest else LIGHT if each.technique in SINGLE_NAMES else PAPER
        shapes.append(Rect(x - slot * 0.38, y, slot * 0.76, bottom - y, fill, OUTLINE))
        if (place + 1) % numbered == 0:
            shapes.append(Label(x, bottom + 10, str(place + 1), SMALL))
    shapes += _pointer(left + (tightest + 0.5) * slot, scale(open_moves(made[tightest])), words)
    shapes.append(Strokes([[(left, bottom), (right, bottom)]], AXIS))
    shapes.append(Label(WIDTH / 2, bottom + 26, words.say("audit.single.round"), TITLE))
    return Drawing(WIDTH, bottom + 34, shapes)


def _pointer(x: float, y: float, words: Language) -> list[Shape]:
    text = words.say("audit.single.marker")
    margin = 3.5 * len(text)
    return [
        Label(min(max(x, margin), WIDTH - margin), 7, text, TITLE),
        Strokes([[(x, 15), (x, y - 7)]], AXIS),
        Polygon([(x - 3.5, y - 8), (x + 3.5, y - 8), (x, y - 1.5)], INK),
    ]


def _text_bars(made: Sequence[Round], tightest: int, words: Language) -> str:
    rows = []
    for number, each in enumerate(made, 1):
        technique, rating = technique_name(each.technique), rating_text(each.value, words)
        name = words.say(
            "audit.single.round_line", round=number, technique=technique, rating=rating
        )
        rows.append((name, open_moves(each)))
    lines = charts.text_bars(rows, words).split("\n")
    lines[tightest] += f"  <- {words.say('audit.single.marker')}"
    return "\n".join(lines)
