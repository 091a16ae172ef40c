"""The buttons beside the board."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps

from explainer.model.geometry import BLANK, Cell
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rating import rate_grid
from explainer.rendering.document import Block, Document, Heading, Paragraph
from explainer.rendering.html import to_html
from explainer.rendering.names import band_name
from explainer.reports.check import CheckReport, VerdictReport
from explainer.reports.explain import explain_puzzle
from explainer.reports.hint import HintReport
from explainer.reports.hint_levels import LEVELS, Level
from explainer.reports.report import document
from explainer.reports.verdict_words import clash_sentence, in_brief
from explainer.solving.clashes import clashing_cells, find_clashes
from explainer.solving.counting import count_solutions
from explainer.web.answers import Reply, answer, json_reply, pdf_reply
from explainer.web.boards import after_step, board_record
from explainer.web.order import Order
from explainer.wording import Language

_CLASHES_IN_STATUS = 3
_LONGEST_STATUS = 300


def _needs_digits(job: Callable[[Order, Puzzle], Reply]) -> Callable[[Order], Reply]:
    @wraps(job)
    def guarded(order: Order) -> Reply:
        puzzle = order.puzzle()
        if not puzzle.filled.strip(BLANK):
            return answer("ready", order.words.say("web.answer.empty"))
        return job(order, puzzle)

    return guarded


def rate(order: Order) -> Reply:
    words, givens = order.words, order.puzzle().givens
    if BLANK not in givens or count_solutions(givens).verdict != "unique":
        return json_reply(rating="")
    difficulty = rate_grid(givens)
    band = band_name(difficulty.band)
    if difficulty.rating is None:
        return json_reply(rating=words.say("web.answer.unrated", band=band))
    number = words.number(difficulty.rating, 1)
    return json_reply(rating=words.say("web.answer.rating", band=band, rating=number))


@_needs_digits
def check(order: Order, puzzle: Puzzle) -> Reply:
    words, report = order.words, CheckReport(puzzle)
    if report.ok and BLANK not in puzzle.filled:
        return answer("solved", words.say("web.answer.finished"))
    if report.ok:
        return answer("no_conflict", words.say("web.answer.unique"), report.blocks(words, ""))
    return _fault(words, report, report.blocks(words, ""))


def solve(order: Order) -> Reply:
    words, puzzle = order.words, order.puzzle()
    report = CheckReport(puzzle)
    if not report.diagnosis.solutions:
        return _fault(words, report, report.blocks(words, ""))
    # Of several solutions, one that keeps the player's digits.
    solution = (count_solutions(puzzle.filled).solutions or report.diagnosis.solutions)[0]
    unique = report.diagnosis.verdict == "unique"
    sentences = [Message("web.answer.only_solution" if unique else "web.answer.one_of_many")]
    pairs = zip(puzzle.filled, solution, strict=True)
    if wrong := sum(digit not in (BLANK, right) for digit, right in pairs):
        sentences.append(Message("web.answer.replaced", count=wrong))
    blocks = [] if unique else CheckReport(Puzzle(puzzle.givens)).blocks(words, "")
    solved = board_record(replace(puzzle, entries=solution))
    return answer("solved" if unique else "multiple", _said(words, sentences), blocks, board=solved)


@_needs_digits
def hint(order: Order, puzzle: Puzzle) -> Reply:
    """`next` is the level to ask for after this one, and `move` the board after the step."""
    words, level = order.words, order.choice("level", LEVELS)
    report = HintReport(puzzle, order.ladder(), level)
    if report.mistakes or not report.diagnosis.solutions:
        return _fault(words, report, report.blocks(words, ""), next=LEVELS[-1])
    if not report.hints:
        return answer("solved" if report.position.solved else "notice", report.summary(words))
    levels, best, last = report.levels(words), report.hints[0], level == LEVELS[-1]
    unique = report.diagnosis.verdict == "unique"
    blocks: list[Block] = (
        [] if unique else [Paragraph(words.say("hint.several.warning"), "warning")]
    )
    if last:
        blocks += levels[-1].blocks
    for each in () if last else levels:
        blocks += [Heading(each.label, 2, style="kicker"), *each.blocks]
    houses = report.position.geometry.cells_in
    return answer(
        "hint",
        _hint_status(words, levels[-1]),
        blocks,
        marked={"look": sorted({cell for house in best.houses for cell in houses[house]})},
        level=level,
        next=level if last else level + 1,
        move=board_record(after_step(puzzle, report.position, best.step)) if last else None,
        unique=unique,
    )


def _hint_status(words: Language, level: Level) -> str:
    if level.number != LEVELS[-1]:
        return f"{level.text} {words.say('web.answer.more_hint')}"
    return level.text if len(level.text) <= _LONGEST_STATUS else words.say("web.live.shown")


@_needs_digits
def explain(order: Order, puzzle: Puzzle) -> Reply:
    def player(pages: Document) -> Reply:
        return answer("ready", player=to_html(pages._replace(opens_playing=True), order.paper()))

    return _walkthrough(order, puzzle, player)


@_needs_digits
def pdf(order: Order, puzzle: Puzzle) -> Reply:
    return _walkthrough(order, puzzle, lambda pages: pdf_reply(pages, order.paper(), "walkthrough"))


def _walkthrough(order: Order, puzzle: Puzzle, deliver: Callable[[Document], Reply]) -> Reply:
    words = order.words
    if not order.flag("progress") or BLANK not in puzzle.filled:
        puzzle = Puzzle(puzzle.givens)
    report = explain_puzzle(puzzle, order.ladder())
    if isinstance(report, VerdictReport):
        return _fault(words, report, report.blocks(words, ""))
    return deliver(document([report], words))


def _fault(
    words: Language, report: VerdictReport, blocks: Sequence[Block], **more: object
) -> Reply:
    """Says the worst that is wrong, and marks all of it."""
    diagnosis = report.diagnosis
    clashes = find_clashes(report.origin.filled)
    marked: dict[str, list[Cell]] = {
        "clash": clashing_cells(clashes),
        "suspect": [] if diagnosis.clashes else diagnosis.suspects,
        "mistake": [each.cell for each in report.mistakes],
    }
    if clashes:
        status = "conflict"
        sentences = [clash_sentence(diagnosis.geometry, c) for c in clashes[:_CLASHES_IN_STATUS]]
        if others := len(clashes[_CLASHES_IN_STATUS:]):
            sentences.append(Message("check.brief.more_clashes", count=others))
    elif report.mistakes:
        status = "mistake"
        sentences = [
            Message("check.brief.mistakes", count=len(report.mistakes)),
            report.mistake_texts(tell_digits=False)[0],
        ]
    else:
        status, sentences = diagnosis.verdict, in_brief(diagnosis)
        if marked["suspect"]:
            sentences = [*sentences, Message("web.answer.typos")]
    return answer(status, _said(words, sentences), blocks, marked=marked, **more)


def _said(words: Language, sentences: Sequence[Message]) -> str:
    return " ".join(map(words, sentences))
