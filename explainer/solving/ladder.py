"""The techniques, in the order in which a learner should try them."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from explainer.errors import ExplainerError
from explainer.model.context import MarkStyle
from explainer.model.message import Message
from explainer.model.name_list import listed_names
from explainer.model.position import Position
from explainer.model.rules import CLASSIC, Rules
from explainer.model.step import Step
from explainer.techniques.almost_locked import als_xz
from explainer.techniques.cages import (
    cage_combinations,
    cage_fitting,
    cage_overlaps,
    innies_and_outies,
    last_in_cage,
    rule_of_45,
)
from explainer.techniques.chains import mixed_chains, w_wings, x_chains, xy_chains
from explainer.techniques.colouring import simple_colourings
from explainer.techniques.fish import fish
from explainer.techniques.forcing import forcing_chains
from explainer.techniques.intersections import claiming, pointing
from explainer.techniques.leftovers import crossovers, hidden_windows, leftovers
from explainer.techniques.singles import full_houses, hidden_singles, naked_singles
from explainer.techniques.subsets import hidden_subsets, naked_subsets
from explainer.techniques.two_links import two_link_patterns
from explainer.techniques.uniqueness import bug_plus_one, unique_loops, unique_rectangles
from explainer.techniques.wings import xy_wings, xyz_wings


class Technique(NamedTuple):
    name: str
    find: Callable[[Position], Iterator[Step]]
    """Yields enough steps to cover all that the technique can do in the position."""
    marks: MarkStyle = "full"
    needs_uniqueness: bool = False
    open_ended: bool = False
    """It has more forms than a key could list, so a task names the candidate to cross out."""
    needed_from: int = 6
    """The smallest size at which a puzzle can need it, as far as is proven."""
    cost: int = 0
    """Of one search, in runs of a simple finder. With 0, its place in the ladder estimates it."""
    applies: Callable[[Rules], object] = bool
    """Whether it is sound, and means something, under the rules."""
    first_is_best: bool = False
    """It yields its steps in the order in which a person would take them."""

    @property
    def work(self) -> int:
        return self.cost or 1 + RANK.get(self.name, 0) // 4


Ladder: TypeAlias = tuple[Technique, ...]


def _two_links(name: str) -> Technique:
    return Technique(name, partial(two_link_patterns, technique=name), "digit")


def _by_uniqueness(name: str, find: Callable[[Position], Iterator[Step]]) -> Technique:
    """Digits that swap in their houses may still break a cage's sum."""
    return Technique(name, find, needs_uniqueness=True, applies=lambda rules: not rules.cages)


def _finned(name: str, size: int) -> Technique:
    find = partial(fish, size=size, finned=True)
    return Technique(name, find, "digit", applies=lambda rules: not rules.regions)


def _for_cages(name: str, find: Callable[[Position], Iterator[Step]]) -> Technique:
    return Technique(name, find, "notes", applies=lambda rules: rules.cages, first_is_best=True)


# Hidden singles finish every 4×4 puzzle. Among six cells or lines, a hidden triple or any set of
# four leaves a complement that an earlier technique finds. That is what `needed_from` rests on.
SINGLES: Ladder = (
    Technique("full-house", full_houses, "notes", needed_from=4),
    Technique("hidden-single", hidden_singles, "notes", needed_from=4),
    Technique("naked-single", naked_singles, "notes"),
)
BASIC: Ladder = (
    *SINGLES,
    Technique("naked-pair", partial(naked_subsets, size=2), "notes"),
    Technique("hidden-pair", partial(hidden_subsets, size=2), "notes"),
    Technique("pointing", pointing, "notes"),
    Technique("claiming", claiming, "notes"),
)
LADDER: Ladder = (
    *BASIC,
    Technique("naked-triple", partial(naked_subsets, size=3), "notes"),
    Technique("hidden-triple", partial(hidden_subsets, size=3), "notes", needed_from=9),
    Technique("x-wing", partial(fish, size=2), "digit"),
    _two_links("skyscraper"),
    _two_links("two-string-kite"),
    _two_links("turbot-fish"),
    _two_links("empty-rectangle"),
    Technique("xy-wing", xy_wings),
    Technique("xyz-wing", xyz_wings),
    Technique("w-wing", w_wings, open_ended=True),
    Technique("simple-colouring", simple_colourings, "digit", open_ended=True),
    Technique("swordfish", partial(fish, size=3), "digit"),
    _by_uniqueness("unique-rectangle", unique_rectangles),
    _by_uniqueness("unique-loop", unique_loops),
    _by_uniqueness("bug-plus-one", bug_plus_one),
    Technique("naked-quad", partial(naked_subsets, size=4), "notes", needed_from=9),
    Technique("hidden-quad", partial(hidden_subsets, size=4), "notes", needed_from=9),
    Technique("jellyfish", partial(fish, size=4), "digit", needed_from=9),
    _finned("finned-x-wing", 2),
    _finned("finned-swordfish", 3),
    _finned("finned-jellyfish", 4),
    Technique("x-chain", x_chains, "digit", open_ended=True, cost=20),
    Technique("xy-chain", xy_chains, open_ended=True, cost=10),
    Technique("als-xz", als_xz, open_ended=True, cost=80),
    Technique("aic", mixed_chains, open_ended=True, cost=80),
    Technique("forcing-chain", forcing_chains, open_ended=True, cost=500),
)
SETS = {"singles": SINGLES, "basic": BASIC, "all": LADDER}
SINGLE_NAMES = tuple(technique.name for technique in SINGLES)
RANK = {technique.name: rank for rank, technique in enumerate(LADDER)}

_FOR_VARIANTS: dict[str, Ladder] = {
    "hidden-single": (_for_cages("last-in-cage", last_in_cage),),
    "naked-pair": (
        _for_cages("cage-combinations", cage_combinations),
        _for_cages("rule-of-45", rule_of_45),
    ),
    "claiming": (_for_cages("cage-fitting", cage_fitting),),
    "naked-triple": (
        _for_cages("cage-overlap", cage_overlaps),
        Technique("crossover", crossovers, "notes", applies=lambda rules: not rules.is_classic),
        Technique("hidden-window", hidden_windows, "digit", applies=lambda rules: rules.windows),
        Technique("leftovers", leftovers, "digit", applies=lambda rules: rules.regions),
    ),
    "x-wing": (_for_cages("innies-outies", innies_and_outies),),
}
"""By the technique before which they go. They belong to the sets that it belongs to."""
WITH_VARIANTS: Ladder = tuple(
    each for technique in LADDER for each in (*_FOR_VARIANTS.get(technique.name, ()), technique)
)
TECHNIQUES = {technique.name: technique for technique in WITH_VARIANTS}
ORDER = {name: order for order, name in enumerate(TECHNIQUES)}
"""Like RANK, but of the variants' techniques too."""


@lru_cache(maxsize=64)
def for_rules(ladder: Ladder, rules: Rules) -> Ladder:
    """Those that apply. A whole set brings the variants' techniques that belong to it."""
    chosen = set(ladder)
    for whole in filter(chosen.issuperset, SETS.values()):
        chosen.update(*(_FOR_VARIANTS.get(technique.name, ()) for technique in whole))
    applying = (technique for technique in chosen if technique.applies(rules))
    return tuple(sorted(applying, key=lambda technique: ORDER[technique.name]))


@lru_cache(maxsize=256)
def ladder_up_to(technique: str, rules: Rules = CLASSIC[9]) -> Ladder:
    """The technique and all that come before it under those rules."""
    return tuple(each for each in WITH_VARIANTS[: ORDER[technique] + 1] if each.applies(rules))


def technique_named(name: str, variants: bool = False) -> Technique:
    """With `variants`, their techniques may be named too."""
    plain = "-".join(name.lower().replace("_", " ").split())
    if plain in SETS:
        raise ExplainerError(Message("errors.set_for_technique", name=plain))
    if plain in (TECHNIQUES if variants else RANK):
        return TECHNIQUES[plain]
    if plain in TECHNIQUES:
        raise ExplainerError(Message("errors.variant_technique", name=name))
    from difflib import get_close_matches

    if likely := get_close_matches(plain, [*TECHNIQUES, *SETS], n=1):
        raise ExplainerError(Message("errors.misspelt_technique", name=name, likely=likely[0]))
    raise ExplainerError(Message("errors.unknown_technique", name=name))


def select(names: str | Iterable[str], variants: bool = False) -> Ladder:
    """The techniques and sets named, in ladder order. One string may hold many, with commas."""
    chosen: set[Technique] = set()
    for name in listed_names(names):
        chosen.update(SETS.get(name.lower()) or [technique_named(name, variants)])
    if not chosen:
        raise ExplainerError(Message("errors.no_techniques"))
    return tuple(technique for technique in WITH_VARIANTS if technique in chosen)


def with_singles(ladder: Ladder) -> Ladder:
    return (*SINGLES, *(technique for technique in ladder if technique not in SINGLES))
