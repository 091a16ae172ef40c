"""What the page's menus offer. Nothing is offered that cannot be made."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from explainer.classroom.topics.catalogue import (
    KILLER_TOPICS,
    OTHER_TOPICS,
    is_for_children,
)
from explainer.generating.goals import goal_named
from explainer.generating.variants import VARIANT_BANDS, sizes_for
from explainer.model.geometry import geometry_of
from explainer.model.message import Message
from explainer.model.rules import CLASSIC, VARIANTS
from explainer.rating.difficulty import BAND_LIMITS
from explainer.rendering.names import about, technique_name
from explainer.solving.ladder import RANK, SINGLE_NAMES, TECHNIQUES
from explainer.wording import Language

CLASSIC_KIND = "classic"
COLLECTION_ENDINGS = {
    "csv": "csv",
    "xlsx": "xlsx",
    "text": "txt",
    "json": "json",
    "sdm": "sdm",
    "opensudoku": "opensudoku",
}
"""By the format of `select`."""
TRIMS = ("6x9", "a5", "a4", "letter")

_GROUP_STARTS = {
    "rules": "start",
    "pencil-marks": "pairs",
    "x-wing": "one_digit",
    "xy-wing": "wings",
    "unique-rectangle": "uniqueness",
    "naked-quad": "large",
    "x-chain": "chains",
    "last-in-cage": "killer",
    "magic-squares": "other",
}
"""By the first topic of each, in the order of learning."""


class Topic(NamedTuple):
    name: str
    title: str
    summary: str
    sizes: list[int]
    for_children: list[int]
    """The sizes at which its pages are in children's words."""


def topics_in_order() -> list[str]:
    patterns = [name for name in RANK if name not in SINGLE_NAMES]
    return ["rules", *SINGLE_NAMES, "pencil-marks", *patterns, *KILLER_TOPICS, "magic-squares"]


def sizes_of(topic: str) -> list[int]:
    """A pattern is taught only at a size whose puzzles can need it."""
    if topic not in RANK or topic in SINGLE_NAMES:
        return list(CLASSIC)
    return [size for size in CLASSIC if size >= TECHNIQUES[topic].needed_from]


def topic_groups(words: Language) -> dict[str, list[Topic]]:
    groups: dict[str, list[Topic]] = {}
    group = ""
    for name in topics_in_order():
        group = _GROUP_STARTS.get(name, group)
        groups.setdefault(group, []).append(_topic(words, name))
    return groups


def _topic(words: Language, name: str) -> Topic:
    if name in OTHER_TOPICS:
        title = Message(f"topics.{OTHER_TOPICS[name].section}.title")
        summary = Message(f"web.learn.summary.{name}")
    else:
        title, summary = technique_name(name), about(name, "summary")
    sizes = sizes_of(name)
    for_children = [size for size in sizes if is_for_children(name, size)]
    return Topic(name, words.phrase(title, "cap"), words(summary), sizes, for_children)


@cache
def new_puzzles() -> dict[str, dict[int, list[str]]]:
    """The levels, by kind and size."""
    return {kind: dict(_levels(kind)) for kind in (CLASSIC_KIND, *VARIANTS)}


def _levels(kind: str) -> Iterator[tuple[int, list[str]]]:
    if kind == CLASSIC_KIND:
        for size, rules in CLASSIC.items():
            # Not the band beyond the ladder, which a search seldom reaches.
            geometry = geometry_of(rules)
            yield size, [band for band in BAND_LIMITS if goal_named(band, geometry).possible]
    else:
        for size in sizes_for([kind]):
            yield size, list(VARIANT_BANDS)[: 1 if size < 6 else None]
