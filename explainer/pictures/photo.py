"""Reads every grid in a picture."""

import cv2
import numpy as np
from PIL import Image

from explainer.model.clashes import clashing_cells, find_clashes
from explainer.model.geometry import BLANK, Cell, Geometry, Grid, clue_count, geometry_for
from explainer.pictures import cells
from explainer.pictures.comparing import by_hue, compared, on_one_ground
from explainer.pictures.doubt import (
    Reading,
    faintly_marked,
    least_clear,
    settle,
    spare_givens,
    very_clear,
    wrong_entries,
)
from explainer.pictures.looks import Look, distance, off_colour
from explainer.pictures.mesh import Mesh, Pyramid, find_meshes
from explainer.pictures.network import Array, Guesses
from explainer.pictures.regions import are_cages, are_other_regions, hidden_cells, is_irregular
from explainer.pictures.sighting import Box, Sighting, only, refused
from explainer.pictures.styles import Parting, part
from explainer.solving.counting import count_solutions
from explainer.solving.edits import filled_cells

_MARGIN = 0.25
"""Around the grid in a straightened picture, in cells."""
_TINT_GAP = 9
_COARSE = 20
"""In cells of fewer pixels, an entry may look like a given, and one digit like another."""


def read_picture(picture: Image.Image) -> list[Sighting]:
    """`picture` is RGB."""
    image = np.asarray(picture)
    pyramid = Pyramid(image)
    meshes = find_meshes(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    seen = [_read_in_place(mesh, pyramid, image.shape) for mesh in meshes]
    sound = [mesh for mesh, _, is_sound in seen if is_sound]

    def is_clutter(mesh: Mesh, sighting: Sighting) -> bool:
        """Such as a corner of a crossword, beside a puzzle that was read."""
        is_lesser = all(mesh.size < each.size or mesh.side < 0.7 * each.side for each in sound)
        is_unclear = sighting.kind != "digits" or len(sighting.doubtful) > mesh.size
        return bool(sound) and is_lesser and is_unclear and not _is_full(sighting)

    return [each for mesh, each, is_sound in seen if is_sound or not is_clutter(mesh, each)]


def _is_full(sighting: Sighting) -> bool:
    return sighting.kind == "digits" and BLANK not in sighting.filled


def _read_in_place(
    mesh: Mesh, pyramid: Pyramid, shape: tuple[int, ...]
) -> tuple[Mesh, Sighting, bool]:
    """Boxes that seem irregular may show that the mesh has slipped onto a row of buttons."""
    sighting, is_sound = _read_grid(mesh, pyramid, shape)
    if sighting.cause and sighting.cause.key.endswith("regions") and mesh.is_upright:
        for moved in (mesh.moved(-1), mesh.moved(1)):
            again, is_sound = _read_grid(moved, pyramid, shape)
            if is_sound:
                return moved, again, True
    return mesh, sighting, is_sound


def _read_grid(mesh: Mesh, pyramid: Pyramid, shape: tuple[int, ...]) -> tuple[Sighting, bool]:
    """Also whether it is a puzzle with one solution."""
    geometry, box = geometry_for(mesh.size), mesh.box
    if _beyond_the_edge(mesh, shape, 0.05).any():
        return refused(box, "cut_off"), False
    straight = pyramid.straightened(mesh, cells.PITCH)
    is_screen = mesh.is_upright or cells.is_flat(straight)
    legible = cells.enlarged(straight) if is_screen else straight
    turns, guesses = cells.upright(legible)
    straight, legible = (np.ascontiguousarray(np.rot90(e, turns)) for e in (straight, legible))
    looks = cells.looks(legible, is_screen)
    guesses = compared(guesses, looks, is_screen)
    reading = settle(geometry, guesses.classes, guesses.handwritten, is_screen)
    sighting = _with_entries(box, geometry, reading, looks, is_screen)
    count = count_solutions(geometry, sighting.givens)
    is_unique = count.verdict == "unique"
    weights, cornered = cells.border_weights(straight), cells.cornered(straight)
    are_walled = are_cages(mesh.size, weights, set(np.flatnonzero(cornered > 3).tolist()))
    if are_walled or _has_cages(sighting.givens, guesses.caged, cornered, is_unique):
        return refused(box, "cages"), False
    tints = {(a, b) for a, b in weights if distance(looks[a].ground, looks[b].ground) > _TINT_GAP}
    # A shadow may happen to part a small grid into equal regions.
    is_tinted = (is_screen or mesh.size == 9) and are_other_regions(mesh.size, tints, is_unique)
    if is_tinted or is_irregular(mesh.size, weights, is_unique):
        return refused(box, "regions")._replace(givens=sighting.givens), False
    if unfit := _unfit(sighting, geometry, guesses, reading, is_unique):
        return unfit, False
    is_answer = clue_count(sighting.givens) > 0.7 * mesh.size**2
    is_coarse = is_screen and mesh.side < _COARSE * mesh.size and not is_answer
    if is_coarse and not is_unique:
        return refused(box, "illegible"), False
    cut = np.flatnonzero(np.rot90(_beyond_the_edge(mesh, shape, 0.25), turns)).tolist()
    doubtful = {*sighting.doubtful, *cut}
    doubtful |= wrong_entries(sighting.entries, count) - very_clear(guesses.classes)
    if is_coarse:
        doubtful.update(filled_cells(sighting.entries))
    if is_coarse or (sighting.entries and not is_screen and _has_many_givens(sighting.givens)):
        doubtful |= spare_givens(geometry, sighting.givens)
    if not is_screen:
        doubtful |= {cell for cell in hidden_cells(weights) if sighting.filled[cell] == BLANK}
        doubtful |= faintly_marked(reading, *cells.traces(straight))
    if not (is_unique or is_screen):  # A misreading is likelier than a misprint.
        doubtful |= least_clear(guesses.classes)
    return sighting._replace(doubtful=tuple(sorted(doubtful)), picture=_jpeg(straight)), is_unique


def _has_many_givens(givens: Grid) -> bool:
    """So many that some may be a player's, in a neat hand."""
    return clue_count(givens) > max(0.5 * len(givens), 20)


def _has_cages(givens: Grid, caged: Array, cornered: Array, is_unique: bool) -> bool:
    """The model knows dashed outlines. Other cages are known by their sums."""
    if (caged > 0.5).mean() > (0.4 if is_unique else 0.15):
        return True
    # Pencil marks are in corners too, but not beside givens, nor in a grid without givens.
    is_given = np.array(list(givens)) != BLANK
    is_bare = is_given.mean() < 0.2 and not is_unique
    has_sum = cornered > (9 if is_unique else 6)
    if (caged > 0.5).mean() > 0.2 and (cornered > 3).mean() > 0.15:
        return True
    if is_unique and (cornered[is_given] < -9).sum() > 2 * has_sum[is_given].sum():
        return False  # Bevelled tiles reach into the other corners even more.
    kinds = [*np.array_split(has_sum, 2), has_sum[~is_given]]
    kinds += [] if is_bare else [has_sum[is_given]]
    return bool(has_sum[0]) and all(each.sum() > 0.12 * len(each) for each in kinds)


def _beyond_the_edge(mesh: Mesh, shape: tuple[int, ...], reach: float) -> Array:
    """For each cell, whether a point this far from its middle is outside the picture."""
    steps = np.arange(mesh.size) + 0.5
    middles = np.stack(np.meshgrid(steps, steps), axis=-1)
    shifts = ((reach, 0), (-reach, 0), (0, reach), (0, -reach))
    points = np.array([mesh.at(middles + shift) for shift in shifts])
    return np.asarray(((points < 0) | (points > shape[1::-1])).any(axis=(0, 3)))


def _with_entries(
    box: Box, geometry: Geometry, reading: Reading, looks: list[Look], is_screen: bool
) -> Sighting:
    printed, written, doubtful, clear = reading
    filled = Sighting(box, givens=printed, entries=written).filled
    by_hand = {cell for cell, digit in enumerate(written) if digit != BLANK}
    typed = {cell for cell, digit in enumerate(printed) if digit != BLANK}
    as_printed, as_filled = (count_solutions(geometry, each).verdict for each in (printed, filled))
    if by_hand and as_printed != "unique" and (len(typed) < geometry.size or as_filled == "unique"):
        # The puzzle was copied by hand, or is set in a face that imitates handwriting.
        return Sighting(box, "digits", filled, "", True, tuple(doubtful))
    entries, unsure = _by_style(geometry, printed, looks, is_screen)
    most_givens = max(0.6 * len(filled), 24)
    if BLANK not in printed and len(typed - entries) > most_givens:
        entries, unsure = Parting()  # An answer stays unique without any few odd digits.
    own: set[Cell] = by_hand | entries
    return Sighting(
        box,
        givens=only(filled, typed - own),
        entries=only(filled, own) if own else "",
        # Few puzzles have so many givens: the player's digits may look just like them.
        givens_uncertain=not own and len(typed) > most_givens,
        doubtful=tuple(doubtful - (entries & clear) | unsure),
        handwritten=len(by_hand) > len(typed) / 4,
    )


def _by_style(geometry: Geometry, printed: str, looks: list[Look], is_screen: bool) -> Parting:
    own = {c: look for c, look in enumerate(looks) if printed[c] != BLANK and look.height > 1}
    usual = np.median([look.weight for look in own.values()] or 1)
    tallest = 1.6 * np.median([look.height for look in own.values()] or 1)
    # A blot or a block cursor has no style.
    own = {c: e for c, e in own.items() if e.weight < 2.5 * usual and e.height < tallest}
    grounds = [look.ground for look in looks]
    if is_screen:
        return part(geometry, printed, on_one_ground(own), grounds)
    own = {cell: by_hue(look) for cell, look in own.items()}
    entries, unsure = part(geometry, printed, own, grounds)
    # A camera makes some digits look unlike the others, but not many different ones.
    if len({printed[cell] for cell in entries}) > 3 or len(entries - unsure) > 3:
        entered, given = (
            np.median([abs(looks[cell].contrast) for cell in side] or 0)
            for side in (entries, own.keys() - entries)
        )
        is_swapped = entered > 1.2 * given  # The givens are seldom the paler ones.
        return Parting(entries, frozenset(own) if is_swapped else entries | unsure)
    coloured = frozenset(off_colour(own))
    return Parting(entries & coloured, coloured | (entries - unsure))


def _unfit(
    sighting: Sighting, geometry: Geometry, guesses: Guesses, reading: Reading, is_unique: bool
) -> Sighting | None:
    size, box = geometry.size, sighting.box
    strange = int((guesses.classes[:, size + 1 :].sum(axis=1) > 0.5).sum())
    digits = clue_count(sighting.filled)
    unclear = [cell for cell in reading.doubtful - reading.clear if reading.written[cell] == BLANK]
    if is_unique and strange <= size:
        return refused(box, "illegible") if len(unclear) > size * size / 3 else None
    if strange >= (1.5 if is_unique else 0.75) * size:
        # A hint grid numbers the empty cells, so it has each single digit once.
        lone = np.nonzero(guesses.classes[:, 1 : size + 1] > 0.9)[1]
        is_hint = size - 2 <= len(set(lone)) <= len(lone) <= size + 2
        return Sighting(box, "hint") if is_hint else refused(box, "symbols")
    if digits < size and not reading.doubtful:
        return Sighting(box, "scratch")
    clashing = clashing_cells(find_clashes(geometry, sighting.givens))
    if digits < size or max(len(unclear) / 2, len(clashing)) > size:
        return refused(box, "illegible")
    return None


def _jpeg(straight: Array) -> bytes:
    edge = round(cells.PITCH * (1 - _MARGIN))
    shown = cv2.cvtColor(straight[edge:-edge, edge:-edge], cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
