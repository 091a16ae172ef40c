"""The lesson on magic squares: the sum, one gap, the centre, 1 to 9, and the Siamese method."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import count, repeat
from random import Random
from typing import NamedTuple

from explainer.classroom.lesson import Lesson, unrepeated
from explainer.classroom.tasks import Answer, Drill, Level, Objection, Task, taps
from explainer.magic.model import Cells, Filled, NumberRules, Position, Square, lines_of
from explainer.magic.reports.board import Board, Entry, walk_arrows
from explainer.magic.reports.marks import marked
from explainer.magic.reports.step_words import tell, tell_briefly
from explainer.magic.reports.writer import Writer
from explainer.magic.solving.constructions import siamese_walk
from explainer.magic.solving.solver import solve
from explainer.magic.solving.steps import Move, Step
from explainer.magic.solving.symmetry import VIEWS
from explainer.rendering.document import Figure

_ONE_TO_NINE = (2, 7, 6, 9, 5, 1, 4, 3, 8)
_NORMAL = NumberRules(normal=True)


class _Givens(NamedTuple):
    """A task on a 3×3 square, before it is turned or mirrored."""

    given: Collection[int]
    tells_sum: bool = False


_KINDS: dict[str, dict[Level, _Givens]] = {
    "gaps": {
        "support": _Givens((0, 1, 2, 3, 4, 8)),
        "core": _Givens((0, 1, 2, 4, 5)),
        "stretch": _Givens((0, 1, 2, 3)),
    },
    "centre": {
        "support": _Givens((0, 1, 2), True),
        "core": _Givens((0, 1), True),
        "stretch": _Givens((0, 4, 5)),
    },
    "one_to_nine": {
        "support": _Givens((0, 2, 4)),
        "core": _Givens((0, 5)),
        "stretch": _Givens((1,)),
    },
}
_SIAMESE: dict[Level, tuple[int, int]] = {"support": (3, 3), "core": (5, 7), "stretch": (5, 1)}
"""The order, and how many numbers are written already."""
_LARGEST_SHIFT: dict[Level, int] = {"support": 3, "core": 6, "stretch": 20}


class MagicLesson(Lesson):
    section = "magic"

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self.words, Square(3, _ONE_TO_NINE))

    @property
    def rules(self) -> str:
        return f"{self.idea} {self._writer.notation}"

    def _figure(self, board: Board) -> Figure:
        cells = range(board.order**2)
        texts = [board.entries[c].text if c in board.entries else "·" for c in cells]
        return self._writer.figure(board._replace(widest=2), " ".join(texts))

    def _board(self, cells: Cells, givens: Cells, order: int = 3) -> Board:
        new = [c for c, value in enumerate(cells) if value is not None and givens[c] is None]
        return Board(order, self._writer.entries(cells, givens, new))

    @cached_property
    def examples(self) -> list[Task]:
        def example(name: str, before: Board, after: Board, *more: str) -> Task:
            answer = Answer(self._figure(after), " ".join([self.say(f"{name}.text"), *more]))
            title, ask = self.say(f"{name}.title"), self.say(f"{name}.example")
            return Task(title, ask, self._figure(before), [answer])

        def board(given: Collection[int], new: Collection[int] = ()) -> Board:
            return self._board(_only(_ONE_TO_NINE, [*given, *new]), _only(_ONE_TO_NINE, given))

        whole, top = board(range(9)), (0, 1, 2)
        moves = solve(Square(3, (None,) * 9, _NORMAL)).moves()
        corners = next(move for move in moves if move.step.reason == "corners")
        ways = [self._writer.addition(way).replace(" ", "\xa0") for way in corners.step.fits[0]]
        normal = self.say("one_to_nine.corners", ways=ways)
        return [
            example("sum", whole, whole._replace(tags=dict.fromkeys(lines_of(3), Entry("15")))),
            example("gaps", board((0, 1, 4, 8)), board((0, 1, 4, 8), [2])._replace(shaded=top)),
            example("centre", board(top), board(top, [4])._replace(shaded=[4])),
            example(
                "one_to_nine",
                board(()),
                board((), (0, 2, 4, 6, 8))._replace(shaded=(0, 2, 6, 8)),
                normal,
            ),
            example("siamese", self._walk(5, 1, 1, 1), self._walk(5, 1, 1, 8, arrows=True)),
            example("finished", self._walk(5, 1, 8, 8), self._walk(5, 1, 8, 25)),
        ]

    def _walk(self, order: int, start: int, given: int, until: int, arrows: bool = False) -> Board:
        """The Siamese square from `start`, as far as its first `until` numbers."""
        walk = siamese_walk(order)[:until]
        numbers = {visit.cell: start + index for index, visit in enumerate(walk)}
        cells = tuple(map(numbers.get, range(order**2)))
        board = self._board(cells, _only(cells, [visit.cell for visit in walk[:given]]), order)
        return board._replace(arrows=walk_arrows(order, walk)) if arrows else board

    @property
    def reminder(self) -> Task:
        return self.examples[-2]

    def tasks(self, level: Level) -> list[Iterator[Task]]:
        makers = [partial(self._complete, name) for name in _KINDS] + [partial(self._siamese)]
        return [
            unrepeated(map(make, repeat(level), repeat(self.random(level, n))))
            for n, make in enumerate(makers)
        ]

    def _complete(self, name: str, level: Level, random: Random, tip: bool = True) -> Task:
        kind, view, normal = _KINDS[name][level], random.choice(VIEWS), name == "one_to_nine"
        shift = 0 if normal else random.randint(1, _LARGEST_SHIFT[level])
        whole = tuple(_ONE_TO_NINE[cell] + shift for cell in view)
        givens = _only(whole, [view.index(cell) for cell in kind.given])
        total = sum(whole[:3])
        rules = NumberRules(normal, constant=total if kind.tells_sum else None)
        solved = solve(Square(3, givens, rules))
        moves = solved.moves()
        ask = [self.say(f"{name}.ask"), *self._writer.rule_sentences(rules._replace(normal=False))]
        board, lines = self._board(givens, givens), [self.say("sum.line")] * (not kind.tells_sum)
        if level == "support":
            start = next(move for move in moves if move.step.lines or move.step.cell is not None)
            shaded = [4] if name == "centre" else marked(board, self._writer, start).shaded
            board, lines = board._replace(shaded=shaded), [self.say(f"{name}.start"), ""]
        elif level == "stretch":
            ask.append(self.say(f"{name}.further"))
            lines.append("")
        hint = self.say(f"{name}.tip") if tip and level != "stretch" else ""
        text = " ".join(self._told(move) for move in moves if move.step.reason != "constant-given")
        first, *others = (self._figure(self._board(each, givens)) for each in solved.solutions)
        answers = [Answer(first, text), *(Answer(each, self.say("mirrored")) for each in others)]
        title = self.say(f"{name}.title")
        return Task(title, " ".join(ask), self._figure(board), answers, lines, tip=hint)

    def _told(self, move: Move) -> str:
        if move.step.reason != "one-gap":
            return tell(self._writer, move).text
        lead, text = tell_briefly(self._writer, move)
        return self.words.say("classroom.key.single", placed=lead, reason=text)

    def _siamese(self, level: Level, random: Random) -> Task:
        (order, given), start = _SIAMESE[level], random.randint(2, 9)
        board, cells = self._walk(order, start, given, given), order**2
        total = order * (2 * start + cells - 1) // 2
        ask = [self.say("siamese.ask", last=start + cells - 1)]
        if level == "support":
            board = board._replace(shaded=[siamese_walk(order)[given].cell])
            ask.append(self.say("siamese.tip", number=start + given))
        whole = self._figure(self._walk(order, start, given, cells))
        answer = Answer(whole, self.words.say("magic.rules.sum", sum=total))
        lines = [self.say("sum.line")]
        return Task(self.say("siamese.title"), " ".join(ask), self._figure(board), [answer], lines)

    def question(self, number: int, taught: Sequence[str], random: Random) -> Iterator[Task]:
        name = ("gaps", "centre")[number % 2]
        scheme = [self.say(f"{name}.point"), self.say("point")]
        return (
            self._complete(name, "core", random, False)._replace(scheme=scheme) for _ in count()
        )

    def drills(self) -> Iterator[Drill]:
        random = self.random("practice")
        for number in count():
            shift, gaps = number % 4, random.sample(range(9), 2 + number // 4 % 3)
            whole = tuple(_ONE_TO_NINE[cell] + shift for cell in random.choice(VIEWS))
            while any(
                {gap} not in [{*gaps} & {*line.cells} for line in lines_of(3)] for gap in gaps
            ):
                gaps = random.sample(range(9), len(gaps))
            yield self._drill(whole, gaps)

    def _drill(self, whole: Filled, gaps: Sequence[int]) -> Drill:
        """Each gap is the only one of some line, so each can be the answer."""
        writer, total = self._writer, sum(whole[:3])
        givens = _only(whole, [cell for cell in range(9) if cell not in gaps])
        position, numbers = Position(3, givens, total), range(1, 13)
        answers, objections = {}, []
        for gap in gaps:
            line = next(each for each in lines_of(3) if position.gaps(each) == [gap])
            step = Step("one-gap", (line,), gap, whole[gap])
            move = Move(step, position, step.applied_to(position))
            board = marked(self._board(move.after.cells, givens), writer, move)
            answers[taps([gap], [int(whole[gap])])] = Answer(
                self._figure(board), tell(writer, move).text
            )
            for value in numbers:
                working = writer.total([value if c == gap else whole[c] for c in line.cells])
                text = self.say(
                    "practice.wrong_sum", line=writer.line(line), working=working, sum=total
                )
                objections += [Objection(text, taps([gap], [value]))] * (value != whole[gap])
        ask, figure = self.say("practice.ask", sum=total), self._figure(self._board(givens, givens))
        last = Objection(self.say("practice.no_gap"))
        return Drill(ask, figure, 3, numbers, answers, [*objections, last], self.say("gaps.tip"))


def _only(cells: Cells, kept: Collection[int]) -> Cells:
    return tuple(value if cell in kept else None for cell, value in enumerate(cells))
