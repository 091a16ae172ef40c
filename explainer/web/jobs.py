"""What the page can ask for. Each handler runs in a worker process, and calls a job."""

import json
import traceback
from collections.abc import Callable
from http import HTTPStatus
from importlib import import_module
from typing import NamedTuple

from explainer.errors import ExplainerError
from explainer.web.answers import Reply, refusal_reply, sentence
from explainer.web.page_words import page_language
from explainer.web.refusal import RefusalError
from explainer.web.request import JobRequest
from explainer.wording import DEFAULT_LANGUAGE


class Handler(NamedTuple):
    module: str
    """Holds a function of the job's name. A worker imports only what it is asked for."""
    heavy: bool = False


HANDLERS = {
    **dict.fromkeys(("read", "shape"), Handler("boards")),
    **dict.fromkeys(("marks", "rate", "start", "check"), Handler("sudoku_jobs")),
    **dict.fromkeys(("solve", "hint", "explain"), Handler("sudoku_jobs")),
    "pdf": Handler("sudoku_jobs", heavy=True),
    "generate": Handler("new_puzzles"),
    **dict.fromkeys(("topic", "practice"), Handler("learning")),
    **dict.fromkeys(("lesson", "quiz", "course"), Handler("learning", heavy=True)),
    **dict.fromkeys(("audit", "select", "book"), Handler("form_jobs", heavy=True)),
    "magic": Handler("form_jobs"),
}


def carry_out(name: str, body: bytes, lang: str) -> Reply:
    words = page_language(lang)
    try:
        module = import_module(f"explainer.web.{HANDLERS[name].module}")
        handle: Callable[[JobRequest], Reply] = getattr(module, name)
        return handle(JobRequest(body, words))
    except ExplainerError as error:
        refused = isinstance(error, RefusalError) and error.status
        status = refused or HTTPStatus.UNPROCESSABLE_ENTITY
        return refusal_reply(status, sentence(words, error.message))
    except Exception:
        reply = refusal_reply(HTTPStatus.INTERNAL_SERVER_ERROR, words.say("web.refusal.failed"))
        return reply._replace(traceback=traceback.format_exc())


def warm_up() -> None:
    """Loads the engine and the templates, so that the first hint is as quick as the rest."""
    request = {"givens": "12345678".ljust(81, "."), "level": 3}
    carry_out("hint", json.dumps(request).encode(), DEFAULT_LANGUAGE)
