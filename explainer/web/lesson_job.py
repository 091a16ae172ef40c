"""The lesson tab."""

from explainer.classroom.pack import make_pack
from explainer.model.geometry import BOX_SHAPES
from explainer.solving.ladder import RANK
from explainer.web.answers import Reply
from explainer.web.limits import PUPILS
from explainer.web.order import Order

_LARGEST_SEED = 999_999_999


def lesson(order: Order) -> Reply:
    technique = order.choice("technique", RANK)
    seeded = order.optional_text("seed")
    pack = make_pack(
        technique,
        pupils=order.number("pupils", "web.lesson.pupils", 1, PUPILS),
        size=int(order.choice("size", [str(size) for size in sorted(BOX_SHAPES, reverse=True)])),
        seed=order.number("seed", "web.lesson.seed", 0, _LARGEST_SEED) if seeded else None,
        lang=order.words.code,
        paper=order.paper(),
    )
    return Reply(pack.zipped(), "application/zip", f"lesson-{technique}-{pack.seed}.zip")
