"""The job `generate`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from explainer.auditing.spread import BEYOND_SCALE
from explainer.errors import ExplainerError
from explainer.generating.clues import solution_of
from explainer.generating.generator import generate, new_seed
from explainer.generating.goals import ANY, UNIQUE, goal_named
from explainer.generating.ranges import ANY_VALUE, Range, Ranges
from explainer.generating.variants import variant_puzzles
from explainer.jobs.arguments import RangeArgument, check_choice, range_of
from explainer.jobs.earlier import EarlierBooks
from explainer.jobs.variant_options import check_size, check_variant_goal, variant_kinds
from explainer.model.fingerprint import fingerprint
from explainer.model.geometry import geometry_for
from explainer.model.message import Message
from explainer.model.puzzle import Puzzle
from explainer.model.rules import FEWEST_CLUES
from explainer.model.symmetry import NO_SYMMETRY, SYMMETRIES, clue_counts, symmetry_of
from explainer.rating.difficulty import BANDS, band_of, difficulty_of
from explainer.rating.scale import SCALE
from explainer.rendering.formats import json_line
from explainer.rendering.names import band_name, technique_name
from explainer.reports.records import measures, puzzle_fields, rules_record
from explainer.solving.ladder import TECHNIQUES, technique_named


class GenerateOptions(NamedTuple):
    """As the flags of the same names."""

    technique: str | None = None
    band: str | None = None
    size: int = 9
    clues: RangeArgument = None
    rating: RangeArgument = None
    effort: RangeArgument = None
    symmetry: str | None = None
    variant: Sequence[str] = ()


class NewPuzzle(NamedTuple):
    puzzle: Puzzle
    """With its solution."""
    origin: str

    def line(self) -> bytes:
        """Of plain text. A variant's is JSON, which holds its rules."""
        givens, rules = self.puzzle.givens, rules_record(self.puzzle.geometry)
        return json_line({"puzzle": givens, "rules": rules}) if rules else f"{givens}\n".encode()


class Generation:
    """Yields the puzzles as they are found. Afterwards it knows what to tell of the search."""

    def __init__(
        self,
        options: GenerateOptions,
        count: int = 1,
        seed: int | None = None,
        earlier: EarlierBooks | None = None,
    ) -> None:
        self._kinds = variant_kinds(options.variant)
        _check_names(options, self._kinds)
        self._options, self._count, self._earlier = options, count, earlier or EarlierBooks()
        self._ranges = Ranges(
            range_of("clues", options.clues, integers=True),
            range_of("rating", options.rating),
            range_of("effort", options.effort),
        )
        if options.technique is not None:
            self._goal = technique_named(options.technique, bool(self._kinds)).name
        else:
            self._goal = options.band or (UNIQUE if self._ranges.limit_hardness else ANY)
        if self._kinds:
            check_variant_goal(self._kinds, self._goal, self._ranges, options.symmetry)
        self._check_clues()
        _check_rating(self._ranges.rating, options.band)
        self._told_seed = seed is not None
        self.seed = new_seed() if seed is None else seed
        self._origins: Counter[str] = Counter()

    def __iter__(self) -> Iterator[NewPuzzle]:
        used = self._earlier.fingerprints
        fresh = (
            each
            for each in self._search(Random(self.seed))
            if not used or fingerprint(each.puzzle.geometry, each.puzzle.givens) not in used
        )
        for _, each in zip(range(self._count), fresh, strict=False):
            self._origins[each.origin] += 1
            yield each

    def _search(self, random: Random) -> Iterator[NewPuzzle]:
        goal, ranges, options = self._goal, self._ranges, self._options
        size, symmetry = options.size, options.symmetry
        if not self._kinds:
            geometry = geometry_for(size)
            return (
                NewPuzzle(Puzzle(grid, claimed_solution=solution_of(geometry, grid)), origin)
                for grid, origin in generate(
                    goal, geometry, random, ranges=ranges, symmetry=symmetry
                )
            )
        technique = goal if goal in TECHNIQUES else None
        puzzles = variant_puzzles(
            self._kinds, size, random, technique, options.band, ranges.clues, symmetry
        )
        return (NewPuzzle(each, "search") for each in puzzles)

    def record(self, found: NewPuzzle) -> dict[str, object]:
        puzzle, geometry, givens = found.puzzle, found.puzzle.geometry, found.puzzle.givens
        return {
            "puzzle": givens,
            "verdict": "unique",
            "solution": puzzle.claimed_solution,
            "origin": found.origin,
            "seed": self.seed,
            **measures(puzzle, difficulty_of(geometry, givens)),
            "symmetry": None if puzzle.rules.cages else symmetry_of(geometry, givens),
            **puzzle_fields(puzzle),
        }

    def notes(self) -> Iterator[Message]:
        yield from self._earlier.notes
        for origin in ("variation", "bank"):
            if self._origins[origin]:
                yield Message(f"generating.note.{origin}", count=self._origins[origin])
        if self._origins and not self._told_seed:
            yield Message("classroom.note.seed", seed=self.seed)

    def check_complete(self) -> None:
        """Raises the reason why there were fewer puzzles than were wanted."""
        name, size, found = self._goal, self._options.size, self._origins.total()
        if found == self._count:
            return
        possible = bool(self._kinds) or goal_named(name, geometry_for(size)).possible
        cause = "none_found" if possible else "never"
        narrowed = self._ranges != Ranges() or self._options.symmetry or self._earlier.fingerprints
        if found:
            why = Message("generating.error.ran_out", found=found, wanted=self._count, size=size)
        elif possible and (narrowed or name in (ANY, UNIQUE)):
            why = Message("generating.error.too_narrow", size=size)
        elif name in BANDS:
            why = Message(f"generating.error.band.{cause}", band=band_name(name), size=size)
        else:
            technique = technique_name(name)
            why = Message(f"generating.error.technique.{cause}", technique=technique, size=size)
        raise ExplainerError(why)

    def _check_clues(self) -> None:
        size, clues = self._options.size, self._ranges.clues
        # Two digits without a clue could change places.
        possible = range(size - 1 if self._kinds else FEWEST_CLUES[size], size**2)
        if not any(map(clues.holds, possible)):
            fields = {"size": size, "fewest": possible[0], "most": possible[-1]}
            raise ExplainerError(Message("generating.error.clues", given=str(clues), **fields))
        symmetry = self._options.symmetry or NO_SYMMETRY
        counts = sorted(clue_counts(size, symmetry) & set(possible), key=clues.gap)
        if not clues.holds(counts[0]):
            fields = {"nearest": counts[0], "size": size}
            why = Message("generating.error.uneven", symmetry=symmetry, given=str(clues), **fields)
            raise ExplainerError(why)


def _check_names(options: GenerateOptions, kinds: Sequence[str]) -> None:
    if options.technique is not None and options.band is not None:
        raise ExplainerError(Message("generating.error.technique_and_band"))
    check_size(kinds, options.size)
    check_choice("band", options.band, [*BANDS])
    check_choice("symmetry", options.symmetry, list(SYMMETRIES))


def _check_rating(rating: Range, band: str | None) -> None:
    if rating == ANY_VALUE:
        return
    tenths = range(min(row.least for row in SCALE), int(10 * BEYOND_SCALE))
    bands = {band_of(each / 10) for each in tenths if rating.holds(each / 10)}
    if not bands:
        ends = {"lowest": tenths[0] / 10, "above": int(BEYOND_SCALE)}
        raise ExplainerError(Message("generating.error.rating", given=str(rating), **ends))
    if band and band not in bands:
        why = Message("generating.error.outside_band", given=str(rating), band=band_name(band))
        raise ExplainerError(why)
