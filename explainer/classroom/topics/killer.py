"""The lesson on one technique of the killer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from random import Random

from explainer.classroom.positions.exhibits import Exhibit
from explainer.classroom.positions.focus import NearMiss
from explainer.classroom.positions.killer_puzzles import killer_copies, killer_puzzles
from explainer.classroom.positions.killer_slips import killer_misses
from explainer.classroom.positions.killers import FORMS, killer_exhibits
from explainer.classroom.positions.puzzles import WorkedPuzzle
from explainer.classroom.tasks import Drill, Level, Task
from explainer.classroom.topics import killer_tasks as asking
from explainer.classroom.topics.technique import TechniqueLesson
from explainer.model.message import Message
from explainer.model.sums import house_total
from explainer.rendering.document import Panel, Paragraph
from explainer.rendering.names import technique_name
from explainer.rendering.steps.telling import Scene
from explainer.solving.ladder import ladder_up_to

_TIERS: dict[Level, tuple[int, int]] = {"support": (0, 0), "core": (0, 1), "stretch": (1, 2)}
"""The forms of a sheet's two positions."""


class KillerLesson(TechniqueLesson):
    """Sums allow few disguises, so each pupil's positions come from puzzles of their own."""

    section = "killer"

    @property
    def idea(self) -> str:
        if self.for_children:
            return self.say(f"{self.topic}.idea", total=house_total(self.size))
        return super().idea

    @property
    def when(self) -> str:
        return self.say(f"{self.topic}.when")

    @property
    def title(self) -> str:
        name = technique_name(self.topic)
        if self.topic == "rule-of-45":
            return self.say("title", technique=self.say("rule_of", total=house_total(self.size)))
        return self.say("title", technique=name)

    @property
    def grid_rules(self) -> list[Message]:
        return [*super().grid_rules, Message("topics.killer.rule")]

    @property
    def rules(self) -> str:
        """No position has pencil marks."""
        return self.words.paragraph([*self.grid_rules, *self.naming])

    @property
    def remarks(self) -> list[Message]:
        missing = [] if self._puzzles else [Message("classroom.note.none_found", size=self.size)]
        return [*missing, Message("topics.killer.order", topics=list(FORMS))]

    def advice(self, part: str) -> str:
        *earlier, _ = ladder_up_to(self.topic, self.shown[0].position.geometry.rules)
        return self.say(
            f"advice.{part}",
            technique=technique_name(self.topic),
            idea=self.idea,
            earlier=[technique_name(each.name) for each in earlier],
            total=house_total(self.size),
        )

    def _exhibits(self, tier: int, *purpose: object, listed: bool = False) -> Iterator[Exhibit]:
        return killer_exhibits(self.topic, self.size, tier, self.random(*purpose), listed)

    @cached_property
    def shown(self) -> list[Exhibit]:
        return [next(self._exhibits(tier, "example", tier)) for tier in (0, 1)]

    @cached_property
    def scenes(self) -> list[Scene]:
        return [each.light_scene for each in self.shown]

    @cached_property
    def mistakes(self) -> list[list[NearMiss]]:
        found = killer_misses(self.topic, self.size, self.random("mistakes"))
        return [[miss] for miss in islice(found, 1)]

    @cached_property
    def examples(self) -> list[Task]:
        return [*(asking.guided(self, each, "core") for each in self.shown), *self.miss_examples]

    def slides(self) -> list[Panel]:
        idea, *others = super().slides()
        rules = Paragraph(self.words.paragraph(self.grid_rules))
        kicker = self.words.say("topics.rules.title")
        return [idea._replace(kicker=kicker, title="", body=[rules]), idea, *others]

    @cached_property
    def _puzzles(self) -> list[dict[Level, WorkedPuzzle]]:
        return killer_puzzles(self.topic, self.size, self.random("puzzles"))

    def tasks(self, level: Level) -> list[Iterator[Task]]:
        def positions(place: int, tier: int) -> Iterator[Task]:
            if level == "support" or (level, place) == ("core", 0):
                found = self._exhibits(tier, level, place)
                return (asking.guided(self, each, level) for each in found)
            found = self._exhibits(tier, level, place, listed=self.topic == "last-in-cage")
            return (asking.unguided(self, each, level, place) for each in found)

        first, second = _TIERS[level]
        finds, rest = [positions(0, first), positions(1, second)], []
        if self.mistakes:
            misses = killer_misses(self.topic, self.size, self.random(level, "miss"))
            rest.append(self.miss_task(each, level) for each in misses)
        if self._puzzles:
            own = [each[level] for each in self._puzzles]
            copies = killer_copies(own, self.random(level, "puzzle"))
            rest.append(self.puzzle_task(each, level) for each in copies)
        # Another position stands in for what was not found.
        return [*finds, *(positions(place, second) for place in range(2, 4 - len(rest))), *rest]

    def question(self, number: int, taught: Sequence[str], random: Random) -> Iterator[Task]:
        found = killer_exhibits(self.topic, self.size, min(number, 1), random)
        return (asking.question(self, each) for each in found)

    def drills(self) -> Iterator[Drill]:
        easier = (islice(self._exhibits(tier, "practice", tier), 4) for tier in (0, 1))
        found = chain(*easier, self._exhibits(2, "practice"))
        return (asking.drill(self, each) for each in found)
