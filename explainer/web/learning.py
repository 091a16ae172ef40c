"""The Learn tab: a topic's page and practice, and packs for a class."""

from explainer.classroom.course import AGES, WEEKS
from explainer.classroom.topics.catalogue import TOPICS
from explainer.jobs.course import make_course
from explainer.jobs.lesson import (
    ClassOptions,
    Pack,
    make_pack,
    make_practice,
    topic_page,
)
from explainer.jobs.quiz import make_quiz
from explainer.rendering.html import to_html
from explainer.solving.ladder import RANK
from explainer.web.answers import Reply, json_reply, notes_text
from explainer.web.choices import sizes_of, topics_in_order
from explainer.web.limits import PUPILS
from explainer.web.request import JobRequest

_LARGEST_SEED = 999_999_999


def _topic(request: JobRequest) -> str:
    return request.choice("technique", [*RANK, *TOPICS])


def topic(request: JobRequest) -> Reply:
    page = topic_page(_topic(request), request.size(), request.words.code)
    return json_reply(page=to_html(page, request.paper()))


def practice(request: JobRequest) -> Reply:
    page = make_practice(_topic(request), request.size(), request.words.code)
    return json_reply(page=page.decode())


def lesson(request: JobRequest) -> Reply:
    name, levels = _topic(request), "support,core,stretch" if request.flag("levels") else "core"
    pack = make_pack(name, size=request.size(), levels=levels, options=_class_options(request))
    return _zipped(request, f"lesson-{name}", pack)


def quiz(request: JobRequest) -> Reply:
    """On the chosen technique and those before it, among the classic ones or the killer's."""
    last, size = _topic(request), request.size()
    order = topics_in_order()
    earlier = [
        name
        for name in order[: order.index(last)]
        if TOPICS[name] is TOPICS[last] and size in sizes_of(name)
    ]
    pack = make_quiz([*earlier, last], _class_options(request), size)
    return _zipped(request, f"quiz-{last}", pack)


def course(request: JobRequest) -> Reply:
    weeks = request.number("weeks", "web.lesson.weeks", WEEKS[0], WEEKS[-1])
    age = request.number("age", "web.lesson.age", AGES[0], AGES[-1])
    return _zipped(request, "course", make_course(_class_options(request), weeks, age))


def _class_options(request: JobRequest) -> ClassOptions:
    pupils = request.number("pupils", "web.lesson.pupils", 1, PUPILS)
    options = ClassOptions(pupils, lang=request.words.code, paper=request.paper())
    if request.optional_text("seed"):
        options.seed = request.number("seed", "web.lesson.seed", 0, _LARGEST_SEED)
    return options


def _zipped(request: JobRequest, name: str, pack: Pack) -> Reply:
    notes = notes_text(request.words, pack.notes)
    return Reply(pack.zipped(), "application/zip", f"{name}-{pack.seed}.zip", notes)
