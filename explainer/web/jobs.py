"""The jobs that the page can ask for. Each runs in a worker process."""

import json
import traceback
from collections.abc import Callable
from http import HTTPStatus
from importlib import import_module
from typing import NamedTuple

from explainer.errors import ExplainerError
from explainer.web.answers import Reply, refusal_reply
from explainer.web.limits import REQUEST_BYTES, UPLOAD_REQUEST_BYTES
from explainer.web.order import Order
from explainer.web.page_words import page_language
from explainer.web.refusal import RefusalError
from explainer.wording import DEFAULT_LANGUAGE


class Job(NamedTuple):
    module: str
    """Holds a function of the job's name. A worker imports only what it is asked for."""
    heavy: bool = False
    most_bytes: int = REQUEST_BYTES


JOBS = {
    "read": Job("boards", most_bytes=UPLOAD_REQUEST_BYTES),
    "rate": Job("sudoku_jobs"),
    "check": Job("sudoku_jobs"),
    "solve": Job("sudoku_jobs"),
    "hint": Job("sudoku_jobs"),
    "explain": Job("sudoku_jobs"),
    "pdf": Job("sudoku_jobs", heavy=True),
    "lesson": Job("lesson_job", heavy=True),
    "audit": Job("form_jobs", heavy=True, most_bytes=UPLOAD_REQUEST_BYTES),
    "magic": Job("form_jobs"),
}


def carry_out(name: str, body: bytes, lang: str) -> Reply:
    words = page_language(lang)
    try:
        module = import_module(f"explainer.web.{JOBS[name].module}")
        job: Callable[[Order], Reply] = getattr(module, name)
        return job(Order(body, words))
    except RefusalError as refusal:
        return refusal_reply(refusal.status, words(refusal.message))
    except ExplainerError as error:
        opens_with_a_name = "file" in error.message.fields
        text = words.phrase(error.message, "" if opens_with_a_name else "cap")
        return refusal_reply(HTTPStatus.UNPROCESSABLE_ENTITY, text)
    except Exception:
        traceback.print_exc()
        return refusal_reply(HTTPStatus.INTERNAL_SERVER_ERROR, words.say("web.refusal.failed"))


def warm_up() -> None:
    """Loads the engine and the templates, so that the first hint is as quick as the rest."""
    order = {"givens": "12345678".ljust(81, "."), "level": 3}
    carry_out("hint", json.dumps(order).encode(), DEFAULT_LANGUAGE)
