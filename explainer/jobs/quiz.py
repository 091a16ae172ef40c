"""The job `quiz`."""

from collections.abc import Iterable
from random import Random

from explainer.classroom.quiz import MOST_TOPICS, quiz_documents
from explainer.classroom.topics.catalogue import KILLER_TOPICS, TOPICS, is_for_children, topic_named
from explainer.errors import ExplainerError
from explainer.jobs.lesson import (
    ClassOptions,
    Pack,
    check_size,
    remake,
    rendered,
    words_for,
)
from explainer.model.message import Message
from explainer.model.name_list import listed_names
from explainer.solving.ladder import SETS

FILE_NAMES = ("quiz.pdf", "key.pdf")
_SETS = {name: [each.name for each in ladder] for name, ladder in SETS.items()}
_SETS["killer"] = list(KILLER_TOPICS)


def make_quiz(techniques: str | Iterable[str] | None, options: ClassOptions, size: int = 9) -> Pack:
    """Unless told, it is on the basic techniques; on a small grid, on the singles."""
    check_size(size)
    default = "basic" if size == 9 else "singles"
    topics, notes = _topics(default if techniques is None else techniques), []
    if len(topics) > MOST_TOPICS:
        topics = [topics[n * (len(topics) - 1) // (MOST_TOPICS - 1)] for n in range(MOST_TOPICS)]
        notes.append(Message("teaching.quiz.thinned", most=MOST_TOPICS, topics=topics))
    for_children = all(is_for_children(topic, size) for topic in topics)
    words, seed = words_for(options.lang, options.cells, for_children), options.seed
    lessons = [TOPICS[topic](topic, words, size, seed, for_children) for topic in topics]
    again = remake("quiz", {"techniques": ",".join(topics), "size": size}, options)
    title = options.title or words.say("teaching.quiz.title")
    papers, key = quiz_documents(
        lessons, options.pupils, options.versions, Random(seed), title, [*notes, again]
    )
    makers = {"quiz.pdf": lambda: papers, "key.pdf": lambda: key}
    return Pack(rendered(makers, options), seed, notes)


def _topics(names: str | Iterable[str]) -> list[str]:
    """The topics and sets named, easiest first. One string may hold many, with commas."""
    chosen: set[str] = set()
    for name in listed_names(names):
        chosen.update(_SETS.get(name.lower()) or [topic_named(name)])
    if not chosen:
        raise ExplainerError(Message("errors.no_techniques"))
    return [topic for topic in TOPICS if topic in chosen]
