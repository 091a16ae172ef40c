"""Gathers the labels of a collection, and then judges each puzzle by them."""

from collections.abc import Mapping
from functools import cached_property
from random import Random

from explainer.auditing.label_group import LabelGroup
from explainer.auditing.label_names import file_label, label_key
from explainer.auditing.scale import LabelScale, Misfit, compared
from explainer.auditing.spread import Hardness
from explainer.auditing.technique_rules import GradingRule

MOST_LABELS = 200
"""In one file. More are remarks, not grades."""


class Labels:
    """Add every sound puzzle before asking anything."""

    def __init__(self, stated: Mapping[str, GradingRule] | None = None) -> None:
        self._typed = stated or {}
        self._stated = {label_key(label): rule for label, rule in self._typed.items()}
        self._files: dict[str | None, dict[str, LabelGroup]] = {}
        self._random = Random(0)
        self.unlabelled = 0
        self.past_most = 0
        """How many puzzles have a label that came after MOST_LABELS others."""

    def add(self, source: str | None, label: str | None, level: Hardness) -> None:
        if not label:
            self.unlabelled += 1
            return
        groups, key = self._files.setdefault(source, {}), label_key(label)
        if key not in groups:
            if len(groups) >= MOST_LABELS and key not in self._stated:
                self.past_most += 1
                return
            groups[key] = LabelGroup(label.strip(), label == file_label(source))
        groups[key].add(level, self._random)

    @cached_property
    def _by_source(self) -> dict[str | None, LabelScale]:
        found = {}
        pooled: dict[str, LabelGroup] = {}
        for source, groups in self._files.items():
            if len(compared(groups, self._stated)) > 1:
                found[source] = LabelScale(source, groups, self._stated)
            else:
                for key, group in groups.items():
                    whole = pooled.setdefault(key, LabelGroup(group.name, group.is_file_name))
                    whole.absorb(group, self._random)
        rest = LabelScale(None, pooled, self._stated)
        return {source: found.get(source, rest) for source in self._files}

    @property
    def scales(self) -> list[LabelScale]:
        return list(dict.fromkeys(self._by_source.values()))

    @property
    def unused_rules(self) -> list[str]:
        """The labels that have a stated rule, but no sound puzzle."""
        used = {key for groups in self._files.values() for key in groups}
        return [label for label in self._typed if label_key(label) not in used]

    def scale_of(self, source: str | None) -> LabelScale:
        return self._by_source[source]

    def misfit(self, source: str | None, label: str | None, level: Hardness) -> Misfit | None:
        own = self.scale_of(source).by_key.get(label_key(label)) if label else None
        return self.scale_of(source).misfit(own, level) if own else None
