"""The three levels of a hint: where to look, the technique, and the step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from explainer.model.bits import members
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.rendering.document import Block, Line, Lines, Note, Panel, Paragraph
from explainer.rendering.names import house_names, technique_name
from explainer.rendering.panels import fitted, marks_panel, needs_marks_panel, step_panel
from explainer.rendering.steps import step_text, tell
from explainer.rendering.steps.telling import Scene
from explainer.reports.records import Step, public_step, step_record
from explainer.reports.verdict_words import digits_at
from explainer.solving.hints import OpenMove
from explainer.wording import Language

LEVELS = (1, 2, 3)


class HintLevel(NamedTuple):
    number: int
    label: str
    text: str
    """All that the level adds, with no word of any figure."""
    blocks: Sequence[Block]


class HintWriter:
    """Words the hints of one position. No level holds anything of a higher one."""

    def __init__(self, words: Language, puzzle: Puzzle, hints: Sequence[OpenMove]) -> None:
        self._words, self._hints = words, hints
        self._geometry, self._givens = puzzle.geometry, puzzle.givens
        self._scenes = {each.step: Scene(each.position, each.step, each.context) for each in hints}

    def level(self, number: int) -> HintLevel:
        hints = self._hints
        texts = [self._text(number, hint) for hint in hints]
        blocks: list[Block]
        if number == 3:
            several = len(hints) > 1
            blocks = [self._panel(hint, n if several else None) for n, hint in enumerate(hints, 1)]
            if scene := next(filter(needs_marks_panel, self._scenes.values()), None):
                blocks.insert(0, marks_panel(self._words, scene, self._givens, ""))
        elif len(hints) == 1:
            blocks = [Paragraph(texts[0], "action")]
        else:
            blocks = [Lines(list(self._merged(texts)))]
        if number == 1 and any(hint.doubtful for hint in hints):
            key = "hint.marks.some_doubtful" if len(hints) > 1 else "hint.marks.doubtful"
            blocks.append(Paragraph(self._words.say(key), "warning"))
        if number == 2:
            blocks += map(self._idea, dict.fromkeys(hint.step.technique for hint in hints))
        return HintLevel(number, self._words.say(f"hint.level.{number}"), "\n".join(texts), blocks)

    def _merged(self, texts: Sequence[str]) -> Iterator[Line]:
        """One line for each different text, with the numbers of the moves that share it."""
        numbers = defaultdict(list)
        for number, text in enumerate(texts, 1):
            numbers[text].append(number)
        for text, moves in numbers.items():
            yield Line("•", self._words.say("hint.for_moves", count=len(moves), moves=moves), text)

    def step(self, level: int, hint: OpenMove) -> Step:
        """Without what the level does not tell."""
        if level == 3:
            return public_step(self._words, self._scenes[hint.step])
        text = " ".join(self._text(number, hint) for number in LEVELS[:level])
        return Step(
            hint.step.technique if level == 2 else None, text, 0, (), (), (), self._cue(hint)
        )

    def record(self, level: int, hint: OpenMove) -> dict[str, Any]:
        houses = [self._geometry.house_name(house) for house in hint.houses]
        record = step_record(self.step(level, hint))
        return {**record, "houses": houses, "warning": self.warning(level, hint)}

    def warning(self, level: int, hint: OpenMove) -> str | None:
        if not hint.doubtful:
            return None
        if level < 3:
            return self._words.say("hint.marks.doubtful")
        erased = digits_at(self._geometry, members(hint.unproven or hint.leans_on))
        key = "hint.marks.unproven" if hint.unproven else "hint.marks.forced"
        return self._words.say(key, count=len(erased), erased=erased)

    def _text(self, level: int, hint: OpenMove) -> str:
        words, step = self._words, hint.step
        if level == 1:
            key = "hint.look.from" if hint.spreads else "hint.look.at"
            look = words.say(key, houses=house_names(self._geometry, hint.houses))
            return f"{look} {self._cue(hint)}"
        if level == 2:
            key = "hint.use.placing"
            if step.placement is None:
                key = "hint.use.noting" if hint.context.style == "notes" else "hint.use.crossing"
            return words.say(key, technique=technique_name(step.technique))
        return step_text(words, self._scenes[hint.step])

    def _cue(self, hint: OpenMove) -> str:
        cue = tell(self._scenes[hint.step]).cue
        return self._words(cue) if cue else ""

    def _idea(self, technique: str) -> Note:
        title = self._words.say("hint.use.idea", technique=technique_name(technique))
        return Note(title, self._words.idea(technique))

    def _panel(self, hint: OpenMove, number: int | None) -> Panel:
        words, technique = self._words, technique_name(hint.step.technique)
        key = "hint.kicker.numbered" if number else "hint.kicker.only"
        kicker = words.say(key, number=number, technique=technique)
        panel = step_panel(words, self._scenes[hint.step], self._givens, kicker)
        body = list(panel.body)
        if warning := self.warning(3, hint):
            body.append(Paragraph(warning, "warning"))
        elif hint.proof:
            body.append(Paragraph(words(self._reassurance(hint, hint.proof)), "small"))
        return fitted(panel._replace(body=body, style="" if number else "bare"))

    def _reassurance(self, hint: OpenMove, proof: str) -> Message:
        erased = digits_at(self._geometry, members(hint.leans_on))
        fields = {"count": len(erased), "erased": erased, "technique": technique_name(proof)}
        return Message("hint.marks.proven", **fields)
