"""What a label means, and why a puzzle does not fit it."""

from collections.abc import Iterator

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.limits import Limit
from explainer.auditing.summary import Mislabelled
from explainer.auditing.technique_rules import GradingRule
from explainer.model.message import Message
from explainer.rendering.names import band_name, technique_name
from explainer.reports.audit.phrases import effort_text, quoted, rating_text, usual
from explainer.solving.ladder import RANK, SINGLE_NAMES
from explainer.wording import Language

_MOST_NAMED = 7
_MOST_ADDED = 2


def rule_words(rule: GradingRule) -> list[Message]:
    """Its techniques, for a list in a sentence."""
    if len(rule) > _MOST_NAMED and _is_ladder_start(rule):
        return [Message("audit.limit.up_to", technique=technique_name(rule[-1]))]
    if rule[: len(SINGLE_NAMES)] == SINGLE_NAMES:
        return [Message("audit.limit.singles"), *map(technique_name, rule[len(SINGLE_NAMES) :])]
    return [technique_name(name) for name in rule[1:] or rule]  # a full house goes without saying


def _is_ladder_start(rule: GradingRule) -> bool:
    return RANK[rule[-1]] == len(rule) - 1


def meaning(group: LabelGroup, words: Language) -> Iterator[Message]:
    for side, limit in (("floor", group.floor), ("ceiling", group.ceiling)):
        if limit:
            yield Message(f"audit.limit.{side}.{limit.kind}", limit=_limit_words(limit, words))
    if group.ceiling and group.ceiling.stated:
        yield Message("audit.limit.stated")


def _limit_words(limit: Limit, words: Language) -> object:
    if limit.kind == "techniques":
        return rule_words(limit.rule)
    return (
        rating_text(limit.value, words) if limit.kind == "rating" else words.number(limit.value, 2)
    )


def misfit_reason(flagged: Mislabelled, words: Language) -> str:
    return words.paragraph(_reasons(flagged, words))


def _reasons(flagged: Mislabelled, words: Language) -> Iterator[Message]:
    misfit, found = flagged.misfit, flagged.row.measure
    assert found and found.rated
    difficulty, label = found.rated, quoted(misfit.own.name)
    way = "harder" if misfit.harder else "easier"
    if misfit.nearer:
        yield Message(f"audit.stray.{way}", label=label, other=quoted(misfit.nearer.name))
    else:
        yield Message("audit.stray.band", label=label, band=band_name(difficulty.band))
    limit = misfit.limit
    if limit and limit.kind == "techniques":
        yield Message(f"audit.stray.rule.{way}", techniques=rule_words(limit.rule))
        if misfit.harder:
            yield from _remedy(limit.rule, flagged)
        return
    measures = [limit.kind] if limit else misfit.measures
    if "rating" in measures and difficulty.hardest:
        key = "audit.stray.guess" if difficulty.rating is None else "audit.stray.rating"
        rating = rating_text(difficulty.rating, words)
        yield Message(key, rating=rating, technique=technique_name(difficulty.hardest))
    if "effort" in measures:
        effort = difficulty.effort
        text = words.number(effort, 2) if limit else effort_text(effort, words)
        yield Message("audit.stray.effort", effort=text)
    if limit:
        yield Message(f"audit.stray.limit.{way}", label=label, limit=_limit_words(limit, words))
        return
    for group in filter(None, (misfit.own, misfit.nearer)):
        ratings, efforts = usual(group, words)
        yield Message("audit.stray.usual", label=quoted(group.name), rating=ratings, effort=efforts)


def _remedy(rule: GradingRule, flagged: Mislabelled) -> Iterator[Message]:
    """The least that the rule would have to allow."""
    for place, wider in enumerate(flagged.scale.rules):
        if flagged.misfit.level.finishing >> place & 1 and set(wider) > set(rule):
            added = [technique_name(name) for name in wider if name not in rule]
            if len(added) <= _MOST_ADDED:
                yield Message("audit.stray.rule.with", techniques=added)
                return
            if _is_ladder_start(wider):
                yield Message("audit.stray.rule.far", technique=added[-1])
                return
