"""The variants that a caller names, and what cannot be asked of a new one."""

from collections.abc import Sequence

from explainer.errors import ExplainerError
from explainer.generating.ranges import ANY_VALUE, Ranges
from explainer.generating.variants import VARIANT_BANDS, applies, sizes_for
from explainer.jobs.arguments import check_choice, texts
from explainer.model.message import Message
from explainer.model.name_list import listed_names
from explainer.model.rules import JIGSAW_SIZES, VARIANTS
from explainer.rating.difficulty import BANDS
from explainer.rendering.names import technique_name
from explainer.solving.ladder import TECHNIQUES


def variant_kinds(given: object, known: Sequence[str] = VARIANTS) -> list[str]:
    """From one text, perhaps with commas, or from several."""
    names = (
        () if given is None else [name.lower() for name in listed_names(texts("variant", given))]
    )
    for name in names:
        check_choice("variant", name, known)
    return [kind for kind in known if kind in names]


def check_size(kinds: Sequence[str], size: int) -> None:
    sizes = sizes_for(kinds)
    if size not in sizes and size in JIGSAW_SIZES:
        key = "windoku_size" if "windoku" in kinds else "jigsaw_size"
        raise _refusal(key, size=size, known=sizes)
    check_choice("size", size, sizes)


def check_variant_goal(
    kinds: Sequence[str], goal: str, ranges: Ranges, symmetry: str | None
) -> None:
    """`goal` may be the name of a technique or a band."""
    for name, given in (("rating", ranges.rating), ("effort", ranges.effort)):
        if given != ANY_VALUE:
            raise _refusal("unrated", name=name)
    if "killer" in kinds and (symmetry or ranges.clues != ANY_VALUE):
        raise _refusal("no_clues", name="symmetry" if symmetry else "clues")
    if goal in BANDS and goal not in VARIANT_BANDS:
        raise _refusal("band", given=goal, known=list(VARIANT_BANDS))
    if goal in TECHNIQUES and not applies(goal, kinds):
        raise _refusal("technique", technique=technique_name(goal), given=",".join(kinds))


def _refusal(key: str, **fields: object) -> ExplainerError:
    return ExplainerError(Message(f"generating.variant.{key}", **fields))
