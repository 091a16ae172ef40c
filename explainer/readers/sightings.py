"""Turns the grids seen in a picture or a PDF into puzzles, and says what was left out."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from PIL.Image import Image

from explainer.errors import ExplainerError, Unreadable
from explainer.model.geometry import geometry_for
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.rules import SIZE_BY_CELL_COUNT
from explainer.pictures.answers import with_answers
from explainer.pictures.captions import id_and_label
from explainer.pictures.sighting import Box, Contents, Sighting, in_reading_order, refused
from explainer.readers.faults import Item, Origin
from explainer.readers.notices import notify
from explainer.readers.titles import Title, as_variant, variant_in_heading

_EXTRA = ("numpy", "cv2", "pillow_heif")
_REMEMBERED = 32
_recent: dict[bytes, Contents] = {}
"""By digest. An audit reads its inputs again to count them."""


def read_sightings(data: bytes, is_pdf: bool, origin: Origin) -> Iterator[Item]:
    try:
        sightings, unseen, damaged = _contents(data, is_pdf)
    except ExplainerError as error:
        raise origin.error(error.message) from error
    kinds = Counter(each.kind for each in sightings)
    puzzles, spare = with_answers(
        [each for each in sightings if each.kind in ("digits", "refused")]
    )
    # A row of its own keeps the loss in the audit's report and in the exit code.
    lost = [refused(Box(0, 0, 0, 0), "damaged")._replace(page=page) for page in damaged]
    puzzles = sorted([*puzzles, *lost], key=lambda each: each.page or 0)
    if not puzzles:
        key = "needs_extra" if unseen else "no_digits" if sightings else "no_grid"
        raise origin.error(Message(f"pictures.{'pdf' if is_pdf else 'picture'}.{key}"))
    items = [_item(each, origin) for each in puzzles]
    doubtful = [each for each in items if isinstance(each, Puzzle) and each.doubtful]
    counts = {
        "hint": kinds["hint"],
        "scratch": kinds["scratch"],
        "spare": spare,
        "unseen": len(unseen),
        "doubtful": len(doubtful) * (len(items) > 1),
    }
    notices = [Message(f"pictures.notice.{key}", count=n) for key, n in counts.items() if n]
    if doubtful and len(items) == 1:
        notices.append(Message("pictures.notice.cells", cells=list(doubtful[0].doubtful)))
    for notice in notices:
        notify(origin.locate(notice))
    return iter(items)


def _contents(data: bytes, is_pdf: bool) -> Contents:
    digest = hashlib.sha256(data).digest()
    contents = _recent.get(digest)
    if contents is None:
        contents = _read_pdf(data) if is_pdf else _read_picture(data)
        if len(_recent) >= _REMEMBERED:
            _recent.clear()
        _recent[digest] = contents
    return contents


def _picture_reader() -> Callable[[Image], list[Sighting]] | None:
    if not all(map(find_spec, _EXTRA)):
        return None
    from explainer.pictures.photo import read_picture

    return read_picture


def _read_pdf(data: bytes) -> Contents:
    from explainer.pictures.pdf import read_pdf

    return read_pdf(data, _picture_reader)


def _read_picture(data: bytes) -> Contents:
    reader = _picture_reader()
    if reader is None:
        return Contents([], [1])
    from explainer.pictures.loading import load

    return Contents(in_reading_order(reader(load(data))), [])


def _item(sighting: Sighting, origin: Origin) -> Item:
    name, label = id_and_label(sighting.caption, sighting.grade)
    page, caption = sighting.page, " ".join(sighting.caption)
    says_more = set(re.findall(r"\w+", caption)) - set(re.findall(r"\w+", f"{name} {label}"))
    columns = (("caption", caption),) if says_more else ()
    if cause := sighting.cause:
        placed = Message("pictures.at_page", page=page, cause=cause) if page else cause
        return Unreadable(
            origin.locate(placed), origin.source, None, name, label, page=page, columns=columns
        )
    names = geometry_for(SIZE_BY_CELL_COUNT[len(sighting.givens)]).cell_names
    puzzle = Puzzle(
        sighting.givens,
        entries=sighting.entries,
        givens_uncertain=sighting.givens_uncertain,
        source=origin.source,
        id=name,
        label=label,
        claimed_solution=sighting.answer,
        page=page,
        columns=columns,
        doubtful=tuple(names[cell] for cell in sighting.doubtful),
        picture=sighting.picture,
    )
    variants = (name for each in sighting.caption for name in variant_in_heading(Title(each)))
    return as_variant(puzzle, tuple(variants))
