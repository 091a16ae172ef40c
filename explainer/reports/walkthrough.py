"""A walkthrough's steps as the blocks of its pages, and as the frames of its player."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from explainer.model.bits import bits_of
from explainer.model.geometry import Grid
from explainer.model.message import Message
from explainer.rendering.board import board_figure
from explainer.rendering.document import Block, Group, Line, Lines, Panel, Paragraph
from explainer.rendering.frames import chain_parts, step_frames
from explainer.rendering.marks import Marks
from explainer.rendering.names import technique_name
from explainer.rendering.panels import (
    LINES_BESIDE_FIGURE,
    fitted,
    idea_note,
    marks_panel,
    needs_marks_panel,
    step_figure,
    step_panel,
)
from explainer.rendering.steps import tell
from explainer.rendering.steps.instructions import actions, purpose
from explainer.rendering.steps.telling import Scene
from explainer.reports.detail import Detail, Room, is_single, key_step, rooms
from explainer.reports.step_lines import StepLines
from explainer.solving.ladder import BASIC, ORDER
from explainer.solving.trace import Trace
from explainer.wording import Language

_RUN_LINES = LINES_BESIDE_FIGURE - 3
_SHORTEST_RUN_DRAWN = 4


class Pages:
    """Steps are numbered from 1 on the page, and indexed from 0 here. Use an instance once."""

    def __init__(
        self,
        words: Language,
        trace: Trace,
        scenes: Sequence[Scene],
        givens: Grid,
        detail: Detail,
        summarise: bool,
    ) -> None:
        self._words, self._trace, self._scenes = words, trace, scenes
        self._givens, self._detail = givens, detail
        self._lines = StepLines(words, scenes, summarise)
        self.parts = list(self._lines.parts())
        self.key_step = key_step(scenes)
        self._has_guess = any(move.depth for move in trace.moves)
        """Such a puzzle has dozens of long chains, and their parts would add twenty pages."""
        self.marks: list[Marks] = []
        """Those of the figures made so far, for the key."""
        self._introduced = set(detail.known)
        self._said: set[Message] = set()
        """Sentences that are the same each time are given once."""

    def blocks(self, anchor: str) -> Iterator[Block]:
        room = rooms(self._scenes, [part.start for part in self.parts], self._detail)

        def is_shared(part: range) -> bool:
            return room[part.start] != "figure" and is_single(self._scenes[part.start])

        for shared, parts in groupby(self.parts, is_shared):
            if shared:
                yield from self._singles([part.start for part in parts], room, anchor)
                continue
            for part in parts:
                yield from self._marks_panel(part, room[part.start] == "figure")
                target = f"{anchor}-step-{part.start + 1}"
                if room[part.start] == "figure":
                    first, *others = self._on_paper(part)
                    yield from [first._replace(anchor=target), *others]
                else:
                    yield self._in_words(part, room[part.start] == "line")._replace(anchor=target)
        yield self._solution()

    def frames(self) -> Iterator[Panel]:
        """One step at a time, for the player. A reader may land on any, so each has its legend."""
        for part in self.parts:
            yield from self._marks_panel(part, True)
            scene = self._scenes[part.start]
            panel = self._panel(part, ())
            yield from step_frames(
                self._words, panel, scene if len(part) == 1 else None, self._givens
            )
        yield self._solution()

    def _once(self, key: str, style: str = "") -> list[Block]:
        is_new = Message(key) not in self._said
        self._said.add(Message(key))
        return [Paragraph(self._words.say(key), style)] if is_new else []

    def _new_ideas(self, indexes: Iterable[int]) -> list[Block]:
        used = dict.fromkeys(self._scenes[index].step.technique for index in indexes)
        new = [technique for technique in used if technique not in self._introduced]
        self._introduced.update(new)
        return [idea_note(self._words, technique) for technique in new]

    def _about_notes(self, scene: Scene) -> list[Block]:
        asks = scene.context.pencil and scene.context.style != "full"
        return (
            self._once("walkthrough.light_marks")
            if asks and scene.step.technique not in self._detail.known
            else []
        )

    def _marks_panel(self, part: range, has_figure: bool) -> Iterator[Panel]:
        scene = self._scenes[part.start]
        asks = scene.context.style == "full" and scene.context.pencil
        if (
            asks
            and not self._detail.bare
            and (needs_marks_panel(scene) or not has_figure or len(part) > 1)
        ):
            self.marks.append(Marks(candidates=scene.position.candidates))
            kicker = self._words.say("walkthrough.kicker.before", number=part.start + 1)
            yield marks_panel(self._words, scene, self._givens, kicker)

    def _on_paper(self, part: range) -> Iterator[Panel]:
        panel, scene = self._panel(part, self._said), self._scenes[part.start]
        self._said.update(sentence for sentence in tell(scene).legend if not sentence.fields)
        order = ORDER.get(scene.step.technique, len(ORDER))
        is_hard = order > ORDER[BASIC[-1].name] or part.start == self.key_step
        whole = self._has_guess and not self._detail.large
        for each in [panel] if whole else chain_parts(self._words, panel, scene, self._givens):
            if self._detail.large and is_hard:
                yield each._replace(body=(), below=each.body, style="large")
            else:
                yield fitted(each)

    def _panel(self, part: range, said: Container[Message]) -> Panel:
        words, scene = self._words, self._scenes[part.start]
        if len(part) > 1:
            return self._failed_guess(part)
        kicker = self._kicker(part, words(technique_name(scene.step.technique)))
        panel = step_panel(
            words, scene, self._givens, kicker, opening=self._about_notes(scene), said=said
        )
        self.marks.append(tell(scene).marks)
        return panel._replace(body=[*panel.body, *self._new_ideas(part)])

    def _in_words(self, part: range, known: bool) -> Group:
        scene = self._scenes[part.start]
        if len(part) > 1:
            lines = [] if known else self._lines.guess_lines(part[:-1])
            lines.append(
                Line(
                    str(part.stop),
                    self._undoing(part),
                    self._lines.result(part.start) if known else "",
                )
            )
        else:
            asks = self._detail.bare or scene.context.style != "full"
            lines = [self._lines.line(part.start, known, asks)]
        return Group([*self._about_notes(scene), Lines(lines), *self._new_ideas(part[:1])], "strip")

    def _kicker(self, part: range, subject: str) -> str:
        words = self._words
        if len(part) == 1:
            numbers = words.say("walkthrough.kicker.step", number=part.stop)
        else:
            numbers = words.say("walkthrough.kicker.steps", first=part.start + 1, last=part.stop)
        labels = [numbers, subject]
        if self.key_step == part.start:
            labels.append(words.say("walkthrough.kicker.key"))
        elif part.start and self._trace.moves[part.start - 1].depth:
            labels.append(words.say("walkthrough.kicker.under_guess"))
        return " · ".join(labels)

    def _singles(
        self, indexes: list[int], room: Mapping[int, Room], anchor: str
    ) -> Iterator[Block]:
        words = self._words
        known = all(room[index] == "line" for index in indexes)
        if known and self._detail.bare:  # the solution's numbered grid has them all
            return
        whole = range(indexes[0], indexes[-1] + 1)
        for run in [whole] if known else self._lines.runs(indexes, _RUN_LINES):
            kicker = self._kicker(run, words.say("walkthrough.kicker.singles", count=len(run)))
            target = f"{anchor}-step-{run.start + 1}"
            if known:  # a result must not be parted at the end of a line
                results = (
                    self._lines.result(index).replace(" ", "\N{NO-BREAK SPACE}") for index in run
                )
                yield Group(
                    [Paragraph(kicker, "kicker"), Paragraph(", ".join(results))], "strip", target
                )
                continue
            lines = Lines([self._lines.line(index, room[index] == "line") for index in run])
            body = [*self._once("walkthrough.run.follow", "small"), lines, *self._new_ideas(run)]
            if len(run) < _SHORTEST_RUN_DRAWN:
                yield Group([Paragraph(kicker, "kicker"), *body], "strip", target)
            else:
                yield self._run_panel(run, kicker, body)._replace(anchor=target)

    def _run_panel(self, run: range, kicker: str, body: list[Block]) -> Panel:
        words, first = self._words, self._scenes[run.start]
        written, geometry = self._lines.numbered(run), first.geometry
        covered = bits_of(geometry.cell_of[each.candidate] for each in written)
        notes = first.context.notes & ~geometry.candidates_for(covered)
        marks = Marks(written=written, notes=notes)
        self.marks.append(marks)
        title = words.say("walkthrough.run.title", count=len(run))
        placed = ", ".join(map(self._lines.result, run))
        figure = step_figure(words, first.position, self._givens, marks, title, placed)
        cue = words.say("walkthrough.run.spot", number=run.start + 1, cue=tell(first).cue)
        return Panel(figure, kicker, title, [Paragraph(cue, "cue"), *body])

    def _undoing(self, part: range) -> str:
        backtrack = self._scenes[part[-1]]
        undo = Message("walkthrough.guess.undo", first=part.start + 1, last=part.stop)
        return self._words.paragraph([undo, *actions(backtrack), *purpose(backtrack)])

    def _failed_guess(self, part: range) -> Panel:
        words, moves, guess = self._words, self._trace.moves, self._scenes[part.start]
        standing = [index for index in part if moves[index].depth == moves[part.start].depth]
        dead_end = tell(self._scenes[part[-2]]).marks
        marks = Marks(
            written=self._lines.numbered(standing), faulty=dead_end.faulty, blocked=dead_end.blocked
        )
        self.marks.append(marks)
        title, action = words(tell(guess).title), self._undoing(part)
        # The marks that it asks for stay when the guess is rubbed out.
        reason = [tell(guess).reasons[0].sentences[0], *actions(guess)[:-1]]
        body = [
            *self._about_notes(guess),
            Paragraph(words.paragraph(reason)),
            Lines(self._lines.guess_lines(part[:-1]), "dense"),
            Paragraph(action, "action"),
            *self._new_ideas(part[:1]),
        ]
        figure = step_figure(words, guess.position, self._givens, marks, title, action)
        return Panel(
            figure, self._kicker(part, words.say("walkthrough.kicker.failed")), title, body
        )

    def _solution(self) -> Panel:
        words, trace = self._words, self._trace
        geometry = trace.start.geometry
        figure = board_figure(words, geometry, trace.solution, self._givens)
        key = "walkthrough.solution.text" if geometry.rules.is_classic else "variants.solution"
        body = [Paragraph(words.say(key, size=geometry.size))]
        placing = [part.start for part in self.parts if len(part) == 1]
        if self._detail.known & {
            self._scenes[i].step.technique
            for i in placing
            if self._scenes[i].step.placement is not None
        }:
            marks = Marks(written=self._lines.numbered(placing))
            numbered = board_figure(words, geometry, trace.start.grid, self._givens, marks)
            figure = numbered._replace(alt=figure.alt, as_text=figure.as_text)
            body.append(Paragraph(words.say("walkthrough.solution.numbered"), "legend"))
        if trace.moves and trace.moves[-1].depth:
            body.append(Paragraph(words.say("walkthrough.solution.guesses_held")))
        kicker, title = (words.say(f"walkthrough.solution.{name}") for name in ("kicker", "title"))
        return Panel(figure, kicker, title, body)
