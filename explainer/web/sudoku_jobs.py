"""The buttons beside the board."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from explainer.jobs.checking import check_puzzle, hint_puzzle, rate_puzzle, solve_puzzle
from explainer.jobs.explain import explain_puzzle, presentation
from explainer.model.clashes import clashing_cells, find_clashes
from explainer.model.geometry import BLANK, Cell
from explainer.model.message import Message
from explainer.model.position import Position
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import Block, Document, Heading, Paragraph
from explainer.rendering.html import to_html
from explainer.rendering.names import band_name
from explainer.reports.booklet import document
from explainer.reports.check import VerdictReport
from explainer.reports.hint_levels import LEVELS, HintLevel
from explainer.reports.verdict_words import clash_sentence, in_brief
from explainer.web.answers import Reply, answer, json_reply, pdf_reply
from explainer.web.boards import after_hint, as_marks, board_record
from explainer.web.request import JobRequest
from explainer.wording import Language

_CLASHES_IN_STATUS = 3
_LONGEST_STATUS = 300


def _needs_clues(job: Callable[[JobRequest, Puzzle], Reply]) -> Callable[[JobRequest], Reply]:
    @wraps(job)
    def guarded(request: JobRequest) -> Reply:
        puzzle = request.puzzle()
        if puzzle.filled.strip(BLANK) or puzzle.rules.cages:
            return job(request, puzzle)
        return answer("empty", request.words.say("web.answer.empty"))

    return guarded


def _style(request: JobRequest) -> str:
    return request.choice("style", ("full", "light"))


def _judged(request: JobRequest, puzzle: Puzzle) -> Puzzle:
    """Light marks claim nothing, so they can be no mistake."""
    return replace(puzzle, marks=()) if _style(request) == "light" else puzzle


def rate(request: JobRequest) -> Reply:
    words, found = request.words, rate_puzzle(request.puzzle())
    if found.band is None or BLANK not in found.puzzle:
        return json_reply(rating="")
    band = band_name(found.band)
    if found.rating is None:
        return json_reply(rating=words.say("web.answer.unrated", band=band))
    number = words.number(found.rating, 1)
    return json_reply(rating=words.say("web.answer.rating", band=band, rating=number))


@_needs_clues
def marks(request: JobRequest, puzzle: Puzzle) -> Reply:
    """Every digit that the written ones allow. Full marks keep what the player has crossed out."""
    position = Position.from_grid(puzzle.geometry, puzzle.filled, _judged(request, puzzle).marks)
    board = board_record(replace(puzzle, marks=as_marks(puzzle.geometry, position.candidates)))
    return answer("ready", request.words.say("web.answer.marks_filled"), board=board)


@_needs_clues
def start(request: JobRequest, puzzle: Puzzle) -> Reply:
    """A typo in the clues is best found before play."""
    words, report = request.words, check_puzzle(replace(puzzle, entries="", marks=()))
    return answer("ready", words.say("web.answer.locked")) if report.ok else _fault(words, report)


@_needs_clues
def check(request: JobRequest, puzzle: Puzzle) -> Reply:
    words, report = request.words, check_puzzle(_judged(request, puzzle))
    if report.ok and BLANK not in puzzle.filled:
        return answer("solved", words.say("web.answer.finished"))
    if report.ok:
        return answer("no_conflict", words.say("web.answer.unique"), report.blocks(words, ""))
    return _fault(words, report)


@_needs_clues
def solve(request: JobRequest, puzzle: Puzzle) -> Reply:
    words, report = request.words, solve_puzzle(_judged(request, puzzle), keep_entries=True)
    if not (solution := report.solution) or report.diagnosis.verdict == "undecided":
        return _fault(words, report)
    unique = report.diagnosis.verdict == "unique"
    sentences = [Message("web.answer.only_solution" if unique else "web.answer.one_of_many")]
    pairs = zip(puzzle.filled, solution, strict=True)
    if wrong := sum(digit not in (BLANK, right) for digit, right in pairs):
        sentences.append(Message("web.answer.replaced", count=wrong))
    blocks = [] if unique else report.verdict_blocks(words)
    solved = board_record(replace(puzzle, entries=solution))
    return answer(
        "solved" if unique else "multiple", words.paragraph(sentences), blocks, board=solved
    )


@_needs_clues
def hint(request: JobRequest, puzzle: Puzzle) -> Reply:
    """`next` is the level to ask for after this one, and `move` the board after the step."""
    words, level = request.words, request.choice("level", LEVELS)
    report = hint_puzzle(puzzle, request.ladder(), level, marks=_style(request))
    if report.mistakes or not report.diagnosis.solutions:
        return _fault(words, report, next=LEVELS[-1])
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
        move=board_record(after_hint(puzzle, report, _style(request))) if last else None,
        unique=unique,
    )


def _hint_status(words: Language, level: HintLevel) -> str:
    if level.number != LEVELS[-1]:
        return f"{level.text} {words.say('web.answer.more_hint')}"
    return level.text if len(level.text) <= _LONGEST_STATUS else words.say("web.live.shown")


@_needs_clues
def explain(request: JobRequest, puzzle: Puzzle) -> Reply:
    def player(pages: Document) -> Reply:
        return answer("ready", player=to_html(pages._replace(opens_playing=True), request.paper()))

    return _walkthrough(request, puzzle, player)


@_needs_clues
def pdf(request: JobRequest, puzzle: Puzzle) -> Reply:
    return _walkthrough(
        request, puzzle, lambda pages: pdf_reply(pages, request.paper(), "walkthrough")
    )


def _walkthrough(
    request: JobRequest, puzzle: Puzzle, deliver: Callable[[Document], Reply]
) -> Reply:
    words = request.words
    if not request.flag("progress") or BLANK not in puzzle.filled:
        puzzle = replace(puzzle, entries="", marks=())
    shown = presentation(request.choice("style", ("light", "full")))
    report = explain_puzzle(_judged(request, puzzle), request.ladder(), shown=shown)
    if not report.ok:
        return _fault(words, report)
    return deliver(document([report], words))


def _fault(words: Language, report: VerdictReport, **more: object) -> Reply:
    """Says the worst that is wrong, and marks all of it."""
    diagnosis = report.diagnosis
    clashes = find_clashes(diagnosis.geometry, report.puzzle.filled)
    marked: dict[str, list[Cell]] = {
        "clash": clashing_cells(clashes),
        "suspect": [] if diagnosis.clashes else diagnosis.marked,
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
        status, sentences = (
            diagnosis.verdict,
            [*report.valid_grid_sentences(), *in_brief(diagnosis)],
        )
        if marked["suspect"]:
            sentences = [*sentences, Message("web.answer.typos")]
    return answer(
        status, words.paragraph(sentences), report.blocks(words, ""), marked=marked, **more
    )
