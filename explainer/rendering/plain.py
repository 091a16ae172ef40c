"""Keeps users' text harmless, and the project's Markdown readable as plain text."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_MARKUP = re.compile(r"\*\*|`|^#+ ", re.MULTILINE)


def printable(text: str) -> str:
    """One line, without the control characters that a terminal or an encoder would act on."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def without_markup(markdown: str) -> str:
    return _MARKUP.sub("", markdown).strip()
