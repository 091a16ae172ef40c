"""Near misses of patterns. Each builder gives None unless it fits around the focus."""

from explainer.classroom.positions.focus import FocusedPosition, NearMiss
from explainer.model.bits import bits_of, digits_in, lowest, members, union
from explainer.model.evidence import Fish, Intersection, Subset
from explainer.model.geometry import CellSet
from explainer.model.step import Step
from explainer.rendering.marks import Marks
from explainer.rendering.names import cell_names, house_name, house_names, parallel_lines_name
from explainer.solving.checker import check_step


def overlooked(at: FocusedPosition) -> NearMiss | None:
    """Without the focus the pattern would be sound. With it, it crosses out a true digit."""
    if not at.focus_is_true:
        return None
    geometry, seen = at.geometry, at.position.eliminate(1 << at.focus)
    if seen.broken_facts():
        return None
    for step in at.steps(seen):
        spoilt = [fact for fact in step.basis if geometry.fact_options[fact] >> at.focus & 1]
        harmed = step.eliminations(seen) & at.truth
        if len(spoilt) != 1 or not harmed:
            continue
        check_step(seen, step)
        pattern = step.options(seen)
        kind, named = _described(at, step, geometry.cells_of(pattern))
        if not geometry.is_cell_fact(spoilt[0]):
            named["house"] = house_name(geometry, geometry.fact_house(spoilt[0]))
        victim = lowest(harmed)
        fields = at.fields(target=at.name(victim), lost=geometry.digit_of[victim]) | named
        shaded = union(geometry.cells_of(geometry.fact_options[fact]) for fact in step.basis)
        shown = Marks(candidates=at.position.candidates, shaded=shaded, rings=pattern)
        return NearMiss(kind, at, fields, shown, shown._replace(discs=1 << at.focus))
    return None


def _described(at: FocusedPosition, step: Step, cells: CellSet) -> tuple[str, dict[str, object]]:
    geometry = at.geometry
    named: dict[str, object] = {"cells": cell_names(geometry, cells)}
    match step.evidence:
        case Subset(digits=digits, hidden=hidden):
            return "extra_place" if hidden else "extra_candidate", named | {"digits": digits}
        case Intersection(target=crossing):
            return "outside_overlap", named | {"crossing": house_name(geometry, crossing)}
        case Fish(cover=cover):
            lines = parallel_lines_name(geometry, cover)
            return "outside_cover", named | {"cover": lines}
    return "loose_wing" if geometry.is_cell_fact(step.basis[0]) else "loose_link", named


def unshared_house(at: FocusedPosition) -> NearMiss | None:
    """A real naked pair is used on a true candidate that sees only one of its cells."""
    geometry, cell_digits = at.geometry, at.position.cell_digits
    if not at.focus_is_true:
        return None
    for near in members(geometry.peers[at.cell] & at.position.places[at.digit]):
        if cell_digits[near].bit_count() != 2:
            continue
        for far in members(geometry.peers[near] & ~geometry.peers[at.cell] & ~(1 << at.cell)):
            if cell_digits[far] != cell_digits[near]:
                continue
            pair = bits_of((near, far))
            houses = geometry.shared_houses(pair)
            fields = at.fields(
                cells=cell_names(geometry, pair),
                digits=digits_in(cell_digits[near]),
                houses=house_names(geometry, houses),
                near=geometry.cell_names[near],
            )
            rings = at.position.candidates_in(pair)
            shown = Marks(candidates=at.position.candidates, rings=rings, outlined=[1 << at.cell])
            shaded = geometry.cells_covered(houses)
            revealed = shown._replace(shaded=shaded)
            return NearMiss("unshared_house", at, fields, shown, revealed, looks_right=False)
    return None


def own_cells(at: FocusedPosition) -> NearMiss | None:
    """A real hidden pair is used like a naked one, so the focus stays in its cell."""
    geometry = at.geometry
    if at.focus_is_true or at.position.candidates_in(1 << at.cell).bit_count() < 3:
        return None
    for step in at.steps(at.position):
        if isinstance(pair := step.evidence, Subset) and step.reach >> at.focus & 1:
            check_step(at.position, step)
            struck = step.eliminations(at.position)
            fields = at.fields(
                pair.houses[0],
                cells=cell_names(geometry, pair.cells),
                digits=pair.digits,
                others=geometry.digits_of(struck),
            )
            shown = Marks(
                candidates=at.position.candidates,
                shaded=geometry.house_cells[pair.houses[0]],
                rings=step.options(at.position),
            )
            revealed = shown._replace(struck=struck)
            return NearMiss("own_cells", at, fields, shown, revealed, looks_right=False)
    return None
