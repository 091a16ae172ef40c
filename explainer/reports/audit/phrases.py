"""The names and figures that all parts of the report share."""

from collections.abc import Mapping, Sequence
from typing import Any

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.rows import AuditedItem
from explainer.auditing.spread import BEYOND_SCALE
from explainer.model.geometry import clue_count
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.step import GUESS
from explainer.rendering.names import band_name, technique_name
from explainer.reports.audit.charts import shortened
from explainer.solving.ladder import ORDER
from explainer.wording import Language

LONGEST_NAME = 60
"""Of an id or a label in the report. The rows have them whole."""


def rating_text(rating: float | None, words: Language) -> str:
    if rating is None or rating == BEYOND_SCALE:
        return words.say("audit.chart.guess")
    return words.number(rating, 1)


def effort_text(effort: float, words: Language) -> str:
    return words.number(effort, (effort < 10) + (effort < 0.1))


def span(low: str, high: str, words: Language) -> str:
    return low if low == high else words.say("audit.span", low=low, high=high)


def usual(group: LabelGroup, words: Language) -> tuple[str, str]:
    """The middle half of a label's ratings, and of its efforts."""
    ratings, efforts = group.ranges
    return (
        span(rating_text(ratings.low, words), rating_text(ratings.high, words), words),
        span(effort_text(efforts.low, words), effort_text(efforts.high, words), words),
    )


def quoted(name: str) -> Message:
    return Message("audit.quoted", name=shortened(name, LONGEST_NAME))


def counted(key: str, count: int, words: Language, **fields: object) -> str:
    """A sentence that agrees with `count` and shows it, with thousands marks, as {number}."""
    return words.say(key, count=count, number=words.number(count), **fields)


def share(name: Message, count: int, words: Language) -> Message:
    return Message("audit.share", name=name, number=words.number(count))


def technique_shares(counts: Mapping[Any, int], words: Language) -> list[Message]:
    """Easiest first."""
    names = (name for name in (*ORDER, GUESS) if name in counts)
    return [share(technique_name(name), counts[name], words) for name in names]


def reference(row: AuditedItem, with_file: bool, words: Language) -> str:
    """Where the editor finds the puzzle."""
    item = row.item
    details = []
    if item.id:
        details.append(words.say("audit.place.id", id=shortened(item.id, LONGEST_NAME)))
    if with_file and item.source:
        details.append(source_name(item.source, words))
    if item.sheet:
        details.append(words.say("audit.place.sheet", sheet=quoted(item.sheet)))
    if item.page:
        details.append(words.say("audit.place.page", page=item.page))
    elif item.line and item.source:
        key = "audit.place.row" if item.sheet else "audit.place.line"
        details.append(words.say(key, line=item.line))
    if not details:
        return words.say("audit.place.plain", index=row.number)
    return words.say("audit.place.detailed", index=row.number, details=", ".join(details))


def source_name(source: str, words: Language) -> str:
    return words.say("audit.place.standard_input") if source == "-" else source


def kind_text(kinds: Sequence[str], size: int, words: Language) -> str:
    names = [Message(f"variants.name.{kind}") for kind in kinds]
    return words.say("audit.variants.kind", size=size, kinds=names)


def puzzle_facts(row: AuditedItem, words: Language, longest: int = LONGEST_NAME) -> dict[str, str]:
    """By the name of their column. Those that do not apply are empty or missing."""
    item, found = row.item, row.measure
    facts = {
        "id": shortened(item.id or "", longest),
        "label": shortened(item.label or "", longest),
        "sheet": shortened(item.sheet or "", longest),
        "page": str(item.page or ""),
    }
    if found and isinstance(item, Puzzle):
        facts["clues"] = str(clue_count(item.givens))
        facts["symmetry"] = words.say(f"audit.symmetry.{found.symmetry}") if found.symmetry else ""
        if kinds := item.rules.kinds:
            facts["variant"] = kind_text(kinds, item.size, words)
            facts["cages"] = str(len(item.rules.cages) or "")
    if found and (level := found.rated):
        facts["rating"] = "" if level.rating is None else rating_text(level.rating, words)
        facts["band"] = words(band_name(level.band))
        facts["effort"] = effort_text(level.effort, words)
    if found and found.difficulty and (hardest := found.difficulty.hardest):
        facts["hardest"] = words(technique_name(hardest))
        facts["needs"] = words(technique_name(found.needs)) if found.needs else ""
    return facts
