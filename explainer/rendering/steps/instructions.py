"""What the reader does at a step: marks to write first, what to write or cross out, and why."""

from collections import defaultdict
from typing import Any

from explainer.model.account import Removal, cut_down
from explainer.model.bits import lowest, members
from explainer.model.evidence import Subset, Sum
from explainer.model.geometry import CandidateSet
from explainer.model.message import Message
from explainer.model.step import GUESS, Step
from explainer.rendering.names import cell_and_digit
from explainer.rendering.steps.exclusions import cited, joined
from explainer.rendering.steps.telling import Scene


def request(scene: Scene) -> list[Message]:
    """Asks for all the marks of one digit, or of all, and says which to leave out and why."""
    context, geometry = scene.context, scene.geometry
    if scene.by_notes or not (context.pencil and context.asks):
        return []
    wanted = scene.position.complete.candidates
    keys = "steps.request" if geometry.rules.is_classic else "variants.request"
    sentences = [Message(f"{keys}.full")]
    if context.style == "digit":
        digit = geometry.digit_of[lowest(context.pencil)]
        wanted &= geometry.candidates_at(geometry.all_cells, digit)
        sentences = [Message(f"{keys}.digit", digit=digit)]
    for removal in cut_down(context.history, wanted):
        if removal.step:
            items = joined(_in_groups(scene, removal.candidates, "steps.request.item"))
            cause = cited(scene, removal)
            sentences.append(Message("steps.request.leave_out", items=items, cause=cause))
    return sentences


def recall(scene: Scene) -> list[Message]:
    """The earlier crossings-out that a step needs, unless its own words have just named them."""
    if (
        scene.by_notes
        or isinstance(scene.step.evidence, Sum)
        or not scene.eliminations
        or (request(scene) and scene.context.style == "digit")
    ):
        return []
    needed: dict[Step, Removal] = {}
    for removal in scene.context.removals:
        if removal.step:
            before = needed.get(removal.step, removal).candidates
            needed[removal.step] = removal._replace(candidates=before | removal.candidates)
    return [
        Message(
            "steps.request.recall",
            cause=cited(scene, removal),
            items=joined(_in_groups(scene, removal.candidates, "steps.request.item")),
        )
        for removal in sorted(needed.values(), key=lambda removal: removal.number)
    ]


def actions(scene: Scene) -> list[Message]:
    """What to write or cross out, in as few sentences as will do."""
    geometry, step, context = scene.geometry, scene.step, scene.context
    sentences = _notes_to_write(scene) if scene.by_notes else []
    if step.placement is not None:
        key = "steps.action.try" if step.technique == GUESS else "steps.action.write"
        return [*sentences, Message(key, **cell_and_digit(geometry, step.placement))]
    sentences += _in_groups(scene, scene.eliminations & context.on_paper, "steps.action.cross_out")
    if not (unwritten := scene.eliminations & ~context.on_paper):
        return sentences
    match step.evidence:
        case Sum(digit=0) if sentences and not scene.eliminations & context.on_paper:
            return [*sentences, Message("variants.notes.whole")]
        case Subset(cells=cells, hidden=True) | Sum(cells=cells, digit=0):
            empty = scene.places(scene.at(cells))
            return [*sentences, Message("steps.action.reserved", cells=empty)]
        case Subset() if geometry.cages:  # most cells have no notes, so the list would be long
            return [*sentences, Message("variants.notes.remember")]
    items = _in_groups(scene, unwritten, "steps.request.item")
    return [*sentences, Message("steps.action.rules_out", items=joined(items))]


def _notes_to_write(scene: Scene) -> list[Message]:
    geometry, step, context = scene.geometry, scene.step, scene.context
    listed = step.listed(scene.position)
    # A list is given whole, though some of it may stand there as another digit's places.
    pencil = context.pencil | listed & ~context.notes
    so_far = scene.at(geometry.cells_of(pencil & step.reach)) if listed else 0
    parts = {"steps.action.note": pencil & ~so_far, "variants.notes.so_far": so_far}
    sentences = [
        Message(key, items=joined(_in_groups(scene, notes, "steps.request.item", bool(listed))))
        for key, notes in parts.items()
        if notes
    ]
    if geometry.cages and step.reach and pencil & ~(listed | step.reach):
        sentences.append(Message("variants.notes.not_whole"))
    return sentences


def purpose(scene: Scene) -> list[Message]:
    """What an elimination is for, within a walkthrough."""
    aim = scene.context.purpose
    if aim is None or not scene.eliminations:
        return []
    if aim.placing:
        kind = "places" if aim.placing == aim.first_use else "leads_to"
    else:
        kind = "prepares" if aim.first_use else "idle"
    return [Message(f"steps.purpose.{kind}", **aim._asdict())]


def payoff(scene: Scene, shown: CandidateSet = -1) -> list[Message]:
    """A single that an elimination opens, if the marks that are `shown` let the reader see it."""
    geometry, before = scene.geometry, scene.position
    if not scene.eliminations:
        return []
    after = scene.step.apply(before)
    opened = after.forced_facts() & ~before.forced_facts()
    for flags in (geometry.cell_flags, geometry.box_flags, geometry.line_flags):
        for fact in geometry.fields.indexes(opened & flags):
            if before.options(fact) & ~shown:
                continue
            fields = cell_and_digit(geometry, lowest(after.options(fact)))
            if geometry.is_cell_fact(fact):
                return [Message("steps.action.leaves_digit", **fields)]
            house = scene.house(geometry.fact_house(fact))
            return [Message("steps.action.leaves_place", house=house, **fields)]
    return []


def _in_groups(
    scene: Scene, candidates: CandidateSet, key: str, as_lists: bool = False
) -> list[Message]:
    geometry = scene.geometry
    pairs = [(geometry.digit_of[c], scene.cell(geometry.cell_of[c])) for c in members(candidates)]
    by_cell = [(digits, cells) for cells, digits in _grouped([(c, d) for d, c in sorted(pairs)])]
    by_cell.sort(key=lambda group: min(group[1]))
    groups = by_cell if as_lists else min(_grouped(pairs), by_cell, key=len)
    return [Message(key, digits=digits, cells=sorted(cells)) for digits, cells in groups]


def _grouped(pairs: list[tuple[Any, Any]]) -> list[tuple[list[Any], list[Any]]]:
    """Keys that have the same values, together with those values."""
    values = defaultdict(list)
    for key, value in pairs:
        values[key].append(value)
    keys = defaultdict(list)
    for key, its_values in values.items():
        keys[tuple(its_values)].append(key)
    return [(its_keys, list(shared)) for shared, its_keys in keys.items()]
