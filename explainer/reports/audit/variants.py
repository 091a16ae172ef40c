"""What the report says of variants, in the place of ratings."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from explainer.auditing.summary import Summary
from explainer.model.geometry import BLANK
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.model.step import GUESS
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Group, Heading, Panel, Paragraph, Table
from explainer.rendering.mark_key import mark_key
from explainer.rendering.marks import Marks
from explainer.rendering.names import technique_name
from explainer.rendering.panels import fitted, step_panel
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene
from explainer.reports.audit.phrases import kind_text, technique_shares
from explainer.solving.engine import solve
from explainer.solving.ladder import LADDER, for_rules
from explainer.wording import Language


def variants_block(summary: Summary, words: Language) -> Block:
    head = [words.say(f"audit.column.{name}") for name in ("variant", "puzzles", "hardest")]
    rows = [
        [
            kind_text(*kind, words),
            words.number(hardest.total()),
            ", ".join(map(words, technique_shares(hardest, words))),
        ]
        for kind, hardest in sorted(summary.variants.items())
    ]
    return Group([Heading(words.say("audit.variants.title"), 2), Table(head, rows)], "together")


def variant_solve_blocks(puzzle: Puzzle, hardest: str | None, words: Language) -> Iterator[Block]:
    """The techniques of the solve up to any guess, and the first step of the hardest kind."""
    geometry, givens = puzzle.geometry, puzzle.givens
    position = Position.from_grid(geometry, givens)
    solving = solve(position, for_rules(LADDER, puzzle.rules))
    moves = list(takewhile(lambda move: move.step.technique != GUESS, solving))
    if used := technique_shares(Counter(move.step.technique for move in moves), words):
        key = "audit.variants.steps_to_guess" if hardest == GUESS else "audit.variants.steps"
        yield Paragraph(words.say(key, techniques=used))
    if not hardest:
        return
    kicker = words.say("audit.variants.hardest", technique=technique_name(hardest))
    style = "caged" if geometry.cages else ""  # wider, for the marks among the sums
    if move := next((each for each in moves if each.step.technique == hardest), None):
        scene = Scene(move.before, move.step)
        yield Group([fitted(step_panel(words, scene, givens, kicker))], style)
        yield mark_key(words, scene.geometry, [tell(scene).marks])
    elif hardest == GUESS:
        stuck = moves[-1].step.apply(moves[-1].before) if moves else position
        figure = board_figure(words, geometry, stuck.grid, givens, Marks(stuck.candidates))
        text = words.say("audit.single.stuck", empty=stuck.grid.count(BLANK))
        yield Group([Panel(figure, kicker, "", [Paragraph(text)])], style)
