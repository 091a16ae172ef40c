"""Near misses of singles and pencil marks. A builder gives None unless it fits around the focus."""

from explainer.classroom.positions.focus import FocusedPosition, NearMiss
from explainer.model.bits import digits_in, lowest, members
from explainer.model.evidence import Single
from explainer.model.geometry import House
from explainer.model.step import Step
from explainer.rendering.marks import Marks
from explainer.rendering.steps import tell
from explainer.rendering.steps.telling import Scene


def second_gap(at: FocusedPosition) -> NearMiss | None:
    """A house has two gaps, and the missing digit is written in the wrong one."""
    for house in at.geometry.houses_of[at.cell] if at.focus_is_true else ():
        if at.position.gaps(house).bit_count() == 2 and at.places(house).bit_count() == 2:
            return _two_places("second_gap", at, house)
    return None


def second_place(at: FocusedPosition) -> NearMiss | None:
    """A digit has two places in a box, and the true one is overlooked."""
    box = at.geometry.houses_of[at.cell][-1]
    if at.focus_is_true and at.places(box).bit_count() == 2 < at.position.gaps(box).bit_count():
        return _two_places("second_place", at, box)
    return None


def _two_places(kind: str, at: FocusedPosition, house: House) -> NearMiss:
    chosen = lowest(at.places(house) ^ 1 << at.focus)
    # The claimed digit is not drawn: in a frame, it would look like a right one.
    shown = Marks(
        shaded=at.geometry.house_cells[house], outlined=[1 << at.geometry.cell_of[chosen]]
    )
    fields = at.fields(house, other=at.name(chosen))
    return NearMiss(kind, at, fields, shown, shown._replace(discs=1 << at.focus))


def second_digit(at: FocusedPosition) -> NearMiss | None:
    """Two digits fit a cell, and the true one is overlooked."""
    others = at.position.candidates_in(1 << at.cell) ^ 1 << at.focus
    if others.bit_count() != 1 or not _can_be_forgotten(at):
        return None
    shown = Marks(shaded=1 << at.cell)
    fields = at.fields(wrong=at.geometry.digit_of[lowest(others)])
    revealed = shown._replace(notes=others, discs=1 << at.focus)
    return NearMiss("second_digit", at, fields, shown, revealed)


def pencil_blocks(at: FocusedPosition) -> NearMiss | None:
    """A pencil mark is taken to block one of a digit's two places in a box: the true one."""
    geometry, rivals = at.geometry, at.geometry.rivals[at.focus]
    for box in geometry.boxes:
        places = at.places(box)
        if places.bit_count() == 2 and places & rivals & at.truth and places & ~rivals:
            if places >> at.focus & 1:
                continue
            blocked, other = lowest(places & rivals), lowest(places & ~rivals)
            fields = at.fields(box, blocked=at.name(blocked), other=at.name(other))
            shown = Marks(notes=1 << at.focus, shaded=geometry.house_cells[box])
            revealed = shown._replace(notes=shown.notes | places, discs=1 << blocked)
            return NearMiss("pencil_blocks", at, fields, shown, revealed, looks_right=False)
    return None


def forgotten_digit(at: FocusedPosition) -> NearMiss | None:
    """The true one of a cell's two candidates has no pencil mark."""
    if not (miss := second_digit(at)):
        return None
    shown = miss.shown._replace(candidates=at.position.candidates ^ 1 << at.focus)
    revealed = shown._replace(discs=1 << at.focus)
    return NearMiss("forgotten_digit", at, miss.fields, shown, revealed, looks_right=False)


def other_candidates(at: FocusedPosition) -> NearMiss | None:
    """A real hidden single is passed over because its cell has other candidates."""
    box = at.geometry.houses_of[at.cell][-1]
    own = at.position.candidates_in(1 << at.cell)
    if members(at.places(box)) != [at.focus] or own.bit_count() < 2 or not _can_be_forgotten(at):
        return None
    cells = at.geometry.house_cells[box]
    shown = Marks(shaded=cells, outlined=[1 << at.cell])
    fields = at.fields(box, digits=digits_in(at.position.cell_digits[at.cell]))
    step = Step("hidden-single", Single(box), (at.geometry.house_fact(box, at.digit),), at.focus)
    revealed = tell(Scene(at.position, step)).marks
    return NearMiss("other_candidates", at, fields, shown, revealed, looks_right=False)


def _can_be_forgotten(at: FocusedPosition) -> bool:
    """A reader can only notice the gap while the placed digits explain all the other marks."""
    return at.focus_is_true and at.position.candidates == at.position.complete.candidates
