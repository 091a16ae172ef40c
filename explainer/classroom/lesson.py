"""What a topic must offer to become a pack, a part of a quiz, or a week of a course."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, islice
from random import Random

from explainer.classroom.tasks import Drill, Level, PupilSheet, Task
from explainer.model.message import Message
from explainer.rendering.document import Block, Panel, Paragraph
from explainer.wording import Language


class Lesson(ABC):
    """Its sentences are in the table `topics.<section>`."""

    section: str

    def __init__(
        self, topic: str, words: Language, size: int, seed: int | str | None, for_children: bool
    ) -> None:
        self.topic, self.words, self.size, self.seed = topic, words, size, seed
        self.for_children = for_children

    def say(self, entry: str, /, **fields: object) -> str:
        return self.words.say(f"topics.{self.section}.{entry}", size=self.size, **fields)

    def random(self, *purpose: object) -> Random:
        """One for each purpose, so that asking for one thing more changes nothing else."""
        return Random(" ".join(map(str, (self.seed, self.topic, *purpose))))

    @property
    def title(self) -> str:
        return self.say("title")

    @property
    def idea(self) -> str:
        return self.say("idea")

    @property
    @abstractmethod
    def rules(self) -> str:
        """The small print at the top of a sheet."""

    @property
    def remarks(self) -> list[Message]:
        """What the teacher should know about how the tasks were found."""
        return []

    def advice(self, part: str) -> str:
        """For the teacher: the `aim`, what to know `first`, `support` or `extension`."""
        return self.say(f"advice.{part}")

    @cached_property
    @abstractmethod
    def examples(self) -> Sequence[Task]:
        """Worked in front of the class, each question before its answer."""

    @property
    def reminder(self) -> Task:
        """The example over the homework, which is the second and the last task of a sheet."""
        return self.examples[0]

    def handouts(self) -> Iterator[list[Block]]:
        """What follows the title, from the fullest version to the shortest."""
        yield [Paragraph(self.idea, "lead"), *map(self.worked, self.examples)]

    def worked(self, example: Task) -> Panel:
        """The question with its answer, beside the marked figure."""
        (figure, text), kicker = example.answers[0], self.words.say("classroom.example.question")
        body = [Paragraph(example.ask, "cue"), Paragraph(text)]
        return Panel(figure, kicker, example.title, body)

    def slides(self) -> list[Panel]:
        question, answer = (self.words.say(f"classroom.slide.{k}") for k in ("question", "answer"))
        frames = []
        for each in self.examples:
            figure, text = each.answers[0]
            frames.append(Panel(each.figure, question, each.title, [Paragraph(each.ask)]))
            frames.append(Panel(figure, answer, each.title, [Paragraph(text)]))
        return [frame._replace(style="slide") for frame in frames]

    @abstractmethod
    def tasks(self, level: Level) -> list[Iterator[Task]]:
        """The four tasks of a sheet, the easiest first. Each comes in endless versions."""

    @abstractmethod
    def question(self, number: int, taught: Sequence[str], random: Random) -> Iterator[Task]:
        """The versions of the topic's nth question, from 0, in a quiz on the `taught` topics."""

    @abstractmethod
    def drills(self) -> Iterator[Drill]:
        """Endless."""


def unrepeated(tasks: Iterator[Task]) -> Iterator[Task]:
    """For tasks drawn at random: no two in a row have the same answer."""
    return (next(same) for _, same in groupby(tasks, lambda task: task.answers[0].text))


def class_set(
    versions_of: Mapping[Level, Iterator[Sequence[Task]]], pupils: int, versions: int | None
) -> list[PupilSheet]:
    """A sheet for each pupil, level by level. Where they share, neighbours' sheets differ."""
    pile: list[PupilSheet] = []
    first = 1
    marked = list(versions_of) != ["core"]
    for index, (level, source) in enumerate(versions_of.items()):
        share = max(1, len(range(index, pupils, len(versions_of))))
        own = [
            PupilSheet(number, level if marked else None, tasks)
            for number, tasks in enumerate(islice(source, min(versions or share, share)), first)
        ]
        pile += [own[seat % len(own)] for seat in range(share)]
        first += len(own)
    return pile


def distinct(pile: Sequence[PupilSheet]) -> list[PupilSheet]:
    return list({sheet.number: sheet for sheet in pile}.values())
