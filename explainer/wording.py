"""Sentences in a chosen language, from templates/<language>/. See docs/languages.md."""

import gettext
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from explainer.model.cell_name import NOTATIONS, CellName, ColumnNumber, column_letter
from explainer.model.message import Message
from explainer.templates import FOLDER

DEFAULT_LANGUAGE = "en"


def language_codes() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/grammar.toml"))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


class Language:
    """The key steps.guess.title is the entry `guess.title` of steps.toml."""

    def __init__(self, code: str, cells: str = NOTATIONS[0]) -> None:
        self.code = code
        self.cells = cells
        self.letters_columns = cells == "A1"
        self.notation = Message(f"grammar.notation.{cells}")
        """The sentence that says how cells are named."""
        self.folder = FOLDER / code
        self._files: dict[str, dict[str, str]] = {}
        grammar = self.entries("grammar")
        self._plural_names = grammar["grammar.plural.names"].split()
        self._plural_index = gettext.c2py(grammar["grammar.plural.rule"])

    def entries(self, file: str) -> dict[str, str]:
        """All the sentences of one file, by key."""
        if file not in self._files:
            text = (self.folder / f"{file}.toml").read_text(encoding="utf-8")
            self._files[file] = dict(_flatten(file, tomllib.loads(text)))
        return self._files[file]

    def say(self, key: str, /, **fields: object) -> str:
        return self._fill(key, fields, "")

    def __call__(self, message: Message) -> str:
        return self._fill(message.key, message.fields, "")

    def paragraph(self, sentences: Iterable[Message]) -> str:
        return " ".join(map(self, sentences))

    def _fill(self, key: str, fields: Mapping[str, object], form: str) -> str:
        entries = self.entries(key.partition(".")[0])
        if form:
            key = f"{key}.{form}"
        elif f"{key}.base" in entries:
            key = f"{key}.base"
        count = fields.get("count")
        if key not in entries and isinstance(count, int):
            key = f"{key}.{self._plural_names[self._plural_index(abs(count))]}"
        return entries[key].format_map({name: _Field(self, v) for name, v in fields.items()})

    def phrase(self, value: object, spec: str = "") -> str:
        """A field's text. `spec` holds, between commas, any of a form's name, "or" and "cap"."""
        options = spec.split(",")
        form = next((option for option in options if option not in ("or", "cap")), "")
        if isinstance(value, Message):
            text = self._fill(value.key, value.fields, form)
        elif isinstance(value, list | tuple):
            text = self._join([self.phrase(item, form) for item in value], "or" in options)
        elif isinstance(value, ColumnNumber) and self.letters_columns:
            text = column_letter(value)
        elif isinstance(value, int) and form:
            text = self.say(f"grammar.counted.{form}", count=value)
        elif isinstance(value, CellName) and self.letters_columns:
            text = value.as_a1()
        else:
            text = str(value)
        return text[:1].upper() + text[1:] if "cap" in options else text

    def _join(self, items: Sequence[str], alternatives: bool) -> str:
        if len(items) < 2:
            return "".join(items)
        key = "grammar.list.or" if alternatives else "grammar.list.and"
        return self.say(key, first=", ".join(items[:-1]), last=items[-1])

    def number(self, value: float, places: int = 0) -> str:
        """The value with this language's decimal and thousands marks."""
        marks = {",": self.say("grammar.number.thousands"), ".": self.say("grammar.number.point")}
        return "".join(marks.get(symbol, symbol) for symbol in f"{value:,.{places}f}")

    def lesson(self, technique: str) -> str:
        """The technique's lesson, as Markdown."""
        return self.say(f"techniques/{technique}.lesson")

    def sections(self, technique: str) -> list[str]:
        """Those of the lesson, after its idea: when to look, and the usual mistakes."""
        return [f"## {each}" for each in self.lesson(technique).split("\n## ")[1:]]

    def idea(self, technique: str) -> str:
        """The paragraph under the lesson's heading: the technique in a few lines."""
        return " ".join(self.lesson(technique).split("\n\n")[1].split())


class _Field:
    __slots__ = ("language", "value")

    def __init__(self, language: Language, value: object) -> None:
        self.language = language
        self.value = value

    def __format__(self, spec: str) -> str:
        if not spec and type(self.value) in (str, int):
            return str(self.value)
        return self.language.phrase(self.value, spec)


@cache
def language(code: str = DEFAULT_LANGUAGE, cells: str = NOTATIONS[0]) -> Language:
    return Language(code, cells)
