"""Tells why a fact has lost its other options: by written digits, notes and earlier steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from explainer.model.account import Exclusion, Removal, cut_down
from explainer.model.bits import bits_of, members, union
from explainer.model.evidence import Intersection, Subset, Sum
from explainer.model.geometry import CandidateSet, Cell, CellSet, Digit, House
from explainer.model.message import Message
from explainer.model.step import BACKTRACK, Step
from explainer.rendering.marks import Marks, SightLine
from explainer.rendering.names import technique_name
from explainer.rendering.steps.telling import Scene


class Exclusions(NamedTuple):
    sentences: list[Message]
    causes: list[Message | str]
    """The same in brief, as the items of a list."""
    marks: Marks

    @property
    def legend(self) -> list[Message]:
        return [Message("steps.legend.blocking_notes")] if self.marks.rings else []


def exclusions(scene: Scene, exclusion: Exclusion, lane: float = 0) -> Exclusions:
    if scene.geometry.is_cell_fact(exclusion.fact):
        return _from_cell(scene, exclusion)
    return _from_house(scene, exclusion, lane)


def together(parts: Sequence[Exclusions]) -> Exclusions:
    """Those of several facts, in one figure."""
    fields = ("circled", "blocked", "rings", "struck", "notes")
    sets = {name: union(getattr(part.marks, name) for part in parts) for name in fields}
    lines = [line for part in parts for line in part.marks.sight_lines]
    sentences = dict.fromkeys(sentence for part in parts for sentence in part.sentences)
    return Exclusions(list(sentences), [], Marks(sight_lines=lines)._replace(**sets))  # type: ignore[arg-type]


def joined(clauses: Sequence[Message]) -> Message:
    """With semicolons, since each clause may hold a list of its own."""
    return reduce(lambda a, b: Message("steps.cause.joined", first=a, last=b), clauses)


def cited(scene: Scene, removal: Removal) -> Message:
    """An earlier step by what it showed, such as "the pair 4 and 8 in box 1 (step 5)"."""
    step, geometry = removal.step, scene.geometry
    if step is None:
        return Message("steps.cite.marks")
    digits = {geometry.fact_digit(f) if f < geometry.first_cell_fact else 0 for f in step.basis}
    technique = technique_name(step.technique)
    match step.evidence:
        case Subset(digits=own, houses=houses):
            cleared = geometry.cells_of(removal.candidates)
            house = max(houses, key=lambda h: ((geometry.house_cells[h] & cleared).bit_count(), h))
            name = Message(f"steps.cite.set_{len(own)}", digits=own, house=scene.house(house))
        case Intersection(digit, source):
            name = Message("steps.cite.noted", digit=digit, house=scene.house(source))
        case Sum(cages=(cage,), houses=()):
            name = Message("steps.cite.cage", house=scene.house(cage))
        case Sum(houses=houses):
            name = Message("variants.area.cited", houses=scene.house_set(houses))
        case _ if step.technique == BACKTRACK:
            name = Message("steps.cite.guess")
        case _ if len(digits) == 1 and 0 not in digits:
            name = Message("steps.cite.on_digit", technique=technique, digit=min(digits))
        case _:
            name = Message("steps.cite.technique", technique=technique)
    if removal.number:
        return Message("steps.cite.numbered", name=name, number=removal.number)
    return Message("steps.cite.own", name=name)


def _from_house(scene: Scene, exclusion: Exclusion, lane: float) -> Exclusions:
    geometry = scene.geometry
    house, digit = geometry.fact_house(exclusion.fact), geometry.fact_digit(exclusion.fact)
    closed = scene.position.gaps(house) & ~scene.position.places[digit]
    # In a killer, a cell's own notes are the plainest reason, unless a digit is named anyway.
    by_notes = bits_of(filter(scene.is_noted, members(closed)))
    closed ^= by_notes
    exclusion = _within(scene, exclusion, closed)
    by_notes &= ~geometry.cells_covered(group for _, group in exclusion.blocks)
    crossings: dict[Cell, list[House]] = defaultdict(list)
    lines: list[SightLine] = []
    for cell, crossing in exclusion.blocks:
        crossings[cell].append(crossing)
        lines += _sight_line(scene, 1 << cell, crossing, closed, lane)
    sentences = [
        Message(
            "steps.excluded.blocks",
            digit=digit,
            cell=scene.cell(cell),
            houses=list(map(scene.own_house, each)),
        )
        for cell, each in crossings.items()
    ]
    causes: list[Message | str] = list(map(scene.cell, crossings))
    for removal in exclusion.removals:
        key = "steps.excluded.rules_out" if removal.step else "steps.excluded.by_marks"
        cause, cells = cited(scene, removal), scene.places(removal.candidates)
        sentences.append(Message(key, cause=cause, digits=[digit], cells=cells))
        causes.append(cause)
        noted = geometry.cells_of(_notes_of(scene, removal))
        for line in _cleared_houses(removal):
            lines += _sight_line(scene, noted, line, geometry.cells_of(removal.candidates), lane)
    if by_notes:
        cells = scene.cells(by_notes)
        sentences.append(Message("variants.notes.lack", digit=digit, cells=cells))
        causes.append(Message("variants.notes.of", cells=cells))
    marks = _earlier_marks(scene, exclusion)
    marks = marks._replace(
        shaded=geometry.house_cells[house],
        circled=bits_of(crossings),
        sight_lines=lines,
        blocked=closed & ~geometry.cells_of(marks.struck),
    )
    return Exclusions(sentences, causes, marks)


def _within(scene: Scene, exclusion: Exclusion, cells: CellSet) -> Exclusion:
    """As much of a house's exclusion as concerns those cells."""
    geometry = scene.geometry
    blocks = [block for block in exclusion.blocks if geometry.house_cells[block[1]] & cells]
    wanted = geometry.candidates_for(cells)
    return Exclusion(exclusion.fact, blocks, cut_down(exclusion.removals, wanted))


def _from_cell(scene: Scene, exclusion: Exclusion) -> Exclusions:
    geometry = scene.geometry
    own, sentences, causes = geometry.fact_cell(exclusion.fact), [], []
    if listing := scene.listing(own):  # only what has happened to those notes needs telling
        exclusion = _among(scene, exclusion, listing.listed)
        noted = listing.listed & geometry.fact_options[exclusion.fact]
        left = {"cause": cited(scene, listing), "digits": scene.digits(noted)}
        sentences.append(Message("variants.notes.left_there", **left))
        causes.append(Message("variants.notes.left", **left))
    held: dict[House, list[Digit]] = defaultdict(list)
    for cell, house in exclusion.blocks:
        held[house].append(scene.position.digit(cell))
    for house, digits in held.items():
        fields = {"house": scene.house(house), "digits": sorted(digits)}
        sentences.append(Message("steps.excluded.has", **fields))
        causes.append(Message("steps.cause.house_has", **fields))
    for removal in exclusion.removals:
        fields = {"cause": cited(scene, removal), "digits": scene.digits(removal.candidates)}
        name = "rules_out" if removal.step else "by_marks"
        sentences.append(
            Message(f"steps.excluded.{name}", cells=scene.places(removal.candidates), **fields)
        )
        causes.append(Message(f"steps.cause.{name}", **fields))
    marks = _earlier_marks(scene, exclusion)._replace(
        shaded=geometry.cells_covered(held),
        circled=bits_of(cell for cell, _ in exclusion.blocks),
    )
    return Exclusions(sentences, [joined(causes)] if causes else [], marks)


def _among(scene: Scene, exclusion: Exclusion, notes: CandidateSet) -> Exclusion:
    """As much of a cell's exclusion as concerns those notes."""
    geometry, digit = scene.geometry, scene.position.digit
    cell = geometry.fact_cell(exclusion.fact)
    blocks = [b for b in exclusion.blocks if notes >> geometry.candidate(cell, digit(b[0])) & 1]
    return Exclusion(exclusion.fact, blocks, cut_down(exclusion.removals, notes))


def _earlier_marks(scene: Scene, exclusion: Exclusion) -> Marks:
    """Notes block as digits do. Whatever else an earlier step removed is shown struck."""
    removals = exclusion.removals
    return Marks(
        notes=scene.context.notes,
        rings=union(_notes_of(scene, each) for each in removals),
        struck=union(each.candidates for each in removals if not _notes_of(scene, each)),
    )


def _notes_of(scene: Scene, removal: Removal) -> CandidateSet:
    match removal.step:
        case Step(evidence=Sum(digit=0)):  # its notes block nothing outside their own cells
            return 0
        case Step(evidence=Sum(cells=cells, digit=digit)):
            return scene.at(cells, digit)
        case Step(evidence=Subset() | Intersection()) as step:
            return step.notes(scene.position)
    return 0


def _cleared_houses(removal: Removal) -> Sequence[House]:
    match removal.step and removal.step.evidence:
        case Subset(houses=houses, hidden=False):
            return houses
        case Intersection(target=target):
            return [target]
    return []


def _sight_line(
    scene: Scene, sources: CellSet, house: House, closed: CellSet, lane: float
) -> Iterator[SightLine]:
    """Along a row or column, from the nearest source to the farthest cell that it closes."""
    targets = members(scene.geometry.house_cells[house] & closed)
    if sources and targets and house in scene.geometry.lines:
        own = members(sources)
        target = max(targets, key=lambda cell: abs(cell - own[0]))
        yield SightLine(min(own, key=lambda cell: abs(cell - target)), target, lane)
