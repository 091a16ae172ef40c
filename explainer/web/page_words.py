"""The commands' sentences, less those that speak of flags, which the page does not have."""

from functools import cache

from explainer.wording import Language

_STAND_IN = "web.instead."


class _PageLanguage(Language):
    def __init__(self, code: str) -> None:
        self._reworded: dict[str, dict[str, str]] = {}
        super().__init__(code)

    def entries(self, file: str) -> dict[str, str]:
        if file not in self._reworded:
            self._reworded[file] = super().entries(file) | {
                key.removeprefix(_STAND_IN): text
                for key, text in super().entries("web").items()
                if key.startswith(f"{_STAND_IN}{file}.")
            }
        return self._reworded[file]


@cache
def page_language(code: str) -> Language:
    return _PageLanguage(code)
